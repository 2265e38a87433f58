"""Whether a child still counts on in ones: her time is long, and grows with the number added.

Her times are fitted twice, as level and as rising. A slow typist is slow on every sum, so for her
the level fit is as good. A pause can only lengthen a time, so both fits allow for long strays.
"""

from math import exp, log, sqrt, tau
from statistics import median
from typing import NamedTuple

from ninetynine.learning.done import DoneSum
from ninetynine.sums.skills import Skill

COUNTED_SKILLS: tuple[Skill, ...] = ("add-within-ten", "make-ten", "cross-ten", "subtract-digit")
LATEST = 50
"""Only so many timed sums count, so that a child who has stopped is soon no longer named."""
LARGE_FROM = 5
LONG_MS = 6_000
"""For the usual sum with a large number."""

_FEWEST_EACH = 3
"""With a small number, and with a large one."""
_GROWTHS = (0.15, 0.4, 1.2)
"""What each one counted adds, as a share of the time that a sum takes anyway."""
_LEVEL_GROWTHS = (0.0, 0.03)
"""A fluent child takes a little longer over a large number too."""
_BETTER_BY = 1.6
"""The logarithm of how much likelier her times must be if they rise."""
_PAUSED_SHARE = 0.2
_PAUSE_SPAN = 2.0
"""A pause makes a sum up to e² times as long."""
_HASTY_DENSITY = 0.005
_LEAST_SPREAD = 0.12
_REFITS = 5
_CLEARLY_QUICKER = 0.7


class Counting(NamedTuple):
    small_ms: int
    large_ms: int
    """The median times with a small number, and with a large one."""
    sums: list[DoneSum]


def may_be_counted(done: DoneSum) -> bool:
    """It was timed, is a digit on a larger number, and is right or one out."""
    return (
        bool(done.ms)
        and done.skill in COUNTED_SKILLS
        and _ones(done) <= min(9, done.count)
        and abs(done.call - done.result) <= 1
    )


def counting_in(timed: list[DoneSum]) -> Counting | None:
    timed = timed[-LATEST:]
    large_ms = _usual_ms(timed, large=True)
    if large_ms is None or large_ms < LONG_MS:
        return None
    small_ms = _usual_ms(timed, large=False)
    if small_ms is None or large_ms <= small_ms:
        return None
    rising = max(_fit(timed, growth) for growth in _GROWTHS)
    level = max(_fit(timed, growth) for growth in _LEVEL_GROWTHS)
    return Counting(small_ms, large_ms, timed) if rising - level >= _BETTER_BY else None


def counted_before(timed: list[DoneSum]) -> Counting | None:
    """Her earliest times, if they show counting and she has become clearly quicker since."""
    earlier = counting_in(timed[:-LATEST][:LATEST])
    if earlier is None:
        return None
    now_ms = _usual_ms(timed[-LATEST:], large=True)
    return earlier if now_ms and now_ms < _CLEARLY_QUICKER * earlier.large_ms else None


def _usual_ms(timed: list[DoneSum], *, large: bool) -> int | None:
    times = [done.ms or 0 for done in timed if (_ones(done) >= LARGE_FROM) == large]
    return round(median(times)) if len(times) >= _FEWEST_EACH else None


def _ones(done: DoneSum) -> int:
    return abs(done.amount or 0)


def _fit(timed: list[DoneSum], growth: float) -> float:
    """The logarithm of how likely her times are with this growth, at their best usual time."""
    times = sorted(log((done.ms or 1) / (1 + growth * _ones(done))) for done in timed)
    usual, spread = times[len(times) // 3], 0.3
    for _ in range(_REFITS):
        shares = [unpaused / either for unpaused, either in _densities(times, usual, spread)]
        total = sum(shares)
        usual = sum(share * time for share, time in zip(shares, times, strict=True)) / total
        squares = (share * (time - usual) ** 2 for share, time in zip(shares, times, strict=True))
        spread = max(_LEAST_SPREAD, sqrt(sum(squares) / total))
    return sum(log(either) for _, either in _densities(times, usual, spread))


def _densities(times: list[float], usual: float, spread: float) -> list[tuple[float, float]]:
    """For each time: how likely it is as an ordinary one, and as either that or a stray."""
    peak = (1 - _PAUSED_SHARE) / (spread * sqrt(tau))
    found = []
    for time in times:
        ordinary = peak * exp(-(((time - usual) / spread) ** 2) / 2)
        stray = _PAUSED_SHARE / _PAUSE_SPAN if time > usual else _HASTY_DENSITY
        found.append((ordinary, ordinary + stray))
    return found
