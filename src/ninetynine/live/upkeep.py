"""What a server does for its database in the background: finishing erasures, and checkpoints."""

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
"""A few lessons' worth of erased logs. Nobody is kept waiting for more."""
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
        """The last server may have been killed in the middle of erasing."""
        await self.follow_erasing(OF_A_HOST)
        self._tasks.append(asyncio.create_task(self._finish_for_ever()))
        self._tasks.append(asyncio.create_task(self._reach_copies_for_ever()))
        if not self._database.shared:
            self._tasks.append(asyncio.create_task(self._checkpoint_for_ever()))

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def follow_erasing(self, tables: Collection[Table]) -> None:
        """Returns with the names gone from the files, unless the disk or a reader is in the way."""
        await self._reach_copies()
        try:
            is_finished = await clear_erased_rooms(self._database, _PIECES_AT_ONCE)
            await scrub(self._database, tables)
        except StoreError as error:
            log.warning("erased data may stay in the files for now; trying again: %s", error)
            is_finished = False
        if not is_finished:
            self._unscrubbed.update(tables)
            self._is_unfinished.set()

    async def _reach_copies(self) -> None:
        # If the database itself fails, the notes stay for the next try.
        with contextlib.suppress(StoreError):
            async with self._copying:
                failures = await erase_from_copies(self._database)
            for file in failures.keys() - self.unreached_copies.keys():
                log.warning("erased data may stay in the copy %s: %s", file, failures[file])
            self.unreached_copies = failures

    async def _reach_copies_for_ever(self) -> None:
        """For a copy that could not be written, and for what expires in a copy alone."""
        while True:
            await asyncio.sleep(_COPIES_EVERY_SECONDS)
            await self._reach_copies()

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
        """Names never wait for a long log to be cleared away."""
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
        """So that a copy of SQLite's one file has it all, also after a kill."""
        tried_at = time.monotonic()
        while True:
            await asyncio.sleep(_IDLE_SECONDS / 2)
            now = time.monotonic()
            is_idle = now - self._database.written_at > _IDLE_SECONDS
            if is_idle or now - tried_at > _CHECKPOINT_ANYWAY_SECONDS:
                tried_at = now
                with contextlib.suppress(StoreError):
                    await self._database.checkpoint()
