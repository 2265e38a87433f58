"""The rows that feed reports. They follow from the log and can be made again from it."""

from typing import Literal

from msgspec import Struct, field

from ninetynine.game.cards import Card
from ninetynine.learning.done import DoneSum
from ninetynine.rooms.teamwork import DecidedCall, Teamwork
from ninetynine.sums.skills import Skill
from ninetynine.sums.slips import Slip

CallKind = Literal["play", "opening", "check", "own", "retry", "misfit", "cant-play"]
"""A `misfit` is a card that came back for passing the limit, and a `cant-play` is `I can't play`
while `card` fitted."""
FIRST_CALLS = ("play", "opening", "check", "own")


class CallRow(Struct, frozen=True, kw_only=True, gc=False):
    """One attempt by a player. A bot's, a stand-in's or a teacher's makes no row."""

    number: int
    """Counts up through the room."""
    at: int
    table: int
    round: int
    warm_up: bool
    """In a workshop's practice round."""
    person: int
    """For whom it counts: at first the seat, until the host says otherwise."""
    kind: CallKind
    count: int
    """Before the card."""
    card: Card
    amount: int | None
    """What the card adds, signed; None if it keeps or sets the count."""
    result: int
    call: int | None
    skill: Skill
    slips: tuple[Slip, ...]
    helped: bool
    """With the hundred chart, step by step, or in the sample game."""
    ms: int | None
    """From tapping the card to the call. None after a pause or a lost connection."""
    turn_ms: int | None
    """From the start of the turn, for a `play`."""
    old_result: int | None
    """What the card made of the count under `old_rules`, if it fitted."""
    could_win: bool
    """For a `play`: the hand held a card that would have won at once."""
    won: bool
    seat: int
    """The person in whose seat it was made."""
    move: int
    """How many moves the round's record had by then."""
    step: int
    """Of the run sheet, when the round was dealt."""
    rules: str
    """The name of the round's rules, or of the level at which an own sum was set."""
    old_rules: str | None
    """The name of the last other rules that the caller played by, at whichever table."""
    changed: bool
    """An earlier step gave this table's number other rules."""
    taught: str | None = None
    """The name of the secret rules that the caller was taught. `result` then goes by them."""

    def as_done(self) -> DoneSum:
        """A first call, as the model of a child takes it."""
        return DoneSum(
            count=self.count,
            amount=self.amount,
            result=self.result,
            call=self.call or 0,
            skill=self.skill,
            slips=self.slips,
            ms=self.ms,
            card=self.card,
        )


class RoundRow(Struct, frozen=True, kw_only=True):
    """A round that ended or was broken off."""

    round: int
    """Unique in the room, and counts up."""
    table: int
    warm_up: bool = field(name="practice")
    sample: bool
    real_cards: bool
    finished: bool
    changed: bool
    """An earlier step gave this table's number other rules."""
    started_at: int
    play_ms: int
    """From the first call, without pauses, outages or waits for checks."""
    pace_ms: int
    """The threshold at the time."""
    turns: int
    """Players' turns that gave a time."""
    turn_ms: int
    """Their total."""
    draws: int
    """Draws that players had to remember."""
    forgotten: int
    people: tuple[int, ...]
    """By seat."""
    bots: tuple[int, ...]
    record: str | None
    """The round's record as JSON; None with real cards."""
    others_moves: tuple[int, ...] = ()
    """The record's moves, from 1, that a bot, a stand-in or a host made."""
    hosts: tuple[int, ...] = ()
    seating: int = 0
    """Counts the times that the room has been put into groups."""
    undoes: int | None = None
    """This row is no round: it takes back one that was tapped by mistake."""
    teamwork: Teamwork | None = None
    """For a workshop's round on screens."""

    @property
    def players(self) -> list[int]:
        """The seats of neither a bot nor a host."""
        return [it for it in self.people if it not in self.bots and it not in self.hosts]

    @property
    def decided_calls(self) -> tuple[DecidedCall, ...]:
        return self.teamwork.calls if self.teamwork else ()


def standing(rounds: list[RoundRow]) -> list[RoundRow]:
    """Without the rounds that were taken back."""
    undone = {it.undoes for it in rounds}
    return [it for it in rounds if it.undoes is None and it.round not in undone]
