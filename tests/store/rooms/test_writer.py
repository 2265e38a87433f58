"""How the moves of many rooms are grouped into commits."""

import asyncio

import pytest

from kit.in_process import run_apart
from ninetynine.rooms.people.append import Append
from ninetynine.store.rooms import writer


class Commits:
    """Stands in for a database, and notes the rooms in each commit."""

    def __init__(self):
        self.rooms = []

    async def write_moves(self, query, *, were_held):
        self.rooms.append([it.room for it in query.keywords["appends"]])


@pytest.mark.parametrize(
    ("first", "most_seconds", "commits"),
    [
        ([1, 2], 3_600, [[1, 2], [3, 4, 5]]),
        ([1, 2], 0, [[1, 2], [3], [4], [5]]),
        ([1], 3_600, [[1], [3], [4], [5]]),
    ],
)
def test_only_a_busy_server_gathers_moves_and_only_for_so_long(
    first, most_seconds, commits, monkeypatch
):
    monkeypatch.setattr(writer, "_MOST_GATHERING_SECONDS", most_seconds)
    database = Commits()

    async def move():
        writing = writer.Writer(database)
        saved = [writing.append(Append(room, ())) for room in first]
        for room in (3, 4, 5):
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            saved.append(writing.append(Append(room, ())))
        await asyncio.gather(*saved)

    run_apart(move())
    assert database.rooms == commits
