"""Checking every call in a recorded round, for `ninety-nine replay --json`.

A call is the count that a player announced. docs/records.md describes the fields.
"""

from msgspec import Struct

from ninetynine.game.cards import Card
from ninetynine.game.moves import Play
from ninetynine.game.record import Record, deal_of
from ninetynine.sums.narration import narrate
from ninetynine.sums.skills import Skill, skill_of
from ninetynine.sums.slips import Slip


class ReviewedCall(Struct, frozen=True):
    """One call: its move's number, the kind of sum, and the kinds of mistake if it was wrong."""

    move: int
    skill: Skill
    slips: tuple[Slip, ...]


class Review(Struct, frozen=True):
    """What `ninety-nine replay --json` prints for a round."""

    start: int
    counts: list[int]
    wrong_calls: list[int]
    hands: list[list[Card]] | None
    """None for a round with real cards, whose hands are not known."""
    out: tuple[int, ...]
    over: bool
    turn: int | None
    winner: int | None
    loser: int | None
    next_dealer: int | None
    wrong_opening_call: bool
    calls: list[ReviewedCall]


def review(record: Record) -> Review:
    """Replay the record and judge its calls. Raises RecordError."""
    round = deal_of(record)
    rules, counts, calls = round.rules, [], []
    for narrated in narrate(record, round):
        if isinstance(play := narrated.move, Play):
            counts.append(narrated.after)
            if play.call is not None:
                skill = skill_of(rules, narrated.before, play.card, play.choice)
                calls.append(ReviewedCall(narrated.number, skill, narrated.slips))
    outcome = round.outcome
    return Review(
        start=round.start,
        counts=counts,
        wrong_calls=[call.move for call in calls if call.slips],
        hands=None if round.real_cards else round.hands,
        out=round.out,
        over=outcome is not None,
        turn=round.turn,
        winner=outcome.winner if outcome else None,
        loser=outcome.loser if outcome else None,
        next_dealer=outcome.next_dealer if outcome else None,
        wrong_opening_call=record.opening_call not in (None, round.start),
        calls=calls,
    )
