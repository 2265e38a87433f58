"""The model of one child: the sums that she has done, and how likely she is to have each weakness.

A weakness is a kind of mistake that she may keep making. It has one estimate for each range of
numbers. `diagnosis.py` reads the model to say what she needs, and `choosing.py` reads it to pick
her next sum.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import exp

from ninetynine.learning.counting import may_be_counted
from ninetynine.learning.done import DoneSum
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.guessing import GuessWatch
from ninetynine.learning.levels import Level, level_of_sum
from ninetynine.learning.weaknesses import WEAKNESSES, Weakness, kind_of, weaknesses_for
from ninetynine.sums.skills import Within

USUALLY_CARELESS = 0.05
"""The share of answers that a typical child gets wrong by carelessness."""
_USUAL_COUNTS_FOR = 30
"""The weight of that usual share, in sums. Until she has done as many, it outweighs her own."""
_MOST_CARELESS = 0.12
"""The highest share of wrong answers that is put down to carelessness."""
_SUSPECTED = 0.1
"""From this chance on, a weakness in one range is also put to the test by harder sums."""
_WORTH_COMPARING = 0.3


class ChildModel:
    __slots__ = ("_estimates", "_suspected", "_wrong", "by_level", "guesses", "sums", "timed")

    def __init__(self, sums: Iterable[DoneSum] = ()) -> None:
        self.sums: list[DoneSum] = []
        self.by_level: dict[Level | None, list[DoneSum]] = defaultdict(list)
        """The same sums, by the level that brings them."""
        self.timed: list[DoneSum] = []
        """The sums whose answer times can show whether she counts on in ones."""
        self.guesses = GuessWatch()
        self._estimates: dict[Within, dict[Weakness, WeaknessEstimate]] = {}
        self._suspected: list[WeaknessEstimate] = []
        self._wrong = 0
        for done in sums:
            self.add(done)

    def add(self, done: DoneSum) -> None:
        """Update the model with her next answer. A typing error changes no estimate."""
        if not done.is_mistyped:
            self._update_estimates(done)
            self._wrong += bool(done.slips)
        self.sums.append(done)
        self.by_level[level_of_sum(done)].append(done)
        self.guesses.add(done)
        if may_be_counted(done):
            self.timed.append(done)

    def _update_estimates(self, done: DoneSum) -> None:
        kind = kind_of(done.skill, done.count, done.result)
        of_range = self.estimates_within(kind.within)
        concerned = [of_range[weakness] for weakness in weaknesses_for(kind)]
        easier = [
            estimate
            for estimate in self._suspected
            if estimate.within < kind.within
            and estimate.chance > _SUSPECTED
            and estimate.weakness.concerns(kind)
        ]
        for estimate in concerned + easier:
            # Carelessness only comes into a wrong answer, and most are right.
            careless = self._careless_apart_from(estimate) if done.slips else USUALLY_CARELESS
            estimate.update(done, careless)
        if done.slips:
            either = dict.fromkeys(self._suspected + concerned)
            self._suspected = [estimate for estimate in either if estimate.chance > _SUSPECTED]

    def estimates_within(self, within: Within) -> dict[Weakness, WeaknessEstimate]:
        if within not in self._estimates:
            self._estimates[within] = {it: WeaknessEstimate(it, within) for it in WEAKNESSES}
        return self._estimates[within]

    @property
    def estimates(self) -> list[WeaknessEstimate]:
        """The estimates of every range in which she has done a sum."""
        return [it for of_range in self._estimates.values() for it in of_range.values()]

    def chances(self, within: Within) -> dict[Weakness, float]:
        """The chance of each weakness in a range, marked down if a rival explains a slip better."""
        estimates = self.estimates_within(within)
        chances = {weakness: estimate.chance for weakness, estimate in estimates.items()}
        likely = [estimate for estimate in estimates.values() if estimate.chance > _WORTH_COMPARING]
        for estimate in likely:
            best = max(
                rival.weight for rival in likely if rival.weakness.overlaps(estimate.weakness)
            )
            chances[estimate.weakness] *= exp(estimate.weight - best)
        return chances

    def _careless_apart_from(self, estimate: WeaknessEstimate) -> float:
        """Her rate of careless mistakes in the answers that this weakness would not explain."""
        wrong = self._wrong - estimate.shown + USUALLY_CARELESS * _USUAL_COUNTS_FOR
        return min(_MOST_CARELESS, wrong / (len(self.sums) - estimate.shown + _USUAL_COUNTS_FOR))
