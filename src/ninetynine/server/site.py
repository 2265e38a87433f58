"""All that one running server holds."""

import asyncio

from ninetynine.server.addresses import Addresses
from ninetynine.server.clock import DAY_MS, wall_ms
from ninetynine.server.config import Config
from ninetynine.server.live.registry import Registry
from ninetynine.server.logs import log
from ninetynine.server.throttles import WrongCodes
from ninetynine.store.database import Database
from ninetynine.store.erasing import expire
from ninetynine.store.errors import StoreError

_EXPIRE_EVERY_SECONDS = 3_600


class Site:
    def __init__(self, config: Config, database: Database) -> None:
        self.config = config
        self.db = database
        self.rooms = Registry(database)
        self.addresses = Addresses(config)
        self.wrong_codes = WrongCodes()

    async def after_erasing(self) -> None:
        """Take what was erased out of memory, and out of the database's files."""
        await self.rooms.drop_erased()
        await self.db.scrub()

    async def expire_for_ever(self, days: int) -> None:
        while True:
            try:
                if erased := await self.db.write(expire, wall_ms() - days * DAY_MS):
                    log.info("expired %d old rooms and classes", erased)
                    await self.after_erasing()
            except StoreError as error:
                log.error("could not expire old data: %s", error)
            await asyncio.sleep(_EXPIRE_EVERY_SECONDS)
