"""The state of one table."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.match import Match
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.teamwork import DecidedCall
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.sums.twists import Twist

Phase = Literal["waiting", "opening", "choosing", "settling", "closing", "challenged", "over"]
"""While `closing`, a call that would end the round waits for a challenge."""
HappeningKind = Literal[
    "deal", "new-rules", "opening", "play", "skip", "reverse", "draw", "handed", "forfeit", "out",
    "over", "upheld", "overturned", "chosen",
]  # fmt: skip


class Happening(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that the whole table saw. `seat` did it, or was skipped or chosen."""

    n: int
    kind: HappeningKind
    seat: int | None = None
    card: Card | None = None
    count: int | None = None
    wrong: int | None = None
    """A wrong call that was corrected in the open, or one that the table overturned."""
    before: int | None = None
    """Where the table decides: the count on which the card was played."""
    twist: Twist | None = None
    """Never where the table decides, since it would show whose rules are right."""


class Sum(Struct, frozen=True, gc=False):
    """A card on a count, and the true result."""

    count: int
    card: Card
    choice: int | None
    result: int

    @classmethod
    def under(cls, rules: Rules, count: int, card: Card, choice: int | None) -> "Sum":
        return cls(count, card, choice, rules.count_after(count, card, choice))


class Settling(Struct):
    """A call that has been made and not yet shown, with the table as it was before it."""

    person: int
    sum: Sum
    opening: bool
    top: Card | None
    direction: int
    since: int
    answered_at: int
    calls: dict[int, int]
    """The latest call of each person, the checkers included."""
    retry: bool
    checkers: list[int]
    """Those who have yet to answer."""
    private: bool
    has_counted: bool = False
    """Towards the room's goal."""


@dataclass(slots=True)
class OpenDraw:
    person: int
    turn: int
    since: int
    offered: bool = False
    lapsed: bool = False

    def start_again(self, at: int) -> None:
        """After a break in play it must be offered afresh, and has its whole grace."""
        self.offered = self.lapsed = False
        self.since = at


@dataclass(slots=True)
class OpenCall:
    """Where the table decides: the last call, while it can be challenged."""

    person: int
    turn: int
    sum: Sum
    call: int
    since: int
    happening: int
    planned_challenge: tuple[int, int] | None = None
    """A bot or a simulated player who is about to challenge it, and their count."""
    withdrawn: set[int] = field(default_factory=set)
    """Those who stopped the table and gave no count. They cannot do so twice."""


@dataclass(slots=True)
class OpenChallenge:
    person: int
    opened_at: int
    since: int
    """When the limit for the count, or for the votes, began."""
    count: int | None = None
    """None until the challenger has given it."""
    votes: dict[int, int] = field(default_factory=dict)


class Rejection(Struct, frozen=True, gc=False):
    """Why the last try at this turn was handed back."""

    n: int
    why: Literal["passes-limit", "card-fits"]
    card: Card | None = None
    choice: int | None = None


@dataclass(slots=True)
class RoundTally:
    """What one round has added up to so far."""

    started_at: int = 0
    step: int = 0
    warm_up: bool = False
    changed: bool = False
    """An earlier step gave this table's number other rules."""
    waited_ms: int = 0
    turns: int = 0
    turn_ms: int = 0
    draws: int = 0
    forgotten: int = 0
    opening_call: int | None = None
    others_moves: list[int] = field(default_factory=list)
    plays: int = 0
    decided: list[DecidedCall] = field(default_factory=list)
    newcomers: tuple[int, ...] = ()


class Tap(Struct, frozen=True):
    """A round with real cards that the host has marked as finished."""

    tally: RoundTally
    row: RoundRow


@dataclass(slots=True)
class Table:
    number: int
    members: list[int]
    """Those who sit here, and will be dealt in next."""
    way: WayOfPlaying
    playing: list[int] = field(default_factory=list)
    """Those in the round, by seat."""
    match: Match = field(default_factory=Match)
    round: Round | None = None
    round_id: int = 0
    tally: RoundTally = field(default_factory=RoundTally)

    rules: Rules | None = None
    """Of the last deal."""
    announced: Rules | None = None
    taught: dict[int, Rules] = field(default_factory=dict)
    """Where the round's rules are secret: those that each person in it goes by."""
    together: bool = False
    """Of the last deal."""
    calls_since_change: int = 0

    turn: int = 0
    """Names the turn in hand; unique in the room."""
    since: int = 0
    """When the turn began, or the round ended."""
    asked_again_at: int = 0
    """When a card last came back, or a second try was asked for."""
    drawn_at: int = 0
    """When the last draw would have let play go on, on a sound network."""
    broken: bool = False
    """The turn in hand gives no time."""
    opening: bool = False
    settling: Settling | None = None
    open_call: OpenCall | None = None
    challenge: OpenChallenge | None = None
    draw: OpenDraw | None = None
    rejection: Rejection | None = None
    last_sum: Sum | None = None
    held: bool = False
    """The sample game waits for the teacher."""
    happenings: deque[Happening] = field(default_factory=lambda: deque(maxlen=6))
    last_plays: deque[Happening] = field(default_factory=lambda: deque(maxlen=4))

    deals: int = 0
    rounds: int = 0
    rounds_in_step: int = 0
    rounds_ms: int = 0
    last_tap: Tap | None = None

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return "waiting"
        if self.settling is not None:
            return "settling"
        if self.opening:
            return "opening"
        if self.challenge is not None:
            return "challenged"
        if self.round.outcome is None:
            return "choosing"
        return "over" if self.open_call is None else "closing"

    def rules_of(self, person: int, round: Round) -> Rules:
        """Those by which this person counts in the table's round."""
        return self.taught.get(person, round.rules)

    @property
    def in_play(self) -> bool:
        return self.phase not in ("waiting", "over")

    @property
    def awaited(self) -> int | None:
        """The person whose turn it is, as far as the table has been shown."""
        if self.round is None or self.challenge is not None:
            return None
        if self.settling is not None:
            return self.settling.person
        seat = self.round.dealer if self.opening else self.round.turn
        return None if seat is None else self.playing[seat]

    @property
    def celebrated(self) -> int | None:
        """The person who has just won the match, or else the round."""
        outcome = self.round.outcome if self.round else None
        if outcome is None or self.together:
            return None
        if self.match.champion is not None or outcome.winner is None:
            return self.match.champion
        return self.playing[outcome.winner]

    def needs(self, person: int) -> bool:
        """For a turn, a second try, a check or a draw."""
        if self.draw is not None and self.draw.person == person:
            return True
        settling = self.settling
        if settling is None:
            return self.awaited == person
        return person in settling.checkers or (settling.retry and settling.person == person)
