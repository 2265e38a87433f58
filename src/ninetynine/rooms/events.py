"""Events: the facts that a room's log stores. `rooms/applying` says how each changes the room.

Events hold no names, so that a person can be erased without touching the log. People and tables are
given by number. Stored logs must open in every later version, so a new field needs a default, and a
class or field that is renamed must keep its stored name.
"""

from typing import Literal

from msgspec import Struct, field

from ninetynine.game.cards import Card
from ninetynine.game.round import CountSet, Referee
from ninetynine.game.rules import Rules
from ninetynine.learning.focus import Focus
from ninetynine.learning.leaning import Lean
from ninetynine.learning.levels import Level
from ninetynine.rooms.commands.base import kebab
from ninetynine.rooms.goal import Term
from ninetynine.rooms.pupils import Supports
from ninetynine.rooms.rehearsal import Profile
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.rooms.settings import Settings
from ninetynine.rooms.state.class_round import BeatName, Opponent
from ninetynine.rooms.state.lesson import LonePlan
from ninetynine.rooms.state.own_sums import OwnSum
from ninetynine.rooms.state.person import Role, Status
from ninetynine.rooms.state.play import Stage
from ninetynine.rooms.teamwork import TableMove
from ninetynine.rooms.ticket_jobs import Job

Mover = Literal["person", "bot", "stand-in", "host"]
DrawnBy = Literal[Mover, "automatic", "unconfirmed", "reminder"]


class Fact(Struct, frozen=True, tag_field="e", tag=kebab, omit_defaults=True):
    """The base class of events. In JSON, `e` holds the class's name in kebab case."""


class Opened(Fact, frozen=True):
    """The first event of every log."""

    settings: Settings
    rules: Rules
    run_sheet: RunSheet | None = None
    rehearsal: bool = False
    by_tickets: bool = False
    """True for a lesson that no other device can reach, whose devices run by ticket."""
    on_a_ticket: bool = False
    """True for the room that such a device runs."""


class Configured(Fact, frozen=True):
    settings: Settings


class RulesSet(Fact, frozen=True):
    rules: Rules
    recalled: bool = False
    """True if the rules came from the class, and were not chosen in this room."""


class RunSheetSet(Fact, frozen=True):
    run_sheet: RunSheet
    step: int | None = None
    """The index of the current step in the new run sheet. None keeps the old index."""
    questions: tuple[int | None, ...] | None = None
    """The new index of each old question, or None for one that is dropped."""


class Staged(Fact, frozen=True):
    """The room went on to another stage."""

    stage: Stage


class StepBegun(Fact, frozen=True):
    step: int


class TimeSet(Fact, frozen=True):
    """The countdown now ends at this room time."""

    ends: int


class LongestTyped(Fact, frozen=True):
    """The host typed the plays of a table's longest round together. 0 takes her number back."""

    table: int
    plays: int


class Paused(Fact, frozen=True):
    paused: bool


class Locked(Fact, frozen=True):
    locked: bool


class Shown(Fact, frozen=True):
    """A slide was put on the projector, or taken off it."""

    slide: str | None
    question: int | None
    page: int = 0
    voting: bool = False
    stops_guessing: bool = False


class Ticked(Fact, frozen=True):
    """Nothing happened, but the server was running, so the time counts."""


class Interrupted(Fact, frozen=True):
    """The server was stopped or asleep, or nobody was connected, since the previous entry."""


class Relabelled(Fact, frozen=True):
    """Names or devices, which are stored outside the log, have changed."""


class TermRecalled(Fact, frozen=True):
    """The room learned how its class's earlier lessons went."""

    term: Term


RoomEvent = (
    Opened | Configured | RulesSet | RunSheetSet | Staged | StepBegun | TimeSet | Paused | Locked
    | Shown | Ticked | Interrupted | Relabelled | TermRecalled | LongestTyped
)  # fmt: skip


class Joined(Fact, frozen=True):
    person: int
    role: Role
    status: Status = "here"
    filler: bool = False
    """True for a bot that is only there while its table has too few players."""
    profile: Profile | None = None
    chair: str = ""
    """The place by which a player who gives no name is known, such as `B3`."""


class StatusSet(Fact, frozen=True):
    person: int
    status: Status


class Marked(Fact, frozen=True):
    """A person's seating marks, supports and level are now these."""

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


class LonePlanSet(Fact, frozen=True):
    """The teacher chose how a child plays who is alone at the lowest level of her table."""

    person: int
    plan: LonePlan


class KeptApart(Fact, frozen=True):
    pair: tuple[int, int]
    apart: bool


class AwaySet(Fact, frozen=True):
    """A person's device has been offline for so long that a bot stands in, or it is back."""

    person: int
    away: bool


class Seated(Fact, frozen=True):
    """The room was regrouped. These tables, numbered from `first`, replace all others."""

    tables: tuple[tuple[int, ...], ...]
    first: int = 1


class Placed(Fact, frozen=True):
    """One person moved to a table, or with None, left her table."""

    person: int
    table: int | None


class TableClosed(Fact, frozen=True):
    table: int


class ClassPairsSet(Fact, frozen=True):
    """These are now the pairs whom the class keeps at different tables."""

    pairs: tuple[tuple[int, int], ...]


class SatInOrder(Fact, frozen=True):
    """These people at a table have said in which order they sit, clockwise."""

    table: int
    people: tuple[int, ...]


class TableDevicesSet(Fact, frozen=True):
    """These tables now have a device, in a room where some hold real cards."""

    tables: tuple[int, ...]


class TicketsShared(Fact, frozen=True):
    """These tables with real cards now have a ticket, and so have this many stations."""

    tables: tuple[int, ...]
    stations: int


class TicketsIssued(Fact, frozen=True):
    """The host was shown a workshop's tickets, which carry its steps as they now are."""


class Briefed(Fact, frozen=True):
    """A ticket told its run this much of earlier lessons, so that own sums are chosen as usual."""

    has_sums: bool
    trials: tuple[int, ...]
    taught: tuple[tuple[int, Focus], ...] = ()
    newcomers: tuple[int, ...] = ()


class MovedOn(Fact, frozen=True):
    """A workshop's announcement of who changes tables. A `Placed` event moves each of them."""

    rotation: int
    moves: tuple[TableMove, ...]


PeopleEvent = (
    Joined | StatusSet | Marked | KeptApart | AwaySet | Seated | Placed | TableClosed
    | ClassPairsSet | MovedOn | LonePlanSet | SatInOrder | TableDevicesSet | TicketsShared
    | Briefed | TicketsIssued
)  # fmt: skip


class HandedOver(Fact, frozen=True):
    """A seat went to another child's device, or to none."""

    person: int
    by_card: bool = False
    disputed: bool = field(default=False, name="in_doubt")
    """True if somebody other than the named child may have made the old device's calls."""


class Exchanged(Fact, frozen=True):
    """Two seats swapped names. Each keeps its present device's calls, and the rest go with the
    name.
    """

    pair: tuple[int, int]


class Credited(Fact, frozen=True):
    """The host said that these calls, which counted for `source`, were made by `to`."""

    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool = False
    """True if the two seats are one child's."""
    device_moved: bool = False


class Uncredited(Fact, frozen=True):
    """The host undid a `Credited`."""

    correction: int
    """The index in `RoomIdentity.corrections`."""


class ToldApart(Fact, frozen=True):
    """The host said that two people with the same name are not one person."""

    pair: tuple[int, int]


CreditEvent = HandedOver | Exchanged | Credited | Uncredited | ToldApart


class OwnSumSet(Fact, frozen=True):
    """A child was given a sum to do while she waits. It comes before any others that she has."""

    person: int
    sum: OwnSum


class OwnCalled(Fact, frozen=True):
    """A child answered her own sum."""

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
    """An event that only logs of format 4 hold. It listed earlier needs, and changes nothing."""

    person: int


OwnSumEvent = OwnSumSet | OwnCalled | OwnSumClosed | NeedsRecalled


class QuickSumsOffered(Fact, frozen=True):
    """The teacher started or stopped quick sums. Each sum then has the events of an own sum."""

    on: bool


class QuickSumsSetAside(Fact, frozen=True):
    """A child is to begin her quick sums again."""

    person: int


class AtStationSet(Fact, frozen=True):
    """A child tapped her name on a device that is passed on for quick sums, or left it."""

    person: int
    is_there: bool
    disputed: bool = False
    """True if whoever was answering has said that the name is not hers."""
    visit_ms: int | None = None
    """How long she may stay, if her sums are a visit during play, and not to find her level."""


class VisitEnded(Fact, frozen=True):
    person: int


class LevelFound(Fact, frozen=True):
    """Quick sums gave a child this level, or took back the one that they gave."""

    person: int
    level: Level | None


QuickSumsEvent = QuickSumsOffered | QuickSumsSetAside | AtStationSet | VisitEnded | LevelFound


class ClassRoundDealt(Fact, frozen=True):
    """A whole-class round began on the projector, in place of any other."""

    rules: Rules
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    count: int
    opponent: Opponent
    lean: Lean | None = None
    paused_play: bool = False


class BeatShown(Fact, frozen=True):
    """A whole-class round moved on by one press. If it is `over` in mid-turn, no card fitted."""

    name: BeatName
    card: Card | None = None
    choice: int | None = None


class ClassCardPlayed(Fact, frozen=True):
    """A card of a whole-class round went on the pile, and its player drew."""

    seat: int
    card: Card
    choice: int | None = None
    reshuffle: tuple[Card, ...] | None = None


class BeatTakenBack(Fact, frozen=True):
    pass


class ClassRoundClosed(Fact, frozen=True):
    pass


ClassRoundEvent = ClassRoundDealt | BeatShown | ClassCardPlayed | BeatTakenBack | ClassRoundClosed


class AtTable(Fact, frozen=True):
    """The base class of events that happen at one table."""

    table: int


class Dealt(AtTable, frozen=True):
    """A round began. The event holds the whole shuffle, so that the round can be replayed."""

    rules: Rules
    people: tuple[int, ...]
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    pile: tuple[Card, ...]
    silent: bool = False
    """True if the table is not told that the rules have changed."""
    fresh_match: bool = False
    news: bool | None = None
    """True if the table is told that these rules are new. Logs of format 1 have None, and it is
    then worked out.
    """
    referee: Referee = "software"
    together: bool = False
    real_cards: bool = False
    """True if the players hold the cards. There are then no `hands`, and the `pile` has only the
    card that was turned up.
    """


class Attempted(AtTable, frozen=True, kw_only=True):
    """The base class of events in which someone calls a count."""

    person: int
    mover: Mover
    call: int
    ms: int | None = None
    helped: bool = False


class Called(Attempted, frozen=True, kw_only=True):
    """The first call of a turn. With no `card`, it is the dealer's call of the turned-up card."""

    card: Card | None
    count: int
    """The true count after the card."""
    choice: int | None = None
    retry: bool = False
    """True if the call was wrong and the player gets a second try."""
    checkers: tuple[int, ...] = ()
    """The other players who are asked to work out the count too."""
    next: int | None = None


class Retried(Attempted, frozen=True):
    """The player had her second try."""


class Checked(Attempted, frozen=True):
    """Another player gave her own count for the card."""


class Misfit(Attempted, frozen=True, kw_only=True):
    """A player tried a card that would pass the limit, and got it back."""

    card: Card
    choice: int | None = None


class NotStuck(AtTable, frozen=True):
    """A player pressed "I can't play" although one of her cards fits."""

    person: int
    mover: Mover


class WentOut(AtTable, frozen=True):
    """A player could not play, and is out of the round."""

    person: int
    mover: Mover
    waits: bool = False
    """True if the last call is so recent that, should this end the round, the end waits for a
    challenge.
    """


class Settled(AtTable, frozen=True):
    """A call that was waiting for a second try or for checks is now shown to the table."""


class Offered(AtTable, frozen=True):
    """The player's device has shown her that she may draw, so her time to do so has begun."""


class Drew(AtTable, frozen=True):
    """A player drew her card. `reshuffle` is the new pile's order, if the old one had run out."""

    by: DrawnBy
    reshuffle: tuple[Card, ...] | None = None
    late_ms: int = 0
    """How much sooner the draw would have arrived over a good network."""


class Lapsed(AtTable, frozen=True):
    """The time to draw has passed, so the player loses her draw when the next card is played."""

    late_ms: int = 0


class Stalled(AtTable, frozen=True):
    """The current turn lost this much time to the network, which does not count towards pace."""

    ms: int


class Released(AtTable, frozen=True):
    """An event that only stored logs hold: the teacher let a sample game go on by one turn."""


class Abandoned(AtTable, frozen=True):
    """The table's round was broken off."""

    after_time: bool = False
    """True if a workshop's table with no device was left to play on when its step's time ran out.
    """


class RoundTapped(AtTable, frozen=True):
    """The host tapped "Round finished" for a table whose calls are not recorded."""


class TapUndone(AtTable, frozen=True):
    pass


class WithRealCards(AtTable, frozen=True):
    """The base class of events that happen only at a table with real cards."""


class TakenBack(WithRealCards, frozen=True):
    """The last move, deal or heard call was tapped by mistake, and counts for nobody."""


class CountCorrected(WithRealCards, frozen=True):
    """The table set the count and the turn, since its cards and its device had drifted apart."""

    to: CountSet


class SumsSkipped(WithRealCards, frozen=True):
    """The table device passed over a child's own sums."""

    person: int


class Listened(WithRealCards, frozen=True):
    """The teacher said what the count is at a table with no device, and whose turn it is."""

    count: int
    person: int
    direction: Literal[1, -1] | None = None
    is_out: bool = False
    """True if that person could not play, so that the turn has passed on."""


class Heard(WithRealCards, frozen=True):
    """The teacher noted the card and the call of the person whose turn it was."""

    card: Card
    call: int
    choice: int | None = None
    fingers: bool = False


RealCardsEvent = TakenBack | CountCorrected | SumsSkipped | Listened | Heard


class AboutACall(AtTable, frozen=True):
    """The base class of events about a call that can be challenged, at a table with no referee."""


class ChallengePlanned(AboutACall, frozen=True, tag="doubted"):
    """A bot or a simulated player will challenge the call in a moment, with this count."""

    person: int
    count: int


class Challenged(AboutACall, frozen=True):
    """A player challenged the call, and play stops. If she has given no count yet, a second such
    event brings it.
    """

    person: int
    count: int | None


class Withdrawn(AboutACall, frozen=True):
    """The challenger gave no count, so play goes on."""


class Voted(AboutACall, frozen=True):
    person: int
    count: int


class Tied(AboutACall, frozen=True):
    """The vote was a tie, so there is one more, in which the caller and the challenger vote too."""


class Accepted(AboutACall, frozen=True):
    """The vote is over, and play goes on from this count."""

    count: int


class Stood(AboutACall, frozen=True):
    """Nobody challenged a call that ends the round, so the round is over."""


ChallengeEvent = ChallengePlanned | Challenged | Withdrawn | Voted | Tied | Accepted | Stood

TableEvent = (
    Dealt | Called | Retried | Checked | Misfit | NotStuck | WentOut | Settled | Offered | Drew
    | Lapsed | Stalled | Released | Abandoned | RoundTapped | TapUndone
)  # fmt: skip


class RunEntry(Struct, frozen=True, array_like=True):
    """An entry of a run's log. A run is the room in which a device played on its ticket."""

    at: int
    events: "tuple[Event, ...]"


class HandedIn(Fact, frozen=True):
    """A run was handed in. The event has the entries that follow any handed in before."""

    run: int
    job: Job
    number: int
    began: int
    """The time of day at which the run began."""
    people: tuple[int, ...]
    """The person in this room for each of the run's, or 0 for one who has taken no part."""
    entries: tuple[RunEntry, ...]
    guests: tuple[int, ...] = ()
    """The run's people whom its ticket did not name."""
    dropped: tuple[int, ...] = ()
    """The run's people who have been erased, and whose calls count for nobody."""
    doubted: tuple[int, ...] = ()
    """The run's people whose names the host has put right before."""
    seating: int = 0
    """How many times groups had been made when the run's ticket was."""


Event = (
    RoomEvent | PeopleEvent | CreditEvent | OwnSumEvent | QuickSumsEvent | TableEvent
    | ChallengeEvent | RealCardsEvent | ClassRoundEvent | HandedIn
)  # fmt: skip
