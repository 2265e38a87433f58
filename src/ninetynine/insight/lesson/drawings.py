"""Chooses the picture that explains a sum on paper: a number line, or counters in ten-frames.

The picture is the one that the advice for the topic names. `lesson/drawings.html` draws it.
"""

from itertools import accumulate
from typing import NamedTuple

from ninetynine.learning.focus import Focus
from ninetynine.learning.topics import Topic
from ninetynine.sums.number_line import jumps_to

_ALWAYS_FRAMES: tuple[Topic, ...] = ("add-within-ten", "make-ten", "swapped-digits")
_FRAMES_WITHIN_20: tuple[Topic, ...] = ("add-ten", "subtract-ten")
_IN_ONES: tuple[Topic, ...] = ("off-by-one", "two-out")
_LONGEST_JUMP = 10


class LineDrawing(NamedTuple):
    """A number line from `low` to `high`. The jumps go from each of its `stops` to the next."""

    low: int
    high: int
    stops: list[int]
    in_ones: bool


class FramesDrawing(NamedTuple):
    """Whole tens as rods, and the ones that the sum changes as counters in ten-frames."""

    rods: int
    counters: int
    amount: int


Drawing = LineDrawing | FramesDrawing


def can_be_drawn(count: int, amount: int | None) -> bool:
    return (
        amount is not None and 0 < abs(amount) <= _LONGEST_JUMP and min(count, count + amount) >= 0
    )


def drawing_of(focus: Focus, count: int, amount: int) -> Drawing:
    result = count + amount
    if _is_in_frames(focus) and max(count, result) < 100:
        rods = min(count, result) // 10 if focus.within == 99 else 0
        return FramesDrawing(rods, count - 10 * rods, amount)
    in_ones = focus.topic in _IN_ONES and abs(amount) < _LONGEST_JUMP
    ones = [amount // abs(amount)] * abs(amount)
    jumps = ones if in_ones else jumps_to(count, result, amount).jumps
    stops = list(accumulate(jumps, initial=count))
    if max(count, result) <= 10:
        return LineDrawing(0, 10, stops, in_ones)
    # Every line is as long, so that its end gives no answer away.
    low = max(0, count - (1 if amount > 0 else _LONGEST_JUMP + 1))
    return LineDrawing(low, low + _LONGEST_JUMP + 2, stops, in_ones)


def _is_in_frames(focus: Focus) -> bool:
    if focus.topic in (*_IN_ONES, "wrong-operation"):
        return False
    is_small = focus.within <= (20 if focus.topic in _FRAMES_WITHIN_20 else 10)
    return is_small or focus.topic in _ALWAYS_FRAMES
