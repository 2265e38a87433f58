"""Loads rooms into memory on demand, and keeps them in step with the database.

Other servers may add to a room's log, and a command in a terminal may erase the room.
"""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterable
from random import Random
from typing import TYPE_CHECKING

from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.live.grants import GrantChecker
from ninetynine.live.logs import log
from ninetynine.live.room import LiveRoom
from ninetynine.rooms.commands import Relabel
from ninetynine.rooms.deciding.chance import Chance, SeededChance
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.rooms import leases
from ninetynine.store.rooms.log import last_seqs
from ninetynine.store.rooms.rooms import RoomRecord
from ninetynine.store.rooms.writer import Writer

if TYPE_CHECKING:
    from ninetynine.store.database.wakeups import Wakeups

_POLL_SECONDS = 1.5
_LISTEN_SECONDS = 5


class Registry:
    """The rooms that this server has in memory, by id."""

    def __init__(
        self, database: Database, seed: int | None = None, clock: Clock = SYSTEM_CLOCK
    ) -> None:
        """With a `seed`, which is for tests, every room gets the same deals."""
        self._seed = seed
        self.clock = clock
        self.loaded: dict[int, LiveRoom] = {}
        self.grants = GrantChecker(database, clock)
        self._database = database
        self._writer = Writer(database)
        self._wakeups: Wakeups | None = None
        self._polling: asyncio.Task[None] | None = None
        self._is_stopped = False
        self.is_restoring = False
        """True while a backup is being put in place, when no room may be in memory."""

    def get(self, room: int) -> LiveRoom:
        """Return the live room with this id, and load it if it is not in memory."""
        live = self.loaded.get(room)
        if live is None or live.closed:
            live = self.loaded[room] = LiveRoom(
                room,
                self._database,
                self._writer,
                announce=self._announce,
                corrected=self.recall_again,
                chance=self.new_chance(),
                clock=self.clock,
            )
            live.task.add_done_callback(lambda _: self._unload(live))
            if self._is_stopped or self.is_restoring:
                live.close(for_restore=self.is_restoring)
        return live

    def new_chance(self) -> Chance:
        """Return a source of randomness for one room's deals and bots."""
        return (
            Chance(Random(secrets.randbits(256)))
            if self._seed is None
            else SeededChance(self._seed)
        )

    async def relabel(self, rooms: Iterable[RoomRecord]) -> None:
        """Make every server that holds these rooms read their people's names again."""
        for room in rooms:
            self.recall_again(room.class_id or 0, after=room.id)
            # Most practice rooms are abandoned and never ended, so they would all be loaded.
            may_be_elsewhere = self._database.shared and not (room.ended or room.is_practice)
            if room.id in self.loaded or may_be_elsewhere:
                live = self.get(room.id)
                live.reread_names()
                await live.run(lambda transaction: transaction.decide(Relabel()))

    def recall_again(self, class_id: int | None = None, after: int = 0) -> None:
        """Have the later rooms of a class, or of any, read their pupils' earlier sums again."""
        for live in self.loaded.values():
            if live.id > after:
                live.recall_again(class_id)

    async def drop_erased(self) -> None:
        """Close the rooms that have been erased, and catch up with logs that have grown."""
        asked = dict(self.loaded)
        seqs = await self._database.read(last_seqs, list(asked)) if asked else {}
        for room, live in asked.items():
            if room in seqs:
                live.notice(seqs[room])
            else:
                live.close()

    async def start(self) -> None:
        if self._database.shared:
            from ninetynine.store.database.wakeups import Wakeups  # It needs the postgres extra.

            loop = asyncio.get_running_loop()

            def on_wake(room: int, seq: int) -> None:
                if live := self.loaded.get(room):
                    loop.call_soon_threadsafe(live.notice, seq)

            def on_loss() -> None:
                log.warning("cannot listen to the database for other servers; trying again")

            self._wakeups = Wakeups(self._database, on_wake=on_wake, on_loss=on_loss)
            self._wakeups.start()
            await asyncio.to_thread(self._wakeups.has_tried.wait, _LISTEN_SECONDS)
        self._polling = asyncio.create_task(self._poll())

    async def stop(self) -> None:
        self._is_stopped = True
        if self._polling is not None:
            self._polling.cancel()
        if self._wakeups is not None:
            self._wakeups.close()
        await self._close_rooms(patience=5)

    @contextlib.asynccontextmanager
    async def closed_for_restore(self) -> AsyncIterator[None]:
        """Keep every room out of memory during the block, so that a restore can replace them."""
        self.is_restoring = True
        try:
            await self._close_rooms(patience=None)
            yield
        finally:
            self.is_restoring = False

    async def _close_rooms(self, patience: float | None) -> None:
        tasks = [live.task for live in self.loaded.values()]
        for live in self.loaded.values():
            live.close(for_restore=self.is_restoring)
        if tasks:
            await asyncio.wait(tasks, timeout=patience)

    def _announce(self, room: int, seq: int) -> None:
        if self._wakeups is not None:
            self._wakeups.announce(room, seq)

    def _unload(self, live: LiveRoom) -> None:
        if self.loaded.get(live.id) is live:
            del self.loaded[live.id]

    async def _poll(self) -> None:
        """Share presence with other servers, and look for changes. SQLite needs the looking too."""
        server = secrets.token_hex(8)
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            with contextlib.suppress(StoreError):
                if self.loaded and self._database.shared:
                    here = {room: live.presence.here for room, live in self.loaded.items()}
                    elsewhere = await self._database.write(leases.renew, server, here)
                    for room, live in self.loaded.items():
                        live.presence.elsewhere = elsewhere.get(room, set())
                await self.drop_erased()
