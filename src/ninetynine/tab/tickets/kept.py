"""The file in which a device keeps its ticket, and the results of its earlier ones.

It is apart from the owner's database, so no backup, report or restore of hers touches it.
"""

from pathlib import Path

import msgspec
from msgspec import Struct

from ninetynine.rooms.ticket_jobs import Job

FILE_NAME = "tickets.json"
KEPT_DAYS = 30
_DAY_MS = 86_400_000
_CLOCK_WAS_WRONG_MS = 366 * _DAY_MS


class Held(Struct, frozen=True):
    """The ticket that is being played, which has children's names."""

    ticket: str
    run: int
    code: str
    """The code of its room."""


class KeptResults(Struct, frozen=True):
    """A run's results, which name nobody, and enough to tell them from others."""

    run: int
    job: Job
    number: int
    sums: int
    played: int
    """When the run was last played, by this device's clock."""
    data: str
    language: str | None = None


class KeptFile(Struct):
    held: Held | None = None
    results: list[KeptResults] = []
    """The newest first."""

    @classmethod
    def read(cls, folder: Path) -> "KeptFile":
        file = folder / FILE_NAME
        return msgspec.json.decode(file.read_bytes(), type=cls) if file.exists() else cls()

    def write(self, folder: Path) -> None:
        (folder / FILE_NAME).write_bytes(msgspec.json.encode(self))

    def drop_old(self, now: int) -> bool:
        """Drop the results that have been kept long enough, and say whether anything changed.

        A flat battery can reset a clock by years. Results that seem so old start their days again.
        """
        before = self.results
        redated = (
            msgspec.structs.replace(it, played=now)
            if abs(now - it.played) > _CLOCK_WAS_WRONG_MS
            else it
            for it in before
        )
        self.results = [it for it in redated if now - it.played <= KEPT_DAYS * _DAY_MS]
        return self.results != before
