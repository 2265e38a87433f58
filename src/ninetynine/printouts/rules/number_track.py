"""Lays out the table mat's number track, along which a counter keeps the count."""

from typing import NamedTuple

from ninetynine.game.rules import Rules

_LOWEST_SHOWN = -29
"""Counts far below 0 are rare, so the track stops here even if the rules go lower."""
_MOST_FRAMED = 20
_MOST_IN_TENS, _MOST_IN_TWENTIES = 130, 260


class NumberTrack(NamedTuple):
    """Rows that end in a round number, as those of the hundred chart on screen do."""

    rows: list[list[int | None]]
    """The counts, with None for a place that no count can reach."""
    zero_apart: bool
    """True if 0 is the lowest count, and stands before the first row."""
    goes_lower: bool
    """True if the count can fall below the first number."""
    framed: bool
    """True if the numbers are few enough for each to have its ten-frames."""


def number_track(rules: Rules) -> NumberTrack | None:
    """The track for these rules, or None if their counts are too many for one page."""
    lowest = _LOWEST_SHOWN if rules.floor is None else max(rules.floor, _LOWEST_SHOWN)
    first = lowest or 1
    many = rules.limit - first + 1
    if many > _MOST_IN_TWENTIES:
        return None
    framed = lowest == 0 and rules.limit <= _MOST_FRAMED
    width = 5 if framed else 10 if many <= _MOST_IN_TENS else 20
    rows: list[list[int | None]] = [
        [count if first <= count <= rules.limit else None for count in range(start, start + width)]
        for start in range((first - 1) // width * width + 1, rules.limit + 1, width)
    ]
    return NumberTrack(rows, lowest == 0, lowest != rules.floor, framed)
