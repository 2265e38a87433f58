"""The model of one child: the sums that she has done, and how likely she is to have each weakness.

A weakness is a kind of mistake that she may keep making. `diagnosis.py` reads the model to say what
she needs, and `choosing.py` reads it to pick her next sum.
"""

from collections.abc import Iterable
from math import exp

from ninetynine.learning.counting import may_be_counted
from ninetynine.learning.done import DoneSum
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.weaknesses import WEAKNESSES, Weakness, kind_of, weaknesses_for

REMEMBERED = 400
"""The number of latest sums from which a model is built, which is about five lessons' worth."""

USUALLY_CARELESS = 0.06
"""The share of answers that a typical child gets wrong by carelessness."""
_USUAL_COUNTS_FOR = 30
"""The weight of that usual share, in sums. Until she has done as many, it outweighs her own."""
_MOST_CARELESS = 0.12
"""The highest share of wrong answers that is put down to carelessness."""
_WORTH_COMPARING = 0.3


class ChildModel:
    __slots__ = ("_wrong", "estimates", "sums", "timed")

    def __init__(self, sums: Iterable[DoneSum] = ()) -> None:
        self.sums: list[DoneSum] = []
        self.timed: list[DoneSum] = []
        """The sums whose answer times can show whether she counts on in ones."""
        self.estimates = {weakness: WeaknessEstimate(weakness) for weakness in WEAKNESSES}
        self._wrong = 0
        for done in list(sums)[-REMEMBERED:]:
            self.add(done)

    def add(self, done: DoneSum) -> None:
        """Update the model with her next answer."""
        for weakness in weaknesses_for(kind_of(done.skill, done.count, done.result)):
            estimate = self.estimates[weakness]
            # Carelessness only comes into a wrong answer, and most are right.
            careless = self._careless_apart_from(estimate) if done.slips else USUALLY_CARELESS
            estimate.update(done, careless)
        self.sums.append(done)
        if may_be_counted(done):
            self.timed.append(done)
        self._wrong += bool(done.slips)

    def chances(self) -> dict[Weakness, float]:
        """The chance of each weakness, marked down if a rival explains the same slip better."""
        chances = {weakness: estimate.chance for weakness, estimate in self.estimates.items()}
        likely = [
            estimate for estimate in self.estimates.values() if estimate.chance > _WORTH_COMPARING
        ]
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
