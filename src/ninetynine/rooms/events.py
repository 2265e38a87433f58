"""The facts in a room's log. They hold no names, and a new field needs a default."""

from typing import Literal

from msgspec import Struct, field

from ninetynine.game.cards import Card
from ninetynine.game.round import Referee
from ninetynine.game.rules import Rules
from ninetynine.learning.levels import Level
from ninetynine.learning.needs import SkillNeed
from ninetynine.rooms.commands.base import kebab
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import Supports
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Role, Status
from ninetynine.rooms.state.play import Stage
from ninetynine.rooms.teamwork import TableMove

Mover = Literal["person", "bot", "stand-in", "host"]
DrawnBy = Literal[Mover, "automatic", "unconfirmed", "reminder"]


class Fact(Struct, frozen=True, tag_field="e", tag=kebab, omit_defaults=True):
    pass


class Opened(Fact, frozen=True):
    settings: Settings
    rules: Rules
    run_sheet: RunSheet | None = None
    rehearsal: bool = False


class Configured(Fact, frozen=True):
    settings: Settings


class RulesSet(Fact, frozen=True):
    rules: Rules
    recalled: bool = False


class RunSheetSet(Fact, frozen=True):
    run_sheet: RunSheet
    step: int | None = None
    """The place of the step in hand on the new sheet."""


class Staged(Fact, frozen=True):
    stage: Stage


class StepBegun(Fact, frozen=True):
    step: int


class TimeSet(Fact, frozen=True):
    ends: int


class Paused(Fact, frozen=True):
    paused: bool


class Locked(Fact, frozen=True):
    locked: bool


class Shown(Fact, frozen=True):
    slide: str | None
    question: int | None
    page: int = 0
    voting: bool = False


class Ticked(Fact, frozen=True):
    pass


class Interrupted(Fact, frozen=True):
    """The server was stopped, asleep or unattended since the entry before."""


class Relabelled(Fact, frozen=True):
    pass


class TermRecalled(Fact, frozen=True):
    term: Term


RoomEvent = (
    Opened | Configured | RulesSet | RunSheetSet | Staged | StepBegun | TimeSet | Paused | Locked
    | Shown | Ticked | Interrupted | Relabelled | TermRecalled
)  # fmt: skip


class Joined(Fact, frozen=True):
    person: int
    role: Role
    status: Status = "here"
    filler: bool = False
    """A bot that is only there while its table is too small."""
    profile: Profile | None = None


class StatusSet(Fact, frozen=True):
    person: int
    status: Status


class Marked(Fact, frozen=True):
    person: int
    experienced: bool
    remote: bool
    automatic_draws: bool
    own_sums: bool = True
    language: str | None = None
    spoken: bool = False
    untimed: bool = False
    level: Level | None = None

    @property
    def supports(self) -> Supports:
        return Supports(**{name: getattr(self, name) for name in Supports.__struct_fields__})


class KeptApart(Fact, frozen=True):
    pair: tuple[int, int]
    apart: bool


class AwaySet(Fact, frozen=True):
    person: int
    away: bool


class Seated(Fact, frozen=True):
    """These tables, numbered from 1, replace all others."""

    tables: tuple[tuple[int, ...], ...]


class Placed(Fact, frozen=True):
    person: int
    table: int | None


class TableClosed(Fact, frozen=True):
    table: int


class ClassPairsSet(Fact, frozen=True):
    pairs: tuple[tuple[int, int], ...]


class MovedOn(Fact, frozen=True):
    """What to tell the room. Each person is `Placed` besides."""

    rotation: int
    moves: tuple[TableMove, ...]


PeopleEvent = (
    Joined | StatusSet | Marked | KeptApart | AwaySet | Seated | Placed | TableClosed
    | ClassPairsSet | MovedOn
)  # fmt: skip


class HandedOver(Fact, frozen=True):
    """A seat has gone to another device, or to none, which ends a stretch of its calls."""

    person: int
    by_card: bool = False
    disputed: bool = field(default=False, name="in_doubt")
    """Somebody else may have made them."""


class Exchanged(Fact, frozen=True):
    """Two seats have exchanged names. Each keeps the stretch in hand; earlier calls go too."""

    pair: tuple[int, int]


class Credited(Fact, frozen=True):
    """The host has said who made these calls."""

    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool = False
    """The two seats are one child's."""
    device_moved: bool = False


class Uncredited(Fact, frozen=True):
    correction: int
    """Its place among the room's corrections, from 0."""


class ToldApart(Fact, frozen=True):
    pair: tuple[int, int]


CreditEvent = HandedOver | Exchanged | Credited | Uncredited | ToldApart


class OwnSumSet(Fact, frozen=True):
    """It goes on top of the person's others, and takes the next of their numbers."""

    person: int
    sum: OwnSum


class OwnCalled(Fact, frozen=True):
    person: int
    number: int
    call: int
    ms: int | None = None
    helped: bool = False


class OwnSumClosed(Fact, frozen=True):
    person: int
    number: int
    solved: bool = False


class NeedsRecalled(Fact, frozen=True):
    person: int
    needs: tuple[SkillNeed, ...]


OwnSumEvent = OwnSumSet | OwnCalled | OwnSumClosed | NeedsRecalled


class AtTable(Fact, frozen=True):
    table: int


class Dealt(AtTable, frozen=True):
    rules: Rules
    people: tuple[int, ...]
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    silent: bool = False
    fresh_match: bool = False
    news: bool | None = None
    """The table is told that these rules are new. Format 1 left that to be worked out."""
    referee: Referee = "software"
    together: bool = False


class Attempted(AtTable, frozen=True, kw_only=True):
    person: int
    mover: Mover
    call: int
    ms: int | None = None
    helped: bool = False


class Called(Attempted, frozen=True, kw_only=True):
    """A first call: of a play, or with no card, of the turned-up card."""

    card: Card | None
    count: int
    choice: int | None = None
    retry: bool = False
    checkers: tuple[int, ...] = ()
    next: int | None = None


class Retried(Attempted, frozen=True):
    pass


class Checked(Attempted, frozen=True):
    pass


class Misfit(Attempted, frozen=True, kw_only=True):
    """A card that would pass the limit came back."""

    card: Card
    choice: int | None = None


class NotStuck(AtTable, frozen=True):
    """`I can't play` came back, because a card fits."""

    person: int
    mover: Mover


class WentOut(AtTable, frozen=True):
    person: int
    mover: Mover
    waits: bool = False
    """The last call is so fresh that, if this ends the round, it can still be challenged."""


class Settled(AtTable, frozen=True):
    """A call that waited for a second try or for checks is shown."""


class Offered(AtTable, frozen=True):
    pass


class Drew(AtTable, frozen=True):
    by: DrawnBy
    reshuffle: tuple[Card, ...] | None = None
    late_ms: int = 0
    """How much sooner it would have been on a sound network."""


class Lapsed(AtTable, frozen=True):
    """The grace has passed: the next card will forfeit the draw."""

    late_ms: int = 0


class Stalled(AtTable, frozen=True):
    """The turn in hand has lost this long to the network."""

    ms: int


class Released(AtTable, frozen=True):
    """The sample game may go on."""


class Abandoned(AtTable, frozen=True):
    pass


class RoundTapped(AtTable, frozen=True):
    pass


class TapUndone(AtTable, frozen=True):
    pass


class AboutACall(AtTable, frozen=True):
    pass


class ChallengePlanned(AboutACall, frozen=True, tag="doubted"):
    """A bot or a simulated player will challenge the call in a moment."""

    person: int
    count: int


class Challenged(AboutACall, frozen=True):
    """Play stops. If there is no count yet, another of these may bring it."""

    person: int
    count: int | None


class Withdrawn(AboutACall, frozen=True):
    """The challenger gave no count."""


class Voted(AboutACall, frozen=True):
    person: int
    count: int


class Accepted(AboutACall, frozen=True):
    """The vote is over."""

    count: int


class Stood(AboutACall, frozen=True):
    """Nobody challenged a call that ends the round."""


ChallengeEvent = ChallengePlanned | Challenged | Withdrawn | Voted | Accepted | Stood

TableEvent = (
    Dealt | Called | Retried | Checked | Misfit | NotStuck | WentOut | Settled | Offered | Drew
    | Lapsed | Stalled | Released | Abandoned | RoundTapped | TapUndone
)  # fmt: skip

Event = RoomEvent | PeopleEvent | CreditEvent | OwnSumEvent | TableEvent | ChallengeEvent
