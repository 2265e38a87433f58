"""The jobs that a ticket can give to a device that has no network."""

from typing import Literal

Job = Literal["real-cards", "passed-round", "station", "levels", "practice", "workshop"]
"""A table with `real-cards`, a table whose device is `passed-round`, a `station` for quick sums
during play, one whose sums find the children's `levels`, one child's `practice`, or a table of a
`workshop`. Tickets store a job as its place in this list, so a new one goes at the end.
"""

AT_A_TABLE: tuple[Job, ...] = ("real-cards", "passed-round")
"""The jobs at a lesson's table."""
OF_A_TABLE: tuple[Job, ...] = (*AT_A_TABLE, "workshop")
AT_A_STATION: tuple[Job, ...] = ("station", "levels")

MOST_AT_A_STATION = 40
"""The most children on a station's ticket, which is more than one sees in a lesson."""


def title_of(job: Job, number: int) -> str:
    """What a teacher's pages call a ticket."""
    if job in OF_A_TABLE:
        return f"Table {number}"
    return (
        "Practice"
        if job == "practice"
        else f"{'Station' if job == 'station' else 'Levels'} {number}"
    )
