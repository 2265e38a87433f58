"""Shares out a number of minutes among the parts of a workshop, which are its steps and slides.

Parts shrink or grow together, a minute at a time, in proportion to their usual lengths. As they
shrink, those that can be spared are left out.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

Priority = Literal["low", "normal", "high", "own", "essential"]
"""How long a part is kept as time gets short. `own` is for what the facilitator wrote herself."""

_LEFT_OUT_AT: dict[Priority, float] = {"low": 0.86, "normal": 0.68, "high": 0.45, "own": 0.0}
"""The fraction of their usual lengths to which the others shrink before a part is left out."""
_IN_A_HURRY = 0.35
"""Added to those fractions during a workshop, when one slide fewer is easier than five shorter."""


@dataclass(slots=True, eq=False)
class Part:
    minutes: float
    usual: float
    least: float
    most: float = math.inf
    priority: Priority = "essential"
    follows: "Part | None" = None
    """A part with which this one is left out."""
    is_left_out: bool = False


def total(parts: Sequence[Part]) -> float:
    return round(sum(part.minutes for part in parts if not part.is_left_out), 3)


def fit(parts: Sequence[Part], minutes: float) -> None:
    """Bring the total as close to `minutes` as the parts' limits allow, from below if possible."""
    shrink(parts, minutes)
    stretch(parts, minutes)


def shrink(parts: Sequence[Part], minutes: float, *, in_a_hurry: bool = False) -> None:
    while total(parts) > minutes:
        cut = max(
            _cuts(parts, total(parts) - minutes if in_a_hurry else -1),
            key=lambda cut: cut[0],
            default=None,
        )
        if cut is None:
            return
        _, part, is_whole = cut
        if is_whole:
            for it in parts:
                it.is_left_out |= part in (it, it.follows)
        else:
            part.minutes -= 1


def _cuts(parts: Sequence[Part], behind: float) -> Iterator[tuple[float, Part, bool]]:
    """Each possible cut: the fraction at which it is due, its part, and if it takes all of it."""
    for part in reversed(parts):
        if part.is_left_out:
            continue
        if part.minutes - 1 >= part.least:
            yield (part.minutes - 0.5) / part.usual, part, False
        if part.priority != "essential":
            is_worth_it = part.minutes <= behind + 1
            yield _LEFT_OUT_AT[part.priority] + is_worth_it * _IN_A_HURRY, part, True


def stretch(parts: Sequence[Part], minutes: float) -> None:
    while total(parts) + 1 <= minutes:
        growing = [it for it in parts if not it.is_left_out and it.minutes + 1 <= it.most]
        if not growing:
            return
        min(growing, key=lambda part: (part.minutes + 0.5) / part.usual).minutes += 1
