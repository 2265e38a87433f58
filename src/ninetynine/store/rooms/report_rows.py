"""Reads the stored calls and rounds of a room, which reports use instead of replaying its log.

A call is one attempt at a sum. A round's record is the list of its moves, as JSON.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Row, bindparam, delete, select, update

from ninetynine.insight.lesson.pace import Callers
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.append import Append
from ninetynine.rooms.report_rows import CallRow, RoundRow, standing
from ninetynine.rooms.state.changes import Changes
from ninetynine.store.database import schema
from ninetynine.store.rooms.log import append, read_log

_ROUND = msgspec.json.Decoder(RoundRow)


def call_from(row: Row[*tuple[Any, ...]]) -> CallRow:
    """The call in a row that begins with the columns of `calls`, without its `wall`."""
    fields: dict[str, Any] = dict(zip(CallRow.__struct_fields__[:-1], row[1:], strict=False))
    fields["slips"] = tuple(fields["slips"].split())
    return CallRow(**fields)


def calls_of(
    c: Connection, room: int, *, people: Collection[int] | None = None, round: int | None = None
) -> list[CallRow]:
    calls = schema.calls.c
    query = select(schema.calls).where(calls.room == room).order_by(calls.number)
    if people is not None:
        query = query.where(calls.person.in_(people))
    if round is not None:
        query = query.where(calls.round == round)
    return [call_from(row) for row in c.execute(query)]


def callers_of(c: Connection, room: int) -> Callers:
    """The people who are credited with the calls made in each round and seat."""
    calls, found = schema.calls.c, defaultdict(list)
    columns = (calls.round, calls.seat, calls.person)
    query = select(*columns).where(calls.room == room).distinct().order_by(*columns)
    for round, seat, person in c.execute(query):
        found[round, seat].append(person)
    return dict(found)


def rounds_of(c: Connection, rooms: Collection[int]) -> dict[int, list[RoundRow]]:
    """Each room's rounds in order, without their records."""
    rounds = schema.rounds.c
    query = select(rounds.room, rounds.figures).where(rounds.room.in_(rooms))
    found: dict[int, list[RoundRow]] = {room: [] for room in rooms}
    for room, figures in c.execute(query.order_by(rounds.room, rounds.round)):
        found[room].append(_ROUND.decode(figures))
    return {room: standing(rows) for room, rows in found.items()}


def recorded_rounds(c: Connection, rooms: Collection[int]) -> set[tuple[int, int]]:
    """The room and number of each round that has a record. A round in play has none yet."""
    rounds = schema.rounds.c
    query = select(rounds.room, rounds.round).where(
        rounds.room.in_(rooms), rounds.record.is_not(None)
    )
    return {(room, round) for room, round in c.execute(query)}


def has_records(c: Connection, rooms: Collection[int]) -> bool:
    rounds = schema.rounds.c
    query = select(rounds.round).where(rounds.room.in_(rooms), rounds.record.is_not(None))
    return c.execute(query.limit(1)).first() is not None


def records_after(c: Connection, room: int, *, after: int, most: int) -> list[tuple[int, str]]:
    """The numbers and records of the rounds that follow round `after`.

    Cancelled rounds need no filter: only a round that the host tapped is, and it has no record.
    """
    rounds = schema.rounds.c
    query = select(rounds.round, rounds.record).where(
        rounds.room == room, rounds.round > after, rounds.record.is_not(None)
    )
    return [
        (round, record) for round, record in c.execute(query.order_by(rounds.round).limit(most))
    ]


def rebuild(c: Connection, room: int) -> None:
    """Make a room's calls and rounds again from its log, for a migration. Raises LogError."""
    changes = Changes()
    walls: list[int] = []

    def timing_calls() -> Iterator[Entry]:
        for entry in read_log(c, room):
            yield entry
            walls.extend([entry.wall] * (len(changes.calls) - len(walls)))

    people = load(timing_calls(), changes).people.values()
    for table in (schema.calls, schema.rounds):
        c.execute(delete(table).where(table.c.room == room))
    append(c, [Append(room, (), changes.calls, changes.rounds, moved=changes.moved)])
    if times := [
        {"call_number": it.number, "time": it.wall or wall}
        for it, wall in zip(changes.calls, walls, strict=True)
    ]:
        one = (schema.calls.c.room == room, schema.calls.c.number == bindparam("call_number"))
        c.execute(update(schema.calls).where(*one).values(wall=bindparam("time")), times)
    hosts = [person.id for person in people if person.role == "host"]
    seats = (schema.people.c.room == room, schema.people.c.person.in_(hosts))
    c.execute(update(schema.people).where(*seats).values(host=True))


def round_by_id(c: Connection, room: int, round: int) -> RoundRow | None:
    rounds = schema.rounds.c
    row = c.execute(select(schema.rounds).where(rounds.room == room, rounds.round == round)).first()
    return None if row is None else replace(_ROUND.decode(row.figures), record=row.record)
