"""Erasing the rooms and classes that are older than `--keep-days` allows."""

import asyncio
from collections.abc import Awaitable, Callable

from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.live.logs import log
from ninetynine.store.database import Database
from ninetynine.store.erasing import expire
from ninetynine.store.errors import StoreError

_EVERY_SECONDS = 3_600


class Expiry:
    def __init__(
        self, database: Database, days: int | None, after_erasing: Callable[[], Awaitable[None]]
    ) -> None:
        self._database = database
        self._days = days
        self._after_erasing = after_erasing

    async def run_for_ever(self) -> None:
        while self._days is not None:
            try:
                await self._erase(before=wall_ms() - self._days * DAY_MS)
            except StoreError as error:
                log.error("could not expire old data: %s", error)
            await asyncio.sleep(_EVERY_SECONDS)

    async def _erase(self, before: int) -> None:
        erased = 0
        try:
            while some := await self._database.write(expire, before):
                erased += some
                await self._database.checkpoint()
        finally:
            if erased:
                log.info("expired %d old rooms and classes", erased)
                await self._after_erasing()
