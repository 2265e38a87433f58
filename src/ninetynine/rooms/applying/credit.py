"""How events change whose calls are whose."""

from collections.abc import Iterable

from ninetynine.rooms import events as ev
from ninetynine.rooms.credit import Correction, Doubt, MovedCalls
from ninetynine.rooms.room import Changes, Person, Room, pair_of


def apply_credit(room: Room, event: ev.CreditEvent, changes: Changes) -> None:
    changes.relabelled = True
    match event:
        case ev.HandedOver():
            person = room.people[event.person]
            if event.in_doubt and person.stretch:
                room.doubts[person.stretch[0]] = Doubt(person.id, person.stretch, raised=room.seq)
            person.stretch, person.by_card, person.taken_at = [], event.by_card, room.seq
        case ev.Exchanged():
            one, other = event.pair
            _exchange(room, room.people[one], room.people[other], changes)
        case ev.Credited():
            _settle(room, event)
            if event.source != event.to:
                _move(event.calls, room.people[event.source], room.people[event.to], changes)
                room.corrections.append(
                    Correction(event.calls, source=event.source, to=event.to, merged=event.merged)
                )
        case ev.Uncredited():
            undone = room.corrections[event.correction]
            undone.undone = True
            _move(undone.calls, room.people[undone.to], room.people[undone.source], changes)
        case ev.ToldApart():
            room.told_apart.add(event.pair)


def _settle(room: Room, event: ev.Credited) -> None:
    """What the host has said stands, whatever becomes of the seat."""
    settled, source = set(event.calls), room.people[event.source]
    source.stretch = [call for call in source.stretch if call not in settled]
    for doubt in room.doubts.values():
        doubt.calls = [call for call in doubt.calls if call not in settled]
    room.doubts = {number: doubt for number, doubt in room.doubts.items() if doubt.calls}


def _move(calls: Iterable[int], source: Person, to: Person, changes: Changes) -> None:
    moving = {call: source.results.pop(call) for call in calls if call in source.results}
    if not moving:
        return
    changes.moved.append(MovedCalls(tuple(moving), to.id))
    for person, results in ((source, source.results), (to, to.results | moving)):
        person.results, person.calls, person.right, person.recent = {}, 0, 0, 0
        for number, right in sorted(results.items()):
            person.add_result(number, right)


def _exchange(room: Room, one: Person, other: Person, changes: Changes) -> None:
    ones, others = (sorted(it.results.keys() - set(it.stretch)) for it in (one, other))
    _move(ones, one, other, changes)
    _move(others, other, one, changes)
    one.by_card = other.by_card = False

    def now(person: int) -> int:
        return {one.id: other.id, other.id: one.id}.get(person, person)

    for doubt in room.doubts.values():
        doubt.person = now(doubt.person)
    for correction in room.corrections:
        correction.source, correction.to = now(correction.source), now(correction.to)
    room.class_apart = {pair_of(*map(now, pair)) for pair in room.class_apart}
    room.told_apart = {pair_of(*map(now, pair)) for pair in room.told_apart}
