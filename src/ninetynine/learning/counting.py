"""Detecting a child who still counts on in ones: her time is long, and grows with the number added.

Her answer times are fitted twice, as flat and as rising with the number. A slow typist is slow on
every sum, so for her the flat fit is as good. A pause can only lengthen a time, so both fits allow
for long outliers. They also allow for carrying, borrowing and larger counts, which slow any child.
"""

from collections import defaultdict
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
    ranges = _by_range(timed[-LATEST:])
    timed = [done for done in timed[-LATEST:] if done.within in ranges]
    large_ms = _median_ms(timed, large=True)
    if large_ms is None or large_ms < LONG_MS:
        return None
    small_ms = _median_ms(timed, large=False)
    if small_ms is None or large_ms <= small_ms:
        return None
    rising, flat = _best_fit(ranges, _GROWTHS), _best_fit(ranges, _FLAT_GROWTHS)
    needed = _BETTER_BY + _MORE_FOR_EACH_SHORT * max(0, _PLENTY - len(timed))
    return Counting(small_ms, large_ms, timed) if rising - flat >= needed else None


def is_quick_with_large_numbers(sums: list[DoneSum]) -> bool:
    """True if enough of these sums add or take a large digit, too quickly for it to be counted."""
    large = [it for it in sums if may_be_counted(it) and not it.slips and _ones(it) >= LARGE_FROM]
    return len(large) >= ENOUGH and median(done.ms or 0 for done in large) < LONG_MS


def counted_before(timed: list[DoneSum]) -> Counting | None:
    """The evidence of counting in her earliest sums, if she is now clearly quicker at such sums."""
    earlier = counting_in(timed[:-LATEST][:LATEST])
    if earlier is None:
        return None
    hardest = max(done.within for done in earlier.sums)
    now_ms = _median_ms([done for done in timed[-LATEST:] if done.within >= hardest], large=True)
    return earlier if now_ms and now_ms < _CLEARLY_QUICKER * earlier.large_ms else None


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


def _best_fit(ranges: dict[Within, list[DoneSum]], growths: tuple[float, ...]) -> float:
    """The highest log-likelihood of her times under any of these slopes.

    Large numbers carry more often, so a child who is only slow to carry could pass for a counter.
    """
    return max(
        _log_likelihood(ranges, growth, to_carry) - against
        for growth in growths
        for to_carry, against in ((1, 0), (_SLOW_TO_CARRY, _FEW_ARE_SO))
    )


def _log_likelihood(ranges: dict[Within, list[DoneSum]], growth: float, to_carry: float) -> float:
    """The log-likelihood of her times under this slope, if carrying takes `to_carry` times longer.

    The logarithms of the times are modelled as a normal distribution plus outliers, and its mean
    and spread are fitted by expectation-maximisation. Each range is measured from its own usual
    time.
    """
    times = []
    for sums in ranges.values():
        logs = sorted(
            log(plain_ms(done) / (1 + growth * _ones(done)) / (to_carry if done.carries else 1))
            for done in sums
        )
        times += [time - logs[len(logs) // 3] for time in logs]
    usual, spread = 0.0, 0.3
    for _ in range(_REFITS):
        shares = [unpaused / either for unpaused, either in _densities(times, usual, spread)]
        total = sum(shares)
        usual = sum(share * time for share, time in zip(shares, times, strict=True)) / total
        squares = (share * (time - usual) ** 2 for share, time in zip(shares, times, strict=True))
        spread = max(_LEAST_SPREAD, sqrt(sum(squares) / total))
    return sum(log(either) for _, either in _densities(times, usual, spread))


def _densities(times: list[float], usual: float, spread: float) -> list[tuple[float, float]]:
    """Two densities for each time: as an ordinary time, and as either that or an outlier."""
    peak = (1 - _PAUSED_SHARE) / (spread * sqrt(tau))
    densities = []
    for time in times:
        ordinary = peak * exp(-(((time - usual) / spread) ** 2) / 2)
        outlier = _PAUSED_SHARE / _PAUSE_SPAN if time > usual else _HASTY_DENSITY
        densities.append((ordinary, ordinary + outlier))
    return densities
