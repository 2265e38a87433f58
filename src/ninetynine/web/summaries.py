"""Runs the queries behind small pages of results that children, phones and projectors wait for."""

import asyncio
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from ninetynine.store.database.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_AT_ONCE = 2


class Summaries:
    """Runs queries on the database threads that play uses, so that no report holds them up.

    A whole class asks at the same moment, so only a few run at once, and play keeps the other
    threads.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._places = asyncio.Semaphore(_AT_ONCE)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        async with self._places:
            return await self._database.read(query, *args, **named)
