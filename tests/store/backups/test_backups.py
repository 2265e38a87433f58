import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert, select

from kit.command_line import run
from kit.server import Server
from ninetynine.learning.focus import Focus
from ninetynine.rooms.commands import Mark
from ninetynine.store.classes.carried import inherit
from ninetynine.store.classes.class_settings import mark_pupil
from ninetynine.store.classes.merges import merge_pupils
from ninetynine.store.classes.teachings import note_teaching
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME, Database, open_database
from ninetynine.store.database.sqlite import engine_for
from ninetynine.store.database.upgrading import upgrade
from ninetynine.store.hosts import hosts
from ninetynine.store.rooms.answers import add_guess

RELEASED = Path(__file__).parents[1] / "files/format-1.sqlite"


@pytest.fixture
def released(tmp_path):
    """A restore into PostgreSQL keeps what it replaces beside the backup."""
    return Path(shutil.copy(RELEASED, tmp_path / "released"))


def where(location):
    return ["--data" if isinstance(location, Path) else "--database", location]


def open_file(path):
    database = Database(engine_for(path))
    with database.writing() as c:
        upgrade(c)
    return database


def contents(database):
    with closing(database), database.reading() as c:
        return {
            table.name: sorted(map(repr, c.execute(select(table))))
            for table in schema.metadata.sorted_tables
            if table is not schema.replaced_copies
        }


def test_backup_and_restore_move_everything_between_databases(location, tmp_path):
    file = Path(shutil.copy(RELEASED, tmp_path / "original"))
    with closing(open_file(file)) as database, database.writing() as c:
        merge_pupils(c, *c.scalars(select(schema.pupils.c.id).limit(2)).all())
        room, answer = c.execute(select(schema.answers.c.room, schema.answers.c.id)).first()
        c.execute(insert(schema.votes).values(room=room, answer=answer, voter="a voter"))
        add_guess(c, room, "pace", "a guesser", 40)
        c.execute(insert(schema.summaries).values(room=room, comment="A lively room."))
        pupil, class_id = c.execute(select(schema.pupils.c.id, schema.pupils.c.class_id)).first()
        mark_pupil(c, pupil, Mark(0, level="ten", spoken=True), now=1)
        note_teaching(c, class_id, {pupil: Focus("add-ten", 99, ("add-ten",))}, now=1)
        c.execute(insert(schema.shares).values(class_id=class_id, host=2))
        c.execute(insert(schema.accounts).values(host=2, identity="hers", email="ng@a.example"))
        inherit(c, pupil, c.scalars(select(schema.pupils.c.id)).all()[-1])
    assert run("restore", file, "--yes", *where(location)).returncode == 0
    assert run("backup", tmp_path / "copy", *where(location)).returncode == 0
    original = contents(open_file(file))
    assert contents(open_file(tmp_path / "copy")) == contents(open_database(location)) == original
    assert {name for name, rows in original.items() if not rows} == {
        "leases",
        "digests",
        "withdrawn",
        "clock",
        "admissions",
        "applicants",
        "erasures",
    }
    with closing(open_database(location)) as database, database.writing() as c:
        assert hosts.add_host(c, "Newcomer").id == 3


def test_nothing_is_overwritten_unasked(location, released, tmp_path):
    run("host", "add", "Ms Ng", *where(location))
    before = contents(open_database(location))
    refused = run("restore", RELEASED, *where(location))
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert contents(open_database(location)) == before
    (tmp_path / "precious").write_text("mine")
    assert "already exists" in run("backup", tmp_path / "precious", *where(location)).stderr
    assert (tmp_path / "precious").read_text() == "mine"
    restored = run("restore", released, "--replace", "--yes", *where(location))
    assert restored.returncode == 0
    assert contents(open_database(location)) != before
    kept = re.search(r"Kept what was there as (\S+)\. ", restored.stdout)[1]
    assert Path(kept).parent == (location if isinstance(location, Path) else tmp_path)
    assert run("restore", kept, "--replace", *where(location)).returncode == 0
    assert contents(open_database(location)) == before
    assert len(list(Path(kept).parent.glob("replaced-*"))) == 2


def test_nothing_is_replaced_that_cannot_be_kept(tmp_path):
    data = tmp_path / "data"
    run("host", "add", "Ms Ng", "--data", data)
    before = contents(open_database(data))
    for place in (tmp_path / "no-folder" / "kept", data / FILE_NAME):
        refused = run("restore", RELEASED, "--replace", "--yes", "--keep-as", place, "--data", data)
        assert (refused.returncode, "--keep-as" in refused.stderr) == (1, True)
    assert contents(open_database(data)) == before


def test_a_typed_data_folder_beats_the_database_in_the_environment(postgres, tmp_path):
    real = postgres.new_database()
    before, env = contents(open_database(real)), {"NINETY_NINE_DATABASE": real}
    trial = run("restore", RELEASED, "--yes", "--data", tmp_path / "trial", env=env)
    assert str(tmp_path / "trial") in trial.stdout
    assert contents(open_database(real)) == before
    for order in (1, -1):
        both = [*(["--data", tmp_path / "trial"], ["--database", real])[::order]]
        assert run("host", "list", *both[0], *both[1]).stdout.split() == ["owner"]


def test_a_restore_is_refused_until_the_server_has_stopped(location, tmp_path):
    with Server(tmp_path, *where(location)) as server:
        refused = run("restore", RELEASED, "--replace", *where(location))
        assert (refused.returncode, "Ninety-Nine server is" in refused.stderr) == (1, True)
        server.stop()
        assert run("restore", RELEASED, "--yes", *where(location)).returncode == 0


def test_one_changed_letter_in_a_backup_is_noticed(tmp_path):
    file = tmp_path / "copy"
    run("host", "add", "Ms Ng", "--data", tmp_path / "old")
    run("backup", file, "--data", tmp_path / "old")
    file.write_bytes(file.read_bytes().replace(b"Ms Ng", b"Mr Ng"))
    assert "is damaged" in run("restore", file, "--data", tmp_path / "new").stderr


def test_a_damaged_data_folder_says_how_to_restore(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(RELEASED.read_bytes()[:20_000])
    refused = run("restore", RELEASED, "--replace", "--data", tmp_path)
    assert "Rename the data folder" in refused.stderr


def test_postgresql_must_be_able_to_hold_any_name(postgres):
    plain, latin = (postgres.new_database(encoding) for encoding in ("SQL_ASCII", "LATIN1"))
    run("host", "add", "李老师", "--database", plain)
    assert "李老师" in run("host", "list", "--database", plain).stdout
    assert "--encoding UTF8" in run("host", "add", "李老师", "--database", latin).stderr


@pytest.mark.parametrize("length", [0, 10, 100, 20_000])
def test_a_damaged_backup_is_refused_in_a_sentence_and_changes_nothing(length, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED, tmp_path / "data" / FILE_NAME)
    before = contents(open_database(tmp_path / "data"))
    (tmp_path / "cut").write_bytes(RELEASED.read_bytes()[:length])
    refused = run("restore", tmp_path / "cut", "--replace", "--data", tmp_path / "data")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert contents(open_database(tmp_path / "data")) == before
