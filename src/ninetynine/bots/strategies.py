"""The bots. Each sees one seat's view and nothing else."""

from collections.abc import Callable
from random import Random
from typing import Literal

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
    lasting = _cost_of_pressing if view.rules.is_rich_in_saving_cards else _cost_of_lasting
    return _cheapest(view, _COSTS.get(view.rules.winner, lasting))


def hasty(view: View, rng: Random) -> Move:
    """Careful on half of its turns, and random on the rest."""
    return careful(view, rng) if rng.random() < 0.5 else random_bot(view, rng)


def helpful(view: View, rng: Random) -> Move:
    """Draw if it may; else keep the round going for everyone."""
    return _cheapest(view, _cost_to_the_table)


def _cheapest(view: View, cost: Callable[[View, Play], tuple[int, ...]]) -> Move:
    moves = view.legal_moves()
    plays = [move for move in moves if isinstance(move, Play)]
    if view.may_draw or len(plays) < 2:
        return moves[0]
    if view.rules.lets_players_choose_next:
        # Of plays that cost the same, the first names whoever has the fewest cards to answer with.
        plays.sort(key=lambda play: 0 if play.next is None else view.hand_sizes[play.next])
    return min(plays, key=lambda play: cost(view, play))


def _cost_to_the_table(view: View, play: Play) -> tuple[int, ...]:
    return (view.rules.count_after(view.count, play.card, play.choice),)


def _cost_of_lasting(view: View, play: Play) -> tuple[int, ...]:
    """To stay in, spend big cards while they fit and keep the saving cards for last."""
    rules = view.rules
    return -_room_needed(rules, play.card), rules.count_after(view.count, play.card, play.choice)


def _cost_of_pressing(view: View, play: Play) -> tuple[int, ...]:
    """The same, but leaving the count high: with so many saving cards a low one helps everyone."""
    spent, count = _cost_of_lasting(view, play)
    return spent, -count


def _cost_of_holding(view: View, play: Play) -> tuple[int, ...]:
    """To be the last at the limit, make it when a saving card is left in hand to answer with."""
    rules = view.rules
    count = rules.count_after(view.count, play.card, play.choice)
    claims = count == rules.limit and any(
        _room_needed(rules, card) == 0 for card in _kept(view, play)
    )
    return not claims, -_room_needed(rules, play.card), -count


def _cost_of_racing(view: View, play: Play) -> tuple[int, ...]:
    """To be the first at the limit, make it; else leave others no finish and keep many oneself."""
    rules = view.rules
    gap = rules.limit - rules.count_after(view.count, play.card, play.choice)
    finishers = len(rules.cards_adding.get(gap, ()))
    amounts_kept = {amount for card in _kept(view, play) for amount in rules.effects[card].add}
    return gap != 0, finishers, -len(amounts_kept), -_room_needed(rules, play.card)


def _kept(view: View, play: Play) -> list[Card]:
    cards = list(view.hand)
    cards.remove(play.card)
    return cards


def _room_needed(rules: Rules, card: Card) -> int:
    """How far below the limit the count must be for this card to fit. A saving card needs none."""
    return max(0, min(rules.effects[card].add, default=0))


_COSTS = {"last-at-limit": _cost_of_holding, "first-at-limit": _cost_of_racing}

BOTS: dict[str, Bot] = {"careful": careful, "hasty": hasty, "random": random_bot}

Strength = Literal["easy", "medium", "hard"]
STRENGTHS: dict[Strength, Bot] = {"easy": random_bot, "medium": hasty, "hard": careful}


def name_of(bot: Bot) -> str:
    """A shipped bot's name, or else that of the function."""
    shipped = (name for name, known in BOTS.items() if known is bot)
    return next(shipped, getattr(bot, "__name__", type(bot).__name__))
