"""Simulated pupils: how long each takes over a sum, and what each answers.

Nothing here comes from the product, so that they can surprise its model of a child.
"""

from dataclasses import dataclass
from math import exp, log


def _crosses(count, amount):
    return 0 < amount < 10 and count % 10 + amount > 10


def _forgets_the_carry(count, amount, rng):
    return count + amount - 10 if _crosses(count, amount) else None


def _stops_one_short(count, amount, rng):
    return count + amount - 1 if 1 < amount < 10 else None


def _adds_what_should_go(count, amount, rng):
    return count - amount if amount < 0 else None


def _writes_the_ones_first(count, amount, rng):
    tens, ones = divmod(count + amount, 10)
    return 10 * ones + tens if 0 < tens < 10 and ones not in (0, tens) else None


def _takes_ten_for_one(count, amount, rng):
    return count + 1 if amount == 10 else None


def _is_lost_past_a_ten(count, amount, rng):
    off_by = rng.choice((-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 7))
    return count + amount + off_by if _crosses(count, amount) else None


HABITS = {
    "forgets the carry": _forgets_the_carry,
    "stops one short": _stops_one_short,
    "adds what should go": _adds_what_should_go,
    "writes the ones first": _writes_the_ones_first,
    "takes ten for one": _takes_ten_for_one,
    "is lost past a ten": _is_lost_past_a_ten,
}
"""Each gives its wrong answer, or None for a sum that it does not concern."""


@dataclass
class SimulatedPupil:
    seconds: float
    """For the usual sum."""
    unevenness: float
    slip_rate: float
    habit: str | None = None
    habit_rate: float = 0
    fingers: float = 0
    """The share of the usual time that goes on counting."""
    crossing: float = 1
    """How much longer a sum takes if it crosses a ten."""
    sees_her_turn_coming: bool = True
    keeps: float = 0
    """The share of her work on a sum that she still has after the table has interrupted it."""

    def answer(self, count, amount, right, rng):
        if self.habit and count + amount == right and rng.random() < self.habit_rate:
            wrong = HABITS[self.habit](count, amount, rng)
            if wrong is not None:
                return wrong
        if rng.random() < self.slip_rate:
            return abs(right + rng.choice((-10, -3, -2, -1, -1, 1, 1, 2, 3, 10)))
        return right

    def time_for(self, count, amount, rng):
        ones = min(abs(amount), count) if abs(amount) < 10 else 3
        usual = self.seconds * (1 - self.fingers + self.fingers * ones / 4.5)
        usual *= self.crossing if _crosses(count, amount) else 1
        daydream = rng.uniform(5, 30) if rng.random() < 0.03 else 0
        return usual * rng.lognormvariate(0, self.unevenness) + daydream


def _between(low, high, rng):
    """As many take 3 to 6 seconds as take 10 to 20."""
    return exp(rng.uniform(log(low), log(high)))


def mixed_pupils(size, rng, *, weak=0, counting=0):
    """Each habit in turn. Whoever is slow and does not count is a slow typist."""
    pupils = [
        SimulatedPupil(
            seconds=_between(3, 20, rng),
            unevenness=rng.uniform(0.15, 0.35),
            slip_rate=rng.uniform(0.02, 0.10),
            crossing=rng.uniform(1, 1.2),
            keeps=rng.random(),
        )
        for _ in range(size)
    ]
    for number, pupil in enumerate(rng.sample(pupils, weak)):
        pupil.habit, pupil.habit_rate = list(HABITS)[number % len(HABITS)], rng.uniform(0.35, 0.7)
    slower_half = sorted(pupils, key=lambda pupil: pupil.seconds)[size // 2 :]
    for pupil in rng.sample(slower_half, counting):
        pupil.fingers = rng.uniform(0.55, 0.85)
    return pupils
