"""The estimate of how likely a child is to have one weakness in one range of numbers.

This is a hidden Markov model with four states: she never had the weakness, has it mildly, has it
strongly, or had it and has learned. Each sum that could show the weakness updates their chances by
Bayes' rule. Between two sums she may change state, which is why recent sums outweigh old ones.

Most sums do not show the weakness, and each of those changes the chances by the same linear step.
They are therefore only listed, and a whole run of them is taken in one step when it is needed.
"""

from functools import cache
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
_LONGEST_RUN = 64

_States = tuple[float, float, float, float]
"""The weights of never having had the weakness, a mild one, a strong one, and having learned."""


def _step(states: _States, if_mild: float, if_strong: float) -> _States:
    """The weights after an answer that is so many times likelier with a mild or strong weakness."""
    never, mild, strong, learned = states
    arriving = (never * _BEGINS + learned * _RETURNS) / 2
    return (
        never * (1 - _BEGINS),
        (mild * (1 - _LEARNS) + arriving) * if_mild,
        (strong * (1 - _LEARNS) + arriving) * if_strong,
        learned * (1 - _RETURNS) + (mild + strong) * _LEARNS,
    )


@cache
def _clear_run(length: int) -> list[_States]:
    """What becomes of each state over so many answers that do not show the weakness."""
    if not length:
        return [(1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]
    return [_step(it, 1 - MILD_RATE, 1 - STRONG_RATE) for it in _clear_run(length - 1)]


class WeaknessEstimate:
    """The chances of the four states for one child, one weakness and one range.

    A sum that does not show the weakness is just appended to `seen`. `chance`, `learned`, `weight`
    and `rate` take it in at the next `catch_up`.
    """

    __slots__ = (
        "_states", "_taken_in",
        "careless", "chance", "learned", "peak", "seen", "shown", "weakness", "weight", "within",
    )  # fmt: skip

    def __init__(self, weakness: Weakness, within: Within) -> None:
        self.weakness, self.within = weakness, within
        self._states: _States = (1 - weakness.prior, weakness.prior / 2, weakness.prior / 2, 0)
        self._taken_in = 0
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
        self.careless: dict[int, float] = {}
        """Her rate of careless mistakes as it seemed at each showing, by its place in `seen`."""
        self.shown = 0
        """The number of those sums that show the weakness, and are of the estimate's range."""

    @property
    def rate(self) -> float:
        """The share of sums on which the weakness would show, if she has it."""
        _, mild, strong, _ = self._states
        return (mild * MILD_RATE + strong * STRONG_RATE) / self.chance

    def add_showing(self, done: DoneSum, careless: float) -> None:
        """Take in an answer that shows the weakness, given her rate of careless mistakes."""
        self.catch_up()
        self.careless[len(self.seen)] = careless
        self.seen.append(done)
        self._taken_in += 1
        self.shown += done.within == self.within
        # How much likelier this very answer is from a child who has the weakness.
        by_chance = careless * self.weakness.by_chance
        if_mild = 1 - MILD_RATE + MILD_RATE / by_chance
        if_strong = 1 - STRONG_RATE + STRONG_RATE / by_chance
        self._normalise(*_step(self._states, if_mild, if_strong))
        self.peak = max(self.peak, self.chance)

    def catch_up(self) -> "WeaknessEstimate":
        """Take in the sums that have been appended to `seen`, and return the estimate."""
        while waiting := len(self.seen) - self._taken_in:
            run = min(waiting, _LONGEST_RUN)
            self._taken_in += run
            never, mild, strong, learned = self._states
            a, b, c, d = _clear_run(run)
            self._normalise(
                never * a[0],
                never * a[1] + mild * b[1] + strong * c[1] + learned * d[1],
                never * a[2] + mild * b[2] + strong * c[2] + learned * d[2],
                never * a[3] + mild * b[3] + strong * c[3] + learned * d[3],
            )
        return self

    def _normalise(self, never: float, mild: float, strong: float, learned: float) -> None:
        total = never + mild + strong + learned
        self._states = never / total, mild / total, strong / total, learned / total
        self.chance, self.learned = (mild + strong) / total, learned / total
        self.weight += log(total)
