"""What a player does at her table: calls, draws, challenges and her own sums."""

from ninetynine.rooms.commands.base import BaseCommand, Count, Milliseconds, Number, SeenFor, Word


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
