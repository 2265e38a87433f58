"""The weaknesses that the model looks for in every child, and the sums on which each can show.

A weakness is a slip (a kind of mistake) that she keeps making in certain skills (kinds of sum), or
a skill that she often gets wrong with no pattern.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from ninetynine.learning.done import DoneSum
from ninetynine.sums.skills import (
    ADDING,
    ADDING_ONES,
    SKILLS,
    TAKING,
    Skill,
    Within,
    carries_a_ten,
    range_of,
)
from ninetynine.sums.slips import Slip


class SumKind(NamedTuple):
    """A class of sums that can all show the same weaknesses."""

    skill: Skill
    within: Within
    carries: bool
    """True if a ten is carried or borrowed."""
    swappable: bool
    """True if swapping the answer's digits makes another number."""


@lru_cache(maxsize=4096)
def kind_of(skill: Skill, count: int, result: int) -> SumKind:
    return SumKind(
        skill=skill,
        within=range_of(count, result),
        carries=carries_a_ten(skill, count, result),
        swappable=10 <= result < 99 and result % 11 != 0,
    )


@dataclass(frozen=True, eq=False)
class Weakness:
    skills: tuple[Skill, ...]
    slip: Slip | None
    """The mistake, or None for a weak skill with no pattern, which any wrong answer shows."""
    prior: float
    """The share of children who are thought to have the weakness, before any sum is seen."""
    by_chance: float
    """The share of careless wrong answers that look like the weakness."""
    off_by: int | None = None
    """The direction of an off-by-one slip, 1 or -1, if it is always the same."""
    only_carrying: bool = False
    """True if a weakness with no pattern shows only where a ten is carried or borrowed."""

    def concerns(self, kind: SumKind) -> bool:
        """Whether a sum of this kind could show the weakness."""
        if (self.only_carrying or self.slip == "missed-carry") and not kind.carries:
            return False
        if self.slip == "swapped-digits" and not kind.swappable:
            return False
        return kind.skill in self.skills

    def overlaps(self, other: "Weakness") -> bool:
        """Whether the two weaknesses could explain the same wrong answer by the same slip."""
        return self.slip == other.slip and not set(self.skills).isdisjoint(other.skills)

    def shows_in(self, done: DoneSum) -> bool:
        """Whether this answer is a mistake that the weakness would cause. No typing error is."""
        if self.slip is None:
            return bool(done.slips) and not done.is_mistyped
        return self.slip in done.slips and self.off_by in (None, done.call - done.result)


_SUMS = (*ADDING, *TAKING)

WEAKNESSES = (
    Weakness(("cross-ten",), "missed-carry", prior=0.04, by_chance=0.14),
    Weakness(("make-ten", "cross-ten"), "missed-carry", prior=0.02, by_chance=0.14),
    Weakness(("make-ten",), "missed-carry", prior=0.005, by_chance=0.14),
    Weakness(("subtract-digit",), "missed-carry", prior=0.04, by_chance=0.14),
    Weakness(ADDING_ONES, "off-by-one", prior=0.03, by_chance=0.25, off_by=-1),
    Weakness(ADDING_ONES, "off-by-one", prior=0.01, by_chance=0.25, off_by=1),
    Weakness(_SUMS, "off-by-one", prior=0.005, by_chance=0.25, off_by=-1),
    Weakness(_SUMS, "off-by-one", prior=0.003, by_chance=0.25, off_by=1),
    Weakness((*ADDING_ONES, "subtract-digit"), "off-by-one", prior=0.01, by_chance=0.5),
    *(Weakness((skill,), "off-by-one", prior=0.004, by_chance=0.5) for skill in _SUMS),
    Weakness(_SUMS, "two-out", prior=0.003, by_chance=0.25),
    Weakness(TAKING, "wrong-operation", prior=0.02, by_chance=0.12),
    *(Weakness((skill,), "wrong-operation", prior=0.01, by_chance=0.12) for skill in TAKING),
    Weakness(ADDING, "wrong-operation", prior=0.005, by_chance=0.3),
    Weakness(_SUMS, "swapped-digits", prior=0.02, by_chance=0.06),
    Weakness(("card-rule",), "card-rule", prior=0.03, by_chance=0.3),
    Weakness(("add-ten", "subtract-ten"), "card-rule", prior=0.004, by_chance=0.4),
    *(Weakness((skill,), None, prior=0.02, by_chance=1) for skill in SKILLS),
    Weakness(("subtract-digit",), None, prior=0.02, by_chance=1, only_carrying=True),
)


@cache
def weaknesses_for(kind: SumKind) -> tuple[Weakness, ...]:
    return tuple(weakness for weakness in WEAKNESSES if weakness.concerns(kind))
