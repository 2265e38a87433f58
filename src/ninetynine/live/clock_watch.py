"""Noticing that the clock has been set, and keeping the database's reading of it up to date."""

import asyncio
import contextlib
import time

from ninetynine.live.clock import wall_ms
from ninetynine.store.clock import note_time
from ninetynine.store.database import Database
from ninetynine.store.errors import StoreError

_JUMP_MS = 2_000
_NOTE_EVERY_SECONDS = 60


def _steady_ms() -> int:
    return round(time.monotonic() * 1000)


class ClockWatch:
    def __init__(self, database: Database, trusted_ms: int) -> None:
        """A gap of up to `trusted_ms` is taken to be time that has really passed."""
        self._database = database
        self._trusted_ms = trusted_ms
        self._lead: int | None = None
        """How far the clock was ahead of the monotonic one when it was last noted."""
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
        """Call before judging a link or a grant. It costs nothing unless the clock has jumped."""
        if self._lead is not None and abs(wall_ms() - _steady_ms() - self._lead) > _JUMP_MS:
            with contextlib.suppress(StoreError):
                await self.note()
                self.jumped.set()

    async def note(self) -> None:
        """Raises StoreError."""
        async with self._noting:
            now, steady = wall_ms(), _steady_ms()
            expected = None if self._lead is None else steady + self._lead
            await self._database.write(
                note_time, now, trusted_ms=self._trusted_ms, expected=expected
            )
            self._lead = now - steady

    async def _watch_for_ever(self) -> None:
        while True:
            for _ in range(_NOTE_EVERY_SECONDS):
                await asyncio.sleep(1)
                await self.keep_up()
            with contextlib.suppress(StoreError):
                await self.note()
