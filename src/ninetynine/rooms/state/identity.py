"""Whose calls are whose, where the seat in which they were made does not settle it."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Doubt:
    """Calls from a device that lost its name to another. The host has yet to say whose they are."""

    person: int
    """Who has them meanwhile."""
    calls: list[int]
    raised: int
    """The length of the log at the time."""
    was_removed: bool = False
    """The host had taken whoever made them out of the game."""
    was_away: bool = False
    """That device had been gone for a while."""


@dataclass(slots=True, kw_only=True)
class Correction:
    """Calls that the host has given to someone else."""

    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool
    """The two seats are one child's."""
    device_moved: bool
    after_number: int
    """The room's last number at the time."""
    in_doubt: list[int]
    """Those of the calls that the host was being asked about."""
    in_stretch: list[int]
    """Those that were in the source's stretch."""
    stretch_began: tuple[int, int]
    """That stretch's seat, and its `taken_at`."""
    undone: bool = False


class MovedCalls(NamedTuple):
    """For the store: these calls, by number, now count for this person."""

    calls: tuple[int, ...]
    person: int
