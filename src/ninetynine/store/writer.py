"""Commits for many rooms at once: whatever gathers during one commit goes into the next."""

import asyncio

from ninetynine.rooms.people.append import Append
from ninetynine.store.database import Database
from ninetynine.store.log import append

_Waiting = list[tuple[Append, asyncio.Future[None]]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Waiting = []
        self._task: asyncio.Task[None] | None = None

    def append(self, what: Append) -> asyncio.Future[None]:
        """Done once it is on disk. Fails with StoreError, or ConflictError after a lost race."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((what, done))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return done

    async def _drain(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            # In one order on every server, so that two cannot each wait for the other.
            group.sort(key=lambda waiting: waiting[0].room)
            await self._commit(group)
        self._task = None

    async def _commit(self, group: _Waiting) -> None:
        try:
            await self._database.write(append, [what for what, _ in group])
        except Exception as error:
            if len(group) > 1:
                # One room's failure must not fail the others.
                await self._commit(group[: len(group) // 2])
                await self._commit(group[len(group) // 2 :])
            elif not group[0][1].done():
                group[0][1].set_exception(error)
        else:
            for _, done in group:
                if not done.done():
                    done.set_result(None)
