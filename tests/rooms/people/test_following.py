"""The record of what a child chose under a name: it is stored, kept short, and erased."""

from contextlib import closing

import pytest
from sqlalchemy import select

from kit.classroom import Classroom
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people import class_sync, correcting, joining, stations
from ninetynine.rooms.people.screens import Screen
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.erasing.erasing import erase_pupil


@pytest.fixture
def lesson(tmp_path):
    """Ada has joined as Bo, for whom the teacher chose German, and has made her own choices."""
    with closing(open_database(tmp_path)) as database:
        lesson = Classroom(database, ("Ada", "Bo"))
        lesson.seat = lesson.person("Bo")
        lesson.do(cmd.Mark(lesson.seat, language="de"))
        lesson.run(joining.tap_name, "tablet", lesson.seat)
        lesson.run(class_sync.pick_creature, lesson.seat, "owl", ())
        lesson.run(class_sync.pick_language, lesson.seat, "fr")
        yield lesson


def test_choices_follow_the_child_after_a_restart(lesson):
    lesson.restart()
    lesson.do(cmd.ReallyIs(lesson.seat, lesson.person("Ada")))
    lesson.restart()
    with lesson.database.reading() as c:
        kept = [(it.creature, it.supports.language) for it in pupils_of(c, lesson.klass.id)]
    in_the_room = [
        (lesson.directory.creature_of(seat), lesson.room.people[seat].lesson.supports.language)
        for seat in map(lesson.person, ("Ada", "Bo"))
    ]
    assert kept == in_the_room == [("owl", "fr"), (None, "de")]


def test_trying_many_creatures_leaves_one_in_the_record(lesson):
    for creature in ("cat", "dog", "fox"):
        lesson.run(class_sync.pick_creature, lesson.seat, creature, ())
    assert [it.value for it in lesson.directory.labels[lesson.seat].choices.made] == ["fr", "fox"]


def test_erasing_a_pupil_erases_what_was_chosen_under_her_name(lesson):
    with lesson.database.writing() as c:
        erase_pupil(c, lesson.pupils["Bo"].id)
        assert c.scalars(select(schema.people.c.choices)).all() == [None, None]


def test_a_creature_picked_at_a_station_follows_a_child_who_says_that_the_name_is_not_hers(
    tmp_path,
):
    with closing(open_database(tmp_path)) as database:
        lesson = Classroom(database, ("Ada", "Bo"))
        ada, bo = map(lesson.person, ("Ada", "Bo"))
        lesson.do(cmd.OfferQuickSums(True))
        lesson.run(stations.join_as_station, "spare")
        screen = Screen.of_player("spare", None, lesson.directory)
        lesson.run(stations.take_station, screen, bo, ())
        lesson.run(class_sync.pick_creature, bo, "owl", ())
        lesson.run(stations.leave_station, "spare", cmd.LeaveStation(bo, not_me=True))
        lesson.run(stations.take_station, screen, ada, ())
        with database.reading() as c:
            assert [it.creature for it in pupils_of(c, lesson.klass.id)] == ["owl", None]


def test_a_choice_that_has_moved_takes_nothing_of_the_wrong_name_along(lesson):
    lesson.run(correcting.merge_seats, lesson.seat, lesson.person("Ada"), present=())
    with lesson.database.writing() as c:
        erase_pupil(c, lesson.pupils["Bo"].id)
        [adas] = filter(None, c.scalars(select(schema.people.c.choices)))
    assert ('"fr"' in adas, '"de"' in adas) == (True, False)


def test_a_guests_creature_waits_for_her_while_another_device_has_her_name(lesson):
    guest = lesson.run(joining.join_by_name, "phone", "Boo")
    lesson.run(class_sync.pick_creature, guest, "cat", ())
    lesson.run(joining.tap_name, "phone", lesson.seat, wrong=guest)
    assert lesson.directory.creature_of(lesson.seat) == "owl"
    assert "cat" not in lesson.run(class_sync.creatures_for, lesson.person("Ada"), ())
    lesson.do(cmd.ReallyIs(lesson.seat, lesson.person("Ada")))
    creatures = [lesson.directory.creature_of(lesson.person(it)) for it in ("Ada", "Bo")]
    assert creatures == ["owl", "cat"]


def test_nobody_can_pick_a_creature_that_a_correction_would_give_back(tmp_path):
    with closing(open_database(tmp_path)) as database:
        lesson = Classroom(database, ("Ada", "Bo"))
        ada, bo = map(lesson.person, ("Ada", "Bo"))
        lesson.run(class_sync.recall_pupil, lesson.pupils["Bo"]._replace(creature="fox"))
        lesson.run(class_sync.pick_creature, bo, "owl", ())
        offered = ["fox" in lesson.run(class_sync.creatures_for, it, ()) for it in (ada, bo)]
        assert offered == [False, True]
