"""The state that says who made which calls, when a child has played under the wrong name.

A call is made in a seat, and at first counts for that seat's name. These records let the host
give it to the right child afterwards. Calls are named by their numbers in the room.
"""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True)
class Dispute:
    """Calls from a device that lost its name to another. The host has yet to say who made them."""

    person: int
    """The person for whom the calls count meanwhile."""
    calls: list[int]
    raised: int
    """The length of the log when the dispute was opened."""
    was_removed: bool = False
    """True if the host had taken the caller out of the game."""
    was_away: bool = False
    """True if the caller's device had been offline for a while."""


@dataclass(slots=True, kw_only=True)
class Correction:
    """Calls that the host moved from the person `source` to `to`, with all that an undo needs."""

    calls: tuple[int, ...]
    source: int
    to: int
    merged: bool
    """True if the host said that the two seats are one child's."""
    device_moved: bool
    """True if the source's device went to the other seat along with the calls."""
    after_number: int
    """The last number that the room had given out when the correction was made."""
    disputed: list[int]
    """The moved calls that were in a `Dispute`."""
    device_calls: list[int]
    """The moved calls that were among the source's `PersonIdentity.device_calls`."""
    seat_taken: tuple[int, int]
    """The seat of those `device_calls`, and its `taken_at`, which tell if it has changed hands."""
    undone: bool = False


@dataclass(slots=True)
class RoomIdentity:
    """Whether a room lets new people in, and the mix-ups of names among those who are in it."""

    locked: bool = False
    disputes: dict[int, Dispute] = field(default_factory=dict)
    """The open disputes, each keyed by the number of its first call."""
    corrections: list[Correction] = field(default_factory=list)
    told_apart: set[tuple[int, int]] = field(default_factory=set)
    """The pairs who have the same name but who, the host has said, are two people."""
    exchanges: list[tuple[int, int]] = field(default_factory=list)
    """The pairs of seats that have swapped names, in order."""

    def end_disputes(self, settled: Container[int]) -> None:
        """Stop asking who made these calls."""
        for dispute in self.disputes.values():
            dispute.calls = [call for call in dispute.calls if call not in settled]
        self.disputes = {number: it for number, it in self.disputes.items() if it.calls}


@dataclass(slots=True)
class PersonIdentity:
    """How the device that has a seat came by it, and what that device has called since."""

    device_calls: list[int] = field(default_factory=list)
    """The calls made in this seat since its present child took it. If names are swapped, these
    stay with the child, and earlier calls go with the name."""
    taken_at: int = 0
    """The length of the log when the device took the seat."""
    called_at: int = 0
    """The length of the log at the latest call made in this seat."""
    by_card: bool = False
    """True if the device took this seat with a personal card."""


class MovedCalls(NamedTuple):
    """A note for the store that these calls now count for this person."""

    calls: tuple[int, ...]
    person: int | None
    """None if the calls were taken back, and count for nobody."""
