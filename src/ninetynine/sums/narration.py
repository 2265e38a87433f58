"""A recorded round told move by move."""

from collections.abc import Iterator

from ninetynine.game.moves import Draw, Play, Stuck
from ninetynine.game.record import Record, deal_of, steps
from ninetynine.game.round import Outcome, Round, won_by
from ninetynine.game.rules import Rules
from ninetynine.sums.skills import amount_of
from ninetynine.sums.slips import slips_of


def narrate(record: Record) -> Iterator[str]:
    """Lines of plain text. Raises RecordError on reaching a fault."""
    round = deal_of(record)
    referee = " The table decides." * round.table_decides
    yield f"{round.rules.title}, {len(round.hands)} players.{referee} Seat {round.dealer} deals."
    for seat, hand in enumerate(round.hands):
        yield f"Seat {seat} holds {' '.join(hand)}."
    turned_up = f"{round.discards[0]} is turned up. " if round.discards else ""
    miscalled = record.opening_call not in (None, round.start)
    opening = f" The dealer called {record.opening_call}: wrong." if miscalled else ""
    yield f"{turned_up}The count starts at {round.start}.{opening}"
    drawer, reshuffles = None, 0
    for number, move, before in steps(record, round):
        match move:
            case Play():
                deed = (_decided_play if round.table_decides else _play)(round, move, before)
                if drawer is not None:
                    deed += f" Seat {drawer} did not draw, and is a card short."
            case Draw():
                deed = f"draws {round.hands[move.seat][-1]}."
                if len(round.reshuffles) > reshuffles:
                    deed = f"shuffles the discards and {deed}"
            case Stuck():
                deed = f"cannot play, and {_fate(round.rules)}."
        drawer, reshuffles = round.drawer, len(round.reshuffles)
        yield f"{number:>4}. Seat {move.seat} {deed}"
    yield _ending(round)


def _play(round: Round, play: Play, before: int) -> str:
    rules, count = round.rules, round.count
    amount = amount_of(rules, before, play.card, play.choice)
    worked = f"{before} {'-' if amount < 0 else '+'} {abs(amount)}"
    if amount == 0:
        worked = f"the count {'stays' if count == before else 'becomes'} {count}"
    else:
        worked += f" = {count}" if before + amount == count else f" stops at {count}"
    told = f"plays {play.card}: {worked}."
    if play.call is not None and play.call != count:
        slips = slips_of(rules, before, play.card, play.choice, play.call)
        told += f" Called {play.call}: wrong ({', '.join(slips)})."
    return told + _effects(round, play)


def _decided_play(round: Round, play: Play, before: int) -> str:
    rules = round.rules
    right = rules.count_after(before, play.card, play.choice)
    told = f"plays {play.card} on {before} and calls {play.call}"
    told += "." if play.call == right else f", where the rules give {right}."
    if play.accepted is not None:
        told += f" The table votes for {play.accepted}."
    if play.seat in round.out:
        return f"{told} The card does not fit, and seat {play.seat} {_fate(rules)}."
    return told + _effects(round, play)


def _effects(round: Round, play: Play) -> str:
    if round.outcome is not None:
        return ""
    effect = round.rules.effects[play.card]
    skipped = f" Seat {round.next_in(play.seat)} is skipped."
    named = f" Seat {round.turn} is chosen to go next."
    return " Play reverses." * effect.reverse + skipped * effect.skip + named * effect.choose_next


def _fate(rules: Rules) -> str:
    return "is out" if rules.stuck == "out" else "loses"


def why_won(rules: Rules, outcome: Outcome) -> str:
    match won_by(rules, outcome):
        case "first-at-limit":
            return f"by making exactly {rules.limit}"
        case "last-at-limit":
            return f"as the last to make {rules.limit}"
        case "last-in":
            return "as the last one in"
        case None:
            return ""


def _ending(round: Round) -> str:
    outcome, rules = round.outcome, round.rules
    if outcome is None:
        return f"The record stops at a count of {round.count}, on seat {round.turn}'s turn."
    why = why_won(rules, outcome)
    result = f"Seat {outcome.winner} wins {why}." if why else "Nobody wins."
    if outcome.loser is not None:
        result += f" Seat {outcome.loser} loses."
    return f"{result} Seat {outcome.next_dealer} deals next."
