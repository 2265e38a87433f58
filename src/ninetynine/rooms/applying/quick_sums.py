"""Applies the events of quick sums, which a child does with no table and no round.

Their calls are stored like any others, with `NO_ROUND` for a table and a round. They count neither
towards the class's goal nor towards the console's marks of a child who keeps slipping in play.
"""

from ninetynine.learning.placing import QuickAnswer
from ninetynine.rooms import events as ev
from ninetynine.rooms.applying.credit import open_dispute
from ninetynine.rooms.applying.measuring import amount_of
from ninetynine.rooms.report_rows import NO_ROUND, CallRow
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.quick_sums import rules_of
from ninetynine.rooms.state.room import Room
from ninetynine.rooms.state.table import Sum
from ninetynine.sums.skills import skill_of
from ninetynine.sums.slips import slips_of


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
    rules, number = rules_of(own), room.next_number()
    sum = Sum.under(rules, own.count, own.card, own.choice)
    is_right = event.call == sum.result
    row = CallRow(
        number=number,
        at=room.at,
        table=NO_ROUND,
        round=NO_ROUND,
        warm_up=False,
        person=person.id,
        kind="retry" if own.stage == "second" else "quick",
        count=sum.count,
        card=sum.card,
        amount=amount_of(rules, sum),
        result=sum.result,
        call=event.call,
        skill=skill_of(rules, sum.count, sum.card, sum.choice),
        slips=() if is_right else slips_of(rules, sum.count, sum.card, sum.choice, event.call),
        helped=event.helped,
        ms=event.ms,
        turn_ms=None,
        old_result=None,
        could_win=False,
        won=False,
        seat=person.id,
        move=0,
        step=0,
        rules=rules.name,
        old_rules=None,
        changed=False,
    )
    changes.calls.append(row)
    work = person.lesson.quick
    person.play.add_result(number, None)
    person.identity.called_at = room.log.seq
    # A call at a station goes with the name that was tapped there, and not with the seat's device.
    calls = person.identity.device_calls if work.station_calls is None else work.station_calls
    calls.append(number)
    if row.kind == "quick":
        done = row.as_done()
        work.answers[number] = QuickAnswer(done, event.helped)
        if not event.helped:
            person.lesson.evidence.sums[number] = done
