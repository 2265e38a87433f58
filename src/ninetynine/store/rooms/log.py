"""Reads and appends to a room's log, the list of events from which its state is rebuilt.

Names and devices are kept beside the log, in the room's directory, so that they can be erased.
Every move that a player makes is stored through `append`.
"""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import astuple, replace
from sqlalchemy import (
    Connection,
    Dialect,
    Row,
    Table,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from ninetynine.rooms.applying.room import load
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.append import Append, Remembered
from ninetynine.rooms.people.choices import ChoiceRecord
from ninetynine.rooms.people.directory import Assignment, Directory, Label
from ninetynine.rooms.report_rows import CallRow, RoundRow
from ninetynine.rooms.state.identity import MovedCalls
from ninetynine.rooms.state.room import Room
from ninetynine.store.classes.class_settings import remember
from ninetynine.store.classes.merges import merged_pupils
from ninetynine.store.database import schema
from ninetynine.store.erasing.forgetting import forget_digests
from ninetynine.store.erasing.redacting import redact_supports
from ninetynine.store.rooms.room_dates import date_room
from ninetynine.store.rooms.rooms import class_of, mark_only_projected

_SLIPS = CallRow.__struct_fields__.index("slips")
_NOTHING = Remembered()
_CHOICES = msgspec.json.Decoder(ChoiceRecord)
_ASSIGNMENTS = msgspec.json.Decoder(tuple[Assignment, ...])


def append(c: Connection, appends: Sequence[Append]) -> None:
    """Store new entries of rooms' logs, with the calls, rounds, names and devices they changed.

    An entry whose sequence number is taken fails the transaction, which settles a race between
    servers.
    """
    for a in appends:
        if a.resumes_play:
            # Calls that are handed in were made earlier, and say when.
            date_room(c, a.room, (a.calls and a.calls[0].wall) or a.entries[-1].wall)
    _insert(c, schema.entries, [(a.room, *astuple(entry)) for a in appends for entry in a.entries])
    _insert(c, schema.calls, [_call(a, call) for a in appends for call in a.calls])
    for a in appends:
        if a.undone_rounds:
            rounds = schema.rounds.c
            undone = rounds.room == a.room, rounds.round.in_(a.undone_rounds)
            c.execute(delete(schema.rounds).where(*undone))
    _insert(c, schema.rounds, [_round(a.room, round) for a in appends for round in a.rounds])
    for a in appends:
        for moved in a.moved:
            _move_calls(c, a.room, moved)
        if a.labels:
            people = schema.people.c
            c.execute(
                delete(schema.people).where(people.room == a.room, people.person.in_(a.labels))
            )
            _insert(c, schema.people, [_person(a.room, *it) for it in a.labels.items()])
            if not all(it.name for it in a.labels.values()):
                redact_supports(c, a.room)
                forget_digests(c, schema.rooms.c.id == a.room)
        if a.assignments:
            assigned = schema.assignments.c
            c.execute(
                delete(schema.assignments).where(
                    assigned.room == a.room, assigned.device.in_(a.assignments)
                )
            )
            rows = [(a.room, device, _json(it)) for device, it in a.assignments.items() if it]
            _insert(c, schema.assignments, rows)
        if a.admissions:
            at = schema.admissions.c
            c.execute(
                delete(schema.admissions).where(at.room == a.room, at.device.in_(a.admissions))
            )
            _insert(
                c,
                schema.admissions,
                [(a.room, device, it) for device, it in a.admissions.items() if it],
            )
        if a.class_id is not UNSET or a.ended:
            change = {"ended": True} if a.ended else {}
            link = {} if a.class_id is UNSET else {"class_id": a.class_id}
            c.execute(update(schema.rooms).where(schema.rooms.c.id == a.room).values(change | link))
        if a.came is not None:
            c.execute(update(schema.rooms).where(schema.rooms.c.id == a.room).values(came=a.came))
        if a.came or a.rounds:
            mark_only_projected(c, a.room, False)
        if a.remembered != _NOTHING and (class_id := class_of(c, a.room)) is not None:
            remember(c, class_id, a.remembered, now=a.entries[-1].wall)


def _move_calls(c: Connection, room: int, moved: MovedCalls) -> None:
    calls = schema.calls.c
    if moved.person is None:
        c.execute(delete(schema.calls).where(calls.room == room, calls.number.in_(moved.calls)))
        return
    one = update(schema.calls).where(calls.room == room, calls.number == bindparam("moved"))
    c.execute(one.values(person=moved.person), [{"moved": number} for number in moved.calls])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _person(room: int, person: int, label: Label) -> tuple[Any, ...]:
    return room, person, *astuple(label)[:-1], label.choices and _json(label.choices)


def _call(a: Append, call: CallRow) -> tuple[Any, ...]:
    values, wall = astuple(call), call.wall or (a.entries[-1].wall if a.entries else None)
    return a.room, *values[:_SLIPS], " ".join(call.slips), *values[_SLIPS + 1 : -1], wall


def _round(room: int, round: RoundRow) -> tuple[Any, ...]:
    return room, round.round, _json(replace(round, record=None)), round.record


def _insert(c: Connection, table: Table, rows: list[tuple[Any, ...]]) -> None:
    """Insert rows straight through the driver, for speed, since every move comes this way."""
    if rows:
        c.exec_driver_sql(_statement(table, c.dialect), rows)


@cache
def _statement(table: Table, dialect: Dialect) -> str:
    return str(insert(table).compile(dialect=dialect))


def read_log(c: Connection, room: int, after: int = 0) -> list[Entry]:
    log = schema.entries.c
    columns = [log[name] for name in Entry.__struct_fields__]
    rows = c.execute(select(*columns).where(log.room == room, log.seq > after).order_by(log.seq))
    return [Entry(*row) for row in rows]


def _label(row: Row[Any]) -> Label:
    choices = None if row.choices is None else _CHOICES.decode(row.choices)
    label = Label(*tuple(row)[2:])
    return replace(label, choices=choices)


def _classmates(c: Connection, room: int) -> dict[int, str]:
    """The names of all the pupils of a practice's class, or of a lesson's leavers, by id."""
    rooms, pupils = schema.rooms.c, schema.pupils.c
    query = select(pupils.id, pupils.name).where(
        rooms.id == room, rooms.class_id == pupils.class_id
    )
    unseated = (rooms.preset == "practice") | pupils.left.is_not(None)
    return {row.id: row.name for row in c.execute(query.where(unseated))}


def read_directory(c: Connection, room: int) -> Directory:
    people = c.execute(select(schema.people).where(schema.people.c.room == room))
    labels = {row.person: _label(row) for row in people}
    assignments = c.execute(select(schema.assignments).where(schema.assignments.c.room == room))
    by_device = {row.device: _ASSIGNMENTS.decode(row.held) for row in assignments}
    class_id = class_of(c, room)
    merged = {} if class_id is None else merged_pupils(c, class_id)
    waiting_devices = c.execute(select(schema.admissions).where(schema.admissions.c.room == room))
    admissions = {row.device: row.state for row in waiting_devices}
    return Directory(
        labels=labels,
        assignments=by_device,
        class_id=class_id,
        merged_pupils=merged,
        admissions=admissions,
        classmates={it: name for it, name in _classmates(c, room).items() if it not in merged},
    )


def last_seqs(c: Connection, rooms: Collection[int]) -> dict[int, int]:
    """The sequence number of the last entry in each room's log. An erased room is left out."""
    log, ids = schema.entries.c, schema.rooms.c.id
    last = select(func.max(log.seq)).where(log.room == ids).scalar_subquery()
    ends = select(ids, last).where(ids.in_(rooms), schema.rooms.c.preset != schema.ERASED)
    return {room: seq or 0 for room, seq in c.execute(ends)}


def assignments_of(c: Connection, room: int, device: str) -> tuple[Assignment, ...]:
    """The people or tables that a device plays for in a room."""
    assigned = schema.assignments.c
    held = c.scalar(select(assigned.held).where(assigned.room == room, assigned.device == device))
    return _ASSIGNMENTS.decode(held or "[]")


def read_room(c: Connection, room: int) -> tuple[Room, Directory]:
    """Rebuild a room's state from its log, and read its directory. Raises LogError."""
    state, rooms = load(read_log(c, room)), schema.rooms.c
    slept_at = c.scalar(select(rooms.slept_at).where(rooms.id == room))
    if slept_at is not None and state.log.used_seq <= slept_at:
        state.log.used_wall = 0
    return state, read_directory(c, room)
