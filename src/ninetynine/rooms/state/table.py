"""The state of one table in a room: who sits there, its round, and what the round is waiting for.

A `person` is an id in the room, and a `seat` is an index in `Table.playing`. Times are room time,
in milliseconds.
"""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.match import Match
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.state.real_cards import RealCards
from ninetynine.rooms.teamwork import DecidedCall
from ninetynine.rooms.ways import WayOfPlaying
from ninetynine.sums.twists import Twist

Phase = Literal["waiting", "opening", "choosing", "settling", "closing", "challenged", "over"]
"""What a table is waiting for: a deal, the dealer's `opening` call, a card (`choosing`), a second
try or checks (`settling`), a possible challenge to a call that would end the round (`closing`), or
a vote (`challenged`).
"""
HappeningKind = Literal[
    "deal", "new-rules", "opening", "play", "skip", "reverse", "draw", "handed", "forfeit", "out",
    "over", "upheld", "overturned", "chosen",
]  # fmt: skip


class Happening(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that the whole table saw, for screens to show. `seat` did it, or was skipped or
    chosen.
    """

    n: int
    """A number that is unique in the room, so that a screen shows each happening once."""
    kind: HappeningKind
    seat: int | None = None
    card: Card | None = None
    choice: int | None = None
    """The amount that its player chose, if the card offers several."""
    next: int | None = None
    """The seat that its player named to go next, if the card lets her."""
    count: int | None = None
    wrong: int | None = None
    """A wrong call that was corrected in the open, or one that the table overturned."""
    before: int | None = None
    """The count on which the card was played. It is set only where there is no referee."""
    twist: Twist | None = None
    """What the card did other than add. With no referee it is left out, since it would show whose
    rules are right.
    """
    reached_limit: bool = False
    """True if, with no referee, the call took the count to the limit, whatever the card does."""
    past_limit: bool = False
    """True if the table voted for a count that is past the limit."""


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
    """A call that waits for a second try or for checks. Until then, screens show the table as it
    was before.
    """

    person: int
    sum: Sum
    opening: bool
    top: Card | None
    """The top card before the play."""
    direction: int
    since: int
    answered_at: int
    calls: dict[int, int]
    """The latest call of each person, the checkers included."""
    retry: bool
    """True while the caller has a second try to take."""
    checkers: list[int]
    """The people who have yet to check the call."""
    private: bool
    """True if the table is not to be shown the wrong call."""
    has_counted: bool = False
    """True if the call has been added to the room's right sums."""


@dataclass(slots=True)
class OpenDraw:
    """The card that a player may draw after her turn."""

    person: int
    turn: int
    since: int
    offered: bool = False
    """True once her device has shown the draw, which starts her time to take it."""
    lapsed: bool = False
    """True once that time has passed."""

    def start_again(self, at: int) -> None:
        """Give the player her whole time again, after a break in play."""
        self.offered = self.lapsed = False
        self.since = at


@dataclass(slots=True)
class OpenCall:
    """The last call at a table with no referee, while it can be challenged."""

    person: int
    turn: int
    sum: Sum
    call: int
    since: int
    happening: int
    planned_challenge: tuple[int, int] | None = None
    """A bot or a simulated player who is about to challenge the call, and its count."""
    withdrawn: set[int] = field(default_factory=set)
    """The people who stopped the table and then gave no count. They cannot do so twice."""


@dataclass(slots=True)
class OpenChallenge:
    """A challenge by `person` to the last call, while it waits for her count or for votes."""

    person: int
    opened_at: int
    since: int
    """When the time to give the count, or to vote, began."""
    count: int | None = None
    """The challenger's count, or None until she has given it."""
    votes: dict[int, int] = field(default_factory=dict)
    tied: dict[int, int] | None = None
    """The votes of a first vote that was a tie. `votes` are then those of the second."""


class Rejection(Struct, frozen=True, gc=False):
    """Why the player's last try at this turn was handed back to her."""

    n: int
    why: Literal["passes-limit", "card-fits"]
    card: Card | None = None
    choice: int | None = None


@dataclass(slots=True)
class RoundTally:
    """The figures of the current round so far, from which its row for reports is made."""

    started_at: int = 0
    step: int = 0
    warm_up: bool = False
    changed: bool = False
    """True if the table with this number played other rules in an earlier step."""
    waited_ms: int = 0
    """Time that does not count towards the round's pace."""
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
    """A round that the host tapped as finished. It is kept so that she can undo the tap."""

    tally: RoundTally
    row: RoundRow


@dataclass(slots=True)
class Table:
    number: int
    members: list[int]
    """The people who sit here, and who will be in the next deal."""
    way: WayOfPlaying
    order: tuple[int, ...] = ()
    """The people who have said where they sit, clockwise. It is emptied when anyone else comes."""
    playing: list[int] = field(default_factory=list)
    """The people in the current round, by seat."""
    match: Match = field(default_factory=Match)
    round: Round | None = None
    round_id: int = 0
    tally: RoundTally = field(default_factory=RoundTally)

    rules: Rules | None = None
    """The rules of the latest deal."""
    announced: Rules | None = None
    """The rules that the table was last told of."""
    taught: dict[int, Rules] = field(default_factory=dict)
    """The rules by which each person counts. It is empty unless the round's rules are secret."""
    together: bool = False
    """True if the table plays its latest deal as a team."""
    calls_since_change: int = 0

    turn: int = 0
    """The current turn's number, which is unique in the room. A move must name it."""
    since: int = 0
    """When the turn began, or the round ended."""
    asked_again_at: int = 0
    """When a card was last handed back, or a second try was asked for."""
    drawn_at: int = 0
    """When the last draw would have let play go on, over a good network."""
    broken: bool = False
    """True if a pause or a lost connection has spoiled the timing of the current turn."""
    opening: bool = False
    """True until the dealer has called the turned-up card."""
    settling: Settling | None = None
    open_call: OpenCall | None = None
    challenge: OpenChallenge | None = None
    draw: OpenDraw | None = None
    rejection: Rejection | None = None
    last_sum: Sum | None = None
    happenings: deque[Happening] = field(default_factory=lambda: deque(maxlen=6))
    last_plays: deque[Happening] = field(default_factory=lambda: deque(maxlen=4))

    deals: int = 0
    rounds: int = 0
    rounds_in_step: int = 0
    rounds_ms: int = 0
    last_tap: Tap | None = None
    real: RealCards = field(default_factory=RealCards)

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
        """The rules by which this person counts in the table's round."""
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
        """True if the table is waiting for this person's turn, second try, check or draw."""
        if self.draw is not None and self.draw.person == person:
            return True
        settling = self.settling
        if settling is None:
            return self.awaited == person
        return person in settling.checkers or (settling.retry and settling.person == person)
