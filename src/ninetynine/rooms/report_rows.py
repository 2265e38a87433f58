"""The rows from which reports are made: one for each call, and one for each round.

`applying/measuring.py` makes them from events, and they are stored beside the log. They can always
be made again from it.
"""

from typing import Literal

from msgspec import Struct, field

from ninetynine.game.cards import Card
from ninetynine.learning.done import DoneSum
from ninetynine.rooms.teamwork import DecidedCall, Teamwork
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

CallKind = Literal["play", "opening", "check", "own", "quick", "retry", "misfit", "cant-play"]
"""What a call answered. A `play` is a turn, an `opening` is the turned-up card, a `check` is
another player's card, `own` is a sum done while waiting, `quick` is one of her quick sums, and a
`retry` is a second try. A `misfit` is a card that would have passed the limit. A `cant-play` is
"I can't play", pressed while `card` fitted.
"""
FIRST_CALLS = ("play", "opening", "check", "own", "quick")
"""The kinds of call that are a first try at a sum."""
Source = Literal["screen", "table-device", "station", "heard"]
"""Where a call was made: on a `screen` that held her cards or her own sums, at a `table-device`
among real cards, at a `station` for quick sums, or aloud and `heard` by a teacher who listened in.
"""
NO_ROUND = 0
"""The `round` of a call that was heard, made in quick sums or made before the first deal, and the
`table` of the quick sums that find a level. So a call was made during play if it has a table.
"""


class CallRow(Struct, frozen=True, kw_only=True, gc=False):
    """One attempt by a player at a sum. Bots, stand-ins and teachers make no rows."""

    number: int
    """The call's number, which is unique in its room and rises with time."""
    at: int
    """The room time of the call, in milliseconds."""
    table: int = NO_ROUND
    round: int = NO_ROUND
    warm_up: bool = False
    """True if the call was made in a workshop's "Practice round"."""
    person: int
    """The person for whom the call counts. It is `seat` until the host corrects it."""
    kind: CallKind
    count: int
    """The count before the card."""
    card: Card
    amount: int | None
    """What the card adds, with its sign. None if the card keeps or sets the count."""
    result: int
    """The true count after the card."""
    call: int | None
    skill: Skill
    slips: tuple[Slip, ...]
    helped: bool = False
    """True if the player had the hundred chart, went step by step, or was in the sample game."""
    ms: int | None = None
    """The time from seeing the sum on a screen to the call. None after a pause or a lost
    connection, and for a real card, whose sum she did before she tapped it.
    """
    turn_ms: int | None = None
    """The time from the start of the turn to the call. Only a `play` has one. At a table device it
    includes handling the cards, and so cannot be compared with one from a screen.
    """
    old_result: int | None = None
    """The count that the card would have made under `old_rules`, if it would have fitted."""
    could_win: bool = False
    """True for a `play` from a hand that held a card which would have won at once."""
    won: bool = False
    seat: int
    """The person in whose seat the call was made. This never changes."""
    move: int = 0
    """How many moves the round's record had before the call."""
    step: int = 0
    """The index of the run sheet's step in which the round was dealt."""
    rules: str
    """The name of the round's rules, or of the level at which an own sum was set."""
    old_rules: str | None = None
    """The name of the caller's previous rules, at whichever table she played them."""
    changed: bool = False
    """True if the table with this number played other rules in an earlier step."""
    taught: str | None = None
    """The name of the secret rules that the caller was taught. `result` then follows those."""
    source: Source = "screen"
    fingers: bool = False
    """True if the teacher saw her count on her fingers."""
    wall: int | None = None
    """The time of day to store for a call that was handed in. Any other has its log entry's."""

    def as_done(self) -> DoneSum:
        """This call in the form that the model of a child takes."""
        return DoneSum(
            count=self.count,
            amount=self.amount,
            result=self.result,
            call=self.call or 0,
            skill=self.skill,
            slips=self.slips,
            ms=self.ms,
            whole_turn_ms=self.turn_ms if self.source == "table-device" else None,
            fingers=self.fingers if self.source == "heard" else None,
            card=self.card,
        )


class RoundRow(Struct, frozen=True, kw_only=True):
    """A round that ended or was broken off."""

    round: int
    """The round's number, which is unique in its room and rises with time."""
    table: int
    warm_up: bool = field(name="practice")
    """True for a workshop's "Practice round"."""
    sample: bool
    real_cards: bool
    finished: bool
    changed: bool
    """True if the table with this number played other rules in an earlier step."""
    started_at: int
    play_ms: int
    """The time from the first call to the end, without pauses, outages or waits for checks."""
    pace_ms: int
    """The longest round that counted as on pace at the time."""
    turns: int
    """How many players' turns were timed."""
    turn_ms: int
    """The total time of those turns."""
    draws: int
    """How many draws players had to remember."""
    forgotten: int
    people: tuple[int, ...]
    """The people at the table, in the order of their seats."""
    bots: tuple[int, ...]
    record: str | None
    """The round's record as JSON, or None if its calls were not recorded."""
    others_moves: tuple[int, ...] = ()
    """The numbers, from 1, of the record's moves that a bot, a stand-in or a host made."""
    hosts: tuple[int, ...] = ()
    seating: int = 0
    """How many times the room had been put into groups."""
    undoes: int | None = None
    """If this is set, the row is no round. It cancels that one, which the host tapped by mistake.
    """
    tapped_in: Literal["together", "mixed"] | None = None
    """Set for a round that the host only tapped, if tables had one goal, or people had moved on."""
    tapped_with_no_referee: bool = False
    teamwork: Teamwork | None = None
    """How the table worked together. It is None except for a workshop's recorded round."""

    @property
    def players(self) -> list[int]:
        """The people at the table who were neither bots nor hosts."""
        return [it for it in self.people if it not in self.bots and it not in self.hosts]

    @property
    def decided_calls(self) -> tuple[DecidedCall, ...]:
        return self.teamwork.calls if self.teamwork else ()


def standing(rounds: list[RoundRow]) -> list[RoundRow]:
    """The rounds that still count: those that were not cancelled, and cancel no other."""
    undone = {it.undoes for it in rounds}
    return [it for it in rounds if it.undoes is None and it.round not in undone]
