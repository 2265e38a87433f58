"""Copies of a data folder's file, and whatever else is offered as a backup or left by one."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest
from sqlalchemy import insert

from kit.command_line import run
from kit.rooms import dealt
from kit.server import COMMAND
from kit.waiting import eventually
from ninetynine.store.backups import copying
from ninetynine.store.backups.backup_file import UNFINISHED
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME, open_database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.erasing import erasing
from ninetynine.store.hosts import hosts
from ninetynine.store.rooms import rooms


def classes_in_a_copy(server, tmp_path):
    copy = Path(shutil.copy(server.data / FILE_NAME, tmp_path / "copy"))
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as opened:
        return [name for (name,) in opened.execute("SELECT name FROM classes")]


def test_the_one_file_has_it_all_when_the_server_is_idle_and_when_it_has_stopped(
    own_server, crowd, tmp_path
):
    host = crowd.device(own_server).follow(own_server.host_link)
    # While another program has the file open, SQLite itself does nothing on closing.
    with closing(open_database(own_server.data)):
        host.make_class(["Mia"], "2B")
        eventually(lambda: host.get("/healthz") and classes_in_a_copy(own_server, tmp_path))
        host.make_class(["Sam"], "3C")
        own_server.stop()
        assert classes_in_a_copy(own_server, tmp_path) == ["2B", "3C"]
    assert run("restore", tmp_path / "copy", "--yes", "--data", tmp_path / "new").returncode == 0


@pytest.fixture
def precious(tmp_path):
    with closing(open_database(tmp_path / "precious")) as database:
        with database.writing() as c:
            hosts.add_host(c, "Ms Ng")
        yield database


def host_names(database):
    with database.reading() as c:
        return [host.name for host in hosts.list_hosts(c)][1:]


@pytest.mark.parametrize("has_tables", [False, True])
def test_a_copy_whose_data_is_in_its_log_restores_only_with_that(has_tables, precious, tmp_path):
    if has_tables:
        open_database(tmp_path / "open").close()
    with closing(open_database(tmp_path / "open")) as database:
        with database.writing() as c:
            hosts.add_host(c, "Mr Li")
        copy = Path(shutil.copy(tmp_path / "open" / FILE_NAME, tmp_path / "a copy? 100%"))
        refused = run("restore", copy, "--replace", "--data", tmp_path / "precious")
        assert (refused.returncode, "-wal" in refused.stderr) == (1, True)
        assert host_names(precious) == ["Ms Ng"]
        shutil.copy(tmp_path / "open" / f"{FILE_NAME}-wal", f"{copy}-wal")
    copying.restore(precious, copy, replace=True, keep_as=tmp_path / "kept")
    assert host_names(precious) == ["Mr Li"]


@pytest.mark.parametrize(
    "script",
    [
        "VACUUM",
        "CREATE TABLE bookmarks (url); PRAGMA user_version=7",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('3')",
    ],
)
def test_another_programs_database_is_no_backup(script, precious, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.executescript(script)
    with pytest.raises(StoreError, match="is not a Ninety-Nine backup"):
        copying.restore(precious, tmp_path / "other", replace=True, keep_as=tmp_path / "kept")
    assert host_names(precious) == ["Ms Ng"]


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["backup", "restore"])
def test_a_killed_backup_or_restore_leaves_no_copy(verb, precious, tmp_path):
    with precious.writing() as c:
        room = rooms.create_room(c, hosts.OWNER, "lesson", False, 0).id
        seats = [{"room": room, "person": n, "name": "Xanthippe " * 20} for n in range(40_000)]
        c.execute(insert(schema.people), seats)
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    precious.close()
    arguments = {
        "backup": [elsewhere / "copy", "--data", tmp_path / "precious"],
        "restore": [tmp_path / "precious" / FILE_NAME, "--yes", "--data", tmp_path / "new"],
    }[verb]
    env = os.environ | {"TMPDIR": str(elsewhere)}
    with subprocess.Popen([*COMMAND, verb, *arguments], env=env) as process:

        def is_writing_names_there():
            assert process.poll() is None
            with suppress(OSError):
                return any(
                    str(elsewhere) in str(it.readlink()) and b"Xanthippe" in it.read_bytes()
                    for it in Path(f"/proc/{process.pid}/fd").iterdir()
                )

        eventually(is_writing_names_there)
        process.kill()
    assert list(elsewhere.iterdir()) == []


def test_a_backup_removes_what_killed_ones_left_in_its_folder(precious, tmp_path):
    folder = tmp_path / "backups"
    (folder / ".backup-k3_x9q2a").mkdir(parents=True)
    left = [".backup-k3_x9q2a/backup", f"today{UNFINISHED}", f"monday{UNFINISHED}"]
    for name in (*left, f"running{UNFINISHED}"):
        (folder / name).write_text("Xanthippe")
    os.utime(folder / f"monday{UNFINISHED}", (0, 0))
    copying.backup(precious, folder / "today")
    assert {it.name for it in folder.iterdir()} == {"today", f"running{UNFINISHED}"}
    assert (folder / "today").stat().st_mode & 0o777 == 0o600


def test_every_connection_asks_macos_to_flush_the_drive(precious):
    with precious.reading() as c:
        assert c.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
        assert c.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_a_backup_holds_no_erased_room_and_one_that_is_left_is_no_work(tmp_path):
    with closing(open_database(tmp_path / "data")) as database:
        room = dealt().store(database)
        with database.writing() as c:
            erasing.erase_room(c, room.id)
        copying.backup(database, tmp_path / "backup")
        with closing(sqlite3.connect(tmp_path / "backup")) as backup:
            counts = "SELECT (SELECT count(*) FROM rooms), (SELECT count(*) FROM entries)"
            assert backup.execute(counts).fetchone() == (0, 0)
        assert not copying.restore(
            database, tmp_path / "backup", replace=False, keep_as=tmp_path / "kept"
        )


def test_a_backup_put_in_place_by_hand_can_be_used_copied_and_restored(precious, tmp_path):
    folder = tmp_path / "by hand"
    folder.mkdir()
    copying.backup(precious, folder / FILE_NAME)
    left = folder / f"replaced-2026-01-01-1.backup{UNFINISHED}"
    left.write_text("Mia")
    with closing(open_database(folder, alone=True)) as database, database.writing() as c:
        hosts.add_host(c, "Mr Li")
    assert not left.exists()
    assert copying.restore(precious, folder / FILE_NAME, replace=True, keep_as=tmp_path / "kept")
    with precious.reading() as c:
        assert hosts.host_by_name(c, "Mr Li")


@pytest.mark.slow
def test_a_host_removed_from_a_terminal_during_a_backup_has_her_room_closed(own_server, crowd):
    added = run("host", "add", "Ms Ng", "--data", own_server.data, "--public-url", own_server.url)
    host = crowd.device(own_server).follow(added.stdout.split()[-1])
    [child] = crowd.connected(own_server, host.open_room(), ["Mia"])
    with closing(open_database(own_server.data)) as database, database.reading() as c:
        hosts.list_hosts(c)
        removed = run("host", "remove", "Ms Ng", "--erase", "--data", own_server.data)
        eventually(lambda: not child.is_open)
    assert (removed.returncode, "when it next starts" in removed.stderr) == (0, True)
    own_server.crash_and_restart()
    assert not any(b"Ms Ng" in file.read_bytes() for file in own_server.data.iterdir())


def test_a_bad_port_in_a_databases_address_is_named():
    with pytest.raises(StoreError, match="bad host or port"):
        open_database("postgresql://user@/name?host=127.0.0.1&port=abc")
