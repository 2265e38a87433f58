"""A room in memory, and the one task that makes every change to it.

The task takes the waiting commands, decides them, commits their events to the log, and only then
sends replies and views. A timer also wakes it for deadlines, such as a bot's move, and for a sweep
of the connections each second. A room that nobody uses closes itself.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from ninetynine.live.allowance import Allowance
from ninetynine.live.audience import Audience
from ninetynine.live.clock import Clock
from ninetynine.live.logs import log
from ninetynine.live.presence import Presence
from ninetynine.live.recall import Recall
from ninetynine.live.replica import Replica, TooManyConflictsError
from ninetynine.live.screen import LiveScreen
from ninetynine.live.unsaved import unsaved
from ninetynine.rooms.clock import IDLE_LIMIT_MS, PUT_BACK_MS, is_asleep, room_time
from ninetynine.rooms.commands import Wake
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.deciding.schedule import Schedule
from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.dispatch import follow_up
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError
from ninetynine.store.rooms.writer import Writer
from ninetynine.words.messages import Message
from ninetynine.words.phrases import phrase

T = TypeVar("T")
Work = Callable[[Transaction], Any]
Done = Callable[[Any], None]
"""A callback that is given what the work returned, or its RefusalError."""

MOST_WAITING = 5_000
IDLE_SECONDS = 120
"""How long an unused room stays in memory."""
IDLE_WITH_REAL_CARDS_SECONDS = 3_600
"""The clock of a game with real cards runs on while the teacher's phone is locked."""

_IN_USE_MS = 3_600_000
_WAKE_EVERY_MS = 60_000
_STALL_MS = 3_500
"""The task wakes every second, so a longer gap means that the process was stopped."""
BUSY = RefusalError("busy", phrase("That was too fast. Wait a moment."))
RESTORING = RefusalError("busy", phrase("A backup is being restored. Wait a moment."))
_NOT_READY = RefusalError("busy", phrase("The room is not ready. Wait a moment."))


class LiveRoom:
    """One loaded room. Other code reads or changes it by passing work to `submit` or `run`."""

    def __init__(
        self,
        id: int,
        database: Database,
        writer: Writer,
        *,
        announce: Callable[[int, int], None],
        corrected: Callable[[int, int], None],
        chance: Chance,
        clock: Clock,
    ) -> None:
        """`corrected` is told the room's class and id when its calls may count for others."""
        self.id = id
        self._corrected = corrected
        self.clock = clock
        self.audience = Audience(clock)
        self.presence = Presence(clock)
        self.allowances: dict[str, Allowance] = {}
        """The rate limits of this room's devices."""
        self._replica = Replica(id, database, writer, announce=announce, on_change=self._note)
        self._recall = Recall(id, database)
        self._schedule = Schedule()
        self._chance = chance
        self._jobs: list[tuple[Work, Done]] = []
        self._wake = asyncio.Event()
        self._timer: asyncio.Handle | None = None
        self._timer_at = self._sweep_at = 0.0
        self._awake_at = self.clock.wall_ms()
        self._wanted_at = self.clock.monotonic()
        self._waking = 0
        self._failing = False
        self.closed = False
        self._refusal = _NOT_READY
        """The answer to work that the room cannot take."""
        self.task = asyncio.create_task(self._work_until_closed())

    @property
    def is_in_use(self) -> bool:
        """True if the room was used in the last hour, so that the laptop must stay awake."""
        room = self._replica.room
        if room is None:
            return bool(self.audience.screens)
        return (
            room.play.stage != "ended"
            and abs(self.clock.wall_ms() - room.log.used_wall) < _IN_USE_MS
        )

    def submit(self, work: Work, done: Done) -> None:
        """Queue work for the room's task, which calls `done` once the work is committed."""
        if self.closed or len(self._jobs) >= MOST_WAITING:
            done(self._refusal)
            return
        self._jobs.append((work, done))
        self._wake.set()

    async def run(self, work: Callable[[Transaction], T]) -> T:
        """Queue work, and return its result once it is committed. Raises RefusalError."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def done(result: T | RefusalError) -> None:
            if future.done():
                return
            if isinstance(result, RefusalError):
                future.set_exception(RefusalError(result.code, result.message, result.about))
            else:
                future.set_result(result)

        self.submit(work, done)
        return await future

    async def wake(self) -> None:
        """Record that the host has opened one of the room's pages, which counts as using it."""

        def work(transaction: Transaction) -> None:
            room = transaction.room
            if (
                room.play.stage != "ended"
                and abs(self.clock.wall_ms() - room.log.used_wall) > _WAKE_EVERY_MS
            ):
                transaction.decide(Wake(), secrets.token_hex(8))

        self._waking += 1
        try:
            await self.run(work)
        finally:
            self._waking -= 1

    def attach(self, screen: LiveScreen) -> None:
        self.audience.add(screen)
        self._replica.mark_possibly_behind()
        self._wake.set()

    def notice(self, seq: int) -> None:
        """Take note of the stored log's length, since another server may have added to it."""
        if self._replica.notice(seq):
            self._wake.set()

    def reread_names(self) -> None:
        self._replica.reread_names()

    def recall_again(self, class_id: int | None) -> None:
        """Read the pupils' earlier sums again, if they are this class's or `class_id` is None."""
        if class_id in (None, self._recall.class_id):
            self._recall.read_again()

    def close(self, *, for_restore: bool = False) -> None:
        self.closed = True
        if for_restore:
            self._refusal = RESTORING
        self._wake.set()

    async def _work_until_closed(self) -> None:
        while not self.closed:
            await self._wake.wait()
            self._wake.clear()
            jobs, self._jobs = self._jobs, []
            try:
                results = await self._process(jobs)
                self._failing = False
            except Exception as error:
                results = [self._fail(error)] * len(jobs)
            for (_, done), result in zip(jobs, results, strict=True):
                done(result)
            self.audience.flush()
            self._close_if_idle(bool(jobs))
            if self._failing:
                await asyncio.sleep(0.5)
                self._wake.set()
        for _, done in self._jobs:
            done(self._refusal)
        for screen in list(self.audience.screens):
            self.audience.remove(screen)

    def _fail(self, error: Exception) -> RefusalError:
        """Throw away the room's state after a failure, and return the refusal to reply with."""
        self._replica.forget()
        if isinstance(error, LogError):
            log.warning("room %d closed: %s", self.id, error)
            self.closed = True
            return RefusalError(
                "invalid", Message("This room cannot be opened: {cause}.", cause=error.message)
            )
        if not self._failing:
            cause = error if isinstance(error, StoreError) else "a fault in the server"
            log.error("room %d cannot save: %s", self.id, cause, exc_info=cause is not error)
        self._failing = self._replica.interrupted = True
        for screen in self.audience.screens:
            screen.ping()
        if isinstance(error, StoreError):
            return unsaved(error)
        return RefusalError("invalid", phrase("Something went wrong. Please try again."))

    async def _process(self, jobs: list[tuple[Work, Done]]) -> list[Any]:
        try:
            transaction, results = await self._replica.change(partial(self._decide, jobs))
        except TooManyConflictsError:
            self._wake.set()
            return [_NOT_READY] * len(jobs)
        room, directory = transaction.room, transaction.directory
        if transaction.batch.changes.relabelled and directory.class_id is not None:
            self._corrected(directory.class_id, self.id)
        # An old lesson that is only being put right has no use for its pupils' earlier sums.
        is_in_use = self.audience.screens or self._waking
        if is_in_use and await self._recall.bring_up_to_date(room, directory):
            self.audience.note_for_staff()
        self._update_screens(room, directory)
        return results

    def _decide(
        self, jobs: list[tuple[Work, Done]], room: Room, directory: Directory
    ) -> tuple[Transaction, list[Any]]:
        """Run the waiting work and the due deadlines in one uncommitted transaction."""
        wall, replica = self.clock.wall_ms(), self._replica
        replica.interrupted |= abs(wall - self._awake_at) > _STALL_MS
        if self._awake_at - wall > PUT_BACK_MS:
            # The clock no longer says how long ago the room was used.
            room.log.used_wall = 0
        self._awake_at = wall
        asleep = is_asleep(room, wall)
        if not (self.audience.screens or self._waking) and wall - room.log.wall > IDLE_LIMIT_MS:
            # Putting an old lesson's names right must not make it one that is running.
            wall = room.log.wall
        if replica.interrupted:
            self.presence.renew_all(self.audience)
        attended = self._is_attended(room)
        in_use = attended or bool(jobs)
        batch = Batch(room, wall, self._chance, interrupted=replica.interrupted and in_use)
        transaction, results = Transaction(self.id, batch, directory, asleep=asleep), []
        if self.audience.bind(directory) or self.clock.monotonic() >= self._sweep_at:
            self._sweep(batch)
        for work, _ in jobs:
            try:
                results.append(work(transaction))
            except RefusalError as refusal:
                results.append(refusal)
        if attended:
            for command in self._schedule.due(
                room, room_time(room, wall) - replica.deadline_delay_ms
            ):
                batch.decide(command)
        follow_up(transaction)
        replica.interrupted = not in_use
        return transaction, results

    def _sweep(self, batch: Batch) -> None:
        """Find who is connected, and log who has gone or come back."""
        self._sweep_at = self.clock.monotonic() + 1
        self.presence.sweep(batch.room, self.audience)
        self.audience.note_for_staff()
        for absence in list(self.presence.absences(batch.room)):
            batch.decide(absence)

    def _note(self, room: Room, changes: Changes, devices: Iterable[str] | None) -> None:
        self._schedule.note(room, changes)
        self.audience.note(room, changes)
        self.audience.rebind(devices)

    def _update_screens(self, room: Room, directory: Directory) -> None:
        if self.audience.bind(directory):
            self._sweep_at = min(self._sweep_at, self.clock.monotonic() + 0.1)
        wall = self.clock.wall_ms()
        now = room_time(room, wall)
        self.audience.show(
            room, directory, now, self.presence.present, asleep=is_asleep(room, wall)
        )
        self._set_timer(room, now)

    def _set_timer(self, room: Room, now: int) -> None:
        """Set the timer for the next sweep, throttled view or deadline, whichever comes first."""
        wake_at = min(self._sweep_at, self.audience.throttled_views_due or self._sweep_at)
        due = self._schedule.next_at(room)
        if due is not None and self._is_attended(room):
            wait_ms = due + self._replica.deadline_delay_ms - now
            wake_at = min(wake_at, self.clock.monotonic() + wait_ms / 1000)
        if self._timer is None or wake_at < self._timer_at:
            if self._timer is not None:
                self._timer.cancel()
            delay = max(0.002, wake_at - self.clock.monotonic())
            self._timer = asyncio.get_running_loop().call_later(delay, self._on_timer)
            self._timer_at = wake_at

    def _on_timer(self) -> None:
        self._timer = None
        self._wake.set()

    def _is_attended(self, room: Room) -> bool:
        """True if the room's clock runs: a screen is open, or a table plays with real cards."""
        if self.audience.screens:
            return True
        return room.running and any(table.way.real_cards for table in room.tables.values())

    def _close_if_idle(self, worked: bool) -> None:
        if worked or self.audience.screens or self._jobs:
            self._wanted_at = self.clock.monotonic()
        room = self._replica.room
        ticking = room is not None and self._is_attended(room)
        patience = IDLE_WITH_REAL_CARDS_SECONDS if ticking else IDLE_SECONDS
        self.closed |= self.clock.monotonic() - self._wanted_at > patience
