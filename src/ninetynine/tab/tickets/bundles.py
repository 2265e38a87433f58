"""Bundles a device's runs of one lesson, so that they are handed in as one whole.

A device has a second run if it scans a changed ticket, or the same one after Finish. If its codes
held only that run, the teacher would tick the table off and never get the first.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ninetynine.rooms.ticket_jobs import OF_A_TABLE, Job
from ninetynine.tab.tickets.kept import KeptResults
from ninetynine.tickets.envelope import MOST_CHARACTERS, MOST_IN_A_MESSAGE, joined


class Bundle(NamedTuple):
    runs: list[KeptResults]
    """The newest first."""

    @property
    def newest(self) -> KeptResults:
        return self.runs[0]

    @property
    def sums(self) -> int:
        return sum(it.sums for it in self.runs)

    @property
    def tickets(self) -> list[tuple[Job, int]]:
        """The job and number of each ticket, once for each title, with the newest first."""
        titled = {(it.job in OF_A_TABLE or it.job, it.number): it for it in self.runs}
        return [(it.job, it.number) for it in titled.values()]

    @property
    def data(self) -> str:
        """The runs in the order of play, in which they are then taken in."""
        return joined([it.data for it in reversed(self.runs)])

    def has(self, run: int) -> bool:
        return any(it.run == run for it in self.runs)

    def has_room_for(self, older: KeptResults) -> bool:
        fits = len(joined([older.data, self.data])) <= MOST_CHARACTERS["results"]
        return fits and len(self.runs) < MOST_IN_A_MESSAGE


def bundled(newest_first: Iterable[KeptResults]) -> list[Bundle]:
    """A bundle for each lesson, or more if one would be too large, and one for each practice."""
    bundles: list[Bundle] = []
    filling: dict[str | None, Bundle] = {}
    for results in newest_first:
        bundle = filling.get(results.lesson) if results.lesson else None
        if bundle is None or not bundle.has_room_for(results):
            bundle = filling[results.lesson] = Bundle([])
            bundles.append(bundle)
        bundle.runs.append(results)
    return bundles
