"""The bots. Each sees one seat's view and nothing else."""

from collections.abc import Callable
from random import Random

from ninetynine.game.cards import Card
from ninetynine.game.moves import Move, Play
from ninetynine.game.rules import Rules
from ninetynine.game.view import View

Bot = Callable[[View, Random], Move]
"""A function from a seat's view and a generator to one of the view's legal moves."""


def random_bot(view: View, rng: Random) -> Move:
    """Draw if it may; else play any card that fits."""
    moves = view.legal_moves()
    return moves[0] if view.may_draw else rng.choice(moves)


def careful(view: View, rng: Random) -> Move:
    """Draw if it may; else take a win, or spend the card that it will miss least."""
    moves = view.legal_moves()
    plays = [move for move in moves if isinstance(move, Play)]
    if view.may_draw or len(plays) < 2:
        return moves[0]
    cost = _cost_in_a_race if view.rules.winner == "first-at-limit" else _cost_in_a_siege
    return min(plays, key=lambda play: cost(view, play))


def _cost_in_a_siege(view: View, play: Play) -> tuple[int, ...]:
    """Where the aim is to last, hold on to saving cards and leave the next player little room."""
    rules = view.rules
    count = rules.count_after(view.count, play.card, play.choice)
    return -_room_needed(rules, play.card), -count


def _cost_in_a_race(view: View, play: Play) -> tuple[int, ...]:
    """Where the aim is to make the limit, make it, or leave a count that few cards finish."""
    rules = view.rules
    count = rules.count_after(view.count, play.card, play.choice)
    if count == rules.limit:
        return (-1,)
    finishers = sum(
        _finishes(rules, count, card) for card in rules.effects if card not in view.hand
    )
    return finishers, -_room_needed(rules, play.card)


def _room_needed(rules: Rules, card: Card) -> int:
    """How far below the limit the count must be for this card to fit. A saving card needs none."""
    return max(0, min(rules.effects[card].add, default=0))


def _finishes(rules: Rules, count: int, card: Card) -> bool:
    return any(
        rules.count_after(count, card, choice) == rules.limit for choice in rules.choices(card)
    )


BOTS: dict[str, Bot] = {"careful": careful, "random": random_bot}


def name_of(bot: Bot) -> str:
    """A shipped bot's name, or else that of the function."""
    shipped = (name for name, known in BOTS.items() if known is bot)
    return next(shipped, getattr(bot, "__name__", type(bot).__name__))
