"""What a child, a phone or a projector is shown of results, and the pages that lead to play."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from ninetynine.store.database.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_AT_ONCE = 2


class Summaries:
    """They must not wait for a teacher's report, so they use the readers that play does.

    But a whole class asks at the same moment, so they may have only some of them.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        async with self._places:
            return await self._database.read(query, *args, **named)
