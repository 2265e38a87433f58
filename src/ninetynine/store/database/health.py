"""The server's health check, which finds out whether the database answers and takes a write."""

import asyncio
import secrets
import time

from sqlalchemy import Connection, delete, insert, select

from ninetynine.store.database import schema
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError

_PATIENCE_SECONDS = 3
_WRITE_EVERY_SECONDS = 1
"""The least time between trial writes. Anyone may ask, and must not be able to slow play."""


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._trying: asyncio.Task[bool] | None = None
        self._written_at = -float("inf")

    async def is_good(self) -> bool:
        """True if a trial succeeds in time.

        Callers share a trial, so none pile up on a frozen database.
        """
        if self._trying is None or self._trying.done():
            self._trying = asyncio.create_task(self._try())
        trial = self._trying
        await asyncio.wait([trial], timeout=_PATIENCE_SECONDS)
        return trial.done() and trial.result()

    async def _try(self) -> bool:
        try:
            if time.monotonic() - self._written_at < _WRITE_EVERY_SECONDS:
                await self._database.read(_try_reading)
            else:
                await self._database.probe(_try_writing)
                self._written_at = time.monotonic()
        except StoreError:
            return False
        return True


def _try_reading(c: Connection) -> None:
    c.execute(select(schema.hosts.c.id).limit(1)).all()


def _try_writing(c: Connection) -> None:
    """Write a row and delete it, so that there is something to commit and nothing is left."""
    server = secrets.token_hex(8)
    c.execute(insert(schema.leases).values(server=server, present="{}", renewed=0))
    c.execute(delete(schema.leases).where(schema.leases.c.server == server))
