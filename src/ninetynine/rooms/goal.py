"""The goal of right sums that a class reaches together, sized to the class and the lesson."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from ninetynine.rooms.settings import Settings
from ninetynine.rooms.ways import way_named

USUAL_MINUTES = 15
_BUSY_RATE, _TURNS_ONLY_RATE = 3.2, 1.1
"""A usual child's right sums in a minute, with and without something to do between turns."""
_WITH_REAL_CARDS = 0.85
"""The share of that rate which is left when cards have to be shuffled, dealt and tapped in."""
_WITHIN_REACH = 0.85
"""The goal is this share of the right sums that the lesson is expected to give."""
_SHORTEST_LESSON_MINUTES = 5
"""A shorter lesson was a false start, and says nothing about the class."""
_LESSONS_THAT_COUNT = 3
_ROUNDED_TO = 10


class Term(Struct, frozen=True):
    """What a lesson knows about its class's earlier lessons."""

    goals: int = 0
    """How many goals the class has reached."""
    pace: float = 1
    """The class's rate of right sums, as a multiple of the usual rate."""
    minutes: float = USUAL_MINUTES
    """How long the class's lessons last."""
    has_sums: bool = False
    """True if any sums of the class's are stored."""


class PastLesson(NamedTuple):
    children: int
    minutes: float
    right_sums: int
    was_busy: bool
    """True if children had own sums or checks to do between their turns."""
    real_cards: bool = False


def _usual_rate(*, is_busy: bool, real_cards: bool) -> float:
    return (_BUSY_RATE if is_busy else _TURNS_ONLY_RATE) * (_WITH_REAL_CARDS if real_cards else 1)


def term_after(lessons: Sequence[PastLesson], goals: int) -> Term:
    """Sum up a class's latest lessons, which are given newest first."""
    real = [it for it in lessons if it.minutes >= _SHORTEST_LESSON_MINUTES][:_LESSONS_THAT_COUNT]
    if not real:
        return Term(goals)
    paces = (
        it.right_sums
        / (it.children * it.minutes)
        / _usual_rate(is_busy=it.was_busy, real_cards=it.real_cards)
        for it in real
    )
    return Term(goals, round(median(paces), 2), round(median(it.minutes for it in real), 1))


def sized_goal(settings: Settings, term: Term, children: float) -> int:
    """The number of right sums that this many children should reach shortly before the end."""
    way = way_named(settings.devices)
    is_busy = way.own_devices and (settings.own_sums or settings.everyone_checks)
    rate = _usual_rate(is_busy=is_busy, real_cards=way.real_cards) * term.pace
    expected = children * (settings.minutes or term.minutes) * rate
    return max(1, round(_WITHIN_REACH * expected / _ROUNDED_TO)) * _ROUNDED_TO
