"""Carries out the host's answers about who is who, after a mix-up of names.

A seat, or person, is a number in the room, and a call is one answer to a sum. A dispute holds the
calls of a device that lost its name, until the host says who made them. A claim is a device's wait
for a name that another device has. Two seats are merged if they are one child's.
"""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people import following, naming
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rosters.names import name_key
from ninetynine.words.messages import Message


def person_or_newcomer(transaction: Transaction, person: int | None, name: str) -> int:
    """The person whom the host chose or, if none, a new person with the name that she typed."""
    if person is not None:
        return transaction.player(person)
    listed = transaction.directory.pupil_named(name)
    if listed and name_key(transaction.directory.labels[listed].name) == name_key(name):
        raise RefusalError(
            "invalid",
            Message("{name} is on the list. Choose them, or add to this name.", name=name),
        )
    return transaction.join(name, cmd.Join(expected=True))


def calls_between(
    transaction: Transaction, person: int, one: int, other: int
) -> dict[int, tuple[int, ...]]:
    """A person's calls with numbers from `one` to `other`, grouped by the seat that holds them."""
    first, last = sorted((one, other))
    found = {
        seat: tuple(
            call for call in transaction.room.people[seat].play.results if first <= call <= last
        )
        for seat in transaction.directory.with_merged(transaction.player(person))
    }
    return {seat: calls for seat, calls in found.items() if calls}


def move_calls(transaction: Transaction, by_seat: Mapping[int, tuple[int, ...]], to: int) -> None:
    """Make calls count for `to`. They are grouped as `calls_between` gives them."""
    for seat, calls in by_seat.items():
        following.credit(transaction, cmd.Credit(calls=calls, source=seat, to=to))
    _note_she_is_here(transaction, to)


def _note_she_is_here(transaction: Transaction, person: int) -> None:
    """Readmit a child who played on another table's ticket, and whom her own marked absent."""
    room = transaction.room
    is_missed = room.people[person].status == "absent" and person not in room.tickets.guests
    if room.tickets.are_used and is_missed and room.play.stage != "ended":
        transaction.decide(cmd.Readmit(person))


def give_calls(transaction: Transaction, command: cmd.GiveCalls) -> None:
    """Move all of a person's calls. Raises RefusalError if another host has just done so."""
    source, last = command.person, transaction.room.log.numbered
    if not calls_between(transaction, source, 0, last):
        raise RefusalError("invalid", "Those sums have been moved already.")
    to = person_or_newcomer(transaction, command.to, command.name)
    if command.is_playing and transaction.room.play.stage != "ended":
        # Her device's calls stay with her seat. Others, as from a station, go with the old name.
        naming.really_is(transaction, source, to)
        source, to = to, source
    move_calls(transaction, calls_between(transaction, source, 0, last), to)


def settle_dispute(transaction: Transaction, command: cmd.SettleDispute) -> None:
    room = transaction.room
    dispute = room.identity.disputes.get(command.dispute)
    if dispute is None:
        raise stale()
    caller = person_or_newcomer(transaction, command.person, command.name)
    following.credit(
        transaction, cmd.Credit(calls=tuple(dispute.calls), source=dispute.person, to=caller)
    )
    _note_she_is_here(transaction, caller)
    is_named = bool(transaction.directory.labels[dispute.person].name)
    if dispute.was_removed and caller != dispute.person and is_named and room.play.stage != "ended":
        # The host meant to remove the caller, and not the child whose name was used.
        transaction.remove(caller)
        transaction.decide(cmd.Readmit(dispute.person))


def resolve_claim(transaction: Transaction, command: cmd.ResolveClaim) -> None:
    """Carry out the host's choice between two devices that want one name."""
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
            transaction.move_to(claimants[0], person)
            transaction.arrive(person)
        case "someone-else":
            holder = person_or_newcomer(transaction, command.other, command.name)
            if transaction.directory.devices_of(holder):
                # That device may be the one that they use now, so only the calls move.
                calls = tuple(transaction.room.people[person].identity.device_calls)
                hers = following.of_present_child(transaction, person)
                following.credit(
                    transaction, cmd.Credit(calls=calls, source=person, to=holder), hers
                )
                _seat(transaction, claimants[0], person)
            else:
                naming.really_is(transaction, person, holder)


def _seat(transaction: Transaction, device: str, person: int) -> None:
    transaction.give(device, person)
    transaction.arrive(person)


def merge_seats(transaction: Transaction, seat: int, into: int, *, present: Container[int]) -> None:
    """Merge `seat` into another that is the same child's.

    The device in `seat` moves too, unless it is offline while the other's is connected.
    """
    if transaction.player(seat) == transaction.player(into):
        raise RefusalError("invalid", "Choose two different people.")
    label, devices = transaction.label_of(seat), transaction.directory.devices_of(seat)
    moves = bool(devices) and (seat in present or into not in present)
    calls = tuple(transaction.room.people[seat].play.results)
    following.credit(
        transaction, cmd.Credit(calls=calls, source=seat, to=into, merged=True, device_moved=moves)
    )
    transaction.take_away(seat)
    # A pupil's name stays on the class's list, free for her to take. A typed one is retired.
    if label.pupil:
        naming.free_name(transaction, seat)
    else:
        transaction.remove(seat)
        transaction.label(seat, replace(label, same_as=into))
    if moves:
        transaction.move_to(devices[0], into)
        transaction.arrive(into)


def undo(transaction: Transaction, number: int) -> None:
    """Undo a correction. A child whose device moved in a merge must choose a name again."""
    corrections = transaction.room.identity.corrections
    if number >= len(corrections) or corrections[number].undone:
        return
    correction = corrections[number]
    label = transaction.directory.labels[correction.source]
    if label.same_as and not correction.merged:
        raise RefusalError(
            "invalid", Message("{name} has been merged since. Undo that first.", name=label.name)
        )
    transaction.decide(cmd.Uncredit(number))
    if correction.merged:
        transaction.label(correction.source, replace(label, same_as=None))
    following.undo(transaction, number)
    if correction.device_moved:
        transaction.take_away(correction.to, disputed=True)
        if transaction.room.play.stage != "ended":
            transaction.decide(cmd.Vacate(correction.to))
