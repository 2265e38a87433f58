"""The objects that one running app shares between requests: its database, rooms and caches.

A route reaches them as `visit.services`.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import Table

from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.live.clock_watch import ClockWatch
from ninetynine.live.digesting import digest_for_ever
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
from ninetynine.web.long_jobs import LongJobs
from ninetynine.web.summaries import Summaries
from ninetynine.web.wrong_codes import WrongCodes
from ninetynine.words.messages import Message


class Machine(NamedTuple):
    """What the app needs from the program that hosts it, which is a server or a browser tab."""

    own_addresses: Callable[[], list[Address]]
    """Lists the machine's network addresses, with the likeliest to reach players first."""
    parse_workbook: ParseWorkbook
    stop: Callable[[], None] | None = None
    """Stops a program that has no window to close. The owner's home page then offers a button."""

    @property
    def how_to_sign_in(self) -> Message:
        """The instruction for a signed-out owner. A program with no window printed her no link."""
        if self.stop:
            return Message("Double-click Ninety-Nine on the computer that runs it")
        return Message("Use the host link that the server printed when it last started")


class Services:
    """Everything that outlives a request. `start` and `stop` control its background tasks."""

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
        """The lock that is held during a backup or a restore."""
        self.long_jobs = LongJobs()
        self.editing_sheets: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        """Each host's lock, held while an edit goes to a room's run sheet and her saved ones."""
        self.last_restored: str | None = None
        """The id of the last restore that the owner confirmed, so that a repeat does nothing."""
        self.lost_by_restore: set[str] = set()
        """The codes of the rooms that were going on when a restore took them away."""
        self.nightly_backup_failed = False
        self.upkeep = Upkeep(database, self.copying)
        self._tasks: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        await self.clock_watch.start()
        await self.rooms.start()
        await self.upkeep.start()
        self._tasks = [asyncio.create_task(self.expiry.run_for_ever())]
        # In a browser tab, work in the background would stop the page in front.
        if not self.config.one_device:
            self._tasks.append(asyncio.create_task(digest_for_ever(self.db)))

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self.clock_watch.stop()
        self.upkeep.stop()
        await self.rooms.stop()

    async def after_erasing(self, tables: Collection[Table]) -> None:
        """Remove what was erased from these tables from memory, the files and the kept copies."""
        self.debriefs.clear()
        try:
            self.rooms.recall_again()
            await self.rooms.drop_erased()
        finally:
            await self.upkeep.remove_traces(tables)
