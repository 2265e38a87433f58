"""The file in which a device keeps its ticket, and the results of its earlier ones.

It is apart from the owner's database, so no backup, report or restore of hers touches it.
"""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from ninetynine.live.clock import DAY_MS
from ninetynine.rooms.ticket_jobs import Job

FILE_NAME = "tickets.json"
DATABASE = "ticket.sqlite"
"""The file beside it, in which the held ticket is played."""
KEPT_DAYS = 30
_CLOCK_WAS_WRONG_MS = 366 * DAY_MS
_A_RECORD = re.compile(rb"\{[^{}]*\}")
"""Matches the JSON of a `Held` or a `KeptResults`, neither of which has a brace within it."""


def has_ticket_files(folder: Path) -> bool:
    return any((folder / it).exists() for it in (FILE_NAME, DATABASE))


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
    lesson: str | None = None
    """What tells its lesson from any other, or None for practice."""


class KeptFile(Struct):
    held: Held | None = None
    results: list[KeptResults] = []
    """The newest first."""

    @classmethod
    def read(cls, folder: Path) -> "KeptFile":
        """Read each record by itself, so that damage to the file loses only those that it hits."""
        file, kept = folder / FILE_NAME, cls()
        for record in _A_RECORD.findall(file.read_bytes() if file.exists() else b""):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                if record.startswith(b'{"ticket"'):
                    kept.held = msgspec.json.decode(record, type=Held)
                else:
                    kept.results.append(msgspec.json.decode(record, type=KeptResults))
        return kept

    def write(self, folder: Path) -> None:
        """Raises OSError, and then leaves the file as it was."""
        unfinished = folder / f"{FILE_NAME}.new"
        try:
            unfinished.write_bytes(msgspec.json.encode(self))
            unfinished.replace(folder / FILE_NAME)
        finally:
            unfinished.unlink(missing_ok=True)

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
        self.results = [it for it in redated if now - it.played <= KEPT_DAYS * DAY_MS]
        return self.results != before
