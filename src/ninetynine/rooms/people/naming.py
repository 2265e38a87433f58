"""Requests that touch names or devices as well as the log."""

from typing import Annotated, Literal

from msgspec import Meta

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people.directory import Assignment, Label
from ninetynine.rooms.people.transaction import Transaction, checked_name

Text = Annotated[str, Meta(max_length=200)]


class ChooseTable(cmd.Request, frozen=True):
    table: cmd.Number


class LeaveSeat(cmd.Request, frozen=True):
    """A host who sat in gets up."""


class TakeSeat(cmd.Request, frozen=True):
    name: Text
    table: cmd.Number | None = None


class AddNames(cmd.Request, frozen=True):
    """For people who have no device of their own."""

    names: Annotated[tuple[Text, ...], Meta(max_length=100)]


class Rename(cmd.Request, frozen=True):
    person: cmd.Number
    name: Text


class SwapNames(cmd.Request, frozen=True):
    """Each has been playing under the other's name."""

    pair: tuple[cmd.Number, cmd.Number]


class SamePerson(cmd.Request, frozen=True):
    """A newcomer is an earlier player on another device."""

    newcomer: cmd.Number
    earlier: cmd.Number


class ResolveClaim(cmd.Request, frozen=True):
    """With `someone-else`, whoever holds the name now is really `other`, or is called `name`."""

    person: cmd.Number
    how: Literal["someone-else", "new-device", "turn-away"]
    other: cmd.Number | None = None
    name: Text = ""


HostErrand = TakeSeat | AddNames | Rename | SwapNames | SamePerson | ResolveClaim


def run_errand(transaction: Transaction, device: str, errand: HostErrand) -> int | None:
    """The caller follows it with a `Relabel`, which carries the request's id into the log."""
    match errand:
        case TakeSeat():
            return take_seat(transaction, device, errand)
        case AddNames():
            for name in [checked_name(name) for name in errand.names]:
                transaction.join(name, cmd.Join(expected=True))
        case Rename():
            pupil = transaction.label_of(errand.person).pupil
            transaction.label(errand.person, Label(checked_name(errand.name), pupil))
        case SwapNames():
            _swap(transaction, *errand.pair)
        case SamePerson():
            _merge(transaction, errand)
        case ResolveClaim():
            _resolve(transaction, errand)
    return None


def host_seat(transaction: Transaction, device: str) -> int | None:
    people = (
        transaction.room.people.get(assignment.person or 0)
        for assignment in transaction.directory.assignments_of(device)
    )
    return next((person.id for person in people if person and person.role == "host"), None)


def take_seat(transaction: Transaction, device: str, errand: TakeSeat) -> int:
    person = host_seat(transaction, device)
    if person is None:
        person = transaction.join(errand.name, cmd.Join("host"))
    transaction.assign(device, Assignment(person))
    transaction.decide(cmd.Arrive(person))
    if errand.table is not None:
        try:
            transaction.decide(cmd.Place(person, errand.table, redeal=True))
        except RefusalError:
            transaction.decide(cmd.Remove(person, absent=True))
            raise
    return person


def _swap(transaction: Transaction, one: int, other: int) -> None:
    first, second = transaction.label_of(one), transaction.label_of(other)
    transaction.decide(cmd.Swap((one, other)))
    transaction.label(one, second)
    transaction.label(other, first)


def _merge(transaction: Transaction, errand: SamePerson) -> None:
    transaction.label_of(errand.earlier)
    holders = transaction.directory.devices_of(errand.newcomer)
    if not holders or errand.earlier == errand.newcomer:
        raise stale()
    transaction.decide(cmd.Remove(errand.newcomer))
    transaction.label(errand.newcomer, Label(""))
    transaction.unassign(holders[0], errand.newcomer)
    transaction.give(holders[0], errand.earlier)
    transaction.decide(cmd.Arrive(errand.earlier))


def _resolve(transaction: Transaction, errand: ResolveClaim) -> None:
    claimants = transaction.directory.devices_of(errand.person, pending=True)
    if not claimants or transaction.room.stage == "ended":
        raise stale()
    person = errand.person
    if errand.how == "someone-else":
        if errand.other is not None and transaction.directory.devices_of(errand.other):
            raise RefusalError("invalid", "That name is in use too. Swap the two names first.")
        person = errand.other or transaction.join(errand.name, cmd.Join(expected=True))
        # The seat keeps its hand and its results, and gets its true name.
        _swap(transaction, errand.person, person)
    transaction.unassign(claimants[0], errand.person)
    if errand.how != "turn-away":
        transaction.give(claimants[0], person)
        transaction.decide(cmd.Arrive(person))
