"""Simulated pupils: how long each takes over a sum, and what each answers.

Nothing here comes from the product, so that they can surprise its model of a child. Their careless
errors and their times follow the measurements of real children in docs/figures.md.
"""

from dataclasses import dataclass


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

GUESSES = {
    "any number": lambda count, amount, rng: rng.randint(0, min(99, max(10, 2 * count))),
    "a bit more than the count": lambda count, amount, rng: count + rng.randint(0, 10),
    "somewhere near": lambda count, amount, rng: abs(count + amount + rng.randint(-6, 6)),
}
USUAL_SECONDS = 7.75
SPREAD_OF_A_CLASS = 0.35
"""The standard deviation of the logarithms of children's usual times."""


def _careless_answer(count, amount, right, rng):
    """Of 58 real slips, 14 were one out, 15 the wrong operation and 10 two out."""
    way, digits = rng.choice((-1, 1)), str(right)
    at = rng.randrange(len(digits))
    shares = [
        (14, right + way),
        (15, count - amount),
        (10, right + 2 * way),
        (4, right + 10 * way),
        (2, int(digits[: at + 1] + digits[at:])),
        (2, int(digits[:at] + digits[at + 1 :] or 0)),
        (11, right + way * rng.randint(3, 9)),
    ]
    weights, calls = zip(*(it for it in shares if abs(it[1]) != right), strict=True)
    return abs(rng.choices(calls, weights)[0])


@dataclass
class SimulatedPupil:
    seconds: float
    """For a sum past 20 with no carrying."""
    unevenness: float
    slip_rate: float
    habit: str | None = None
    habit_rate: float = 0
    fingers: float = 0
    """The share of the usual time that goes on counting."""
    carrying: float = 1
    borrowing: float = 1
    """How many times longer a sum takes if a ten is carried, and if one is borrowed."""
    is_slow: bool = False
    guess: str | None = None
    guess_rate: float = 0
    sees_her_turn_coming: bool = True
    keeps: float = 0
    """The share of her work on a sum that she still has after the table has interrupted it."""

    def answer(self, count, amount, right, rng):
        if self.guess and rng.random() < self.guess_rate:
            return GUESSES[self.guess](count, amount, rng)
        if self.habit and count + amount == right and rng.random() < self.habit_rate:
            wrong = HABITS[self.habit](count, amount, rng)
            if wrong is not None:
                return wrong
        if rng.random() < self.slip_rate:
            return _careless_answer(count, amount, right, rng)
        return right

    def time_for(self, count, amount, rng):
        ones = min(abs(amount), count) if abs(amount) < 10 else 3
        usual = self.seconds * (1 - self.fingers + self.fingers * ones / 4.5)
        if abs(amount) < 10 and count // 10 != (count + amount) // 10:
            usual *= self.carrying if amount > 0 else self.borrowing
        usual *= self.for_size(count, amount)
        daydream = rng.uniform(5, 30) if rng.random() < 0.03 else 0
        return usual * rng.lognormvariate(0, self.unevenness) + daydream

    def for_size(self, count, amount):
        """The share of her time past 20 that a sum of this size takes."""
        highest = max(count, count + amount)
        return 0.4 if highest <= 10 else 0.5 if highest <= 20 else 1


def mixed_pupils(size, rng, *, weak=0, counting=0, slow=0, guessing=0, spread=SPREAD_OF_A_CLASS):
    """A class whose weak have each habit in turn. The slow and the guessers have no other trait."""
    pupils = [
        SimulatedPupil(
            seconds=USUAL_SECONDS * rng.lognormvariate(0, spread),
            unevenness=rng.uniform(0.2, 0.4),
            slip_rate=rng.uniform(0.01, 0.08),
            carrying=rng.uniform(1.02, 1.42),
            borrowing=rng.uniform(1.22, 1.82),
            keeps=rng.random(),
        )
        for _ in range(size)
    ]
    rest = rng.sample(pupils, size)
    for pupil in (rest.pop() for _ in range(slow)):
        pupil.is_slow, pupil.seconds = True, rng.uniform(20, 30)
    for pupil in (rest.pop() for _ in range(guessing)):
        pupil.guess, pupil.guess_rate = rng.choice(list(GUESSES)), rng.uniform(0.8, 1)
    for number, pupil in enumerate(rest[:weak]):
        pupil.habit, pupil.habit_rate = list(HABITS)[number % len(HABITS)], rng.uniform(0.35, 0.7)
    slower_half = sorted(rest, key=lambda pupil: pupil.seconds)[len(rest) // 2 :]
    for pupil in rng.sample(slower_half, counting):
        pupil.fingers = rng.uniform(0.55, 0.85)
    return pupils
