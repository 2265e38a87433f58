"""Holds up the writing of backups, so that a test can act in the middle of one."""

import sys
import threading
from contextlib import contextmanager
from unittest.mock import patch

from ninetynine.store.backups import backup_file

_HELD_BY_A_FILE = """
import os, time
from ninetynine.cli.app import main
from ninetynine.store.backups import backup_file

def slowly(*arguments, save=backup_file.save):
    while os.path.exists({file!r}):
        time.sleep(0.02)
    save(*arguments)

backup_file.save = slowly
main()
"""


def command_held_by(file):
    """The command for a `Server` that writes no backup while this file exists."""
    return sys.executable, "-c", _HELD_BY_A_FILE.format(file=str(file))


@contextmanager
def held():
    """Hold this process's backups. Yields a function that waits until one is held."""
    has_begun, may_go_on, save = threading.Event(), threading.Event(), backup_file.save

    def slowly(*arguments):
        has_begun.set()
        assert may_go_on.wait(60)
        save(*arguments)

    def wait():
        assert has_begun.wait(60)

    with patch.object(backup_file, "save", slowly):
        try:
            yield wait
        finally:
            may_go_on.set()
