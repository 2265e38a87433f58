"""What can be asked of a room. In JSON the key `do` holds the kebab-case name."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ninetynine.game.rules import Rules
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import Settings

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Count = Annotated[int, Meta(ge=-99_999, le=99_999)]
Milliseconds = Annotated[int, Meta(ge=0, le=86_400_000)]
Word = Annotated[str, Meta(max_length=40, pattern=r"^[A-Za-z0-9_:-]*\Z")]
Role = Literal["player", "host", "bot", "simulated"]
Method = Literal["keep", "random", "experienced", "mixed", "alike"]


def kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Request(Struct, frozen=True, tag_field="do", tag=kebab):
    pass


class ForSeat(Request, frozen=True):
    person: Number


class Attempt(ForSeat, frozen=True, kw_only=True):
    turn: Number
    call: Count
    ms: Milliseconds | None = None
    """From tapping the card, as the device measured it. None if the turn was broken."""
    helped: bool = False


class Call(Attempt, frozen=True, kw_only=True):
    card: Word
    choice: Count | None = None


class CallOpening(Attempt, frozen=True):
    """The dealer's call of the turned-up card."""


class Retry(Attempt, frozen=True):
    """The second try at the call made on `turn`."""


class Check(Attempt, frozen=True):
    """Another player's count for the card played on `turn`."""


class CantPlay(ForSeat, frozen=True):
    turn: Number


class DrawCard(ForSeat, frozen=True):
    turn: Number


class ConfirmOffer(ForSeat, frozen=True):
    """The device has shown the draw that follows `turn`."""

    turn: Number


class DealNext(ForSeat, frozen=True):
    round: Number


SeatCommand = Call | CallOpening | Retry | Check | CantPlay | DrawCard | ConfirmOffer | DealNext


class Configure(Request, frozen=True):
    settings: Settings


class AddBot(Request, frozen=True):
    pass


class Mark(Request, frozen=True):
    """Change the marks that are given and leave the others."""

    person: Number
    experienced: bool | None = None
    remote: bool | None = None
    automatic_draws: bool | None = None


class KeepApart(Request, frozen=True):
    pair: tuple[Number, Number]
    apart: bool = True


class Place(Request, frozen=True):
    """Move someone to a table from its next deal, or at once with `redeal`. None opens a table."""

    person: Number
    table: Number | None
    redeal: bool = False


class Remove(Request, frozen=True):
    """Leave someone out. The absent come back by joining; the others only when readmitted."""

    person: Number
    absent: bool = False


class Readmit(Request, frozen=True):
    person: Number


class StartSample(Request, frozen=True):
    """Play the sample game with these people, or with four bots."""

    people: Annotated[tuple[Number, ...], Meta(max_length=8)] = ()


class StepSample(Request, frozen=True):
    turn: Number


class Redeal(Request, frozen=True):
    """Deal again at one table, or at all."""

    table: Number | None = None


class TapRound(Request, frozen=True):
    """With real cards: the table has finished the round after the `rounds` that it had."""

    table: Number
    rounds: Number
    undo: bool = False
    """Take back the last of them instead."""


class Pause(Request, frozen=True):
    paused: bool = True


class Lock(Request, frozen=True):
    locked: bool = True


class AddTime(Request, frozen=True):
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class GoToStep(Request, frozen=True):
    step: Number


class Show(Request, frozen=True):
    """Put a slide on the projector, or take it off. `question` opens that one on the phones."""

    slide: Word | None
    question: Number | None = None


class End(Request, frozen=True):
    pass


HostCommand = (
    Configure | AddBot | Mark | KeepApart | Place | Remove | Readmit | StartSample | StepSample
    | Redeal | TapRound | Pause | Lock | AddTime | GoToStep | Show | End
)  # fmt: skip


class Join(Request, frozen=True):
    """A new participant, whose id is the room's `next_person`."""

    role: Role = "player"
    expected: bool = False
    """On the class list, and not here yet."""
    profile: Profile | None = None


class Arrive(Request, frozen=True):
    person: int


class Swap(Request, frozen=True):
    """Two participants have exchanged names, so the marks that belong to a name go too."""

    pair: tuple[int, int]


class Relabel(Request, frozen=True):
    """Names or devices have changed outside the log."""


class SetRules(Request, frozen=True):
    rules: Rules


class SetRunSheet(Request, frozen=True):
    run_sheet: RunSheet
    step: int | None = None


class Seat(Request, frozen=True):
    method: Method = "keep"
    deal: bool = True
    levels: dict[int, float] | None = None
    apart: tuple[tuple[int, int], ...] = ()
    together: tuple[tuple[int, ...], ...] = ()
    tables: int = 0
    """With real cards and no names: how many tables there are."""


class SetAway(Request, frozen=True):
    person: int
    away: bool


class Due(Request, frozen=True):
    """Do what has fallen due at a table, or in the room. Nothing happens if nothing has."""

    table: int | None


class Tick(Request, frozen=True):
    pass


ServerCommand = (
    Join | Arrive | Swap | Relabel | SetRules | SetRunSheet | Seat | SetAway | Due | Tick
)
"""Made by the server from what it knows; never decoded from a browser."""

Command = SeatCommand | HostCommand | ServerCommand
