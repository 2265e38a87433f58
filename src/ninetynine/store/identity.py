"""Telling whether a row of a backup and a row of the database are the same thing.

An id is not enough, since every installation counts from 1. So a row also has a mark: a hash of
something in it that another installation would not have.
"""

from collections.abc import Container

from sqlalchemy import ColumnElement, Connection, Table, Text, cast, select

from ninetynine.store import schema
from ninetynine.store.keys import hashed

_rooms = schema.rooms.c
_MARKED_BY: dict[Table, ColumnElement[str]] = {
    schema.hosts: schema.hosts.c.name,
    schema.classes: schema.classes.c.link,
    schema.pupils: schema.pupils.c.code,
    schema.rooms: _rooms.code + " " + cast(_rooms.created, Text),
}


def marks(c: Connection, table: Table, *where: ColumnElement[bool]) -> dict[int, str]:
    """The mark of each host, class, pupil or room, by its id."""
    rows = c.execute(select(table.c.id, _MARKED_BY[table]).where(*where))
    return {id: hashed(text) for id, text in rows}


def withdrawn_in(c: Connection) -> set[str]:
    """The marks of the personal cards and class links that have been replaced."""
    return set(c.scalars(select(schema.withdrawn.c.hash)))


def in_both(one: dict[int, str], other: dict[int, str], withdrawn: Container[str]) -> set[int]:
    """The ids that mean the same thing in two sets of marks. A new card makes no new pupil."""
    return {
        id
        for id in one.keys() & other.keys()
        if one[id] == other[id] or one[id] in withdrawn or other[id] in withdrawn
    }


def shared_ids(one: Connection, other: Connection) -> dict[Table, set[int]]:
    """The hosts, classes, pupils and rooms that two databases both hold."""
    withdrawn = withdrawn_in(one) | withdrawn_in(other)
    return {it: in_both(marks(one, it), marks(other, it), withdrawn) for it in _MARKED_BY}
