"""How events change whose calls are whose."""

from collections.abc import Container, Iterable

from ninetynine.rooms import events as ev
from ninetynine.rooms.state.identity import Correction, Doubt, MovedCalls
from ninetynine.rooms.state.own_sums import Showing
from ninetynine.rooms.state.room import Changes, Person, Room, pair_of


def apply_credit(room: Room, event: ev.CreditEvent, changes: Changes) -> None:
    changes.relabelled = True
    match event:
        case ev.HandedOver():
            person = room.people[event.person]
            if event.in_doubt:
                _raise_doubt(room, person, person.stretch)
            person.stretch, person.by_card, person.taken_at = [], event.by_card, room.seq
            # Whoever comes next must not see another child's mistake.
            person.own.to_do, person.feedback = {}, None
            changes.people.add(person.id)
        case ev.Exchanged():
            one, other = event.pair
            _exchange(room, room.people[one], room.people[other], changes)
        case ev.Credited():
            _credit(room, event, changes)
        case ev.Uncredited():
            _undo(room, room.corrections[event.correction], changes)
        case ev.ToldApart():
            room.told_apart.add(event.pair)


def _credit(room: Room, event: ev.Credited, changes: Changes) -> None:
    """What the host has said stands, whatever becomes of the seat."""
    source, to, settled = room.people[event.source], room.people[event.to], set(event.calls)
    correction = Correction(
        calls=event.calls,
        source=source.id,
        to=to.id,
        merged=event.merged,
        device_moved=event.device_moved,
        after_number=room.numbered,
        in_doubt=[call for it in room.doubts.values() for call in it.calls if call in settled],
        in_stretch=[call for call in source.stretch if call in settled],
        stretch_began=(source.id, source.taken_at),
    )
    source.stretch = [call for call in source.stretch if call not in settled]
    _end_doubts(room, settled)
    if source is not to:
        _move(event.calls, source, to, changes)
        room.corrections.append(correction)
    if event.merged:
        to.stretch = sorted(to.stretch + correction.in_stretch)


def _end_doubts(room: Room, settled: Container[int]) -> None:
    for doubt in room.doubts.values():
        doubt.calls = [call for call in doubt.calls if call not in settled]
    room.doubts = {number: doubt for number, doubt in room.doubts.items() if doubt.calls}


def _undo(room: Room, correction: Correction, changes: Changes) -> None:
    """What it had settled is open again."""
    source, to = room.people[correction.source], room.people[correction.to]
    correction.undone, calls = True, set(correction.calls)
    _move(correction.calls, to, source, changes)
    _end_doubts(room, calls)
    # If a device came with the merge, its calls since then are all that is its own.
    since = correction.after_number if correction.device_moved else 0
    to.stretch = [call for call in to.stretch if call not in calls and call > since]
    _raise_doubt(room, source, correction.in_doubt)
    if correction.stretch_began == (source.id, source.taken_at):
        source.stretch = sorted(source.stretch + correction.in_stretch)
    elif not correction.merged:
        _raise_doubt(room, source, correction.in_stretch)


def _raise_doubt(room: Room, person: Person, calls: list[int]) -> None:
    if calls:
        fresh = Doubt(
            person.id,
            [],
            raised=room.seq,
            was_removed=person.status == "removed",
            was_away=person.away,
        )
        room.doubts.setdefault(calls[0], fresh).calls += calls


def _move(calls: Iterable[int], source: Person, to: Person, changes: Changes) -> None:
    moving = {call: source.results.pop(call) for call in calls if call in source.results}
    if not moving:
        return
    changes.moved.append(MovedCalls(tuple(moving), to.id))
    for person, results in ((source, source.results), (to, to.results | moving)):
        person.results, person.calls, person.right, person.recent = {}, 0, 0, 0
        for number, right in sorted(results.items()):
            person.add_result(number, right)
    sums = sorted((source.showing.sums | to.showing.sums).items())
    for person in (source, to):
        person.showing = Showing(
            {number: done for number, done in sums if number in person.results}
        )


def _exchange(room: Room, one: Person, other: Person, changes: Changes) -> None:
    ones, others = (sorted(it.results.keys() - set(it.stretch)) for it in (one, other))
    _move(ones, one, other, changes)
    _move(others, other, one, changes)
    one.by_card = other.by_card = False
    one.own.needed_before, other.own.needed_before = other.own.needed_before, one.own.needed_before

    def now(person: int) -> int:
        return {one.id: other.id, other.id: one.id}.get(person, person)

    for doubt in room.doubts.values():
        doubt.person = now(doubt.person)
    for correction in room.corrections:
        correction.source, correction.to = now(correction.source), now(correction.to)
    room.class_apart = {pair_of(*map(now, pair)) for pair in room.class_apart}
    room.told_apart = {pair_of(*map(now, pair)) for pair in room.told_apart}
