"""Detecting a child who counts on her fingers, from what a teacher saw while she listened in."""

from collections.abc import Sequence
from typing import NamedTuple

from ninetynine.learning.counting import is_quick_with_large_numbers
from ninetynine.learning.done import DoneSum

_LATEST_NOTED = 10
_AMONG_THE_LATEST = 120
"""The number of her latest sums among which noted calls are looked for, so that old ones lapse."""
_FEWEST_SEEN = 2
"""One sighting may be a stray tap."""


class OnFingers(NamedTuple):
    """The verdict that a child has been seen counting on her fingers."""

    noted: list[DoneSum]
    """The latest of her calls that a teacher noted, with fingers or without."""

    @property
    def seen(self) -> list[DoneSum]:
        return [done for done in self.noted if done.fingers]


def on_fingers_in(sums: Sequence[DoneSum]) -> OnFingers | None:
    """The verdict from her sums, unless her times since she was last seen are too quick for it."""
    latest = sums[-_AMONG_THE_LATEST:]
    found = OnFingers([done for done in latest if done.fingers is not None][-_LATEST_NOTED:])
    if len(found.seen) < _FEWEST_SEEN:
        return None
    last_seen = max(at for at, done in enumerate(latest) if done.fingers)
    hardest = max(done.within for done in found.seen)
    since = [done for done in latest[last_seen:] if done.within >= hardest]
    return None if is_quick_with_large_numbers(since) else found
