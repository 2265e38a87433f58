"""What `ninety-nine restore` says and asks before it changes anything."""

import os
import pty
import shutil
import subprocess
from contextlib import closing

import pytest

from kit.server import COMMAND
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.store.classes import classes
from ninetynine.store.database.database import FILE_NAME, open_database
from ninetynine.store.hosts.hosts import OWNER


@pytest.fixture
def copy(tmp_path):
    """The file of a running server, whose newest class is only in the -wal file."""
    with closing(open_database(tmp_path / "data")) as database, database.writing() as c:
        classes.create_class(c, OWNER, "Wrens", wall_ms() - 3 * DAY_MS)
    with closing(open_database(tmp_path / "data")) as database:
        with database.writing() as c:
            classes.create_class(c, OWNER, "Robins", wall_ms())
        return shutil.copy(tmp_path / "data" / FILE_NAME, tmp_path / "copy")


def restore(file, *options, stdin=subprocess.DEVNULL):
    """What it printed, and the classes that are there afterwards."""
    data = file.with_name("data")
    command = [*COMMAND, "restore", file, "--replace", "--data", data, *options]
    done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, timeout=120)
    with closing(open_database(data)) as database, database.reading() as c:
        return done, [it.name for it in classes.classes_of(c, OWNER)]


@pytest.mark.parametrize(("typed", "left"), [(b"\n", ["Robins", "Wrens"]), (b"y\n", ["Wrens"])])
def test_in_a_terminal_it_says_how_old_the_data_is_and_asks(typed, left, copy):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed)
    done, found = restore(copy, stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    for said in (", 3 days ago.", "without its -wal", "The class Robins", "Restore it?"):
        assert said in done.stdout
    assert found == left


def test_a_script_needs_yes_for_a_copy_without_its_log(copy):
    refused, found = restore(copy)
    assert (refused.returncode, "--yes" in refused.stderr, found) == (1, True, ["Robins", "Wrens"])
    assert restore(copy, "--yes")[1] == ["Wrens"]


def test_an_empty_log_beside_a_copy_shows_that_nothing_is_missing(copy):
    copy.with_name("copy-wal").touch()
    done, found = restore(copy)
    assert ("-wal" in done.stdout + done.stderr, found) == (False, ["Wrens"])
