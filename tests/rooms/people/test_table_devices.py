"""Which tables have a device follows from the devices, and what they undo leaves the database."""

import pytest

from kit.classroom import Classroom
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.people import joining, stations
from ninetynine.rooms.people.join_form import JoinForm, answer_form
from ninetynine.rooms.people.screens import Screen
from ninetynine.rooms.rehearsal import NAMES
from ninetynine.rooms.views.player import PlayerViews
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.rooms.report_rows import calls_of, rebuild, rounds_of


@pytest.fixture
def lesson(database):
    lesson = Classroom(database, NAMES[:8], decks=2, device_count=2, own_sums=False)
    lesson.do(cmd.Seat())
    lesson.run(joining.join_as_table, "tablet")
    lesson.run(joining.choose_table, "tablet", 1, ())
    return lesson


def with_a_device(lesson):
    return [number for number, it in lesson.room.tables.items() if it.way.table_device]


def stored(lesson):
    with lesson.database.reading() as c:
        room = lesson.record.id
        return [it.call for it in calls_of(c, room)], len(rounds_of(c, [room])[room])


def test_a_table_has_a_device_while_one_has_chosen_it_even_after_a_regrouping_or_restart(lesson):
    assert with_a_device(lesson) == [1]
    lesson.run(joining.choose_table, "tablet", 2, ())
    lesson.do(cmd.Seat("random"))
    lesson.restart()
    assert with_a_device(lesson) == [2]
    lesson.do(cmd.TakeDeviceAway(2))
    assert with_a_device(lesson) == []


def test_a_table_device_that_becomes_a_station_leaves_its_table(lesson):
    lesson.run(stations.join_as_station, "tablet")
    assert (with_a_device(lesson), stations.count_stations(lesson.directory)) == ([], 1)


def test_children_who_sit_down_are_given_creatures_that_their_class_keeps(lesson):
    lesson.do(cmd.SitInOrder(1, tuple(lesson.room.tables[1].members)))
    with lesson.database.reading() as c:
        creatures = [it.creature for it in pupils_of(c, lesson.klass.id) if it.creature]
    assert len(set(creatures)) == 4


def test_undo_deletes_a_stored_call_and_a_stored_round_as_a_rebuild_does(lesson):
    table = lesson.room.tables[1]
    lesson.do(cmd.SitInOrder(1, tuple(table.members)))
    lesson.do(cmd.TurnUp(1, "5"))
    for card, call in (("2", 7), ("3", 10)):
        lesson.do(cmd.Call(table.awaited, turn=table.turn, call=call, card=card))
    lesson.do(cmd.TakeBack(1, table.turn))
    for _ in range(3):
        lesson.do(cmd.CantPlay(table.awaited, table.turn))
    assert stored(lesson) == ([7], 1)
    lesson.do(cmd.TakeBack(1, table.turn))
    assert stored(lesson) == ([7], 0)
    lesson.do(cmd.CantPlay(table.awaited, table.turn))
    with lesson.database.writing() as c:
        rebuild(c, lesson.record.id)
    assert stored(lesson) == ([7], 1)


def test_another_player_on_a_childs_own_device_leaves_no_ghost_and_takes_no_calls(database):
    lesson = Classroom(database, NAMES[:4])
    ada, bo, chidi, dara = map(lesson.person, NAMES[:4])
    for person in (ada, bo, chidi):
        lesson.run(answer_form, f"device {person}", JoinForm(person=person))
    lesson.do(cmd.Seat())
    table = lesson.room.tables[1]
    first = table.awaited
    card = table.round.hands[table.round.turn][0]
    lesson.do(cmd.Call(first, turn=table.turn, call=1, card=card))
    lesson.run(answer_form, f"device {first}", JoinForm(person=dara, confirmed=True))
    assert set(table.members) == {ada, bo, chidi, dara} - {first}
    assert (len(lesson.room.people[first].play.results), lesson.questions) == (1, [])
    lesson.run(answer_form, "a spare device", JoinForm(person=first))
    assert first in table.members


def test_a_device_whose_only_name_is_not_yet_accepted_is_shown_no_list_of_the_class(lesson):
    guest = lesson.run(joining.join_by_name, "stranger", "Zed")
    lesson.do(cmd.Place(guest, 1))

    def others_on(device):
        screen = Screen.of_player(device, None, lesson.directory)
        return len(PlayerViews(lesson.room, lesson.directory, 0).of(screen).seating.others)

    assert (others_on("tablet"), others_on("stranger")) == (4, 0)
