from contextlib import closing

import pytest

from kit.ticket_lesson import TabletSite, Teacher


@pytest.fixture
def teacher(tmp_path, run):
    """A teacher's site with a class of eight, and no lesson yet."""
    with closing(Teacher(tmp_path / "teacher", run)) as opened:
        yield opened


@pytest.fixture
def tablet(tmp_path, run):
    with closing(TabletSite(tmp_path / "tablet", run)) as opened:
        yield opened
