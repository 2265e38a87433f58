"""Chooses the deal of a whole-class round, and the cards that nobody chooses.

The deck has its usual cards. After the shuffle, pairs are swapped wherever that brings the round
nearer a good length, or gives more sums of its lean, which is the need that it is to practise.
"""

from random import Random

from ninetynine.bots.strategies import careful
from ninetynine.game.cards import Card, rank_of
from ninetynine.game.moves import Draw, Play
from ninetynine.game.round import Round
from ninetynine.game.rules import Rules
from ninetynine.learning.leaning import Lean
from ninetynine.rooms.state.class_round import CLASS, OPPONENT
from ninetynine.sums.skills import skill_of

_SWAPS = 160
_FEWEST_CARDS, _MOST_CARDS = 6, 16
"""The length of a round that suits the start of a lesson."""


def usual_play(round: Round, lean: Lean | None) -> Play | None:
    """The play for the seat whose turn it is, or None if no card fits.

    The class plays carefully. Its opponent spends the cards that it should keep, and otherwise
    takes the count up quickly, so that the round is short.
    """
    assert round.turn is not None
    rules, count, view = round.rules, round.count, round.view(round.turn)
    plays = [move for move in view.legal_moves() if isinstance(move, Play)]
    wanted = [it for it in plays if lean and lean.suits(rules, count, it.card, it.choice)]
    if not plays:
        return None
    if round.turn == CLASS:
        best = careful(view, Random(0))
        assert isinstance(best, Play)
        wins = rules.winner == "first-at-limit" and round.check_play(best) == rules.limit
        return best if wins or best in wanted or not wanted else wanted[0]

    def worth(play: Play) -> tuple[bool, int]:
        is_a_sum = skill_of(rules, count, play.card, play.choice) != "card-rule"
        return is_a_sum, rules.count_after(count, play.card, play.choice)

    return max(wanted or plays, key=worth)


def best_deal(
    rules: Rules,
    deck: list[Card],
    lean: Lean | None,
    rng: Random,
    first_sum: tuple[int, Card, int | None] | None = None,
) -> Round:
    """A round in which the class plays first, from the count and with the card of `first_sum`."""
    cards, fixed = rng.sample(deck, len(deck)), 0
    if first_sum:
        named = (at for at, it in enumerate(cards) if _name_of(rules, it) == first_sum[1])
        cards.insert(0, cards.pop(next(named)))
        fixed = 1

    def dealt(order: list[Card]) -> Round:
        size, dealer = rules.hand_size, CLASS if rules.first == "dealer" else OPPONENT
        round = Round(rules, dealer, [order[:size], order[size : 2 * size]], order[2 * size :])
        round.count = first_sum[0] if first_sum else round.count
        return round

    best = _merit(dealt(cards), lean)
    for _ in range(_SWAPS if lean else _SWAPS // 4):
        one = rng.randrange(fixed, min(len(cards), 2 * rules.hand_size + _MOST_CARDS))
        other, tried = rng.randrange(fixed, len(cards)), list(cards)
        tried[one], tried[other] = tried[other], tried[one]
        if (merit := _merit(dealt(tried), lean)) >= best:
            cards, best = tried, merit
    return dealt(cards)


def _name_of(rules: Rules, card: Card) -> str:
    """The card's entry in `Rules.card_names`."""
    return card if card in rules.single_cards else rank_of(card)


def _merit(dealt: Round, lean: Lean | None) -> float:
    """How good the round is if a clicker alone plays it: in length, and in sums that it wants."""
    rules = dealt.rules
    round = Round(rules, dealt.dealer, dealt.dealt_hands, dealt.dealt_pile, Random(0))
    round.count = dealt.count
    cards = wanted = 0
    while round.outcome is None and cards < 4 * _MOST_CARDS and (play := usual_play(round, lean)):
        cards += 1
        if lean:
            wanted += lean.suits(rules, round.count, play.card, play.choice)
        else:
            wanted += skill_of(rules, round.count, play.card, play.choice) != "card-rule"
        round.make(play)
        if round.drawer is not None:
            round.make(Draw(play.seat))
    return wanted / max(cards, 1) - max(cards - _MOST_CARDS, _FEWEST_CARDS - cards, 0) / 40
