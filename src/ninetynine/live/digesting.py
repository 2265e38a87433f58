"""Brings classes' digests up to date while nobody is playing.

Otherwise a page that is seldom opened, such as the pages for parents, would first have to read
every lesson since the last time.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from ninetynine.store.classes.digesting import entries_by_class, refresh_digests
from ninetynine.store.classes.digests import a_few_at_a_time
from ninetynine.store.classes.seats import seats_of_pupils
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import StoreError

QUIET_SECONDS = 60


async def digest_for_ever(database: Database) -> None:
    # For each class, how many entries its logs had when its digests were made.
    done: dict[int, int] = {}
    done_until = None
    while True:
        commits = database.commits_of_moves
        await asyncio.sleep(QUIET_SECONDS)
        if commits == database.commits_of_moves != done_until:
            with suppress(StoreError):
                if await _digest_while_quiet(database, done):
                    done_until = commits


async def _digest_while_quiet(database: Database, done: dict[int, int]) -> bool:
    """Refresh the digests of each class that has changed. Returns False if play began first."""
    commits = database.commits_of_moves
    for class_id, entries in (await database.report(entries_by_class)).items():
        if done.get(class_id) == entries:
            continue
        pupils = list((await database.report(seats_of_pupils, class_id)).of)
        for some in a_few_at_a_time(pupils):
            if commits != database.commits_of_moves:
                return False
            await database.report(_refresh, class_id, some)
        done[class_id] = entries
    return True


def _refresh(c: Connection, class_id: int, pupils: Sequence[int]) -> None:
    refresh_digests(c, seats_of_pupils(c, class_id).for_only(pupils))
