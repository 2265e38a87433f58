"""The estimate of how likely a child is to have one weakness in one range of numbers.

This is a hidden Markov model with four states: she never had the weakness, has it mildly, has it
strongly, or had it and has learned. Each sum that could show the weakness updates their chances by
Bayes' rule. Between two sums she may change state, which is why recent sums outweigh old ones.
"""

from math import log

from ninetynine.learning.done import DoneSum
from ninetynine.learning.weaknesses import Weakness
from ninetynine.sums.skills import Within

# The share of the relevant sums on which a mild or a strong weakness shows.
MILD_RATE = 0.33
STRONG_RATE = 0.65
# The chances that she changes state between one relevant sum and the next.
_LEARNS = 0.004
_BEGINS = 0.0002
_RETURNS = 0.001


class WeaknessEstimate:
    """The chances of the four states for one child, one weakness and one range."""

    __slots__ = (
        "_mild", "_never", "_strong",
        "careless", "chance", "learned", "peak", "seen", "shown", "weakness", "weight", "within",
    )  # fmt: skip

    def __init__(self, weakness: Weakness, within: Within) -> None:
        self.weakness, self.within = weakness, within
        self._never = 1 - weakness.prior
        self._mild = self._strong = weakness.prior / 2
        self.chance = weakness.prior
        """The chance that she has the weakness now."""
        self.learned = 0.0
        """The chance that she had the weakness and has learned."""
        self.peak = weakness.prior
        """The highest that `chance` has been."""
        self.weight = log(weakness.prior)
        """The logarithm of how well the weakness explains her sums, to compare it with others."""
        self.seen: list[DoneSum] = []
        """The sums that have updated the estimate, which are of its range or harder."""
        self.careless: list[float] = []
        """Her rate of careless mistakes as it seemed at each of those sums."""
        self.shown = 0
        """The number of those sums that show the weakness, and are of the estimate's range."""

    @property
    def rate(self) -> float:
        """The share of sums on which the weakness would show, if she has it."""
        return (self._mild * MILD_RATE + self._strong * STRONG_RATE) / self.chance

    def update(self, done: DoneSum, careless: float) -> None:
        """Update the chances with one answer. `careless` is her rate of careless mistakes."""
        self.seen.append(done)
        self.careless.append(careless)
        # How much likelier this very answer is from a child who has the weakness.
        if_mild, if_strong = 1 - MILD_RATE, 1 - STRONG_RATE
        if done.slips and self.weakness.shows_in(done):
            self.shown += done.within == self.within
            by_chance = careless * self.weakness.by_chance
            if_mild += MILD_RATE / by_chance
            if_strong += STRONG_RATE / by_chance
        arriving = (self._never * _BEGINS + self.learned * _RETURNS) / 2
        mild = (self._mild * (1 - _LEARNS) + arriving) * if_mild
        strong = (self._strong * (1 - _LEARNS) + arriving) * if_strong
        never = self._never * (1 - _BEGINS)
        learned = self.learned * (1 - _RETURNS) + self.chance * _LEARNS
        total = mild + strong + never + learned
        self._mild, self._strong = mild / total, strong / total
        self._never, self.learned = never / total, learned / total
        self.weight += log(total)
        self.chance = self._mild + self._strong
        if self.chance > self.peak:
            self.peak = self.chance
