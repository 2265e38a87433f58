"""Finishes an erasure: removes its traces from SQLite's files, from rooms' logs and from copies.

`erasing.py` does the first, quick part. The steps here are so short that play goes on between them.
"""

import asyncio
import itertools
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Table

from ninetynine.store.backups.replaced_copies import delete_notes, repeat_erasures
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.erasing.erasing import purge_some
from ninetynine.words.messages import Message

TRACES_STAY = (
    "Traces of the old data stay in the files for now. The server tries again when it next starts, "
    "and logs any copy that it cannot erase from."
)

_FINISHING_TRIES = 5
_CHECKPOINT_TRIES = 20
_CHECKPOINT_PAUSE_SECONDS = 0.05


class ReaderError(StoreError):
    """The write-ahead log cannot be emptied just now."""


async def scrub(database: Database, tables: Collection[Table]) -> None:
    """Leave no trace in SQLite's files of what was erased from these tables. Raises StoreError."""
    # Empty the log first too, so that nothing is rewritten while a reader is in the way.
    await _empty_write_ahead_log(database)
    for table in tables:
        await database.rewrite(table)
        await _empty_write_ahead_log(database)


async def clear_erased_rooms(database: Database, most_pieces: int | None = None) -> bool:
    """Delete erased rooms' logs and results. Returns True if none is left. Raises StoreError."""
    for _ in itertools.islice(itertools.count(), most_pieces):
        began = time.monotonic()
        if not await database.write(purge_some):
            return True
        # Otherwise SQLite would need as much free disk as is being erased.
        await _empty_write_ahead_log(database)
        # A server in another process gets SQLite's lock only by finding it free.
        await asyncio.sleep(min(time.monotonic() - began, _CHECKPOINT_PAUSE_SECONDS))
    return False


async def erase_from_copies(database: Database) -> dict[Path, Message]:
    """Repeat the latest erasures in the copies that the product keeps. Raises StoreError.

    Returns the copies that were not reached, each with the reason.
    """
    done, failures = await asyncio.to_thread(repeat_erasures, database)
    if done:
        await database.write(delete_notes, done)
    return failures


async def finish_erasing(database: Database, tables: Collection[Table]) -> bool:
    """Do all that follows an erasure, the names first.

    Returns False if a reader was in the way, or a copy could not be reached.
    """
    try:
        is_gone = not await erase_from_copies(database)
    except StoreError:
        is_gone = False
    for _ in range(_FINISHING_TRIES):
        with suppress(ReaderError):
            await scrub(database, tables)
            await clear_erased_rooms(database)
            return is_gone
    return False


async def _empty_write_ahead_log(database: Database) -> None:
    for _ in range(_CHECKPOINT_TRIES):
        if await database.checkpoint():
            return
        await asyncio.sleep(_CHECKPOINT_PAUSE_SECONDS)
    raise ReaderError("A backup or a report is reading the files.")
