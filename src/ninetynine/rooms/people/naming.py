"""Requests that touch names or devices as well as the log."""

from typing import Annotated, Literal

from msgspec import Meta

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.decision import RefusalError, stale
from ninetynine.rooms.people.directory import Holding, Label
from ninetynine.rooms.people.transaction import Desk, checked_name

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


def run_errand(desk: Desk, device: str, errand: HostErrand) -> int | None:
    """The caller follows it with a `Relabel`, which carries the request's id into the log."""
    match errand:
        case TakeSeat():
            return take_seat(desk, device, errand)
        case AddNames():
            for name in [checked_name(name) for name in errand.names]:
                desk.join(name, cmd.Join(expected=True))
        case Rename():
            pupil = desk.label_of(errand.person).pupil
            desk.label(errand.person, Label(checked_name(errand.name), pupil))
        case SwapNames():
            _swap(desk, *errand.pair)
        case SamePerson():
            _merge(desk, errand)
        case ResolveClaim():
            _resolve(desk, errand)
    return None


def host_seat(desk: Desk, device: str) -> int | None:
    people = (desk.room.people.get(holding.person or 0) for holding in desk.held(device))
    return next((person.id for person in people if person and person.role == "host"), None)


def take_seat(desk: Desk, device: str, errand: TakeSeat) -> int:
    person = host_seat(desk, device)
    if person is None:
        person = desk.join(errand.name, cmd.Join("host"))
    desk.hold(device, Holding(person))
    desk.decide(cmd.Arrive(person))
    if errand.table is not None:
        try:
            desk.decide(cmd.Place(person, errand.table, redeal=True))
        except RefusalError:
            desk.decide(cmd.Remove(person, absent=True))
            raise
    return person


def _swap(desk: Desk, one: int, other: int) -> None:
    first, second = desk.label_of(one), desk.label_of(other)
    desk.decide(cmd.Swap((one, other)))
    desk.label(one, second)
    desk.label(other, first)


def _merge(desk: Desk, errand: SamePerson) -> None:
    desk.label_of(errand.earlier)
    holders = desk.directory.holders(errand.newcomer)
    if not holders or errand.earlier == errand.newcomer:
        raise stale()
    desk.decide(cmd.Remove(errand.newcomer))
    desk.label(errand.newcomer, Label(""))
    desk.release(holders[0], errand.newcomer)
    desk.give(holders[0], errand.earlier)
    desk.decide(cmd.Arrive(errand.earlier))


def _resolve(desk: Desk, errand: ResolveClaim) -> None:
    claimants = desk.directory.holders(errand.person, pending=True)
    if not claimants or desk.room.stage == "ended":
        raise stale()
    person = errand.person
    if errand.how == "someone-else":
        if errand.other is not None and desk.directory.holders(errand.other):
            raise RefusalError("invalid", "That name is in use too. Swap the two names first.")
        person = errand.other or desk.join(errand.name, cmd.Join(expected=True))
        # The seat keeps its hand and its results, and gets its true name.
        _swap(desk, errand.person, person)
    desk.release(claimants[0], errand.person)
    if errand.how != "turn-away":
        desk.give(claimants[0], person)
        desk.decide(cmd.Arrive(person))
