"""Commands that put names right, let devices in, and say who made which calls.

Most are the host's answers to the questions in `people/questions.py`. `sent_by` says who may send
each. A console is the host's page for the room.
"""

from typing import Annotated, Literal

from msgspec import Meta

from ninetynine.rooms.commands.base import BaseCommand, Number, Text


class GiveName(BaseCommand, frozen=True):
    """A host who is playing says what she is called."""

    sent_by = "seated-host"
    name: Text


class AddNames(BaseCommand, frozen=True):
    """Add people who have no device of their own to join with."""

    sent_by = "console"
    names: Annotated[tuple[Text, ...], Meta(max_length=100)]


class Rename(BaseCommand, frozen=True):
    sent_by = "console"
    person: Number
    name: Text
    same_child: bool = False
    """True if the host has been asked, and has said that the seat is still the same pupil's."""


class AcceptNames(BaseCommand, frozen=True):
    """Say that these newcomers are not on the class's list, and may be named on the projector."""

    sent_by = "console"
    people: Annotated[tuple[Number, ...], Meta(max_length=500)]


class ReallyIs(BaseCommand, frozen=True):
    """Say that whoever plays in the seat `person` is really `other`, or is a newcomer called
    `name`.
    """

    sent_by = "console"
    person: Number
    other: Number | None = None
    name: Text = ""


class SettleDispute(BaseCommand, frozen=True):
    """Say that some disputed calls were made by `person`, or by a newcomer called `name`."""

    sent_by = "console"
    dispute: Number
    person: Number | None = None
    name: Text = ""


class GiveCalls(BaseCommand, frozen=True):
    """Say that all the calls under the name of `person` were made by `to`, or by a newcomer called
    `name`.
    """

    sent_by = "console"
    person: Number
    to: Number | None = None
    name: Text = ""
    is_playing: bool = False
    """True if the child is still in that seat, which then gets her own name too."""


class SwapNames(BaseCommand, frozen=True):
    """Say that two children have each been playing under the other's name."""

    sent_by = "console"
    pair: tuple[Number, Number]


class SamePerson(BaseCommand, frozen=True):
    """Say that a newcomer is an earlier player on another device."""

    sent_by = "console"
    newcomer: Number
    earlier: Number


class TellApart(BaseCommand, frozen=True):
    """Say that two people with the same name are not one person."""

    sent_by = "console"
    pair: tuple[Number, Number]


class ResolveClaim(BaseCommand, frozen=True):
    """Decide between two devices that both want the name of `person`."""

    sent_by = "console"
    person: Number
    how: Literal["someone-else", "new-device", "namesake", "turn-away"]
    """With `someone-else`, the first device's child is really `other`, or is called `name`. With
    `new-device`, both devices are the same child's. With `namesake`, the second device's child is
    not on the list, and is called `name`. `turn-away` refuses the second device.
    """
    other: Number | None = None
    name: Text = ""


class LetBackIn(BaseCommand, frozen=True):
    """Say that each of these people is who she says, and is back on a new device."""

    sent_by = "console"
    people: Annotated[tuple[Number, ...], Meta(max_length=500)]


class ClearNewcomers(BaseCommand, frozen=True):
    """Remove everyone who has joined and not played, as after an intruder has flooded the room."""

    sent_by = "console"


class AdmitWaiting(BaseCommand, frozen=True):
    """Let in every device that is waiting to see the class's names, or turn them all away."""

    sent_by = "console"
    let_in: bool


class Swap(BaseCommand, frozen=True):
    """The part of `SwapNames` that is in the log: levels, supports and earlier calls go with the
    names.
    """

    sent_by = "server"
    pair: tuple[int, int]


class HandOver(BaseCommand, frozen=True):
    """Note that a seat has gone to another child's device, or to none."""

    sent_by = "server"
    person: int
    by_card: bool = False
    disputed: bool = False
    """True if the host is to be asked who made the old device's calls."""


class Credit(BaseCommand, frozen=True, kw_only=True):
    """Make these calls, which counted for `source`, count for `to`."""

    sent_by = "server"
    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool = False
    device_moved: bool = False


class Uncredit(BaseCommand, frozen=True):
    """Undo a `Credit`, given by its index among the room's corrections."""

    sent_by = "server"
    correction: int


class Relabel(BaseCommand, frozen=True):
    """Note in the log that names or devices have changed, so that screens and other servers catch
    up.
    """

    sent_by = "server"
