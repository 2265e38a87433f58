"""Detecting a child who still counts on in ones: her time is long, and grows with the number added.

Her answer times are fitted twice, as flat and as rising with the number. A slow typist is slow on
every sum, so for her the flat fit is as good. A pause can only lengthen a time, so both fits allow
for long outliers. They also allow for carrying, borrowing and larger counts, which slow any child.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import exp, log, sqrt, tau
from statistics import median
from typing import Literal, NamedTuple

from ninetynine.learning.done import ENOUGH, MOSTLY_RIGHT, DoneSum, Score
from ninetynine.learning.pace import plain_ms
from ninetynine.sums.skills import ADDING_ONES, Skill, Within

COUNTED_SKILLS: tuple[Skill, ...] = (*ADDING_ONES, "subtract-digit")
LATEST = 50
"""The number of latest timed sums that are used, so that a child who stops is soon not named."""
LARGE_FROM = 5
"""The least number that counts as large when it is added or taken away."""
LONG_MS = 6_000
"""The median time over a large number from which a child may be counting."""

_FEWEST_EACH = 3
"""The fewest sums needed with a small number, and the fewest with a large one."""
_FEWEST_OF_A_RANGE = 4
_GROWTHS = (0.2, 0.5, 1.2)
"""The slopes tried: the time for each one counted, as a share of the time a sum takes anyway."""
_FLAT_GROWTHS = (0.0, 0.03)
"""The slopes that count as flat. Even a fluent child takes a little longer over a large number."""
_BETTER_BY = 1.2
"""The log-likelihood by which the rising fit must beat the flat one."""
_PLENTY = 12
_MORE_FOR_EACH_SHORT = 0.3
"""How much more it must win by for each timed sum short of plenty, since few may rise by chance."""
_SLOW_TO_CARRY = 1.8
"""How many times longer than the usual allowance some children take to carry or borrow a ten."""
_FEW_ARE_SO = 2.5
"""The log-odds against a child being one of them."""
_PAUSED_SHARE = 0.2
_PAUSE_SPAN = 2.0
"""A pause makes a sum up to e² times as long."""
_HASTY_DENSITY = 0.005
"""The probability density of an outlier that is quicker than her usual time."""
_LEAST_SPREAD = 0.12
_REFITS = 5
_CLEARLY_QUICKER = 0.7

_Time = tuple[float, int, bool]
"""The logarithm of a sum's plain time, the number added or taken, and whether a ten is carried."""


class Counting(NamedTuple):
    """The verdict that a child counts on, with her median times with small and large numbers."""

    small_ms: int
    large_ms: int
    sums: list[DoneSum]

    @property
    def topic(self) -> Literal["counting", "miscounting"]:
        """The topic for her teacher. Only `counting` says that she is mostly right."""
        return "counting" if Score.of(self.sums).reaches(MOSTLY_RIGHT) else "miscounting"


def may_be_counted(done: DoneSum) -> bool:
    """Whether a sum's time can show counting.

    The sum must be timed, must add or take a digit no larger than the count, and must be right or
    one out.
    """
    return (
        bool(done.ms)
        and done.skill in COUNTED_SKILLS
        and _ones(done) <= min(9, done.count)
        and abs(done.call - done.result) <= 1
    )


def counting_in(timed: list[DoneSum]) -> Counting | None:
    """The evidence of counting in her latest timed sums, or None if they do not show it."""
    found = _slower_with_large_numbers(timed)
    return found if found and _rises_with_the_number(found.sums) else None


def _slower_with_large_numbers(timed: list[DoneSum]) -> Counting | None:
    """The cheap half of the test for counting, which only compares medians."""
    ranges = _by_range(timed[-LATEST:])
    timed = [done for done in timed[-LATEST:] if done.within in ranges]
    large_ms = _median_ms(timed, large=True)
    if large_ms is None or large_ms < LONG_MS:
        return None
    small_ms = _median_ms(timed, large=False)
    if small_ms is None or large_ms <= small_ms:
        return None
    return Counting(small_ms, large_ms, timed)


def _rises_with_the_number(timed: list[DoneSum]) -> bool:
    ranges = [
        [(log(plain_ms(done)), _ones(done), done.carries) for done in sums]
        for sums in _by_range(timed).values()
    ]
    needed = _BETTER_BY + _MORE_FOR_EACH_SHORT * max(0, _PLENTY - len(timed))
    flat = max(_fits(ranges, _FLAT_GROWTHS))
    return any(rising - flat >= needed for rising in _fits(ranges, _GROWTHS))


def is_quick_with_large_numbers(sums: list[DoneSum]) -> bool:
    """True if enough of these sums add or take a large digit, too quickly for it to be counted."""
    large = [it for it in sums if may_be_counted(it) and not it.slips and _ones(it) >= LARGE_FROM]
    return len(large) >= ENOUGH and median(done.ms or 0 for done in large) < LONG_MS


def counted_before(timed: list[DoneSum]) -> Counting | None:
    """The evidence of counting in her earliest sums, if she is now clearly quicker at such sums."""
    earlier = _slower_with_large_numbers(timed[:-LATEST][:LATEST])
    if earlier is None:
        return None
    hardest = max(done.within for done in earlier.sums)
    now_ms = _median_ms([done for done in timed[-LATEST:] if done.within >= hardest], large=True)
    is_quicker = now_ms and now_ms < _CLEARLY_QUICKER * earlier.large_ms
    return earlier if is_quicker and _rises_with_the_number(earlier.sums) else None


def _by_range(timed: list[DoneSum]) -> dict[Within, list[DoneSum]]:
    """The sums of each range that has enough of them to be compared with each other."""
    found: dict[Within, list[DoneSum]] = defaultdict(list)
    for done in timed:
        found[done.within].append(done)
    return {within: sums for within, sums in found.items() if len(sums) >= _FEWEST_OF_A_RANGE}


def _median_ms(timed: list[DoneSum], *, large: bool) -> int | None:
    times = [done.ms or 0 for done in timed if (_ones(done) >= LARGE_FROM) == large]
    return round(median(times)) if len(times) >= _FEWEST_EACH else None


def _ones(done: DoneSum) -> int:
    return abs(done.amount or 0)


def _fits(ranges: list[list[_Time]], growths: tuple[float, ...]) -> Iterator[float]:
    """The log-likelihoods of her times under each of these slopes.

    Large numbers carry more often, so a child who is only slow to carry could pass for a counter.
    """
    return (
        _log_likelihood(ranges, growth, to_carry) - against
        for growth in growths
        for to_carry, against in ((1, 0), (_SLOW_TO_CARRY, _FEW_ARE_SO))
    )


def _log_likelihood(ranges: list[list[_Time]], growth: float, to_carry: float) -> float:
    """The log-likelihood of her times under this slope, if carrying takes `to_carry` times longer.

    The logarithms of the times are modelled as a normal distribution plus outliers, and its mean
    and spread are fitted by expectation-maximisation. Each range is measured from its own usual
    time.
    """
    to_count, carrying = [log(1 + growth * ones) for ones in range(10)], log(to_carry)
    times = []
    for of_range in ranges:
        logs = sorted(
            [time - to_count[ones] - carries * carrying for time, ones, carries in of_range]
        )
        middle = logs[len(logs) // 3]
        times += [time - middle for time in logs]
    usual, spread, likelihood = 0.0, 0.3, 1.0
    for _ in range(_REFITS + 1):
        peak, steepness = (1 - _PAUSED_SHARE) / (spread * sqrt(tau)), -0.5 / spread**2
        total, moment, squares, likelihood = 0.0, 0.0, 0.0, 1.0
        for time in times:
            off = time - usual
            ordinary = peak * exp(steepness * off * off)
            either = ordinary + (_PAUSED_SHARE / _PAUSE_SPAN if off > 0 else _HASTY_DENSITY)
            likelihood *= either
            share = ordinary / either
            total += share
            moment += share * off
            squares += share * off * off
        usual += moment / total
        spread = sqrt(max(_LEAST_SPREAD**2, squares / total - (moment / total) ** 2))
    return log(likelihood)
