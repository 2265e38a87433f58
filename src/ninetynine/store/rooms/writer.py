"""Commits many rooms' moves together: whatever gathers during one commit goes into the next.

A room whose rows another server has locked is set aside, and tried again apart from the rest.
"""

import asyncio
import time
from functools import partial
from typing import NamedTuple

from ninetynine.rooms.people.append import Append
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import HeldError, StoreError
from ninetynine.store.database.postgres import GIVE_UP_SECONDS, held_rooms
from ninetynine.store.rooms.log import append

_MOST_GATHERING_SECONDS = 0.02
_LOOPS_FOR_A_MOVE = 3
"""The passes of the event loop in which rooms send their views, read sockets and decide."""


class _Waiting(NamedTuple):
    what: Append
    done: asyncio.Future[None]
    since: float

    def fail(self, error: Exception) -> None:
        if not self.done.done():
            self.done.set_exception(error)


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._held: list[_Waiting] = []
        self._task: asyncio.Task[None] | None = None
        self._held_task: asyncio.Task[None] | None = None

    def append(self, what: Append) -> asyncio.Future[None]:
        """Queue a room's changes, and return a future that is done once they are on disk.

        The future fails with StoreError, or with ConflictError if another server wrote first.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(what, done, time.monotonic()))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._commit(group, were_held=False)
            if len(group) > 1:
                await self._gather()
        self._task = None

    async def _gather(self) -> None:
        """Let a busy server take in the moves that have arrived, so that they share one commit.

        This never sleeps. It gives way to other work for as long as that brings more moves.
        """
        until, gathered = time.monotonic() + _MOST_GATHERING_SECONDS, -1
        while len(self._waiting) > gathered and time.monotonic() < until:
            gathered = len(self._waiting)
            for _ in range(_LOOPS_FOR_A_MOVE):
                await asyncio.sleep(0)

    async def _drain_held(self) -> None:
        while self._held:
            await self._database.wait_for_holder(since=min(it.since for it in self._held))
            group, self._held = self._held, []
            await self._commit(group, were_held=True)
        self._held_task = None

    async def _commit(self, group: list[_Waiting], *, were_held: bool) -> None:
        # Every server writes rooms in the same order, so that two cannot deadlock.
        group.sort(key=lambda waiting: waiting.what.room)
        query = partial(append, appends=[waiting.what for waiting in group])
        try:
            await self._database.write_moves(query, were_held=were_held)
        except HeldError as error:
            held = await self._held_rooms(group, were_held=were_held)
            self._set_aside([it for it in group if it.what.room in held], error)
            if not held:
                await self._commit_halves(group, were_held=were_held)
            elif free := [it for it in group if it.what.room not in held]:
                await self._commit(free, were_held=were_held)
        except Exception as error:
            if len(group) > 1:
                await self._commit_halves(group, were_held=were_held)
            else:
                group[0].fail(error)
        else:
            for waiting in group:
                if not waiting.done.done():
                    waiting.done.set_result(None)

    async def _commit_halves(self, group: list[_Waiting], *, were_held: bool) -> None:
        """Commit each half of a group apart, so that one room's failure does not fail the rest."""
        await self._commit(group[: len(group) // 2], were_held=were_held)
        await self._commit(group[len(group) // 2 :], were_held=were_held)

    async def _held_rooms(self, group: list[_Waiting], *, were_held: bool) -> set[int]:
        """The group's rooms that are locked.

        There are none if the lock is on another row, as a class's.
        """
        rooms = {waiting.what.room for waiting in group}
        if len(rooms) == 1:
            return rooms
        try:
            query = partial(held_rooms, rooms=rooms)
            return await self._database.write_moves(query, were_held=were_held)
        except StoreError:
            return rooms

    def _set_aside(self, held: list[_Waiting], error: HeldError) -> None:
        for waiting in held:
            if time.monotonic() - waiting.since > GIVE_UP_SECONDS:
                waiting.fail(error)
            else:
                self._held.append(waiting)
        if self._held and self._held_task is None:
            self._held_task = asyncio.create_task(self._drain_held())
