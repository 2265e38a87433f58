"""Applies the events of quick sums, which a child does with no table and no round.

Their calls are stored like any others, with `NO_ROUND` for a round. Those of a visit to a station
during play have her table, and count towards the class's goal. Those that find a level do neither.
"""

from msgspec.structs import replace

from ninetynine.learning.placing import QuickAnswer
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.credit import open_dispute
from ninetynine.rooms.applying.measuring import call_row, count_call
from ninetynine.rooms.report_rows import NO_ROUND, CallKind
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.quick_sums import StationVisit, rules_of
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum


def apply_to_quick_sums(room: Room, event: ev.QuickSumsEvent, changes: Changes) -> None:
    # Every station shows who has been, and who is at another.
    changes.everyone = True
    if isinstance(event, ev.QuickSumsOffered):
        room.lesson.offers_quick_sums = event.on
        return
    person = room.people[event.person]
    work = person.lesson.quick
    match event:
        case ev.QuickSumsSetAside():
            work.set_aside |= work.answers.keys()
            work.answers, work.open = {}, None
        case ev.AtStationSet():
            if event.disputed:
                hers = [it for it in work.station_calls or () if it in person.play.results]
                open_dispute(room, person, hers)
            work.station_calls, work.open = [] if event.is_there else None, None
            work.has_visited &= not (event.disputed and work.visit)
            ms = event.visit_ms
            work.visit = (
                None if ms is None else StationVisit(room.at, room.at + ms, answered_at=room.at)
            )
        case ev.VisitEnded():
            work.has_visited = True
        case ev.LevelFound():
            work.level_given = event.level
            room.lesson.levels_found_at = room.log.seq


def apply_if_quick(room: Room, event: ev.OwnSumEvent, changes: Changes) -> bool:
    """Apply an own sum's event if it is about a quick sum, and say whether it was."""
    person = room.people[event.person]
    work, own = person.lesson.quick, person.lesson.own
    match event:
        case ev.OwnSumSet() if event.sum.source == "quick":
            own.numbered += 1
            work.open = own.numbered, event.sum
        case ev.OwnCalled() if asked := work.sum_numbered(event.number):
            _note_call(room, person, asked, event, changes)
        case ev.OwnSumClosed() if work.sum_numbered(event.number):
            work.open = None
            own.solved += event.solved
        case _:
            return False
    return True


def _note_call(
    room: Room, person: Person, own: OwnSum, event: ev.OwnCalled, changes: Changes
) -> None:
    rules, work = rules_of(own), person.lesson.quick
    kind: CallKind = "retry" if own.stage == "second" else "quick"
    sum = Sum.under(rules, own.count, own.card, own.choice)
    row = replace(
        call_row(room, person, kind, rules, sum, event.call),
        source="screen" if work.station_calls is None else "station",
        table=person.table if work.visit and person.table else NO_ROUND,
        helped=event.helped,
        ms=event.ms,
    )
    count_call(room, person, row, changes, is_in_play=work.visit is not None)
    if row.kind == "quick" and work.visit is None:
        work.answers[row.number] = QuickAnswer(row.as_done(), event.helped)
    elif row.kind == "quick" and work.visit is not None:
        work.visit.sums += 1
        work.visit.answered_at = room.at
