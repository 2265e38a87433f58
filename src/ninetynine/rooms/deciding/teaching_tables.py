"""Seats each teaching group that the teacher has asked for at a table of its own.

A teaching group is children whom she has taught together. Classmates of the same level fill a small
group's table, so that it takes no more decks or devices than any other.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random

from ninetynine.game.rules import MOST_PLAYERS
from ninetynine.rooms.deciding.dealing import rung_of
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room


def teaching_tables(
    room: Room, people: Sequence[Person], tied: Collection[int], most: int | None, rng: Random
) -> list[list[int]]:
    """The tables for the groups among `people`, leaving the others enough of the `most` tables.

    Those who are `tied` to other tables are left alone, and a pair that is kept apart stays apart.
    """
    free = [person for person in people if person.id not in tied]
    groups: dict[int | None, list[Person]] = defaultdict(list)
    for person in free:
        groups[person.lesson.follow_up.seated_with].append(person)
    others = groups.pop(None, [])
    if groups:
        rng.shuffle(others)
    size = max(room.settings.table_size, len(people) // most if most else 0)
    tables: list[list[int]] = []
    left = len(people)
    for group in groups.values():
        rungs = {rung_of(room, person) for person in group}
        table = _joined(room, [], group, MOST_PLAYERS)
        if len(table) < 2:
            continue
        table = _joined(room, table, [it for it in others if rung_of(room, it) in rungs], size)
        if left - len(table) == 1:
            table = _joined(room, table, others, MOST_PLAYERS)
        rest = left - len(table)
        if rest == 1 or (most is not None and rest > (most - len(tables) - 1) * MOST_PLAYERS):
            continue
        others, left = [it for it in others if it.id not in table], rest
        rng.shuffle(table)
        tables.append(table)
    return tables


def _joined(room: Room, table: list[int], people: Sequence[Person], size: int) -> list[int]:
    """The table with as many of these people as may sit there, until it has `size`."""
    table = list(table)
    for person in people:
        if len(table) < size and person.id not in table and room.may_sit(person.id, set(table)):
            table.append(person.id)
    return table
