"""Applies the events that say who made which calls, after a child played under a wrong name.

`state/identity.py` describes the records that these events change.

A call is one answer to a sum, known by its number. A seat's `device_calls` are those made since its
present child took it. A dispute holds calls whose maker the host has yet to name, and a correction
records her moving calls, so that she can undo it.
"""

from collections.abc import Iterable

from ninetynine.rooms import events as ev
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.evidence import Evidence
from ninetynine.rooms.state.identity import Correction, Dispute, MovedCalls
from ninetynine.rooms.state.person import Person
from ninetynine.rooms.state.room import Room, pair_of


def apply_credit(room: Room, event: ev.CreditEvent, changes: Changes) -> None:
    changes.relabelled = True
    match event:
        case ev.HandedOver():
            person = room.people[event.person]
            if event.disputed:
                open_dispute(room, person, person.identity.device_calls)
            person.identity.device_calls = []
            person.identity.by_card = event.by_card
            person.identity.taken_at = room.log.seq
            # Whoever comes next must not see another child's mistake.
            person.lesson.own.to_do, person.play.feedback = {}, None
            person.lesson.quick.open = None
            changes.people.add(person.id)
        case ev.Exchanged():
            one, other = event.pair
            room.identity.exchanges.append(event.pair)
            _exchange(room, room.people[one], room.people[other], changes)
        case ev.Credited():
            _credit(room, event, changes)
        case ev.Uncredited():
            _undo(room, room.identity.corrections[event.correction], changes)
        case ev.ToldApart():
            room.identity.told_apart.add(event.pair)


def _credit(room: Room, event: ev.Credited, changes: Changes) -> None:
    """Move calls to whoever the host says made them. No later change of seats moves them."""
    source, to, settled = room.people[event.source], room.people[event.to], set(event.calls)
    correction = Correction(
        calls=event.calls,
        source=source.id,
        to=to.id,
        merged=event.merged,
        device_moved=event.device_moved,
        after_number=room.log.numbered,
        disputed=[
            call for it in room.identity.disputes.values() for call in it.calls if call in settled
        ],
        device_calls=[call for call in source.identity.device_calls if call in settled],
        seat_taken=(source.id, source.identity.taken_at),
    )
    source.identity.device_calls = [
        call for call in source.identity.device_calls if call not in settled
    ]
    room.identity.end_disputes(settled)
    if source is not to:
        _move(event.calls, source, to, changes)
        room.identity.corrections.append(correction)
    if event.merged:
        to.identity.device_calls = sorted(to.identity.device_calls + correction.device_calls)


def _undo(room: Room, correction: Correction, changes: Changes) -> None:
    """Move a correction's calls back, and reopen any dispute that it had settled."""
    source, to = room.people[correction.source], room.people[correction.to]
    correction.undone, calls = True, set(correction.calls)
    _move(correction.calls, to, source, changes)
    room.identity.end_disputes(calls)
    # If a device came with the merge, its calls since then are all that is its own.
    since = correction.after_number if correction.device_moved else 0
    to.identity.device_calls = [
        call for call in to.identity.device_calls if call not in calls and call > since
    ]
    open_dispute(room, source, correction.disputed)
    # The calls are the device's own again only if the seat has not changed hands since.
    if correction.seat_taken == (source.id, source.identity.taken_at):
        source.identity.device_calls = sorted(
            source.identity.device_calls + correction.device_calls
        )
    elif not correction.merged:
        open_dispute(room, source, correction.device_calls)


def open_dispute(room: Room, person: Person, calls: list[int]) -> None:
    """Have the host asked who made these calls, which count for `person` meanwhile."""
    if calls:
        fresh = Dispute(
            person.id,
            [],
            raised=room.log.seq,
            was_removed=person.status == "removed",
            was_away=person.away,
        )
        room.identity.disputes.setdefault(calls[0], fresh).calls += calls


def _move(calls: Iterable[int], source: Person, to: Person, changes: Changes) -> None:
    """Move calls' results, and the evidence of skill that they give, to another person."""
    moving = {call: source.play.results.pop(call) for call in calls if call in source.play.results}
    if not moving:
        return
    changes.moved.append(MovedCalls(tuple(moving), to.id))
    source.play.replace_results(source.play.results)
    to.play.replace_results(to.play.results | moving)
    for call in moving.keys() & source.lesson.quick.answers.keys():
        to.lesson.quick.answers[call] = source.lesson.quick.answers.pop(call)
    to.lesson.quick.set_aside |= moving.keys() & source.lesson.quick.set_aside
    source.lesson.quick.set_aside -= moving.keys()
    sums = sorted((source.lesson.evidence.sums | to.lesson.evidence.sums).items())
    for person in (source, to):
        person.lesson.evidence = Evidence(
            {number: done for number, done in sums if number in person.play.results},
            person.lesson.evidence.earlier,
        )


def _exchange(room: Room, one: Person, other: Person, changes: Changes) -> None:
    """Swap two seats' names. Each keeps its present device's calls. The rest follow the name."""
    ones, others = (
        sorted(it.play.results.keys() - set(it.identity.device_calls)) for it in (one, other)
    )
    _move(ones, one, other, changes)
    _move(others, other, one, changes)
    one.identity.by_card = other.identity.by_card = False

    ones_quick, others_quick = one.lesson.quick, other.lesson.quick
    ones_quick.level_given, others_quick.level_given = (
        others_quick.level_given,
        ones_quick.level_given,
    )

    def swapped(person: int) -> int:
        return {one.id: other.id, other.id: one.id}.get(person, person)

    for dispute in room.identity.disputes.values():
        dispute.person = swapped(dispute.person)
    for correction in room.identity.corrections:
        correction.source, correction.to = swapped(correction.source), swapped(correction.to)
    room.lesson.class_apart = {pair_of(*map(swapped, pair)) for pair in room.lesson.class_apart}
    room.identity.told_apart = {pair_of(*map(swapped, pair)) for pair in room.identity.told_apart}
