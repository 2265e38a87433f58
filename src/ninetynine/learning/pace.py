"""Detecting a child who is right, but slow: she takes far longer over a sum than her classmates.

Children are compared only in one range of numbers, and only by one timing. A time on a screen is of
the sum alone, and is taken after allowing for the longer time that any child takes to carry or
borrow a ten. A whole turn with real cards includes handling them, so it is compared only with other
such turns. A median of few times is uncertain, and the child is given the benefit of that doubt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from statistics import median
from typing import Literal, NamedTuple

from ninetynine.learning.done import ENOUGH, MOSTLY_RIGHT, DoneSum, Score
from ninetynine.sums.skills import Within

WhatWasTimed = Literal["sum", "whole-turn"]
"""What a time measures: a `sum` on a screen, or a `whole-turn` with real cards."""

# How many times longer such sums take. These are real children's medians: see docs/model.md.
_CARRYING = 1.22
_BORROWING = 1.52

_LATEST = 40
_AMONG_THE_LATEST: dict[WhatWasTimed, int] = {"sum": 120, "whole-turn": 60}
"""The number of her latest sums among which times are looked for, so that old ones lapse."""
_FEWEST_TO_COMPARE = 3
"""The fewest times that give a child a part in her class's pace. More would leave out the slow."""
_FEWEST_CLASSMATES: dict[WhatWasTimed, int] = {"sum": 4, "whole-turn": 6}
_TIMES_THE_CLASS: dict[WhatWasTimed, float] = {"sum": 2.3, "whole-turn": 1.7}
"""Handling cards takes everyone about as long, so whole turns differ by less than sums do."""
_NEVER_SLOW_MS = 8_000
"""A usual time for a sum under this is not slow, however quick the class is."""
_ALWAYS_SLOW_MS = 20_000
"""A usual time for a sum from this on is slow in any class. Its rounds are far too long."""
_SLOW_ALONE_MS = 15_000
"""The usual time for a sum that is slow where there are too few classmates to compare her with."""
_DOUBT_OF_A_CHILD = 0.7
_DOUBT_OF_A_CLASS = 0.5
"""The standard errors by which a median is moved in the child's favour."""


class Measure(NamedTuple):
    """The times that may be compared with each other: those of one timing and one range."""

    timing: WhatWasTimed
    within: Within


class Pace(NamedTuple):
    """A child's usual time over her latest sums, in the range in which she did most of them."""

    measure: Measure
    sums: list[DoneSum]
    ms: int
    """Her median time over the right ones."""
    plain_times: list[float]
    """The times of the right ones as they are compared, the shortest first."""

    @property
    def at_least_ms(self) -> float:
        return _median_moved(self.plain_times, -_DOUBT_OF_A_CHILD)


class UsualTime(NamedTuple):
    """The median child's median time over right answers, in milliseconds."""

    ms: int
    at_most_ms: float
    """The most that it is likely to be with more children, in times as they are compared."""


ClassPace = Mapping[Measure, UsualTime]
"""A class's usual time, for each measure that enough of its children have."""


class Slow(NamedTuple):
    """The verdict that a child is right, but slow."""

    sums: list[DoneSum]
    ms: int
    """Her median time over the right ones."""
    class_ms: int | None
    """Her classmates' usual time by the same measure, if enough of them are known."""
    timing: WhatWasTimed

    @property
    def topic(self) -> Literal["slow", "slow-turns"]:
        return "slow" if self.timing == "sum" else "slow-turns"


def plain_ms(done: DoneSum) -> float:
    """A timed sum's milliseconds, less the usual extra for carrying or borrowing a ten."""
    if not done.carries:
        return done.ms or 0
    return (done.ms or 0) / (_BORROWING if done.result < done.count else _CARRYING)


def paces_of(sums: Sequence[DoneSum]) -> list[Pace]:
    """A child's pace by each timing of which she has a few right answers, with `sum` first."""
    return [pace for timing in _AMONG_THE_LATEST if (pace := _pace_of(sums, timing))]


def class_pace(children: Iterable[Iterable[Pace]]) -> ClassPace:
    """The pace of a class, from each child's paces."""
    by_measure: dict[Measure, list[Pace]] = defaultdict(list)
    for hers in children:
        for pace in hers:
            by_measure[pace.measure].append(pace)
    return {
        measure: UsualTime(
            round(median(it.ms for it in paces)),
            _median_moved(sorted(median(it.plain_times) for it in paces), _DOUBT_OF_A_CLASS),
        )
        for measure, paces in by_measure.items()
        if len(paces) >= _FEWEST_CLASSMATES[measure.timing]
    }


def may_be_slow(pace: Pace) -> bool:
    """True if it depends on her class's pace whether she is right, but slow."""
    return (
        len(pace.plain_times) >= ENOUGH
        and (pace.measure.timing == "whole-turn" or pace.ms >= _NEVER_SLOW_MS)
        and Score.of(pace.sums).reaches(MOSTLY_RIGHT)
    )


def slowness(paces: Iterable[Pace], of_class: ClassPace) -> Slow | None:
    """The verdict on a child who is mostly right, but slow. It is None for any other child."""
    for pace in filter(may_be_slow, paces):
        timing, usual = pace.measure.timing, of_class.get(pace.measure)
        slow_from = _slow_from(timing, usual)
        if slow_from is not None and pace.at_least_ms >= slow_from:
            return Slow(pace.sums, pace.ms, usual.ms if usual else None, timing)
    return None


def _slow_from(timing: WhatWasTimed, usual: UsualTime | None) -> float | None:
    """The usual time from which a child is slow. A whole turn is slow only beside others."""
    if usual is None:
        return _SLOW_ALONE_MS if timing == "sum" else None
    beside_the_class = _TIMES_THE_CLASS[timing] * usual.at_most_ms
    return min(beside_the_class, _ALWAYS_SLOW_MS) if timing == "sum" else beside_the_class


def _pace_of(sums: Sequence[DoneSum], timing: WhatWasTimed) -> Pace | None:
    def ms_of(done: DoneSum) -> int:
        return (done.ms if timing == "sum" else done.whole_turn_ms) or 0

    latest = sums[-_AMONG_THE_LATEST[timing] :]
    timed = [done for done in latest if ms_of(done) and done.skill != "card-rule"][-_LATEST:]
    times = Counter(done.within for done in timed)
    within = max(times, key=lambda it: (times[it], it), default=None)
    timed = [done for done in timed if done.within == within]
    right = [done for done in timed if not done.slips]
    if within is None or len(right) < _FEWEST_TO_COMPARE:
        return None
    plain: list[float] = sorted(plain_ms(it) if timing == "sum" else ms_of(it) for it in right)
    return Pace(Measure(timing, within), timed, round(median(map(ms_of, right))), plain)


def _median_moved(ordered: Sequence[float], errors: float) -> float:
    """A bound on the true median of these values, so many standard errors above the one found.

    Of n values, the number below the true median has a standard error of √n / 2, however they are
    distributed. So the bound is the value that many places from the middle.
    """
    last = len(ordered) - 1
    place = min(last, max(0, (last + errors * sqrt(len(ordered))) / 2))
    below = int(place)
    return ordered[below] + (place - below) * (ordered[min(last, below + 1)] - ordered[below])
