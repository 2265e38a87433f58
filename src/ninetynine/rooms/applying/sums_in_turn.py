"""Keeps the queue for the own sums that a table device gives, one child at a time, between rounds.

A table device is the one in the middle of a table with real cards. `deciding/own_sums.py` says how
many sums each child in the queue is due, and chooses them.
"""

from ninetynine.rooms import events as ev
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Table

PLAYS_BETWEEN_SUMS = 12
"""The cards to play before a table device gives own sums again, or short rounds would be all sums.
"""
LONGEST_HOLD_MS = 90_000
"""A child who has had a table device this long is given no new sum, since her table is waiting."""


def offer_warm_up_sums(table: Table) -> None:
    """Line up all but the first dealer for own sums, once they have said where they sit."""
    if table.way.table_device and not (table.deals or table.real.sums_given):
        table.real.sums_given = dict.fromkeys(table.order[1:], 0)


def offer_own_sums(table: Table, dealer: int) -> None:
    """Have a table device give the others own sums in turn, while the next dealer shuffles.

    The first time, she has hers after them, since a lesson may have no other break.
    """
    real = table.real
    if real.plays_since_sums is None or real.plays_since_sums >= PLAYS_BETWEEN_SUMS:
        last = dealer + (real.plays_since_sums is None)
        real.sums_given = dict.fromkeys(table.playing[dealer + 1 :] + table.playing[:last], 0)


def note_own_sum(room: Room, table: Table, event: ev.OwnSumEvent, changes: Changes) -> None:
    """Update a table whose one device is taken up with a child's own sum, or with her steps."""
    changes.tables.add(table.number)
    real, to_do = table.real, room.people[event.person].lesson.own.to_do
    if isinstance(event, ev.OwnSumClosed):
        real.solved += event.solved
        if room.at - real.sums_since > LONGEST_HOLD_MS and real.sums_given.get(event.person):
            del real.sums_given[event.person]
    if table.in_play:
        table.since, table.broken = room.at, True
    elif isinstance(event, ev.OwnSumSet):
        if event.sum.stage == "first" and event.person in real.sums_given:
            real.sums_given[event.person] += 1
            if real.sums_given[event.person] == 1:
                real.sums_since = room.at
    elif not isinstance(event, ev.NeedsRecalled) and to_do[event.number].source != "table":
        # The cards are being shuffled by now, so the round cannot be taken up again.
        real.last_move, real.plays_since_sums = None, 0 if table.round else None


def drop_own_sums(room: Room, table: Table) -> None:
    table.real.sums_given = {}
    for member in table.members:
        room.people[member].lesson.own.to_do = {}
