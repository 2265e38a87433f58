"""The site on a family's tablet, where sisters take turns to practise."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from kit.forms import form_in
from kit.tab import PREFIX, Browser

CLASS = "/host/classes/1"
_lines = count()


@pytest.fixture
def tab(tmp_path, run):
    with closing(Browser(tmp_path, run)) as opened:
        yield opened


def stored(tab, query):
    with closing(sqlite3.connect(tab.folder / "ninety-nine.sqlite")) as c:
        return c.execute(query).fetchall()


def as_an_earlier_release_left_it(tab):
    """Earlier releases knew the class only by its name."""
    tab.close()
    with closing(sqlite3.connect(tab.folder / "ninety-nine.sqlite")) as c, c:
        c.execute("DELETE FROM saved")
    tab.open()


def type_name(tab, name):
    return tab.submit("/host/practise", name=name)


def practise(tab, name):
    """Return the path of her practice room."""
    link, _, pupil = type_name(tab, name).partition("?pupil=")
    return tab.submit(link, practise="", pupil=pupil).removesuffix("/play")


def save_edit(tab, path, **changes):
    """Send a form of the class's page, or of a pupil's."""
    page = re.sub(r"(/\d+).*", r"\1/edit", path) if "/pupils/" in path else CLASS
    tab.submit(path, **form_in(tab.text(page), PREFIX + path) | changes)


def going_on_leads_to(tab, room):
    path = room.replace("/r/", "/host/go-on/").replace("/play", "")
    return dict(tab.ask("GET", path).headers)["location"].removeprefix(PREFIX)


def limit_in(tab, room):
    frame = tab.ask("POST", f"{room}/poll?screen=player&line={next(_lines)}")
    return json.loads(frame.body)["rules"]["limit"]


def test_going_on_with_a_practice_says_whose_it_is_and_asks(tab):
    type_name(tab, "Ada")
    room = practise(tab, "Mia")
    question = going_on_leads_to(tab, room)
    page = tab.text(question)
    assert "This is <bdi>Mia</bdi>’s practice." in page
    assert "Are you <bdi>Mia</bdi>?" in page
    assert re.search(rf'href="{PREFIX}/host/practise">.*Someone else&#39;s turn', page)
    assert tab.submit(question.partition("?")[0], practise="", pupil=2) == f"{room}/play"


def test_going_on_with_an_erased_childs_practice_leads_home(tab):
    type_name(tab, "Ada")
    room = practise(tab, "Mia")
    tab.submit("/host/pupils/2/erase")
    assert going_on_leads_to(tab, room) == "/host"


def test_going_on_with_any_other_game_asks_nothing(tab):
    seat = tab.submit("/host/play")
    assert going_on_leads_to(tab, seat) == seat


@pytest.mark.parametrize("is_old", [False, True])
def test_renaming_the_class_splits_no_child_and_her_sister_still_joins_it(tab, is_old):
    mia = type_name(tab, "Mia")
    if is_old:
        as_an_earlier_release_left_it(tab)
    save_edit(tab, f"{CLASS}/rename", name="The Ngs")
    assert type_name(tab, "mia") == mia
    type_name(tab, "Ada")
    assert stored(tab, "SELECT class_id, name FROM pupils") == [(1, "Mia"), (1, "Ada")]


@pytest.mark.parametrize("allowed", ["yes", "no"])
def test_a_child_whose_class_was_renamed_in_an_earlier_release_is_found(tab, allowed):
    practise(tab, "Mia")
    save_edit(tab, f"{CLASS}/rename", name="The Ngs")
    tab.submit(f"{CLASS}/alone", allowed=allowed)
    as_an_earlier_release_left_it(tab)
    type_name(tab, "Mia")
    assert stored(tab, "SELECT class_id, name FROM pupils") == [(1, "Mia")]


def test_a_namesake_in_a_class_that_never_practised_is_another_child(tab):
    tab.ask("POST", "/host/classes/new?name=Wrens", b"Mia")
    type_name(tab, "Mia")
    assert stored(tab, "SELECT class_id, name FROM pupils") == [(1, "Mia"), (2, "Mia")]


def test_once_the_class_is_erased_a_name_starts_another(tab):
    type_name(tab, "Mia")
    tab.submit(f"{CLASS}/erase")
    practise(tab, "Ada")
    assert stored(tab, "SELECT name, may_practise FROM classes") == [("At home", True)]


@pytest.mark.parametrize("name", ["Mia", "Ada"])
def test_typing_a_name_leaves_practice_off_and_says_so(tab, name):
    type_name(tab, "Mia")
    tab.submit(f"{CLASS}/alone", allowed="no")
    for page in (tab.text(type_name(tab, name)), tab.text("/host/practise")):
        assert "Practice is turned off" in page
        assert f'href="{PREFIX}{CLASS}#alone"' in page
        assert 'name="name"' not in page
    assert stored(tab, "SELECT may_practise FROM classes") == [(False,)]
    assert stored(tab, "SELECT name FROM pupils") == [("Mia",)]


def test_a_lesson_left_open_neither_blocks_practice_nor_calls_her_away(tab):
    question = type_name(tab, "Mia")
    tab.submit("/host/rooms", preset="lesson", class_id=1)
    assert "Practise for ten minutes" in tab.text(question)
    assert tab.text(f"{practise(tab, 'Mia')}/lesson-on") == "false"


def by_move_up(tab):
    tab.submit(f"{CLASS}/moves", moves="1:twenty", had=json.dumps({"1": "ten"}))


def with_her_class(tab):
    save_edit(tab, f"{CLASS}/level", level="twenty")


def by_her_own_level(tab):
    save_edit(tab, "/host/pupils/1/supports", level="twenty")


@pytest.mark.parametrize("move", [by_move_up, with_her_class, by_her_own_level])
def test_after_a_move_she_practises_at_the_new_level_though_she_had_not_finished(tab, move):
    type_name(tab, "Mia")
    save_edit(tab, f"{CLASS}/level", level="ten")
    unfinished = practise(tab, "Mia")
    assert (practise(tab, "Mia"), limit_in(tab, unfinished)) == (unfinished, 10)
    move(tab)
    assert "This is" not in tab.text(going_on_leads_to(tab, unfinished))
    moved = practise(tab, "Mia")
    assert (practise(tab, "Mia"), limit_in(tab, moved)) == (moved, 20)


def test_someone_elses_turn_leads_to_the_names(tab):
    assert tab.submit(f"{practise(tab, 'Mia')}/again", another="") == "/host/practise"


def test_the_home_class_starts_a_new_year_and_its_children_practise_on(tab):
    room = practise(tab, "Ada")
    type_name(tab, "Mia")
    page = tab.text(f"{CLASS}/new-year")
    assert ("Another teacher" in page, "class link" in page) == (False, False)
    form = form_in(page, f"{PREFIX}{CLASS}/new-year") | {"name": "Next year"}
    assert tab.submit(f"{CLASS}/new-year", **form) == "/host/classes/2"
    assert going_on_leads_to(tab, room) == "/host/practise"
    assert practise(tab, "Ada") != room
    type_name(tab, "Zoe")
    assert stored(tab, "SELECT name FROM pupils WHERE class_id = 2") == [
        ("Ada",),
        ("Mia",),
        ("Zoe",),
    ]
    assert "put away on" in tab.text(CLASS)
