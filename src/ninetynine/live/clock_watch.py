"""Notices when the machine's clock is set, and records the time regularly in the database.

The store compares these records to tell time that has passed from a wrong clock, which must neither
erase old data early nor revive an expired link.
"""

import asyncio
import contextlib
from typing import NamedTuple

from ninetynine.live.clock import Clock
from ninetynine.store.database.clock import note_time
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError

_JUMP_MS = 2_000
_NOTE_EVERY_SECONDS = 60


class _Times(NamedTuple):
    """One reading of each of the three clocks, in milliseconds."""

    wall: int
    uptime: int
    awake: int

    @classmethod
    def now(cls, clock: Clock) -> "_Times":
        return cls(clock.wall_ms(), clock.uptime_ms(), round(clock.monotonic() * 1000))

    def has_jumped_since(self, last: "_Times") -> bool:
        return abs((self.wall - last.wall) - (self.awake - last.awake)) > _JUMP_MS


class ClockWatch:
    def __init__(self, database: Database, clock: Clock, trusted_ms: int) -> None:
        """Gaps of up to `trusted_ms` between two records count as time that really passed."""
        self._database = database
        self._clock = clock
        self._trusted_ms = trusted_ms
        self._noted: _Times | None = None
        self._noting = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self.jumped = asyncio.Event()
        """Set whenever a jump of the clock has been recorded."""

    async def start(self) -> None:
        with contextlib.suppress(StoreError):
            await self.record_time()
        self._task = asyncio.create_task(self._watch_for_ever())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def check_for_jump(self) -> None:
        """Record the time at once if the clock has been set, or the machine has slept.

        Call this before judging whether a link or a grant has expired. It usually costs nothing.
        """
        if self._noted is not None and _Times.now(self._clock).has_jumped_since(self._noted):
            with contextlib.suppress(StoreError):
                await self.record_time()
                self.jumped.set()

    async def record_time(self) -> None:
        """Record the time in the database. Raises StoreError."""
        async with self._noting:
            now, last = _Times.now(self._clock), self._noted
            expected = None if last is None else last.wall + now.uptime - last.uptime
            await self._database.write(
                note_time, now.wall, trusted_ms=self._trusted_ms, expected=expected
            )
            self._noted = now

    async def _watch_for_ever(self) -> None:
        while True:
            for _ in range(_NOTE_EVERY_SECONDS):
                await asyncio.sleep(1)
                await self.check_for_jump()
            with contextlib.suppress(StoreError):
                await self.record_time()
