"""Commands that put names right, let devices in, and say who made which calls."""

from typing import Annotated, Literal

from msgspec import Meta

from ninetynine.rooms.commands.base import BaseCommand, Number, Text


class GiveName(BaseCommand, frozen=True):
    """A host who is playing says what they are called."""

    sent_by = "seated-host"
    name: Text


class AddNames(BaseCommand, frozen=True):
    """For people who have no device of their own."""

    sent_by = "console"
    names: Annotated[tuple[Text, ...], Meta(max_length=100)]


class Rename(BaseCommand, frozen=True):
    sent_by = "console"
    person: Number
    name: Text
    same_child: bool = False
    """The host has been asked, and it is still the pupil whose seat this is."""


class AcceptNames(BaseCommand, frozen=True):
    """These newcomers are nobody on the list, and their names may go on the projector."""

    sent_by = "console"
    people: Annotated[tuple[Number, ...], Meta(max_length=500)]


class ReallyIs(BaseCommand, frozen=True):
    """Whoever plays in this seat is really `other`, or is not on the list and is called `name`."""

    sent_by = "console"
    person: Number
    other: Number | None = None
    name: Text = ""


class SettleDispute(BaseCommand, frozen=True):
    """The calls in dispute were made by `person`, or by someone who is called `name`."""

    sent_by = "console"
    dispute: Number
    person: Number | None = None
    name: Text = ""


class SwapNames(BaseCommand, frozen=True):
    """Each has been playing under the other's name."""

    sent_by = "console"
    pair: tuple[Number, Number]


class SamePerson(BaseCommand, frozen=True):
    """A newcomer is an earlier player on another device."""

    sent_by = "console"
    newcomer: Number
    earlier: Number


class TellApart(BaseCommand, frozen=True):
    """Two people of one name are two people."""

    sent_by = "console"
    pair: tuple[Number, Number]


class ResolveClaim(BaseCommand, frozen=True):
    """With `someone-else`, whoever holds the name now is really `other`, or is called `name`.
    With `namesake`, it is the second device's child who is not on the list, and is called `name`.
    """

    sent_by = "console"
    person: Number
    how: Literal["someone-else", "new-device", "namesake", "turn-away"]
    other: Number | None = None
    name: Text = ""


class LetBackIn(BaseCommand, frozen=True):
    """Each of these is who they say, on a new device."""

    sent_by = "console"
    people: Annotated[tuple[Number, ...], Meta(max_length=500)]


class ClearNewcomers(BaseCommand, frozen=True):
    sent_by = "console"


class AdmitWaiting(BaseCommand, frozen=True):
    """Let in every device that is waiting to see the class's names, or turn them all away."""

    sent_by = "console"
    let_in: bool


class Swap(BaseCommand, frozen=True):
    """Two people have exchanged names, so the marks that belong to a name go too."""

    sent_by = "server"
    pair: tuple[int, int]


class HandOver(BaseCommand, frozen=True):
    """A seat goes to another device, or to none."""

    sent_by = "server"
    person: int
    by_card: bool = False
    disputed: bool = False


class Credit(BaseCommand, frozen=True, kw_only=True):
    sent_by = "server"
    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool = False
    device_moved: bool = False


class Uncredit(BaseCommand, frozen=True):
    sent_by = "server"
    correction: int


class Relabel(BaseCommand, frozen=True):
    """Names or devices have changed outside the log."""

    sent_by = "server"
