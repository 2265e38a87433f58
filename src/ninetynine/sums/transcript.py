"""A recorded round as lines of English, which `ninety-nine replay` prints.

`narration.py` works out what each move did. This module only chooses the words.
"""

from collections.abc import Iterator

from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.record import Record, deal_of
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.sums.narration import NarratedMove, narrate, why_won
from ninetynine.sums.skills import amount_of


def transcript(record: Record) -> Iterator[str]:
    """The deal, a line for each move, and the result. Raises RecordError on reaching a fault."""
    round = deal_of(record)
    way = " Real cards." * round.real_cards + " The table decides." * round.table_decides
    yield f"{round.rules.title}, {len(round.hands)} players.{way} Seat {round.dealer} deals."
    for seat, hand in enumerate(() if round.real_cards else round.hands):
        yield f"Seat {seat} holds {' '.join(hand)}."
    turned_up = f"{round.discards[0]} is turned up. " if round.discards else ""
    miscalled = record.opening_call not in (None, round.start)
    opening = f" The dealer called {record.opening_call}: wrong." if miscalled else ""
    yield f"{turned_up}The count starts at {round.start}.{opening}"
    for narrated in narrate(record, round):
        sentences = " ".join(_sentences(round, narrated))
        yield f"{narrated.number:>4}. {sentences}"
    yield _ending(round)


def _sentences(round: Round, narrated: NarratedMove) -> Iterator[str]:
    if narrated.was_set:
        yield f"The table sets the count to {narrated.before}."
    match move := narrated.move:
        case Play() if round.table_decides:
            yield from _play_without_referee(round.rules, move, narrated)
        case Play():
            yield from _refereed_play(round.rules, move, narrated)
        case Draw() if narrated.reshuffled:
            yield f"Seat {move.seat} shuffles the discards and draws {narrated.drawn}."
        case Draw():
            yield f"Seat {move.seat} draws {narrated.drawn}."
        case Stuck():
            yield f"Seat {move.seat} cannot play, and {_fate(round.rules)}."
    if narrated.reversed:
        yield "Play reverses."
    if narrated.skipped is not None:
        yield f"Seat {narrated.skipped} is skipped."
    if narrated.chosen is not None:
        yield f"Seat {narrated.chosen} is chosen to go next."
    if narrated.missed_draw is not None:
        yield f"Seat {narrated.missed_draw} did not draw, and is a card short."


def _refereed_play(rules: Rules, play: Play, narrated: NarratedMove) -> Iterator[str]:
    before, after = narrated.before, narrated.after
    amount = amount_of(rules, before, play.card, play.choice)
    if amount == 0:
        working = f"the count {'stays' if after == before else 'becomes'} {after}"
    else:
        working = f"{before} {'-' if amount < 0 else '+'} {abs(amount)}"
        working += f" = {after}" if before + amount == after else f" stops at {after}"
    yield f"Seat {play.seat} plays {play.card}: {working}."
    if narrated.slips:
        yield f"Called {play.call}: wrong ({', '.join(narrated.slips)})."


def _play_without_referee(rules: Rules, play: Play, narrated: NarratedMove) -> Iterator[str]:
    called = f"Seat {play.seat} plays {play.card} on {narrated.before} and calls {play.call}"
    if narrated.slips:
        yield f"{called}, where the rules give {narrated.by_the_rules}."
    else:
        yield f"{called}."
    if play.accepted is not None:
        yield f"The table votes for {play.accepted}."
    if narrated.went_out:
        yield f"The card does not fit, and seat {play.seat} {_fate(rules)}."


def _fate(rules: Rules) -> str:
    return "is out" if rules.stuck == "out" else "loses"


def _ending(round: Round) -> str:
    outcome, rules = round.outcome, round.rules
    if outcome is None:
        return f"The record stops at a count of {round.count}, on seat {round.turn}'s turn."
    why = why_won(rules, outcome)
    result = f"Seat {outcome.winner} wins {why}." if why else "Nobody wins."
    if outcome.loser is not None:
        result += f" Seat {outcome.loser} loses."
    return f"{result} Seat {outcome.next_dealer} deals next."
