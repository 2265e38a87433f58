"""Runs the ticket that a device holds, in a second copy of the app with a database of its own.

That database has one room, no classes and no signed-in host, so a ticket and the owner's classes
cannot mix. When the ticket's lesson is over its results are kept, and the whole file is deleted,
which is how the children's names are forgotten.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection
from starlette.types import ASGIApp

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.report_rows import FIRST_CALLS
from ninetynine.rooms.settings import Preset
from ninetynine.store.database.database import Database
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms.log import append, read_log, read_room
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import create_room
from ninetynine.tab.tickets.kept import Held, KeptFile, KeptResults
from ninetynine.tickets.envelope import MOST_CHARACTERS
from ninetynine.tickets.results import RUN_BITS, results_text
from ninetynine.tickets.running import open_run
from ninetynine.tickets.ticket import Ticket
from ninetynine.web.app import make_app
from ninetynine.web.services import Services

RUN_PATH = "/tickets/run"
DATABASE = "ticket.sqlite"
OVER_AFTER_MS = 3_600_000
"""A ticket's lesson is over once nobody has played on the device for this long."""
MORE_SECONDS = 5 * 60
_ROOM = 1
"""The id of the only room in a ticket's database."""
_FULL_CHARACTERS = MOST_CHARACTERS["results"] * 3 // 4
"""A run whose results are this long cannot be played on, so that they stay within their limit."""


class _Running(NamedTuple):
    services: Services
    app: ASGIApp


class TicketHolder:
    def __init__(
        self, folder: Path, owners: Services, open_database: Callable[[str], Database]
    ) -> None:
        """`open_database` opens the file of this name in the folder."""
        self._folder, self._owners, self._open_database = folder, owners, open_database
        self.kept = KeptFile.read(folder)
        self._running: _Running | None = None
        self._changing = asyncio.Lock()
        self._used = 0
        """When the ticket was last played, as far as its log has been read."""

    @property
    def ticket(self) -> Ticket | None:
        return None if self.kept.held is None else Ticket.from_text(self.kept.held.ticket)

    @property
    def play_path(self) -> str:
        return f"{RUN_PATH}/r/{self.kept.held.code}/play" if self.kept.held else "/tickets"

    async def app(self) -> ASGIApp | None:
        """The app that plays the ticket, if there is one."""
        async with self._changing:
            return None if self.kept.held is None else self._started().app

    async def take(self, ticket: Ticket, device: str) -> None:
        """Begin a ticket, and keep the results of any before. The same one again is played on."""
        async with self._changing:
            held, text = self.kept.held, ticket.as_text()
            if held is not None and held.ticket == text and await self._play_on(held):
                return
            await self._finish()
            await self._begin(ticket, device)

    async def play_on(self, run: int, device: str) -> None:
        """Go on after the results have been shown. A run that has ended is followed by another."""
        held = self.kept.held
        if held is not None and held.run == run:
            await self.take(Ticket.from_text(held.ticket), device)

    async def pause(self) -> None:
        """Stop the run's clocks, since the device is showing something other than its table."""

        def stop_clocks(transaction: Transaction) -> None:
            if transaction.room.play.stage in ("playing", "stopped"):
                transaction.decide(cmd.Pause())

        async with self._changing:
            if self.kept.held is not None:
                await self._services.rooms.get(_ROOM).run(stop_clocks)

    async def results_of(self, run: int) -> KeptResults | None:
        async with self._changing:
            if self.kept.held is not None and self.kept.held.run == run:
                return await self._results(self.kept.held)
        return next((it for it in self.kept.results if it.run == run), None)

    async def finish(self, run: int) -> None:
        """End the ticket's lesson: keep its results, and forget its names."""
        async with self._changing:
            if self.kept.held is not None and self.kept.held.run == run:
                await self._finish()

    async def tidy(self) -> None:
        """Finish a ticket that has been left, and drop old results."""
        async with self._changing:
            now = self._owners.clock.wall_ms()
            if self.kept.held is not None and abs(now - self._used) > OVER_AFTER_MS:
                room, _ = await self._services.db.read(read_room, _ROOM)
                self._used = room.log.used_wall
                if abs(now - self._used) > OVER_AFTER_MS:
                    await self._finish()
            if self.kept.drop_old(now):
                self.kept.write(self._folder)

    async def stop(self) -> None:
        running, self._running = self._running, None
        if running is not None:
            await running.services.rooms.stop()
            running.services.db.close()

    @property
    def _services(self) -> Services:
        return self._started().services

    def _started(self) -> _Running:
        if self._running is None:
            owners = self._owners
            url = f"{owners.config.public_url}{RUN_PATH}"
            config = replace(owners.config, public_url=url, runs_a_ticket=True)
            services = Services(config, self._open_database(DATABASE), owners.machine, owners.clock)
            self._running = _Running(services, make_app(services, lazily=True))
        return self._running

    async def _begin(self, ticket: Ticket, device: str) -> None:
        services = self._services
        now, chance = services.clock.wall_ms(), services.rooms.new_chance()
        code = await services.db.write(_open_room, ticket, device, now, chance)
        self.kept.held = Held(ticket.as_text(), secrets.randbits(RUN_BITS), code)
        self.kept.write(self._folder)

    async def _play_on(self, held: Held) -> bool:
        """Start the clocks again, with more time if that is up. False if the run is at its end."""

        def go_on(transaction: Transaction) -> bool:
            play = transaction.room.play
            if play.stage != "ended" and play.paused:
                transaction.decide(cmd.Pause(paused=False))
            if play.stage == "stopped":
                transaction.decide(cmd.AddTime(MORE_SECONDS))
            return play.stage != "ended"

        has_room = len((await self._results(held)).data) < _FULL_CHARACTERS
        return has_room and await self._services.rooms.get(_ROOM).run(go_on)

    async def _results(self, held: Held) -> KeptResults:
        return await self._services.db.read(_results_of, held)

    async def _finish(self) -> None:
        if (held := self.kept.held) is not None:
            # No move may be saved after the results have been read.
            await self._services.rooms.stop()
            results = await self._results(held)
            self.kept = KeptFile(None, [results] * bool(results.sums) + self.kept.results)
            self.kept.write(self._folder)
        await self.stop()
        (self._folder / DATABASE).unlink(missing_ok=True)


def _open_room(c: Connection, ticket: Ticket, device: str, now: int, chance: Chance) -> str:
    preset: Preset = "practice" if ticket.terms.job == "practice" else "lesson"
    record = create_room(c, OWNER, preset, rehearsal=False, now=now)
    append(c, [open_run(ticket, record.id, device, now, chance).append])
    return record.code


def _results_of(c: Connection, held: Held) -> KeptResults:
    ticket, log, calls = Ticket.from_text(held.ticket), read_log(c, _ROOM), calls_of(c, _ROOM)
    return KeptResults(
        run=held.run,
        job=ticket.terms.job,
        number=ticket.terms.number,
        sums=sum(it.kind in FIRST_CALLS for it in calls),
        played=next((it for it in reversed(log) if it.sender), log[0]).wall,
        data=results_text(ticket, held.run, log),
        language=ticket.language,
    )
