"""The model of one child: the sums that she has done, and how likely she is to have each weakness.

A weakness is a kind of mistake that she may keep making. It has one estimate for each range of
numbers. `diagnosis.py` reads the model to say what she needs, and `choosing.py` reads it to pick
her next sum.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import exp
from typing import NamedTuple

from ninetynine.learning.counting import may_be_counted
from ninetynine.learning.done import DoneSum
from ninetynine.learning.estimate import WeaknessEstimate
from ninetynine.learning.guessing import GuessWatch
from ninetynine.learning.levels import Level, level_of_sum
from ninetynine.learning.weaknesses import WEAKNESSES, SumKind, Weakness, kind_of, weaknesses_for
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


class _OfAKind(NamedTuple):
    """Where the model keeps the sums of one kind."""

    estimates: list[WeaknessEstimate]
    """The estimates of the weaknesses that such a sum could show, in its own range."""
    of_level: list[DoneSum]


class ChildModel:
    __slots__ = (
        "_estimates", "_kinds", "_suspected", "_wrong", "by_level", "guesses", "sums", "timed",
    )  # fmt: skip

    def __init__(self, sums: Iterable[DoneSum] = ()) -> None:
        self.sums: list[DoneSum] = []
        self.by_level: dict[Level | None, list[DoneSum]] = defaultdict(list)
        """The same sums, by the level that brings them."""
        self.timed: list[DoneSum] = []
        """The sums whose answer times can show whether she counts on in ones."""
        self.guesses = GuessWatch()
        self._estimates: dict[Within, dict[Weakness, WeaknessEstimate]] = {}
        self._kinds: dict[SumKind, _OfAKind] = {}
        self._suspected: list[WeaknessEstimate] = []
        self._wrong = 0
        for done in sums:
            self.add(done)
        # Until a sum is added, reading the model then changes nothing, so threads may share it.
        for within in self._estimates:
            self.estimates_within(within)

    def add(self, done: DoneSum) -> None:
        """Update the model with her next answer. A typing error changes no estimate."""
        kind = kind_of(done.skill, done.count, done.result)
        concerned, of_level = self._kinds.get(kind) or self._meet(kind, done)
        if self._suspected:
            concerned = concerned + self._suspected_in_easier_sums(kind)
        if not done.slips:
            for estimate in concerned:
                estimate.seen.append(done)
        elif not done.is_mistyped:
            self._add_mistake(done, concerned)
        self.sums.append(done)
        of_level.append(done)
        self.guesses.add(done)
        if may_be_counted(done):
            self.timed.append(done)

    def _meet(self, kind: SumKind, done: DoneSum) -> _OfAKind:
        of_range = self._of_range(kind.within)
        estimates = [of_range[weakness] for weakness in weaknesses_for(kind)]
        self._kinds[kind] = _OfAKind(estimates, self.by_level[level_of_sum(done)])
        return self._kinds[kind]

    def _suspected_in_easier_sums(self, kind: SumKind) -> list[WeaknessEstimate]:
        return [
            estimate
            for estimate in self._suspected
            if estimate.within < kind.within
            and estimate.weakness.concerns(kind)
            and estimate.catch_up().chance > _SUSPECTED
        ]

    def _add_mistake(self, done: DoneSum, concerned: list[WeaknessEstimate]) -> None:
        # Only a showing can raise a chance to where the weakness is suspected.
        either = dict.fromkeys(self._suspected)
        for estimate in concerned:
            if estimate.weakness.shows_in(done):
                estimate.add_showing(done, self._careless_apart_from(estimate))
                either[estimate] = None
            else:
                estimate.seen.append(done)
        self._suspected = [it for it in either if it.catch_up().chance > _SUSPECTED]
        self._wrong += 1

    def _of_range(self, within: Within) -> dict[Weakness, WeaknessEstimate]:
        if within not in self._estimates:
            self._estimates[within] = {it: WeaknessEstimate(it, within) for it in WEAKNESSES}
        return self._estimates[within]

    def estimates_within(self, within: Within) -> dict[Weakness, WeaknessEstimate]:
        of_range = self._of_range(within)
        for estimate in of_range.values():
            estimate.catch_up()
        return of_range

    @property
    def shown(self) -> list[WeaknessEstimate]:
        """The estimates of the weaknesses that have shown in her sums, range by range."""
        ranges = self._estimates.values()
        return [it.catch_up() for of_range in ranges for it in of_range.values() if it.shown]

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
