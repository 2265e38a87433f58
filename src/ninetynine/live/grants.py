"""Checks that the permissions (grants) of hosts' open screens have not been withdrawn.

Every view for such a screen needs a check, so checks that fall together share one query.
"""

import asyncio

from ninetynine.live.clock import SYSTEM_CLOCK, Clock
from ninetynine.store.database.database import Database
from ninetynine.store.hosts.keys import valid_grants


class GrantChecker:
    """Checks hosts' grants in batches, one query at a time.

    A check never joins a query that is already running, which could miss a withdrawal.
    """

    def __init__(self, database: Database, clock: Clock = SYSTEM_CLOCK) -> None:
        self.database = database
        self.clock = clock
        self._one_at_a_time = asyncio.Lock()
        self._asked: set[tuple[int, int]] = set()
        self._next_query: asyncio.Task[set[tuple[int, int]]] | None = None

    async def is_valid(self, grant: int, room: int) -> bool:
        """True if the room's own host gave this grant, and it still holds. Raises StoreError."""
        self._asked.add((grant, room))
        self._next_query = self._next_query or asyncio.create_task(self._query())
        return (grant, room) in await asyncio.shield(self._next_query)

    async def _query(self) -> set[tuple[int, int]]:
        async with self._one_at_a_time:
            asked, self._asked, self._next_query = self._asked, set(), None
            return await self.database.read(valid_grants, asked, self.clock.wall_ms())
