"""All that one running server holds."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Table

from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.live.clock_watch import ClockWatch
from ninetynine.live.expiry import Expiry, trusted_gap_ms
from ninetynine.live.registry import Registry
from ninetynine.live.upkeep import Upkeep
from ninetynine.rosters.workbooks import ParseWorkbook
from ninetynine.store.database.database import Database
from ninetynine.store.database.health import Health
from ninetynine.store.erasing.erasing import OF_A_CLASS
from ninetynine.web.addresses import Address, Addresses
from ninetynine.web.config import Config
from ninetynine.web.debriefs import Latest
from ninetynine.web.summaries import Summaries
from ninetynine.web.wrong_codes import WrongCodes


class Machine(NamedTuple):
    """What the app needs of the program that hosts it."""

    own_addresses: Callable[[], list[Address]]
    """The likeliest first."""
    parse_workbook: ParseWorkbook
    stop: Callable[[], None] | None = None
    """For a program that has no window to close: the owner's home page then offers it."""

    @property
    def way_in(self) -> str:
        """How the owner signs in. A program with no window has shown her no link."""
        if self.stop:
            return "Double-click Ninety-Nine on the computer that runs it"
        return "Use the host link that the server printed when it last started"


class Services:
    def __init__(
        self, config: Config, database: Database, machine: Machine, clock: Clock = SYSTEM_CLOCK
    ) -> None:
        self.machine = machine
        self.config = config
        self.db = database
        self.clock = clock
        self.rooms = Registry(database, config.seed, clock)
        self.addresses = Addresses(config, machine.own_addresses)
        self.wrong_codes = WrongCodes(clock)
        self.debriefs = Latest()
        self.summaries = Summaries(database)
        self.health = Health(database)
        self.clock_watch = ClockWatch(database, clock, trusted_gap_ms(config.keep_days))
        self.expiry = Expiry(
            database, self.clock_watch, config.keep_days, lambda: self.after_erasing(OF_A_CLASS)
        )
        self.copying = asyncio.Lock()
        """Held for a backup or a restore."""
        self.editing_sheets: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        """By host: held while an edit goes to a room's run sheet and to her saved ones."""
        self.last_restored: str | None = None
        """The review that the owner last agreed to, by which a second tap on Restore is known."""
        self.lost_by_restore: set[str] = set()
        """The codes of the rooms that were going on when a restore took them away."""
        self.upkeep = Upkeep(database, self.copying)
        self._expiring: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self.clock_watch.start()
        await self.rooms.start()
        await self.upkeep.start()
        self._expiring = asyncio.create_task(self.expiry.run_for_ever())

    async def stop(self) -> None:
        if self._expiring is not None:
            self._expiring.cancel()
        self.clock_watch.stop()
        self.upkeep.stop()
        await self.rooms.stop()

    async def after_erasing(self, tables: Collection[Table]) -> None:
        """Take what was erased from these tables out of memory, the files and the kept copies."""
        self.debriefs.clear()
        try:
            await self.rooms.drop_erased()
        finally:
            await self.upkeep.follow_erasing(tables)
