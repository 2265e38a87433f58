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
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection
from starlette.types import ASGIApp

from ninetynine.rooms import commands as cmd
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.report_rows import FIRST_CALLS
from ninetynine.rooms.settings import Preset
from ninetynine.rooms.ticket_jobs import Job
from ninetynine.rooms.ticket_steps import step_after
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import DiskError, StoreError
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms.log import append, read_log, read_room
from ninetynine.store.rooms.report_rows import calls_of
from ninetynine.store.rooms.rooms import create_room
from ninetynine.tab.tickets.bundles import Bundle, bundled
from ninetynine.tab.tickets.kept import DATABASE, Held, KeptFile, KeptResults, has_ticket_files
from ninetynine.tickets.envelope import MOST_CHARACTERS, UnreadableError
from ninetynine.tickets.results import RUN_BITS, results_text
from ninetynine.tickets.running import open_run
from ninetynine.tickets.ticket import Ticket
from ninetynine.web.app import make_app
from ninetynine.web.services import Services

T = TypeVar("T")

RUN_PATH = "/tickets/run"
OVER_AFTER_MS = 3_600_000
"""A ticket's lesson is over once nobody has played on the device for this long."""
MORE_SECONDS = 5 * 60
_ROOM = 1
"""The id of the only room in a ticket's database."""
_FULL_CHARACTERS = MOST_CHARACTERS["results"] * 3 // 4
"""A run whose results are this long cannot be played on, so that they stay within their limit."""
_DAMAGE = (StoreError, LogError, UnreadableError, ValueError)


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
        """When the ticket was last scanned or played, as far as its log has been read."""
        self._is_checked = not has_ticket_files(folder)

    @property
    def ticket(self) -> Ticket | None:
        return None if self.kept.held is None else Ticket.from_text(self.kept.held.ticket)

    @property
    def play_path(self) -> str:
        return f"{RUN_PATH}/r/{self.kept.held.code}/play" if self.kept.held else "/tickets"

    async def check_files(self) -> None:
        """Once, finish a ticket that cannot be played on, and delete names that no ticket holds."""
        if self._is_checked:
            return
        async with self._changing:
            if not await self._unless_damaged(_is_whole):
                await self._finish()
            self._is_checked = True

    async def app(self) -> ASGIApp | None:
        """The app that plays the ticket, if there is one."""
        async with self._changing:
            return None if self.kept.held is None else self._started().app

    async def take(self, ticket: Ticket, device: str) -> None:
        """Begin a ticket, and keep the results of any before. The same one again is played on."""
        async with self._changing:
            held, text = self.kept.held, ticket.as_text()
            self._used = self._owners.clock.wall_ms()
            if held is not None and held.ticket == text and await self._play_on(held):
                return
            await self._finish()
            await self._begin(ticket, device)

    async def play_on(self, run: int, device: str) -> None:
        """Go on after the results have been shown. A run that has ended is followed by another."""
        held = self.kept.held
        if held is not None and held.run == run:
            await self.take(Ticket.from_text(held.ticket), device)

    async def pause(self) -> bool:
        """Stop the run's clocks while its table is not shown. Returns True if its time is up."""

        def stop_clocks(transaction: Transaction) -> bool:
            if transaction.room.play.stage in ("playing", "stopped"):
                transaction.decide(cmd.Pause())
            return transaction.room.play.stage == "stopped"

        async with self._changing:
            if self.kept.held is None:
                return False
            return await self._services.rooms.get(_ROOM).run(stop_clocks)

    async def bundles(self) -> list[Bundle]:
        """All the device's results, with the newest first. Those are the held ticket's, if any."""
        async with self._changing:
            latest = [await self._results(self.kept.held)] if self.kept.held else []
            return bundled(latest + self.kept.results)

    async def finish(self, run: int) -> None:
        """End the ticket's lesson: keep its results, and forget its names."""
        async with self._changing:
            if self.kept.held is not None and self.kept.held.run == run:
                await self._finish()

    async def tidy(self) -> None:
        """Finish a ticket that has been left, and drop old results."""
        await self.check_files()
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
        held = Held(ticket.as_text(), secrets.randbits(RUN_BITS), code)
        self._keep(KeptFile(held, self.kept.results))

    def _keep(self, kept: KeptFile) -> None:
        kept.write(self._folder)
        self.kept = kept

    async def _play_on(self, held: Held) -> bool:
        """Start the clocks again, with more time if that is up. False if the run is at its end."""

        def go_on(transaction: Transaction) -> bool:
            play = transaction.room.play
            if play.stage != "ended" and play.paused:
                transaction.decide(cmd.Pause(paused=False))
            # A workshop's table that has steps to come waits for its host.
            workshop = transaction.room.workshop
            if play.stage == "stopped" and not step_after(workshop.steps, workshop.step_number):
                transaction.decide(cmd.AddTime(MORE_SECONDS))
            return play.stage != "ended"

        has_room = len((await self._results(held)).data) < _FULL_CHARACTERS
        return has_room and await self._services.rooms.get(_ROOM).run(go_on)

    async def _results(self, held: Held) -> KeptResults:
        return await self._services.db.read(_results_of, held)

    async def _unless_damaged(self, query: Callable[[Connection, Held], T]) -> T | None:
        """Read the held ticket's database, or return None if there is none that can be read."""
        if self.kept.held is None:
            return None
        try:
            return await self._services.db.read(query, self.kept.held)
        except DiskError:
            raise
        except _DAMAGE:
            return None

    async def _finish(self) -> None:
        """Keep the held ticket's results, and delete its database.

        If the results cannot be saved, this raises and the ticket is still held.
        """
        try:
            if self._running is not None:
                # No move may be saved after the results have been read.
                await self._running.services.rooms.stop()
            results = await self._unless_damaged(_results_of)
            latest = [results] if results and results.sums else []
            self._keep(KeptFile(None, latest + self.kept.results))
        finally:
            await self.stop()
        (self._folder / DATABASE).unlink(missing_ok=True)


def _open_room(c: Connection, ticket: Ticket, device: str, now: int, chance: Chance) -> str:
    presets: dict[Job, Preset] = {"practice": "practice", "workshop": "workshop"}
    preset = presets.get(ticket.terms.job, "lesson")
    record = create_room(c, OWNER, preset, rehearsal=False, now=now)
    append(c, [open_run(ticket, record.id, device, now, chance).append])
    return record.code


def _is_whole(c: Connection, held: Held) -> bool:
    """Raises one of `_DAMAGE` if the run cannot be replayed or handed in."""
    read_room(c, _ROOM)
    _results_of(c, held)
    return True


def _results_of(c: Connection, held: Held) -> KeptResults:
    ticket, log, calls = Ticket.from_text(held.ticket), read_log(c, _ROOM), calls_of(c, _ROOM)
    if not log:
        raise LogError("the run's log is missing")
    terms = ticket.terms
    return KeptResults(
        run=held.run,
        job=terms.job,
        number=terms.number,
        sums=sum(it.kind in FIRST_CALLS for it in calls),
        played=next((it for it in reversed(log) if it.sender), log[0]).wall,
        data=results_text(ticket, held.run, log),
        language=ticket.language,
        lesson=None if terms.job == "practice" else f"{terms.mark.hex()} {terms.subject}",
    )
