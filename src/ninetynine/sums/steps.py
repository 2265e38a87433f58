"""A sum as the small steps that a child does for herself: to the next ten, then the rest."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ninetynine.sums.number_line import jumps_to

StepAsks = Literal["to-ten", "rest", "landing"]


class SumStep(NamedTuple):
    """One question about the jump from `start`: how long it is, or for a `landing`, its end."""

    asks: StepAsks
    start: int
    jump: int

    @property
    def answer(self) -> int:
        return self.start + self.jump if self.asks == "landing" else abs(self.jump)


@lru_cache(maxsize=4096)
def steps_of(count: int, amount: int) -> tuple[SumStep, ...]:
    """The last one's answer is the sum's. For 47 + 8 the answers are 3, 5 and 55."""
    jumps = jumps_to(count, count + amount, amount).jumps
    if len(jumps) == 2 and abs(amount) < 10:
        to_ten, rest = jumps
        return (
            SumStep("to-ten", start=count, jump=to_ten),
            SumStep("rest", start=count + to_ten, jump=rest),
            SumStep("landing", start=count + to_ten, jump=rest),
        )
    return tuple(
        SumStep("landing", start=count + sum(jumps[:at]), jump=jump)
        for at, jump in enumerate(jumps)
    )
