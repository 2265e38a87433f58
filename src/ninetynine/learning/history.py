"""The sums by which a child is judged, and how long each is remembered.

A sum is forgotten only once she has done enough others that are at least as hard. So a child who is
moved down to easier sums does not lose what her harder ones showed.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from ninetynine.learning.done import DoneSum
from ninetynine.sums.skills import RANGES, Within

REMEMBERED = 400
"""A sum is forgotten after this many that are as hard, which is about six lessons' worth."""
_NO_HARDER = {within: RANGES[: at + 1] for at, within in enumerate(RANGES)}


class Sitting(NamedTuple):
    """A child's first attempts at sums in one room, oldest first."""

    room: int
    unaided: list[DoneSum]
    helped: Sequence[DoneSum] = ()
    is_handed_in: bool = False
    """True for practice on a ticket, which may be older than rooms that have lower ids."""
    is_practice: bool = False


def sums_of(sittings: Iterable[Sitting]) -> list[DoneSum]:
    return list(chain.from_iterable(sitting.unaided for sitting in sittings))


class Memory:
    """Picks the sums that are still remembered, as it is shown a child's from the latest back."""

    def __init__(self) -> None:
        self._as_hard = dict.fromkeys(RANGES, 0)

    @property
    def wants(self) -> Within | None:
        """The easiest range of which an older sum would be kept, or None if the memory is full."""
        return next((within for within in RANGES if self._as_hard[within] < REMEMBERED), None)

    def keep(self, sums: Sequence[DoneSum]) -> list[DoneSum]:
        """The sums to remember of these, which are older than all that were shown before."""
        kept, as_hard = [], self._as_hard
        for done in reversed(sums):
            within = done.within
            if as_hard[within] < REMEMBERED:
                kept.append(done)
                for easier in _NO_HARDER[within]:
                    as_hard[easier] += 1
        return kept[::-1]

    def keep_of(self, sitting: Sitting) -> Sitting | None:
        """What to remember of an older sitting, if anything."""
        easiest = self.wants
        if easiest is None:
            return None
        helped = [done for done in sitting.helped if done.within >= easiest]
        unaided = self.keep(sitting.unaided)
        return sitting._replace(unaided=unaided, helped=helped) if unaided or helped else None
