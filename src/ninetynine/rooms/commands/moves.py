"""Commands for what a player does at her table: calls, draws, challenges and her own sums.

Each names the `turn`, round or sum that it is meant for, so that one which arrives late is refused.
"""

from msgspec import Struct

from ninetynine.rooms.commands.base import BaseCommand, Count, Milliseconds, Number, SeenFor, Word


class ForSeat(BaseCommand, frozen=True):
    """The base class of commands that are sent for one player."""

    person: Number


class Doubt(Struct, frozen=True):
    """A page's warning that an answer may be meant for the question that was on screen before."""

    own_sum: Number
    """The number of that own sum, or 0 if it was the table's question."""
    call: Count
    """The answer as that question would read it, with any digits typed before the change."""


class Attempt(ForSeat, frozen=True, kw_only=True):
    """The base class of commands in which a player calls a count."""

    turn: Number
    call: Count
    ms: Milliseconds | None = None
    """The time from tapping the card to calling, as the device measured it. None if a pause broke
    into it.
    """
    helped: bool = False
    """True if the player had the hundred chart open."""
    seen_ms: SeenFor = None
    doubt: Doubt | None = None


class Call(Attempt, frozen=True, kw_only=True):
    """Play a card, and call the new count. `choice` is the amount, for a card that offers
    several.
    """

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
    """The player says that none of her cards fits."""

    sent_by = "seat"
    turn: Number
    seen_ms: SeenFor = None


class DrawCard(ForSeat, frozen=True):
    sent_by = "seat"
    turn: Number
    seen_ms: SeenFor = None


class ConfirmOffer(ForSeat, frozen=True):
    """The device has shown its player that she may draw after `turn`."""

    sent_by = "seat"
    turn: Number


class LeaveDraw(ForSeat, frozen=True):
    """The device has shown the draw for the whole time allowed, and its player did not take it."""

    sent_by = "own-seat"
    turn: Number
    seen_ms: SeenFor = None


class DealNext(ForSeat, frozen=True):
    sent_by = "seat"
    round: Number


class Finish(ForSeat, frozen=True):
    """End a room in which the player is alone with bots."""

    sent_by = "own-seat"


class AnswerOwnSum(ForSeat, frozen=True):
    """Answer an own sum, which a child does while she waits, or the current step of one."""

    sent_by = "own-seat"
    number: Number
    call: Count
    ms: Milliseconds | None = None
    doubt: Doubt | None = None


class AskForSteps(ForSeat, frozen=True):
    """Have an own sum broken into steps."""

    sent_by = "own-seat"
    number: Number


ABOUT_AN_OWN_SUM = (AnswerOwnSum, AskForSteps)


class Challenge(ForSeat, frozen=True):
    """Challenge the call made on `turn`. With no `count` it stops the table, and the count
    follows.
    """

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
