"""All the sums that a rule set's cards can make, for choosing which one to ask a child.

The sums are pooled by kind, since sums of one kind can reveal the same weaknesses.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ninetynine.learning.weaknesses import SumKind, Weakness, kind_of, weaknesses_for
from ninetynine.sums.skills import skill_of_sum

_HIGHEST_ASKED = 999


class SumPool(NamedTuple):
    """All the sums of one kind."""

    kind: SumKind
    weaknesses: tuple[Weakness, ...]
    """The weaknesses that a sum of this kind could show."""
    share: float
    """The share that these sums are of all the sums of their skill and range."""
    size: int
    counts: list[tuple[int, list[int]]]
    """Each amount, with the counts on which it makes a sum of this kind."""

    def pick(self, rng: Random) -> tuple[int, int]:
        """A random count and amount. Every amount is as likely, so that times can be compared."""
        amount, counts = rng.choice(self.counts)
        return rng.choice(counts), amount


@lru_cache(maxsize=64)
def sum_pools(amounts: frozenset[int], limit: int) -> tuple[SumPool, ...]:
    """The sums that these signed amounts make on the counts up to the limit, by kind.

    Every result lies from 0 to the limit, so no special rule of the game comes into any sum.
    """
    limit = min(limit, _HIGHEST_ASKED)
    counts: dict[SumKind, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    of_skill: Counter[tuple[str, int]] = Counter()
    for amount in sorted(amounts - {0}):
        for count in _counts_for(amount, limit):
            kind = kind_of(skill_of_sum(count, amount), count, count + amount)
            counts[kind][amount].append(count)
            of_skill[kind.skill, kind.within] += 1
    return tuple(
        SumPool(
            kind=kind,
            weaknesses=weaknesses_for(kind),
            share=sum(map(len, by_amount.values())) / of_skill[kind.skill, kind.within],
            size=sum(map(len, by_amount.values())),
            counts=list(by_amount.items()),
        )
        for kind, by_amount in counts.items()
    )


def _counts_for(amount: int, limit: int) -> Iterable[int]:
    return range(max(1, -amount), min(limit, limit - amount) + 1)
