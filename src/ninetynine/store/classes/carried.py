"""Links a pupil to her entries in earlier classes, so that she is still judged by those sums.

A row of `pupils` is one child's entry in one class, and never moves. A child who is carried into
another class gets an entry there, which inherits the sums that her others had by then. It is linked
to each of them directly, so erasing one class of several years leaves the rest linked.
"""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from ninetynine.store.classes.merges import with_merged
from ninetynine.store.database import schema

_carried, _pupils = schema.carried.c, schema.pupils.c


class Inheritance(NamedTuple):
    """Entry `pupil` inherits the sums of entry `was`, in the rooms with ids up to `until_room`."""

    pupil: int
    was: int
    until_room: int


def inherit(c: Connection, pupil: int, was: int) -> None:
    """Have entry `pupil` inherit the sums so far of entry `was`, and all that it had inherited."""
    merged = with_merged(c, was)
    earlier = select(_carried.was, func.max(_carried.until_room)).where(_carried.pupil.in_(merged))
    until = {row.was: row[1] for row in c.execute(earlier.group_by(_carried.was))}
    until |= dict.fromkeys(merged, c.scalar(select(func.max(schema.rooms.c.id))) or 0)
    for own in with_merged(c, pupil):
        until.pop(own, None)
    c.execute(delete(schema.carried).where(_carried.pupil == pupil, _carried.was.in_(until)))
    if rows := [Inheritance(pupil, entry, room)._asdict() for entry, room in until.items()]:
        c.execute(insert(schema.carried), rows)


def inheritances_of(c: Connection, class_id: int) -> list[Inheritance]:
    """What a class's pupils inherit. A pupil may have been merged since."""
    members = select(_pupils.id).where(_pupils.class_id == class_id)
    rows = c.execute(select(schema.carried).where(_carried.pupil.in_(members)))
    return [Inheritance(*row) for row in rows]


def entries_of(c: Connection, pupil: int) -> list[int]:
    """Every entry of one child, in earlier and later classes, with those merged into them."""
    found = [pupil]
    for entry in found:
        earlier = select(_carried.was).where(_carried.pupil == entry)
        later = select(_carried.pupil).where(_carried.was == entry)
        remains = select(schema.merges.c.remains).where(schema.merges.c.pupil == entry)
        linked = {*with_merged(c, entry), *c.scalars(earlier.union(later, remains))}
        found += sorted(linked.difference(found))
    return found
