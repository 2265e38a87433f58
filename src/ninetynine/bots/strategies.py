"""The bots' strategies. Each bot sees one seat's view of the round and nothing else.

The thinking bots give each legal play a cost, as a tuple, and make the cheapest play. A saving card
is one that fits on any count, because it keeps, sets or lowers the count.
"""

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
    """Draw if the seat may, and otherwise play any card that fits. A draw is listed first."""
    moves = view.legal_moves()
    return moves[0] if view.may_draw else rng.choice(moves)


def careful(view: View, rng: Random) -> Move:
    """Draw if a draw is open, and otherwise take a win or spend the least useful card."""
    lasting = (
        _cost_of_keeping_count_high if view.rules.is_rich_in_saving_cards else _cost_of_lasting
    )
    return _cheapest(view, _COSTS.get(view.rules.winner, lasting))


def hasty(view: View, rng: Random) -> Move:
    """Play as `careful` on half of the turns, and at random on the rest."""
    return careful(view, rng) if rng.random() < 0.5 else random_bot(view, rng)


def helpful(view: View, rng: Random) -> Move:
    """Draw if a draw is open, and otherwise keep the count low so that the round goes on."""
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
    """The cost when the aim is to stay in: spend big cards early, and keep saving cards."""
    rules = view.rules
    return -_room_needed(rules, play.card), rules.count_after(view.count, play.card, play.choice)


def _cost_of_keeping_count_high(view: View, play: Play) -> tuple[int, ...]:
    """The cost when the aim is to stay in, but the deck is rich in saving cards.

    A low count would then help everyone, so the bot leaves the count high.
    """
    spent, count = _cost_of_lasting(view, play)
    return spent, -count


def _cost_of_staying_at_limit(view: View, play: Play) -> tuple[int, ...]:
    """The cost when the last player at the limit wins.

    The bot makes the limit only when it has a saving card left in hand to answer with.
    """
    rules = view.rules
    count = rules.count_after(view.count, play.card, play.choice)
    claims = count == rules.limit and any(
        _room_needed(rules, card) == 0 for card in _kept(view, play)
    )
    return not claims, -_room_needed(rules, play.card), -count


def _cost_of_racing(view: View, play: Play) -> tuple[int, ...]:
    """The cost when the first player at the limit wins.

    The bot makes the limit if it can. Otherwise it leaves few cards that would finish for others,
    and keeps many different amounts itself.
    """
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


_COSTS = {"last-at-limit": _cost_of_staying_at_limit, "first-at-limit": _cost_of_racing}

BOTS: dict[str, Bot] = {"careful": careful, "hasty": hasty, "random": random_bot}
"""The bots that the simulator offers. `helpful` is left out, since it does not try to win."""

Strength = Literal["easy", "medium", "hard"]
STRENGTHS: dict[Strength, Bot] = {"easy": random_bot, "medium": hasty, "hard": careful}


def name_of(bot: Bot) -> str:
    """A shipped bot's name, or else the name of the bot's function."""
    shipped = (name for name, known in BOTS.items() if known is bot)
    return next(shipped, getattr(bot, "__name__", type(bot).__name__))
