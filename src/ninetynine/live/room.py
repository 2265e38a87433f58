"""A room in memory, and its one task: decide what waits, commit it, and only then tell anyone."""

import asyncio
import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any, TypeVar

from sqlalchemy import Connection

from ninetynine.live.audience import Audience
from ninetynine.live.clock import wall_ms
from ninetynine.live.logs import log
from ninetynine.live.presence import Presence
from ninetynine.live.screen import Screen
from ninetynine.live.throttles import Allowance
from ninetynine.rooms.applying.room import load, replay
from ninetynine.rooms.clock import room_time
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.deciding.schedule import Schedule
from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.room import Changes, Room
from ninetynine.store.database import Database
from ninetynine.store.errors import ConflictError, StoreError
from ninetynine.store.log import read_directory, read_log
from ninetynine.store.writer import Writer
from ninetynine.words.phrases import phrase

T = TypeVar("T")
Work = Callable[[Transaction], Any]
Done = Callable[[Any], None]
"""Given what the work returned, or its RefusalError."""

MOST_WAITING = 5_000
IDLE_SECONDS = 120
IDLE_WITH_REAL_CARDS_SECONDS = 3_600
"""The clock of a game with real cards runs on while the teacher's phone is locked."""

_STALL_MS = 3_500
"""The task wakes every second, so a longer gap means that the process was stopped."""
_COURTESY_MS = 400
"""Deadlines are left this long to the server that wrote last, so that the two seldom race."""
_MOST_RACES = 8
UNSAVED = RefusalError("unsaved", phrase("The server cannot save just now. Its disk may be full."))
BUSY = RefusalError("busy", phrase("That was too fast. Wait a moment."))


class LiveRoom:
    def __init__(
        self, id: int, database: Database, writer: Writer, announce: Callable[[int, int], None]
    ) -> None:
        self.id = id
        self.audience = Audience()
        self.presence = Presence()
        self.allowances: dict[str, Allowance] = {}
        self._database, self._writer, self._announce = database, writer, announce
        self._room: Room | None = None
        """None whenever memory may differ from the log."""
        self._directory = Directory()
        self._schedule = Schedule()
        self._rng = Random(SystemRandom().getrandbits(256))
        self._jobs: list[tuple[Work, Done]] = []
        self._wake = asyncio.Event()
        self._timer: asyncio.Handle | None = None
        self._timer_at = self._sweep_at = 0.0
        self._awake_at = wall_ms()
        self._wanted_at = time.monotonic()
        self._interrupted = True
        self._behind = self._names_stale = self._wrote_last = self._failing = False
        self.closed = False
        self.task = asyncio.create_task(self._live())

    def submit(self, work: Work, done: Done) -> None:
        if self.closed or len(self._jobs) >= MOST_WAITING:
            done(BUSY)
            return
        self._jobs.append((work, done))
        self._wake.set()

    async def run(self, work: Callable[[Transaction], T]) -> T:
        """Returns once what the work did is committed. Raises RefusalError."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def done(result: T | RefusalError) -> None:
            if future.done():
                return
            if isinstance(result, RefusalError):
                future.set_exception(RefusalError(result.code, result.reason))
            else:
                future.set_result(result)

        self.submit(work, done)
        return await future

    def attach(self, screen: Screen) -> None:
        self.audience.add(screen)
        self._behind = self._database.shared
        self._wake.set()

    def notice(self, seq: int) -> None:
        """Another server says that the log is this long."""
        if self._room is None or seq > self._room.seq:
            self._behind = True
            self._wake.set()

    def reread_names(self) -> None:
        self._behind = self._names_stale = True

    def close(self) -> None:
        self.closed = True
        self._wake.set()

    async def _live(self) -> None:
        while not self.closed:
            await self._wake.wait()
            self._wake.clear()
            jobs, self._jobs = self._jobs, []
            try:
                results = await self._turn(jobs)
                self._failing = False
            except Exception as error:
                results = [self._fail(error)] * len(jobs)
            for (_, done), result in zip(jobs, results, strict=True):
                done(result)
            self._close_if_idle(bool(jobs))
            if self._failing:
                await asyncio.sleep(0.5)
                self._wake.set()
        for _, done in self._jobs:
            done(BUSY)
        for screen in list(self.audience.screens):
            self.audience.remove(screen)

    def _fail(self, error: Exception) -> RefusalError:
        self._room = None
        if isinstance(error, LogError):
            log.warning("room %d closed: %s", self.id, error)
            self.closed = True
            return RefusalError("invalid", f"This room cannot be opened: {error}.")
        if not self._failing:
            cause = error if isinstance(error, StoreError) else "a fault in the server"
            log.error("room %d cannot save: %s", self.id, cause, exc_info=cause is not error)
        self._failing = self._interrupted = True
        for screen in self.audience.screens:
            screen.ping()
        if isinstance(error, StoreError):
            return UNSAVED
        return RefusalError("invalid", phrase("Something went wrong. Please try again."))

    async def _turn(self, jobs: list[tuple[Work, Done]]) -> list[Any]:
        for _ in range(_MOST_RACES):
            current = self._room is None or self._behind or not self._database.shared
            room = self._room if self._room and not self._behind else await self._catch_up()
            transaction, results = self._decide(room, jobs)
            if transaction.append.entries:
                try:
                    await self._commit(transaction)
                except ConflictError:
                    self._room = None
                    continue
            elif jobs and not current:
                # Nothing was written, so nothing shows that these answers rest on the whole log.
                self._behind = True
                continue
            self._tell(room, transaction)
            return results
        self._wake.set()
        return [BUSY] * len(jobs)

    async def _catch_up(self) -> Room:
        room, changes = self._room, Changes(relabelled=self._names_stale)
        self._behind = self._names_stale = False
        if room is None:
            room, self._directory = await self._database.read(_load, self.id)
            changes.everyone = True
            self._wrote_last = False
            self.audience.rebind()
        else:
            for entry in await self._database.read(read_log, self.id, room.seq):
                replay(room, entry, changes)
                self._interrupted = self._wrote_last = False
            if changes.relabelled:
                before = self._directory.assignments
                self._directory = await self._database.read(read_directory, self.id)
                after = self._directory.assignments
                self.audience.rebind(it for it in before | after if before.get(it) != after.get(it))
        self._room = room
        self._note(room, changes)
        return room

    def _decide(self, room: Room, jobs: list[tuple[Work, Done]]) -> tuple[Transaction, list[Any]]:
        wall, audience = wall_ms(), self.audience
        if abs(wall - self._awake_at) > _STALL_MS:
            self._interrupted = True
        self._awake_at = wall
        if self._interrupted:
            self.presence.renew_all(audience)
        attended = self._is_attended(room)
        batch = Batch(room, wall, self._rng, self._interrupted and (attended or bool(jobs)))
        transaction, results = Transaction(self.id, batch, self._directory), []
        sweeping = audience.bind(self._directory) or time.monotonic() >= self._sweep_at
        if sweeping:
            self._sweep_at = time.monotonic() + 1
            self.presence.sweep(room, audience)
            audience.note_for_staff()
            for absence in list(self.presence.absences(room)):
                batch.decide(absence)
        for work, _ in jobs:
            try:
                results.append(work(transaction))
            except RefusalError as refusal:
                results.append(refusal)
        if attended:
            for command in self._schedule.due(room, room_time(room, wall) - self._courtesy()):
                batch.decide(command)
        self._interrupted = not attended and not jobs
        return transaction, results

    async def _commit(self, transaction: Transaction) -> None:
        transaction.append.ended = (
            transaction.batch.changes.everyone and transaction.room.stage == "ended"
        )
        await self._writer.append(transaction.append)
        self._wrote_last = True
        self._announce(self.id, transaction.room.seq)
        self._note(transaction.room, transaction.batch.changes)

    def _note(self, room: Room, changes: Changes) -> None:
        self._schedule.note(room, changes)
        self.audience.note(room, changes)

    def _tell(self, room: Room, transaction: Transaction) -> None:
        if transaction.append.assignments:
            self.audience.rebind(transaction.append.assignments)
        if self.audience.bind(self._directory):
            self._sweep_at = min(self._sweep_at, time.monotonic() + 0.1)
        now = room_time(room, wall_ms())
        self.audience.send(room, self._directory, now, self.presence.present)
        wake_at = min(self._sweep_at, self.audience.slow_views_due or self._sweep_at)
        due = self._schedule.next_at(room)
        if due is not None and self._is_attended(room):
            wake_at = min(wake_at, time.monotonic() + (due + self._courtesy() - now) / 1000)
        if self._timer is None or wake_at < self._timer_at:
            if self._timer is not None:
                self._timer.cancel()
            delay = max(0.002, wake_at - time.monotonic())
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)
            self._timer_at = wake_at

    def _ring(self) -> None:
        self._timer = None
        self._wake.set()

    def _courtesy(self) -> int:
        return _COURTESY_MS if self._database.shared and not self._wrote_last else 0

    def _is_attended(self, room: Room) -> bool:
        """With nobody connected, time stands still and no bot plays."""
        return bool(self.audience.screens) or (room.real_cards and room.running)

    def _close_if_idle(self, worked: bool) -> None:
        if worked or self.audience.screens or self._jobs:
            self._wanted_at = time.monotonic()
        ticking = self._room is not None and self._is_attended(self._room)
        patience = IDLE_WITH_REAL_CARDS_SECONDS if ticking else IDLE_SECONDS
        self.closed |= time.monotonic() - self._wanted_at > patience


def _load(c: Connection, room: int) -> tuple[Room, Directory]:
    return load(read_log(c, room)), read_directory(c, room)
