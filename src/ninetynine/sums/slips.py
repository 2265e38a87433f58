"""Slips: the kinds of mistake that may explain a wrong call.

A call is the new count as a player announces it after playing a card. Hints and teachers' reports
are chosen by its slips. The slip `card-rule` is a right sum on the wrong idea of what the card
does. `mistyped` is a digit missing or doubled, which is not counted as a mistake of arithmetic.
"""

from typing import Literal

from ninetynine.game.cards import RANKS, Card, deck_of, rank_of
from ninetynine.game.rules import Rules
from ninetynine.sums.skills import amount_of

Slip = Literal[
    "off-by-one",
    "two-out",
    "missed-carry",
    "wrong-operation",
    "swapped-digits",
    "card-rule",
    "mistyped",
    "other",
]

# What these ranks add in other games of 99, besides their place in the deck.
_ADDS_ELSEWHERE = {"A": (11,), "9": (0,), "10": (-10,), "J": (10, 0), "Q": (10, 0), "K": (10, 0)}


def slips_of(
    rules: Rules, count: int, card: Card, choice: int | None, call: int
) -> tuple[Slip, ...]:
    """Every slip that fits the call, or `other` if none does. A right call has no slips."""
    right = rules.count_after(count, card, choice)
    if call == right:
        return ()
    return slips_of_sum(
        count=count,
        amount=amount_of(rules, count, card, choice),
        right=right,
        call=call,
        by_another_rule=call in _other_readings(rules, count, card),
    )


def slips_of_sum(
    *, count: int, amount: int, right: int, call: int, by_another_rule: bool = False
) -> tuple[Slip, ...]:
    """The slips that fit a call, for a bare sum whose card and rules are not known.

    A call is `mistyped` only if no other slip fits: 3 for 8 + 5 is a missed carry.
    """
    if call == right:
        return ()
    fits: dict[Slip, bool] = {
        "off-by-one": abs(call - right) == 1,
        "two-out": abs(call - right) == 2,
        "missed-carry": right == count + amount and call == _without_carry(count, amount),
        "wrong-operation": amount != 0 and call == count - amount,
        "swapped-digits": 10 <= right <= 99 and str(call) == str(right)[::-1],
        "card-rule": by_another_rule,
    }
    fitting = tuple(slip for slip, fit in fits.items() if fit)
    return fitting or ("mistyped" if _is_mistyped(str(right), str(call)) else "other",)


def _is_mistyped(right: str, call: str) -> bool:
    """True if the call is the right answer with one digit left out, or typed twice."""
    return any(
        call in (right[:at] + right[at + 1 :], right[: at + 1] + right[at:])
        for at, digit in enumerate(right)
        if digit.isdigit()
    )


def _without_carry(count: int, amount: int) -> int:
    """The result with the ones right, but no ten carried or borrowed."""
    if amount > 0 and count % 10 + amount % 10 >= 10:
        return count + amount - 10
    if amount < 0 and count % 10 < -amount % 10:
        return count + amount + 10
    return count + amount


def _other_readings(rules: Rules, count: int, card: Card) -> set[int]:
    """The counts that a player could reach by a right sum on a wrong rule for the card.

    The wrong rule may come from another game of 99, or may leave out the floor or the bounce.
    """
    rank = rank_of(card)
    amounts = (RANKS.index(rank) + 1, *_ADDS_ELSEWHERE.get(rank, ()), *rules.effects[card].add)
    counts = {count + amount for amount in amounts}
    if rules.floor is not None:
        counts |= {max(result, rules.floor) for result in counts}
    if rules.single_cards:
        counts |= {rules.count_after(count, other) for other in deck_of([rank])}
    if rank == "K":
        counts |= {0, rules.limit}
    return counts
