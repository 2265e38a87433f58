"""Detecting a child who is right, but slow: she takes far longer over a sum than her classmates.

Children are compared only in one range of numbers, and after allowing for the longer time that any
child takes to carry or borrow a ten.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from typing import NamedTuple, TypeGuard

from ninetynine.learning.done import ENOUGH, MOSTLY_RIGHT, DoneSum, Score
from ninetynine.sums.skills import Within

# How many times longer such sums take. These are real children's medians: see docs/model.md.
_CARRYING = 1.22
_BORROWING = 1.52

_LATEST = 40
_FEWEST_CLASSMATES = 4
_TIMES_THE_CLASS = 2.3
_NEVER_SLOW_MS = 8_000
"""A usual time under this is not slow, however quick the class is."""
_ALWAYS_SLOW_MS = 20_000
"""A usual time from this on is slow in any class. A round at that pace is far over five minutes."""
_SLOW_ALONE_MS = 15_000
"""The usual time that is slow where there are too few classmates to compare her with."""


class UsualTime(NamedTuple):
    """A median time over right answers, in milliseconds."""

    ms: int
    plain_ms: int
    """The median once carrying and borrowing are allowed for."""


ClassPace = Mapping[Within, UsualTime]
"""The median child's usual time, for each range in which enough of a class is working."""


class Pace(NamedTuple):
    """A child's usual time over her latest sums, in the range in which she did most of them."""

    within: Within
    usual: UsualTime
    sums: list[DoneSum]


class Slow(NamedTuple):
    """The verdict that a child is right, but slow."""

    sums: list[DoneSum]
    ms: int
    """Her median time over the right ones."""
    class_ms: int | None
    """Her classmates' usual time over such sums, if enough of them are known."""


def plain_ms(done: DoneSum) -> float:
    """A timed sum's milliseconds, less the usual extra for carrying or borrowing a ten."""
    if not done.carries:
        return done.ms or 0
    return (done.ms or 0) / (_BORROWING if done.result < done.count else _CARRYING)


def pace_of(sums: Sequence[DoneSum]) -> Pace | None:
    """A child's pace, or None if too few of her right answers were timed."""
    timed = [done for done in sums[-3 * _LATEST :] if done.ms and done.skill != "card-rule"]
    timed = timed[-_LATEST:]
    times = Counter(done.within for done in timed)
    within = max(times, key=lambda it: (times[it], it), default=None)
    timed = [done for done in timed if done.within == within]
    right = [done for done in timed if not done.slips]
    if within is None or len(right) < ENOUGH:
        return None
    usual = UsualTime(
        round(median(it.ms or 0 for it in right)), round(median(map(plain_ms, right)))
    )
    return Pace(within, usual, timed)


def class_pace(paces: Iterable[Pace | None]) -> ClassPace:
    by_range: dict[Within, list[UsualTime]] = defaultdict(list)
    for pace in filter(None, paces):
        by_range[pace.within].append(pace.usual)
    return {
        within: UsualTime(
            round(median(it.ms for it in times)), round(median(it.plain_ms for it in times))
        )
        for within, times in by_range.items()
        if len(times) >= _FEWEST_CLASSMATES
    }


def may_be_slow(pace: Pace | None) -> TypeGuard[Pace]:
    return pace is not None and pace.usual.ms >= _NEVER_SLOW_MS


def slowness(pace: Pace | None, of_class: ClassPace) -> Slow | None:
    """The verdict on a child who is mostly right, but slow. It is None for any other child."""
    if not may_be_slow(pace):
        return None
    usual = of_class.get(pace.within)
    slow_from = min(_TIMES_THE_CLASS * usual.plain_ms, _ALWAYS_SLOW_MS) if usual else _SLOW_ALONE_MS
    if pace.usual.plain_ms < slow_from or not Score.of(pace.sums).reaches(MOSTLY_RIGHT):
        return None
    return Slow(pace.sums, pace.usual.ms, usual.ms if usual else None)
