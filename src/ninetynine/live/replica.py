"""This server's copy of a room's state, and how it stays true to the room's log.

Several servers may hold one room on PostgreSQL. If two write the same entry of the log, its primary
key lets only the first commit. The other reads the log again, and decides again.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ninetynine.rooms.applying.room import replay
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.rooms.state.changes import Changes
from ninetynine.rooms.state.room import Room
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import ConflictError
from ninetynine.store.rooms.log import read_directory, read_log, read_room
from ninetynine.store.rooms.writer import Writer

T = TypeVar("T")

OnChange = Callable[[Room, Changes, Iterable[str] | None], None]
"""A callback for each commit, made here or elsewhere. Its last argument is the devices whose seats
or tables changed, or None if any may have."""

_DEADLINE_DELAY_MS = 400
_MOST_RACES = 8
_GAP_IN_PLAY_MS = 600_000


class TooManyConflictsError(Exception):
    """Other servers wrote to the room's log first, several times in a row."""


class Replica:
    def __init__(
        self,
        id: int,
        database: Database,
        writer: Writer,
        *,
        announce: Callable[[int, int], None],
        on_change: OnChange,
    ) -> None:
        """`announce` tells the other servers a room's id and the length of its log."""
        self._id, self._database, self._writer = id, database, writer
        self._announce, self._on_change = announce, on_change
        self.room: Room | None = None
        """The room's state, or None whenever that may differ from the log."""
        self.interrupted = True
        """True if no server has run the room since its last entry, so that its clock stood
        still."""
        self._directory = Directory()
        self._behind = self._names_stale = self._wrote_last = False
        self._last_call_wall = 0

    @property
    def deadline_delay_ms(self) -> int:
        """How long to leave a deadline to the server that wrote last, so that they seldom race."""
        return _DEADLINE_DELAY_MS if self._database.shared and not self._wrote_last else 0

    def notice(self, seq: int) -> bool:
        """Take note that the stored log has this length. Return True if this copy is behind it."""
        is_news = self.room is None or seq > self.room.log.seq
        self._behind |= is_news
        return is_news

    def mark_possibly_behind(self) -> None:
        """Have the next change first read whatever other servers have added to the log."""
        self._behind |= self._database.shared

    def reread_names(self) -> None:
        self._behind = self._names_stale = True

    def forget(self) -> None:
        """Throw this copy away, so that the next change loads the room again."""
        self.room = None

    async def change(
        self, decide: Callable[[Room, Directory], tuple[Transaction, list[T]]]
    ) -> tuple[Transaction, list[T]]:
        """Call `decide` and commit its transaction, and repeat if the copy was out of date.

        Raises TooManyConflictsError, StoreError or LogError.
        """
        for _ in range(_MOST_RACES):
            is_current = self.room is None or self._behind or not self._database.shared
            room = self.room if self.room and not self._behind else await self._catch_up()
            had_begun = room.play.started_at is not None
            transaction, results = decide(room, self._directory)
            if transaction.append.entries:
                try:
                    await self._commit(transaction, had_begun=had_begun)
                except ConflictError:
                    self.forget()
                    continue
            elif results and not is_current:
                # Only a write would have shown that the log has grown.
                self._behind = True
                continue
            return transaction, results
        raise TooManyConflictsError

    async def _commit(self, transaction: Transaction, *, had_begun: bool) -> None:
        room, changes, append = transaction.room, transaction.batch.changes, transaction.append
        append.ended = changes.everyone and room.play.stage == "ended"
        append.remembered.goal_reached = changes.goal_reached
        begins = room.play.started_at is not None and not had_begun
        follows_a_gap = abs(room.log.wall - self._last_call_wall) > _GAP_IN_PLAY_MS
        append.resumes_play = begins or (bool(append.calls) and follows_a_gap)
        await self._writer.append(append)
        if append.calls:
            self._last_call_wall = room.log.wall
        self._wrote_last = True
        self._announce(self._id, room.log.seq)
        self._on_change(room, changes, append.assignments)

    async def _catch_up(self) -> Room:
        room, changes = self.room, Changes(relabelled=self._names_stale)
        self._behind = self._names_stale = False
        devices: list[str] | None = None
        if room is None:
            room, self._directory = await self._database.read(read_room, self._id)
            changes.everyone = True
            self._wrote_last = False
        else:
            for entry in await self._database.read(read_log, self._id, room.log.seq):
                replay(room, entry, changes)
                self.interrupted = self._wrote_last = False
            devices = await self._reread_directory() if changes.relabelled else []
        self.room = room
        self._on_change(room, changes, devices)
        return room

    async def _reread_directory(self) -> list[str]:
        """Read the names and devices again. Return the devices whose seats or tables changed."""
        before = self._directory.assignments
        self._directory = await self._database.read(read_directory, self._id)
        after = self._directory.assignments
        return [device for device in before | after if before.get(device) != after.get(device)]
