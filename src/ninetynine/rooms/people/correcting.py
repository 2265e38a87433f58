"""The host's word on who made which calls."""

from collections.abc import Container

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people import naming
from ninetynine.rooms.people.transaction import Transaction


def person_or_newcomer(transaction: Transaction, person: int | None, name: str) -> int:
    """The one whom the host chose, or else a new one of the name that they typed."""
    if person is None:
        return transaction.join(name, cmd.Join(expected=True))
    transaction.label_of(person)
    return person


def calls_between(transaction: Transaction, person: int, one: int, other: int) -> tuple[int, ...]:
    """A person's calls from one number to the other, whichever is the earlier."""
    transaction.label_of(person)
    first, last = sorted((one, other))
    return tuple(call for call in transaction.room.people[person].results if first <= call <= last)


def settle_doubt(transaction: Transaction, command: cmd.SettleDoubt) -> None:
    doubt = transaction.room.doubts.get(command.doubt)
    if doubt is None:
        raise stale()
    caller = person_or_newcomer(transaction, command.person, command.name)
    transaction.decide(cmd.Credit(calls=tuple(doubt.calls), source=doubt.person, to=caller))


def resolve_claim(transaction: Transaction, command: cmd.ResolveClaim) -> None:
    person = command.person
    claimants = transaction.directory.devices_of(person, pending=True)
    if not claimants:
        raise stale()
    match command.how:
        case "turn-away":
            transaction.unassign(claimants[0], person)
        case "namesake":
            namesake = transaction.join(command.name, cmd.Join(expected=True))
            transaction.unassign(claimants[0], person)
            _seat(transaction, claimants[0], namesake)
        case "new-device":
            _seat(transaction, claimants[0], person)
        case "someone-else":
            holder = person_or_newcomer(transaction, command.other, command.name)
            if transaction.directory.devices_of(holder):
                # That device may be the one that they use now, so only the calls move.
                calls = tuple(transaction.room.people[person].stretch)
                transaction.decide(cmd.Credit(calls=calls, source=person, to=holder))
                _seat(transaction, claimants[0], person)
            else:
                naming.really_is(transaction, person, holder)


def _seat(transaction: Transaction, device: str, person: int) -> None:
    transaction.give(device, person)
    transaction.arrive(person)


def merge_seats(transaction: Transaction, seat: int, into: int, *, present: Container[int]) -> None:
    """One child had both. The device in `seat` goes along, unless only the other is `present`."""
    label = transaction.label_of(seat)
    transaction.label_of(into)
    if seat == into:
        raise RefusalError("invalid", "Choose two different people.")
    calls = tuple(transaction.room.people[seat].results)
    transaction.decide(cmd.Credit(calls=calls, source=seat, to=into, merged=True))
    devices = transaction.directory.devices_of(seat)
    transaction.take_away(seat)
    if label.pupil:
        naming.free_name(transaction, seat)
    else:
        transaction.remove(seat)
        transaction.label(seat, replace(label, same_as=into))
    if devices and (seat in present or into not in present):
        _seat(transaction, devices[0], into)


def undo(transaction: Transaction, number: int) -> None:
    """The calls go back. Devices stay where they are."""
    corrections = transaction.room.corrections
    if number >= len(corrections) or corrections[number].undone:
        return
    transaction.decide(cmd.Uncredit(number))
    correction = corrections[number]
    if correction.merged:
        label = transaction.directory.labels[correction.source]
        transaction.label(correction.source, replace(label, same_as=None))
