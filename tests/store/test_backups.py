import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from ninetynine.store import hosts, schema
from ninetynine.store.database import FILE_NAME, open_database, open_file
from tests.kit.server import run

RELEASED = Path(__file__).with_name("files") / "format-1.sqlite"


def where(location):
    return ["--data" if isinstance(location, Path) else "--database", location]


def contents(database):
    with closing(database), database.reading() as c:
        return {
            table.name: sorted(map(repr, c.execute(select(table))))
            for table in schema.metadata.sorted_tables
        }


def test_backup_and_restore_move_everything_between_databases(location, tmp_path):
    assert run("restore", RELEASED, *where(location)).returncode == 0
    assert run("backup", tmp_path / "copy", *where(location)).returncode == 0
    original = contents(open_file(Path(shutil.copy(RELEASED, tmp_path / "original"))))
    assert contents(open_file(tmp_path / "copy")) == contents(open_database(location)) == original
    assert [name for name, rows in original.items() if not rows] == ["leases"]
    with closing(open_database(location)) as database, database.writing() as c:
        assert hosts.add_host(c, "Newcomer").id == 3


def test_nothing_is_overwritten_unasked(location, tmp_path):
    run("host", "add", "Ms Ng", *where(location))
    before = contents(open_database(location))
    refused = run("restore", RELEASED, *where(location))
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    assert contents(open_database(location)) == before
    (tmp_path / "precious").write_text("mine")
    assert "already exists" in run("backup", tmp_path / "precious", *where(location)).stderr
    assert (tmp_path / "precious").read_text() == "mine"
    assert run("restore", RELEASED, "--replace", *where(location)).returncode == 0
    assert contents(open_database(location)) != before


@pytest.mark.parametrize("length", [0, 10, 100, 20_000])
def test_a_damaged_backup_is_refused_in_a_sentence_and_changes_nothing(length, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED, tmp_path / "data" / FILE_NAME)
    before = contents(open_database(tmp_path / "data"))
    (tmp_path / "cut").write_bytes(RELEASED.read_bytes()[:length])
    refused = run("restore", tmp_path / "cut", "--replace", "--data", tmp_path / "data")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert contents(open_database(tmp_path / "data")) == before
