"""Tests whether two figures from a workshop really differ, with the table as the unit.

The calls at one table are not independent: the same four people make them, and each builds on the
last. So each table gives one gap between the two conditions, and a permutation test swaps the
conditions within tables. Its shuffles are seeded, so the same play always gives the same slide.

Swapping is too generous if one condition has far fewer cases, since a rare slip is then missing
from it at most tables by chance alone. So a result must also show in the cases themselves.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from operator import mul
from random import Random
from statistics import NormalDist
from typing import Literal, NamedTuple

Comparison = Literal["higher", "lower", "alike", "too-little-play"]
"""How the second figure stands to the first. `alike` means that play rules out a gap that matters.
"""

SHUFFLES = 999
CHANCE = 0.05
"""A result is claimed if chance gives one as strong no more often than this."""
_FEWEST_TABLES = 6
"""With five tables, chance alone has them all agree one time in sixteen."""
_ALIKE_SHARES = 0.05
"""Two shares are alike if they are surely within five points of each other."""
_ALIKE_MEANS = 0.15
"""Two means are alike if the second is surely within this part of the first."""


class Case(NamedTuple):
    """One measurement at a table, such as a round's length, or 1 for a call that was wrong."""

    table: int
    value: float


def compare_shares(first: Iterable[Case], second: Iterable[Case]) -> Comparison:
    """Compare how often something happened. Each case has the value 1 if it did, and else 0."""
    return _compare(list(first), list(second), _ALIKE_SHARES)


def compare_means(first: Sequence[Case], second: Sequence[Case]) -> Comparison:
    return _compare(first, second, _ALIKE_MEANS * _mean(first)) if first else "too-little-play"


def _compare(first: Sequence[Case], second: Sequence[Case], margin: float) -> Comparison:
    ones, others = _by_table(first), _by_table(second)
    tables = [(ones[it], others[it]) for it in sorted(ones.keys() & others.keys())]
    if len(tables) < _FEWEST_TABLES:
        return "too-little-play"
    gaps = [_mean(other) - _mean(one) for one, other in tables]
    # A table counts for more if it has many cases of both kinds.
    weights = [len(one) * len(other) / (len(one) + len(other)) for one, other in tables]
    spread, rng = _spread_by_chance(tables, weights), Random(0)
    swaps = [rng.choices((1, -1), k=len(tables)) for _ in range(SHUFFLES)]

    def is_beyond(bound: float, side: int, chance: float) -> bool:
        """True if the gaps lie surely above `bound`, or for `side` -1 surely below it."""
        excess = [side * weight * (gap - bound) for gap, weight in zip(gaps, weights, strict=True)]
        found = sum(excess) - 1e-9
        if found < NormalDist().inv_cdf(1 - chance) * spread:
            return False
        return is_rare(sum(sum(map(mul, excess, swap)) >= found for swap in swaps), chance)

    # The slide shows the whole room's figures, so those must point the same way as the tables do.
    side = 1 if _mean(second) > _mean(first) else -1
    if is_beyond(0, side, CHANCE / 2):
        return "higher" if side == 1 else "lower"
    looks_alike = abs(_mean(second) - _mean(first)) < margin
    if looks_alike and is_beyond(-margin, 1, CHANCE) and is_beyond(margin, -1, CHANCE):
        return "alike"
    return "too-little-play"


def _spread_by_chance(
    tables: Sequence[tuple[list[Case], list[Case]]], weights: Sequence[float]
) -> float:
    """The standard deviation of the weighted gaps' sum, if each table's cases were shuffled.

    The Cochran-Mantel-Haenszel test uses the same.
    """
    variance = 0.0
    for (one, other), weight in zip(tables, weights, strict=True):
        cases, mean = one + other, _mean(one + other)
        variance += weight * sum((it.value - mean) ** 2 for it in cases) / (len(cases) - 1)
    return sqrt(variance)


def is_rare(as_strong: int, chance: float = CHANCE) -> bool:
    """True if so few of the shuffles were `as_strong` as the real result that it can be claimed."""
    return (as_strong + 1) / (SHUFFLES + 1) <= chance


def _by_table(cases: Iterable[Case]) -> dict[int, list[Case]]:
    tables = defaultdict(list)
    for case in cases:
        tables[case.table].append(case)
    return tables


def _mean(cases: Sequence[Case]) -> float:
    return sum(case.value for case in cases) / len(cases)
