"""Tells whether a row of a backup and a row of the live database are the same thing.

An id is not enough, since every installation counts from 1. So a row also has a mark: a hash of
something in it that never changes, and that another installation would not have. Restoring and
erasing both match rows in this way.
"""

from sqlalchemy import ColumnElement, Connection, Table, Text, cast, select

from ninetynine.rooms.events import Exchanged, Joined
from ninetynine.store.database import schema
from ninetynine.store.database.codes import SECRET
from ninetynine.store.erasing.redacting import entries_with
from ninetynine.store.hosts.keys import hashed

_rooms = schema.rooms.c
_MARKED_BY: dict[Table, ColumnElement[str]] = {
    schema.hosts: schema.hosts.c.name + " " + SECRET.scalar_subquery(),
    schema.classes: schema.classes.c.uid,
    schema.pupils: schema.pupils.c.uid,
    schema.rooms: _rooms.code + " " + cast(_rooms.created, Text),
}

Marks = set[tuple[int, str]]
"""A set of rows, each as its id and its mark."""


def marks(c: Connection, table: Table, *where: ColumnElement[bool]) -> Marks:
    """The marks of hosts, classes, pupils or rooms."""
    rows = c.execute(select(table.c.id, _MARKED_BY[table]).where(*where))
    return {(id, hashed(text)) for id, text in rows}


def in_both(one: Marks, other: Marks) -> set[int]:
    return {id for id, _ in one & other}


def shared_ids(one: Connection, other: Connection) -> dict[Table, set[int]]:
    """The hosts, classes, pupils and rooms that two databases both hold."""
    shared = {it: in_both(marks(one, it), marks(other, it)) for it in _MARKED_BY}
    shared[schema.hosts].add(schema.OWNER_ID)
    return shared


def marks_of_people(c: Connection, room: int) -> dict[int, str]:
    """The mark of each person in a room, by seat.

    A seat's number is given out again after a restore, and a name can be changed or move to another
    seat. So a person is marked by the moment of joining, and the mark moves with the name.
    """
    seats = c.scalars(select(schema.people.c.person).where(schema.people.c.room == room))
    joined = {seat: str(seat) for seat in seats}
    for entry, events in entries_with(c, room, "joined", "exchanged"):
        for event in events:
            if isinstance(event, Joined):
                joined[event.person] = f"{event.person} {entry.seq} {entry.wall}"
            elif isinstance(event, Exchanged) and joined.keys() >= set(event.pair):
                one, other = event.pair
                joined[one], joined[other] = joined[other], joined[one]
    return {
        seat: hashed(f"{mark} {moment}")
        for _, mark in marks(c, schema.rooms, _rooms.id == room)
        for seat, moment in joined.items()
    }
