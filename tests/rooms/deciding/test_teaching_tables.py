"""Seating a teaching group at a table of its own."""

import pytest

from kit.rooms import Hall
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.state.lesson import FollowUp


def seated(*groups, people=28, before=(), **settings):
    hall = Hall("lesson", people=people, **settings)
    for group in groups:
        for person in group:
            hall.room.people[person].lesson.follow_up = FollowUp(seated_with=group[0])
    for command in (cmd.Replan(), *before, cmd.Seat()):
        hall.do(command)
    assert hall.room.most_tables == settings.get("decks")
    tables = [set(table.members) for table in hall.room.tables.values()]
    assert sum(map(len, tables)) == len(set().union(*tables)) and min(map(len, tables)) > 1
    return tables


@pytest.mark.parametrize("equipment", [{}, {"decks": 7, "device_count": 6}])
@pytest.mark.parametrize("sizes", [(2, 2, 2), (6, 6, 6), (3, 5, 4)])
def test_each_group_has_one_of_the_first_tables_and_seven_decks_are_enough(sizes, equipment):
    groups = [range(1 + 7 * at, 1 + 7 * at + size) for at, size in enumerate(sizes)]
    tables = seated(*groups, **equipment)
    assert [table.issuperset(group) for table, group in zip(tables, groups, strict=False)] == [
        True
    ] * 3
    assert [len(table) for table in tables[:3]] == [max(4, size) for size in sizes]
    assert len(tables) <= 7


@pytest.mark.parametrize("people", range(2, 12))
@pytest.mark.parametrize("equipment", [{}, {"decks": 2, "device_count": 0}])
def test_nobody_is_left_alone_or_without_a_deck(people, equipment):
    tables = seated([1, 2], [3, 4][: max(0, people - 2)], people=people, **equipment)
    assert sum(map(len, tables)) >= people and any(table >= {1, 2} for table in tables)
    assert not equipment or len(tables) <= 2


def test_a_pair_that_is_kept_apart_stays_apart():
    tables = seated([1, 2, 3], before=[cmd.KeepApart((1, 3))])
    assert tables[0] >= {1, 2} and 3 not in tables[0]


def test_a_small_group_is_joined_by_classmates_of_its_level():
    lower = [cmd.Mark(person, level="twenty") for person in (1, 2, 20, 21)]
    assert seated([1, 2], before=lower)[0] == {1, 2, 20, 21}


def test_a_child_who_is_away_leaves_the_rest_of_her_group_together():
    tables = seated([1, 2, 3], before=[cmd.Remove(2, absent=True)])
    assert tables[0] >= {1, 3} and not any(2 in table for table in tables)


def test_a_latecomer_joins_her_group():
    hall = Hall("lesson", people=12)
    for person in (1, 2, 3):
        hall.room.people[person].lesson.follow_up = FollowUp(seated_with=1)
    for command in (cmd.Remove(3, absent=True), cmd.Seat(), cmd.Readmit(3)):
        hall.do(command)
    assert set(hall.table.members) >= {1, 2, 3}
