"""Open screens share the query that confirms their grants, and never get a stale answer."""

import asyncio

import pytest

from kit.in_process import run_apart
from ninetynine.live.grants import GrantChecker
from ninetynine.store.database.errors import StoreError
from ninetynine.store.hosts import hosts, keys
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.rooms import rooms


class SlowDatabase:
    """Holds each query's answer back until `release` is set."""

    def __init__(self, database):
        self.database, self.queries, self.is_down = database, 0, False
        self.has_read, self.release = asyncio.Event(), asyncio.Event()

    async def read(self, query, *args):
        self.queries += 1
        if self.is_down:
            raise StoreError("down")
        answer = await self.database.read(query, *args)
        self.has_read.set()
        await self.release.wait()
        return answer


def projector_of(database, host, device):
    """The ids of a projector's grant and of its new room."""
    with database.writing() as c:
        room = rooms.create_room(c, host, "lesson", False, 0).id
        keys.give(c, keys.Grant("projector", host, room), device, now=0)
        return keys.grants_of(c, device, 0)[0].id, room


def test_questions_asked_together_share_a_query_and_each_gets_its_own_answer(database):
    with database.writing() as c:
        teacher = hosts.add_host(c, "Ms Ng").id
    owners, teachers = projector_of(database, OWNER, "a"), projector_of(database, teacher, "b")
    crossed = (teachers[0], owners[1])
    slow = SlowDatabase(database)
    slow.release.set()

    async def ask():
        checker = GrantChecker(slow)
        return await asyncio.gather(*(checker.is_valid(*p) for p in (owners, crossed, teachers)))

    assert run_apart(ask()) == [True, False, True]
    assert slow.queries == 1


def test_a_question_is_not_answered_by_a_query_that_began_before_it(database):
    grant, room = projector_of(database, OWNER, "a")
    slow = SlowDatabase(database)

    async def ask():
        checker = GrantChecker(slow)
        before = asyncio.create_task(checker.is_valid(grant, room))
        await slow.has_read.wait()
        with database.writing() as c:
            keys.withdraw(c, room, "projector")
        after = asyncio.create_task(checker.is_valid(grant, room))
        await asyncio.sleep(0)
        slow.release.set()
        return await before, await after

    assert run_apart(ask()) == (True, False)


def test_a_failed_query_does_not_spoil_the_next(database):
    projector = projector_of(database, OWNER, "a")
    slow = SlowDatabase(database)
    slow.release.set()

    async def ask():
        checker = GrantChecker(slow)
        slow.is_down = True
        with pytest.raises(StoreError):
            await checker.is_valid(*projector)
        slow.is_down = False
        return await checker.is_valid(*projector)

    assert run_apart(ask()) is True
