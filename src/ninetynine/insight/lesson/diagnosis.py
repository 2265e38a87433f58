"""What a pupil's right and wrong calls show of each skill. docs/reports.md gives the method."""

from collections.abc import Mapping
from math import exp, lgamma, log
from typing import Literal, NamedTuple

from ninetynine.sums.skills import Skill

Verdict = Literal["none", "not-enough", "secure", "nearly", "needs-help"]

CARELESS_RATE = 0.06
"""How often a child who knows a skill still slips."""
UNLIKELY = 0.008
FEWEST_WRONG = 3
SMALLEST_WRONG_SHARE = 0.2
"""Over a year, a rate just above careless is certain without being worth a lesson."""
ENOUGH = 6
SECURE_SHARE = 0.85


class Score(NamedTuple):
    right: int = 0
    total: int = 0

    @property
    def wrong(self) -> int:
        return self.total - self.right

    def plus(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.total + other.total)


def verdict(score: Score) -> Verdict:
    if score.total == 0:
        return "none"
    many = score.wrong >= max(FEWEST_WRONG, SMALLEST_WRONG_SHARE * score.total)
    if many and chance_if_careless(score) < UNLIKELY:
        return "needs-help"
    if score.total < ENOUGH:
        return "not-enough"
    return "secure" if score.right >= SECURE_SHARE * score.total else "nearly"


def chance_if_careless(score: Score) -> float:
    """Of this many wrong calls or more: the binomial tail."""
    n = score.total
    return sum(
        exp(
            lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
            + k * log(CARELESS_RATE) + (n - k) * log(1 - CARELESS_RATE)
        )
        for k in range(score.wrong, n + 1)
    )  # fmt: skip


def overall(scores: Mapping[Skill, Score]) -> Score:
    return Score(sum(it.right for it in scores.values()), sum(it.total for it in scores.values()))


def level_of(scores: Mapping[Skill, Score]) -> float:
    """For seating: the share of right calls, drawn towards the usual when there are few."""
    score = overall(scores)
    return (score.right + 8.5) / (score.total + 10)
