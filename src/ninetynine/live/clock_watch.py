"""Noticing that the clock has been set, and keeping the database's reading of it up to date."""

import asyncio
import contextlib
import sys
import time
from typing import NamedTuple

from ninetynine.live.clock import wall_ms
from ninetynine.store.database.clock import note_time
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError

_JUMP_MS = 2_000
_NOTE_EVERY_SECONDS = 60


def _steady_ms() -> int:
    """A time that nobody can set, and that goes on while the machine sleeps."""
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        seconds = time.monotonic()
    return round(seconds * 1000)


class _Times(NamedTuple):
    wall: int
    steady: int
    awake: int

    @classmethod
    def now(cls) -> "_Times":
        return cls(wall_ms(), _steady_ms(), round(time.monotonic() * 1000))

    def has_jumped_since(self, last: "_Times") -> bool:
        return abs((self.wall - last.wall) - (self.awake - last.awake)) > _JUMP_MS


class ClockWatch:
    def __init__(self, database: Database, trusted_ms: int) -> None:
        """A gap of up to `trusted_ms` is taken to be time that has really passed."""
        self._database = database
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
        if self._noted is not None and _Times.now().has_jumped_since(self._noted):
            with contextlib.suppress(StoreError):
                await self.note()
                self.jumped.set()

    async def note(self) -> None:
        """Raises StoreError."""
        async with self._noting:
            now, last = _Times.now(), self._noted
            expected = None if last is None else last.wall + now.steady - last.steady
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
