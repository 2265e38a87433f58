"""How likely it is that a child has one weakness, brought up to date by each sum that it concerns.

She never had it, or has it mildly, or strongly, or had it and has learned. Between two sums she may
pass from one of these to another, which is why recent sums outweigh old ones.
"""

from math import log

from ninetynine.learning.done import DoneSum
from ninetynine.learning.weaknesses import Weakness

MILD_RATE = 0.33
STRONG_RATE = 0.65
"""The shares of the sums concerned on which a weakness shows."""
_LEARNS = 0.004
_BEGINS = 0.0002
_RETURNS = 0.001
"""The chances of a change, from one such sum to the next."""


class Suspicion:
    __slots__ = (
        "_mild", "_never", "_strong",
        "careless", "chance", "learned", "peak", "seen", "shown", "weakness", "weight",
    )  # fmt: skip

    def __init__(self, weakness: Weakness) -> None:
        self.weakness = weakness
        self._never = 1 - weakness.prior
        self._mild = self._strong = weakness.prior / 2
        self.chance = weakness.prior
        """That she has it now."""
        self.learned = 0.0
        self.peak = weakness.prior
        """The highest that its chance has been."""
        self.weight = log(weakness.prior)
        """How well this explains her sums, beside other suspicions: a logarithm."""
        self.seen: list[DoneSum] = []
        """The sums concerned."""
        self.careless: list[float] = []
        """For each of them, how careless she seemed at the time."""
        self.shown = 0
        """How many of them show the weakness."""

    @property
    def rate(self) -> float:
        """How often it would show, if she has it."""
        return (self._mild * MILD_RATE + self._strong * STRONG_RATE) / self.chance

    def weigh(self, done: DoneSum, careless: float) -> None:
        self.seen.append(done)
        self.careless.append(careless)
        # How much likelier this very answer is from a child who has the weakness.
        if_mild, if_strong = 1 - MILD_RATE, 1 - STRONG_RATE
        if done.slips and self.weakness.shows_in(done):
            self.shown += 1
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
