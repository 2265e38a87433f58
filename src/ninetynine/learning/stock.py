"""The sums that can be asked under some rules, sorted by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ninetynine.learning.weaknesses import SumKind, Weakness, kind_of, weaknesses_for
from ninetynine.sums.skills import skill_of_sum

_HIGHEST_ASKED = 999


class Shelf(NamedTuple):
    """The sums of one kind."""

    kind: SumKind
    weaknesses: tuple[Weakness, ...]
    """Those that such a sum could show."""
    share: float
    """Of all the sums of its skill."""
    counts: list[tuple[int, list[int]]]
    """Each amount, with the counts on which it makes a sum of this kind."""

    def pick(self, rng: Random) -> tuple[int, int]:
        """A count and an amount. Every amount is as likely, so that times can be compared."""
        amount, counts = rng.choice(self.counts)
        return rng.choice(counts), amount


@lru_cache(maxsize=64)
def stock_of(amounts: frozenset[int], limit: int) -> tuple[Shelf, ...]:
    """True sums only, from 0 to the limit: none meets the floor or bounces."""
    limit = min(limit, _HIGHEST_ASKED)
    counts: dict[SumKind, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    of_skill: Counter[str] = Counter()
    for amount in sorted(amounts - {0}):
        for count in _counts_for(amount, limit):
            skill = skill_of_sum(count, amount)
            counts[kind_of(skill, count, count + amount)][amount].append(count)
            of_skill[skill] += 1
    return tuple(
        Shelf(
            kind=kind,
            weaknesses=weaknesses_for(kind),
            share=sum(map(len, found.values())) / of_skill[kind.skill],
            counts=list(found.items()),
        )
        for kind, found in counts.items()
    )


def _counts_for(amount: int, limit: int) -> Iterable[int]:
    return range(max(1, -amount), min(limit, limit - amount) + 1)
