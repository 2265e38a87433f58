"""Applies the events of own sums, which a child does alone while she waits for her turn.

A sum is a card played on a count. `to_do` holds a child's open sums by number, and each new try or
step is a new entry in it. `deciding/own_sums.py` chooses them.
"""

from msgspec.structs import replace

from ninetynine.learning.done import Score
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.measuring import call_row, count_call, note_call
from ninetynine.rooms.applying.sums_in_turn import note_own_sum
from ninetynine.rooms.log import LogError
from ninetynine.rooms.report_rows import CallKind
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.own_sums import OwnWork
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum


def apply_to_own_sums(room: Room, event: ev.OwnSumEvent, changes: Changes) -> None:
    """Apply one event. Only this child's screens get a new view, so it costs less than a turn."""
    person = room.people[event.person]
    work, table = person.lesson.own, room.table_of(person)
    if table is not None and table.way.table_device:
        note_own_sum(room, table, event, changes)
    match event:
        case ev.OwnSumSet():
            rules = room.rules_at_seat(person)
            # Sums that were set under her table's earlier rules are dropped.
            if work.rules is not rules:
                work.to_do, work.rules = {}, rules
            work.numbered += 1
            work.to_do[work.numbered], work.since = event.sum, room.at
        case ev.OwnCalled():
            _call(room, work, event, changes)
        case ev.OwnSumClosed():
            del work.to_do[event.number]
            work.solved += event.solved
        case ev.NeedsRecalled():
            pass


def _call(room: Room, work: OwnWork, event: ev.OwnCalled, changes: Changes) -> None:
    person = room.people[event.person]
    own, table, at_seat = (
        work.to_do[event.number],
        room.table_of(person),
        room.rules_at_seat(person),
    )
    if table is None or at_seat is None:
        raise LogError("an own sum was done at no table")
    rules = own.rules_at(at_seat)
    sum = Sum.under(rules, own.count, own.card, own.choice)
    kind: CallKind = "retry" if own.stage == "second" else "own"
    if table.round is None:
        how = {"source": "table-device", "helped": event.helped, "ms": event.ms}
        row = replace(
            call_row(room, person, kind, rules, sum, event.call), table=table.number, **how
        )
        count_call(room, person, row, changes)
    else:
        note_call(room, table, changes, event, kind, sum, own_rules=rules)
    if own.stage == "first" and own.source == "chosen":
        work.chosen = work.chosen.plus(Score(right=event.call == sum.result, total=1))
