"""Simulated pupils at four stages of arithmetic, who improve over a term.

Nothing here comes from the product, so that they are a fair test of its levels.
"""

from dataclasses import dataclass, fields

from kit.simulated_pupils import SimulatedPupil, mixed_pupils

STAGES = 4
"""Within 10; within 20; within 100; and taking ones away there."""
_PRACTICE_THAT_COUNTS = 8
"""So many sums of her stage, for a lesson to bring her on."""
_SLOWER = (1, 1.3, 1.6)
"""On sums that she has mastered, is learning, and is lost in."""


def stage_of(count, amount):
    highest = max(count, count + amount)
    return 0 if highest <= 10 else 1 if highest <= 20 else 3 if -10 < amount < 0 else 2


@dataclass
class GrowingPupil(SimulatedPupil):
    """Below her stage she only slips. At it she errs, less as she goes. Beyond it she is lost."""

    stage: int = 0
    errs: float = 0
    lost: float = 0
    lessons_needed: int = 1
    lessons_had: int = 0
    practised: int = 0
    is_gradual: bool = False
    """Her errors then fade right away, where otherwise a third go and the rest at once."""

    def answer(self, count, amount, right, rng):
        beyond = stage_of(count, amount) - self.stage
        if not amount or count + amount != right or beyond < 0:
            return super().answer(count, amount, right, rng)
        self.practised += beyond == 0
        progress = min(1, self.lessons_had / self.lessons_needed)
        errs = self.errs * (1 - progress / (1 if self.is_gradual else 3))
        if rng.random() < (self.lost if beyond else errs):
            return right + rng.choice([it for it in (-10, -2, -1, -1, 1, 1, 2) if right + it >= 0])
        return super().answer(count, amount, right, rng)

    def for_size(self, count, amount):
        """Her time goes by how hard a sum is for her, since her usual sums are of her stage."""
        beyond = max(-1, min(1, stage_of(count, amount) - self.stage))
        return _SLOWER[beyond + 1] / _SLOWER[1]

    def after_a_lesson(self, rng):
        self.lessons_had += self.practised >= _PRACTICE_THAT_COUNTS
        self.practised = 0
        if self.lessons_had >= self.lessons_needed and self.stage < STAGES - 1:
            self.stage, self.lessons_had = self.stage + 1, 0
            self.lessons_needed = rng.randint(15, 45)


def growing_pupils(size, rng, *, is_gradual=False):
    """As many at each stage, and each somewhere along hers: a stage takes 15 to 45 lessons."""
    pupils = []
    for number, usual in enumerate(mixed_pupils(size, rng)):
        needed = rng.randint(15, 45)
        pupils.append(
            GrowingPupil(
                **{it.name: getattr(usual, it.name) for it in fields(usual)},
                stage=number % STAGES,
                errs=rng.uniform(0.2, 0.32),
                lost=rng.uniform(0.45, 0.7),
                lessons_needed=needed,
                lessons_had=rng.randrange(needed),
                is_gradual=is_gradual,
            )
        )
    return pupils
