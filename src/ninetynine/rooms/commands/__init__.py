"""What can be asked of a room, and who may ask it. In JSON, `do` holds the kebab-case name."""

import re
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import Level
from ninetynine.learning.needs import SkillNeed
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import ClassList, Pupil, Supports
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.run_sheet import RunSheet, Theme
from ninetynine.rooms.settings import Grouping, Settings

Number = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Count = Annotated[int, Meta(ge=-99_999, le=99_999)]
Milliseconds = Annotated[int, Meta(ge=0, le=86_400_000)]
SeenFor = Milliseconds | None
"""How long the device had known what was asked, pauses and time offline aside, when this was
done. The server's own count is longer by whatever the network lost."""
Word = Annotated[str, Meta(max_length=40, pattern=r"^[A-Za-z0-9_:-]*\Z")]
Text = Annotated[str, Meta(max_length=200)]
Role = Literal["player", "host", "bot", "simulated"]
Method = Literal["keep", Grouping]

Sender = Literal[
    "seat", "own-seat", "table-device", "seated-host", "console", "hosts-console", "server"
]
"""A `seat` is a screen that plays for the command's `person`, and an `own-seat` is no assisting
host's. A `hosts-console` is no co-host's. `people/senders.py` checks each."""


def kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class BaseCommand(Struct, frozen=True, tag_field="do", tag=kebab):
    sent_by: ClassVar[Sender]


class ForSeat(BaseCommand, frozen=True):
    person: Number


class Attempt(ForSeat, frozen=True, kw_only=True):
    turn: Number
    call: Count
    ms: Milliseconds | None = None
    """From tapping the card, as the device measured it. None if the turn was broken."""
    helped: bool = False
    seen_ms: SeenFor = None


class Call(Attempt, frozen=True, kw_only=True):
    sent_by = "seat"
    card: Word
    choice: Count | None = None
    next: Number | None = None
    """The seat that is to go next, where the card lets its player choose."""


class CallOpening(Attempt, frozen=True):
    """The dealer's call of the turned-up card."""

    sent_by = "seat"


class Retry(Attempt, frozen=True):
    """The second try at the call made on `turn`."""

    sent_by = "seat"


class Check(Attempt, frozen=True):
    """Another player's count for the card played on `turn`."""

    sent_by = "seat"


class CantPlay(ForSeat, frozen=True):
    sent_by = "seat"
    turn: Number
    seen_ms: SeenFor = None


class DrawCard(ForSeat, frozen=True):
    sent_by = "seat"
    turn: Number
    seen_ms: SeenFor = None


class ConfirmOffer(ForSeat, frozen=True):
    """The device has shown the draw that follows `turn`."""

    sent_by = "seat"
    turn: Number


class LeaveDraw(ForSeat, frozen=True):
    """The device has shown that draw for its whole grace, and nobody took it."""

    sent_by = "own-seat"
    turn: Number
    seen_ms: SeenFor = None


class DealNext(ForSeat, frozen=True):
    sent_by = "seat"
    round: Number


class Finish(ForSeat, frozen=True):
    """End a room in which one plays alone."""

    sent_by = "own-seat"


class AnswerOwnSum(ForSeat, frozen=True):
    """Or its step in hand."""

    sent_by = "own-seat"
    number: Number
    call: Count
    ms: Milliseconds | None = None


class AskForSteps(ForSeat, frozen=True):
    sent_by = "own-seat"
    number: Number


class Challenge(ForSeat, frozen=True):
    """Of the call made on `turn`. With no count it stops the table, and the count follows."""

    sent_by = "seat"
    turn: Number
    count: Count | None = None


class WithdrawChallenge(ForSeat, frozen=True):
    sent_by = "seat"
    turn: Number


class Vote(ForSeat, frozen=True):
    sent_by = "seat"
    turn: Number
    count: Count


SeatCommand = (
    Call | CallOpening | Retry | Check | CantPlay | DrawCard | ConfirmOffer | LeaveDraw
    | DealNext | Finish | AnswerOwnSum | AskForSteps | Challenge | WithdrawChallenge | Vote
)  # fmt: skip


class Configure(BaseCommand, frozen=True):
    sent_by = "console"
    settings: Settings
    only: tuple[str, ...] | None = None
    """The settings to change, or None for all. A console's copy of the others may be stale."""

    def applied_to(self, current: Settings) -> Settings:
        names = Settings.__struct_fields__
        changed = (it for it in names if self.only is None or it in self.only)
        return replace(current, **{it: getattr(self.settings, it) for it in changed})


class AddBot(BaseCommand, frozen=True):
    sent_by = "console"


class Mark(BaseCommand, frozen=True):
    """Change the marks that are given and leave the others."""

    sent_by = "console"
    person: Number
    experienced: bool | None = None
    remote: bool | None = None
    automatic_draws: bool | None = None
    own_sums: bool | None = None
    spoken: bool | None = None
    untimed: bool | None = None
    language: Annotated[str, Meta(pattern=r"^([a-z]{2,3})?\Z")] | None = None
    """Empty for the room's."""
    level: Literal[Level, ""] | None = None
    """Empty for the class's."""

    @classmethod
    def filling_in(cls, pupil: Pupil, supports: Supports, level: Level | None) -> "Mark":
        """Gives a pupil those of these for which she has nothing of her own."""
        usual, hers = asdict(Supports()), asdict(pupil.supports)
        lacking = {name: it for name, it in asdict(supports).items() if hers[name] == usual[name]}
        return cls(0, level=None if pupil.level else level, **lacking)

    @property
    def sets_supports(self) -> bool:
        """True if it changes a level or a support, which a class keeps for its pupil."""
        return any(getattr(self, it) is not None for it in (*Supports.__struct_fields__, "level"))

    def applied_to(self, supports: Supports) -> Supports:
        given = {name: getattr(self, name) for name in Supports.__struct_fields__}
        changed = replace(supports, **{name: it for name, it in given.items() if it is not None})
        return replace(changed, language=changed.language or None)


class KeepApart(BaseCommand, frozen=True):
    sent_by = "console"
    pair: tuple[Number, Number]
    apart: bool = True


class Place(BaseCommand, frozen=True):
    """Move someone to a table from its next deal, or at once with `redeal`. None opens a table."""

    sent_by = "console"
    person: Number
    table: Number | None
    redeal: bool = False


class Remove(BaseCommand, frozen=True):
    """Leave someone out. The absent come back by joining; the others only when readmitted."""

    sent_by = "console"
    person: Number
    absent: bool = False


class Readmit(BaseCommand, frozen=True):
    sent_by = "console"
    person: Number


class StartSample(BaseCommand, frozen=True):
    """Play the sample game with these people, or with four bots."""

    sent_by = "console"
    people: Annotated[tuple[Number, ...], Meta(max_length=8)] = ()


class StepSample(BaseCommand, frozen=True):
    sent_by = "console"
    turn: Number


class Redeal(BaseCommand, frozen=True):
    """Deal again at one table, or at all."""

    sent_by = "console"
    table: Number | None = None


class TapRound(BaseCommand, frozen=True):
    """With real cards: the table has finished the round after the `rounds` that it had."""

    sent_by = "console"
    table: Number
    rounds: Number
    undo: bool = False
    """Take back the last of them instead."""


class Pause(BaseCommand, frozen=True):
    sent_by = "console"
    paused: bool = True


class Lock(BaseCommand, frozen=True):
    sent_by = "console"
    locked: bool = True


class AddTime(BaseCommand, frozen=True):
    sent_by = "console"
    seconds: Annotated[int, Meta(ge=1, le=3600)]


class GoToStep(BaseCommand, frozen=True):
    sent_by = "console"
    step: Number


class Show(BaseCommand, frozen=True):
    """Put a slide on the projector, or take it off. `question` opens that one on the phones."""

    sent_by = "console"
    slide: Word | None
    question: Number | None = None
    page: Number = 0
    voting: bool = False
    """People vote on the answers that are shown."""


class End(BaseCommand, frozen=True):
    sent_by = "console"


class Wake(BaseCommand, frozen=True):
    """The host is back at a room that has fallen asleep."""

    sent_by = "console"


class CloseEmptyTables(BaseCommand, frozen=True):
    sent_by = "server"


class TellApart(BaseCommand, frozen=True):
    """Two people of one name are two people."""

    sent_by = "console"
    pair: tuple[Number, Number]


class Join(BaseCommand, frozen=True):
    """A new person, whose id is the room's `next_person`."""

    sent_by = "server"
    role: Role = "player"
    expected: bool = False
    """On the class list, and not here yet."""
    profile: Profile | None = None


class Arrive(BaseCommand, frozen=True):
    sent_by = "server"
    person: int


class Swap(BaseCommand, frozen=True):
    """Two people have exchanged names, so the marks that belong to a name go too."""

    sent_by = "server"
    pair: tuple[int, int]


class HandOver(BaseCommand, frozen=True):
    """A seat goes to another device, or to none."""

    sent_by = "server"
    person: int
    by_card: bool = False
    in_doubt: bool = False


class Vacate(BaseCommand, frozen=True):
    """Nobody is playing under this name after all."""

    sent_by = "server"
    person: int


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


class SetClassPairs(BaseCommand, frozen=True):
    sent_by = "server"
    pairs: tuple[tuple[int, int], ...]


class Support(BaseCommand, frozen=True):
    """Give someone what the class has for them."""

    sent_by = "server"
    person: int
    supports: Supports
    level: Level | None


class RecallTerm(BaseCommand, frozen=True):
    sent_by = "server"
    term: Term


class Relabel(BaseCommand, frozen=True):
    """Names or devices have changed outside the log."""

    sent_by = "server"


class SetRules(BaseCommand, frozen=True):
    sent_by = "server"
    rules: Rules
    recalled: bool = False
    """They are the class's, and no choice made in this room."""


class SetRunSheet(BaseCommand, frozen=True):
    sent_by = "server"
    run_sheet: RunSheet
    step: int | None = None
    afresh: bool = False
    """It is another workshop, so it is too late once play has begun."""


class RenewRules(BaseCommand, frozen=True):
    """Put these in place of the room's copies of the same names."""

    sent_by = "server"
    rules: tuple[Rules, ...]


class Seat(BaseCommand, frozen=True):
    sent_by = "server"
    method: Method = "keep"
    deal: bool = True
    levels: dict[int, float] | None = None
    needs: dict[int, tuple[SkillNeed, ...]] | None = None
    """By person, from the class's earlier lessons."""
    apart: tuple[tuple[int, int], ...] = ()
    together: tuple[tuple[int, ...], ...] = ()
    tables: int = 0
    """With real cards and no names: how many tables there are."""


class SetAway(BaseCommand, frozen=True):
    sent_by = "server"
    person: int
    away: bool


class Due(BaseCommand, frozen=True):
    """Do what has fallen due at a table, or in the room. Nothing happens if nothing has."""

    sent_by = "server"
    table: int | None


class Tick(BaseCommand, frozen=True):
    sent_by = "server"


RoomCommand = (
    SeatCommand
    | Configure
    | AddBot
    | Mark
    | KeepApart
    | Place
    | Remove
    | Readmit
    | StartSample
    | StepSample
    | Redeal
    | TapRound
    | Pause
    | Lock
    | AddTime
    | GoToStep
    | Show
    | End
    | Wake
    | CloseEmptyTables
    | TellApart
    | Join
    | Arrive
    | Swap
    | HandOver
    | Vacate
    | Credit
    | Uncredit
    | SetClassPairs
    | Support
    | RecallTerm
    | Relabel
    | SetRules
    | SetRunSheet
    | RenewRules
    | Seat
    | SetAway
    | Due
    | Tick
)
"""Decided from the room's state alone, in `deciding/batch.py`."""


class ChooseTable(BaseCommand, frozen=True):
    sent_by = "table-device"
    table: Number


class LeaveSeat(BaseCommand, frozen=True):
    """A host who sat in gets up."""

    sent_by = "seated-host"


class GiveName(BaseCommand, frozen=True):
    """A host who is playing says what they are called."""

    sent_by = "seated-host"
    name: Text


class TakeSeat(BaseCommand, frozen=True):
    sent_by = "console"
    name: Text
    table: Number | None = None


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


class SettleDoubt(BaseCommand, frozen=True):
    """The calls in doubt were made by `person`, or by someone who is called `name`."""

    sent_by = "console"
    doubt: Number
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


class AnswerTheDoor(BaseCommand, frozen=True):
    """Let in every device that is waiting to see the class's names, or turn them all away."""

    sent_by = "console"
    let_in: bool


class Enrol(BaseCommand, frozen=True):
    """Make this the room's class, with a person for each pupil."""

    sent_by = "server"
    klass: ClassList | None


PeopleCommand = (
    ChooseTable
    | LeaveSeat
    | GiveName
    | TakeSeat
    | AddNames
    | Rename
    | AcceptNames
    | ReallyIs
    | SettleDoubt
    | SwapNames
    | SamePerson
    | ResolveClaim
    | LetBackIn
    | ClearNewcomers
    | AnswerTheDoor
    | Enrol
)
"""Changes names or devices as well as the log, in `people/dispatch.py`."""


class SeatPlayers(BaseCommand, frozen=True):
    sent_by = "console"
    method: Method = "keep"
    deal: bool = True
    tables: Annotated[int, Meta(ge=0, le=125)] = 0


class ChooseRules(BaseCommand, frozen=True):
    sent_by = "console"
    name: Text


class ChooseRunSheet(BaseCommand, frozen=True):
    sent_by = "console"
    theme: Theme


class UpdateRules(BaseCommand, frozen=True):
    """Play the house rules as they are now, and not as they were when they were chosen."""

    sent_by = "console"


class ChooseClass(BaseCommand, frozen=True):
    sent_by = "hosts-console"
    class_id: Number | None


LookupCommand = SeatPlayers | ChooseRules | ChooseRunSheet | UpdateRules | ChooseClass
"""Needs the database: `live/lookups.py` turns it into a command that has what was found."""

Command = RoomCommand | PeopleCommand | LookupCommand

FROM_BROWSERS: tuple[type[Command], ...] = tuple(
    command for command in get_args(Command) if command.sent_by != "server"
)
"""The others are never decoded."""
