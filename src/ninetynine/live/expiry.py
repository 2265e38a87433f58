"""Erases the rooms and classes that are older than `--keep-days` allows.

Age is counted in time that the server has seen pass. If the clock has jumped far ahead, erasing is
held until the owner confirms the date, so that a wrong clock destroys nothing.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from sqlalchemy import Connection

from ninetynine.live.clock import DAY_MS
from ninetynine.live.clock_watch import ClockWatch
from ninetynine.live.logs import log
from ninetynine.store.database.clock import believe_clock, last_reading
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.erasing.erasing import expire
from ninetynine.store.erasing.overdue import Overdue, expire_postdated, keep_overdue, overdue

_EVERY_SECONDS = 3_600
_MOST_TRUSTED_DAYS = 7


def trusted_gap_ms(keep_days: int | None) -> int:
    """Return the longest time between two runs of the server that is believed without asking.

    It is a tenth of `keep_days`, but at least a day and at most a week.
    """
    days = _MOST_TRUSTED_DAYS if keep_days is None else keep_days / 10
    return round(min(max(days, 1), _MOST_TRUSTED_DAYS) * DAY_MS)


class HeldExpiry(NamedTuple):
    """The data that is too old by the clock, but not by the time that the server has seen pass."""

    overdue: Overdue
    now: int
    unseen_days: int


def _expire_some(c: Connection, keep_ms: int) -> int:
    reading = last_reading(c)
    if reading is None:
        return 0
    before = reading.believed - keep_ms
    return expire_postdated(c, reading, before) or expire(c, before)


def _held(c: Connection, keep_ms: int) -> HeldExpiry | None:
    reading = last_reading(c)
    if reading is None or reading.believed == reading.seen:
        return None
    by_the_clock = overdue(c, reading.seen - keep_ms)
    if by_the_clock == overdue(c, reading.believed - keep_ms):
        return None
    unseen_days = max(1, round((reading.seen - reading.believed) / DAY_MS))
    return HeldExpiry(by_the_clock, reading.seen, unseen_days)


class Expiry:
    """Erases old data each hour, and whenever the clock jumps. With no `days` it does nothing."""

    def __init__(
        self,
        database: Database,
        clock_watch: ClockWatch,
        days: int | None,
        after_erasing: Callable[[], Awaitable[None]],
    ) -> None:
        self._database = database
        self._clock_watch = clock_watch
        self._keep_ms = None if days is None else days * DAY_MS
        self._after_erasing = after_erasing
        self._announced: tuple[int, int] | None = None

    async def run_for_ever(self) -> None:
        while self._keep_ms is not None:
            self._clock_watch.jumped.clear()
            try:
                await self.run_once()
            except StoreError as error:
                log.error("could not expire old data: %s", error)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._clock_watch.jumped.wait(), _EVERY_SECONDS)

    async def run_once(self) -> None:
        """Erase what is due, and say in the log what waits for the owner. Raises StoreError."""
        if self._keep_ms is None:
            return
        await self._clock_watch.record_time()
        await self._erase(self._keep_ms)
        held = await self.held()
        counts = (held.overdue.rooms, len(held.overdue.classes)) if held else None
        if held and counts != self._announced:
            log.warning(
                "expiry is waiting for the owner: the clock is %d days ahead of the time that this "
                "server has seen pass, so old data is kept (rooms: %d, classes: %d). Put the clock "
                "right, or confirm the date on the owner's home page",
                held.unseen_days,
                held.overdue.rooms,
                len(held.overdue.classes),
            )
        self._announced = counts

    async def held(self) -> HeldExpiry | None:
        """Return what waits for the owner to confirm the date, if anything does."""
        return None if self._keep_ms is None else await self._database.report(_held, self._keep_ms)

    async def confirm(self, shown: int, *, keeping: bool) -> None:
        """Accept the owner's word that the clock was right when it showed the time `shown`.

        With `keeping`, data that was too old by that date is kept, and its age counts from then.
        """
        if keeping and self._keep_ms is not None:
            await self._database.write(keep_overdue, shown - self._keep_ms, shown)
        await self._database.write(believe_clock, shown)
        await self.run_once()

    async def _erase(self, keep_ms: int) -> None:
        erased = 0
        try:
            while some := await self._database.write(_expire_some, keep_ms):
                erased += some
                await self._database.checkpoint()
        finally:
            if erased:
                log.info("expired %d old rooms and classes", erased)
                await self._after_erasing()
