"""A sum broken into small questions, for a child who asks for help.

She is asked first for the jump to the next ten, and then for the rest.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from ninetynine.sums.number_line import jumps_to

StepAsks = Literal["to-ten", "rest", "landing"]
"""What a step asks for: the jump to the next ten, the jump that is left, or where a jump lands."""


class SumStep(NamedTuple):
    """One question about a jump from `start` on the number line."""

    asks: StepAsks
    start: int
    jump: int

    @property
    def answer(self) -> int:
        return self.start + self.jump if self.asks == "landing" else abs(self.jump)


@lru_cache(maxsize=4096)
def steps_of(count: int, amount: int) -> tuple[SumStep, ...]:
    """The steps of `count + amount`. The last step's answer is the answer to the sum.

    For 47 + 8 the answers are 3, 5 and 55.
    """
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
