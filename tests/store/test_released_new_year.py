"""A class that a release stored goes through a new year whole, on SQLite and on PostgreSQL."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import ANY

import pytest

from kit.clients import Device
from kit.in_process import App
from kit.lesson import Lesson, code_in, exported
from kit.new_year import SchoolClass
from ninetynine.learning.history import sums_of
from ninetynine.store.backups import copying
from ninetynine.store.classes import classes, histories
from ninetynine.store.database.database import FILE_NAME, open_database

FILES = Path(__file__).with_name("files")


@pytest.fixture(params=["format-1", "format-4", "format-4-term"])
def released(request, tmp_path):
    return Path(shutil.copy(FILES / f"{request.param}.sqlite", tmp_path / "released"))


@pytest.fixture
def upgraded(released, location):
    if isinstance(location, Path):
        location.mkdir()
        shutil.copy(released, location / FILE_NAME)
    else:
        with closing(open_database(location)) as database:
            copying.restore(database, released, replace=False, keep_as=released.with_name("kept"))
    with App(location) as app:
        yield app


def remembered(app, class_id):
    """The sums that the class's next lesson starts from, and its pairs to keep apart, by name."""
    with app.services.db.reading() as c:
        names = classes.whole_names(c, classes.pupils_of(c, class_id))
        sums = histories.before_room(c, class_id, room=10**6).sums
        pairs = [{names[one], names[other]} for one, other in classes.apart_pairs(c, class_id)]
    return {names[pupil]: sums_of(it) for pupil, it in sums.items() if sums_of(it)}, pairs


def test_it_keeps_its_pupils_sums_cards_and_link_and_its_reports(upgraded, released, crowd):
    with closing(sqlite3.connect(released)) as c:
        cards = {name: f"/p/{code}" for name, code in c.execute("SELECT name, code FROM pupils")}
        [(link,)] = c.execute("SELECT link FROM classes")
        lessons = [it for (it,) in c.execute("SELECT code FROM rooms WHERE class_id = 1")]
    host = Device.of_host(upgraded)
    old = SchoolClass(host, 1)
    profile, known, calls = old.profile, remembered(upgraded, 1), exported(host, old.here)
    assert known[0]

    new = old.new_year()
    assert new.profile == profile | {"name": "3B"}
    assert old.profile == profile | {"put_away": ANY}
    assert remembered(upgraded, new.id) == known
    assert (new.cards, new.link) == (cards, f"/c/{link}")
    assert exported(host, old.here) == calls
    pages = [f"/r/{it}/report" for it in lessons] + [
        base + page
        for klass in (old, new)
        for base, pages in (
            (klass.here, ("/report", "/parents", "/certificates", "/tomorrow", "/alone")),
            *((klass.path_of(name), ("",)) for name in cards),
        )
        for page in pages
    ]
    assert [it for it in pages if host.get(it).status_code != 200] == []

    lesson = Lesson(upgraded, host, crowd, class_id=new.id)
    for card in cards.values():
        assert code_in(lesson.stranger().post(card)) == lesson.code
    lesson.console.until(
        lambda view: [it["status"] for it in view["people"]] == ["here"] * len(cards)
    )
    assert "ERROR" not in upgraded.log
