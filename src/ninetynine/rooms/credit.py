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


@dataclass(slots=True)
class Correction:
    """Calls that the host has given to someone else."""

    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool
    """The two seats are one child's."""
    undone: bool = False


class MovedCalls(NamedTuple):
    """For the store: these calls, by number, now count for this person."""

    calls: tuple[int, ...]
    person: int
