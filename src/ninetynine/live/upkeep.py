"""The server's background work on its database.

It removes the traces that erased data leaves in SQLite's files and in the copies that restores
keep. It also checkpoints SQLite's write-ahead log.
"""

import asyncio
import contextlib
import time
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Table

from ninetynine.live.logs import log
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.erasing.erasing import OF_A_HOST, OF_A_ROOM
from ninetynine.store.erasing.scrubbing import clear_erased_rooms, erase_from_copies, scrub
from ninetynine.words.messages import Message

_PIECES_AT_ONCE = 30
"""How many batches of erased logs a request waits for. They hold a few lessons' worth."""
_TRY_AGAIN_SECONDS = 2
_COPIES_EVERY_SECONDS = 30
_IDLE_SECONDS = 1
_CHECKPOINT_ANYWAY_SECONDS = 30


class Upkeep:
    def __init__(self, database: Database, copying: asyncio.Lock) -> None:
        """`copying` is held by whoever is making or restoring a backup."""
        self._database = database
        self._copying = copying
        self.unreached_copies: dict[Path, Message] = {}
        """The copies in which the last try at erasing failed, each with the reason."""
        self._unscrubbed: set[Table] = set()
        self._is_unfinished = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        """Finish any erasing that a killed server left, and start the background tasks."""
        await self.remove_traces(OF_A_HOST)
        self._tasks.append(asyncio.create_task(self._finish_for_ever()))
        self._tasks.append(asyncio.create_task(self._erase_from_copies_for_ever()))
        if not self._database.shared:
            self._tasks.append(asyncio.create_task(self._checkpoint_for_ever()))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def remove_traces(self, tables: Collection[Table]) -> None:
        """Remove from the files what was just erased from these tables.

        If the disk or a reader is in the way, or there is much to do, it goes on in the background.
        """
        await self._erase_from_copies()
        try:
            is_finished = await clear_erased_rooms(self._database, _PIECES_AT_ONCE)
            await scrub(self._database, tables)
        except StoreError as error:
            log.warning("erased data may stay in the files for now; trying again: %s", error)
            is_finished = False
        if not is_finished:
            self._unscrubbed.update(tables)
            self._is_unfinished.set()

    async def _erase_from_copies(self) -> None:
        # If the database itself fails, the notes stay for the next try.
        with contextlib.suppress(StoreError):
            async with self._copying:
                failures = await erase_from_copies(self._database)
            for file in failures.keys() - self.unreached_copies.keys():
                log.warning("erased data may stay in the copy %s: %s", file, failures[file])
            self.unreached_copies = failures

    async def _erase_from_copies_for_ever(self) -> None:
        """Retry copies that could not be written, and expire data that only a copy has."""
        while True:
            await asyncio.sleep(_COPIES_EVERY_SECONDS)
            await self._erase_from_copies()

    async def _finish_for_ever(self) -> None:
        while await self._is_unfinished.wait():
            self._is_unfinished.clear()
            try:
                await self._finish()
            except StoreError:
                self._is_unfinished.set()
                await asyncio.sleep(_TRY_AGAIN_SECONDS)
            else:
                log.info("erased data is gone from the files")

    async def _finish(self) -> None:
        """Purge erased rooms' logs in batches, and scrub between them so that names go first."""
        await self._scrub()
        while not await clear_erased_rooms(self._database, _PIECES_AT_ONCE):
            await self._scrub()
        # A name may have been on its way into a room as that was erased.
        self._unscrubbed |= OF_A_ROOM
        await self._scrub()

    async def _scrub(self) -> None:
        tables, self._unscrubbed = self._unscrubbed, set()
        try:
            await scrub(self._database, tables)
        except StoreError:
            self._unscrubbed |= tables
            raise

    async def _checkpoint_for_ever(self) -> None:
        """Checkpoint when idle, so that a plain copy of the SQLite file holds all the data."""
        tried_at = time.monotonic()
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 2)
            now = time.monotonic()
            is_idle = now - self._database.written_at > _IDLE_SECONDS
            if is_idle or now - tried_at > _CHECKPOINT_ANYWAY_SECONDS:
                tried_at = now
                with contextlib.suppress(StoreError):
                    await self._database.checkpoint()
