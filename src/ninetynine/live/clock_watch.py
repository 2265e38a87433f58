"""Noticing that the clock has been set, and keeping the database's reading of it up to date."""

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
        """A gap of up to `trusted_ms` is taken to be time that has really passed."""
        self._database = database
        self._clock = clock
        self._trusted_ms = trusted_ms
        self._noted: _Times | None = None
        self._noting = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self.jumped = asyncio.Event()

    async def start(self) -> None:
        with contextlib.suppress(StoreError):
            await self.note()
        self._task = asyncio.create_task(self._watch_for_ever())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def keep_up(self) -> None:
        """Call before judging a link or a grant. It costs nothing unless the clock has jumped.

        Waking from sleep counts as a jump, since the last reading is then as stale.
        """
        if self._noted is not None and _Times.now(self._clock).has_jumped_since(self._noted):
            with contextlib.suppress(StoreError):
                await self.note()
                self.jumped.set()

    async def note(self) -> None:
        """Raises StoreError."""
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
                await self.keep_up()
            with contextlib.suppress(StoreError):
                await self.note()
