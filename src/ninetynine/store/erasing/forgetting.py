"""Deletes the digests that may hold sums from rooms in which something is being erased."""

from sqlalchemy import ColumnElement, Connection, delete, select

from ninetynine.store.classes.recent import forget_recent
from ninetynine.store.database import schema

_digests, _pupils, _carried = schema.digests.c, schema.pupils.c, schema.carried.c


def forget_digests(c: Connection, rooms: ColumnElement[bool]) -> None:
    """Delete the digests of these rooms' classes, and of the classes that inherit from them."""
    classes = set(c.scalars(select(schema.rooms.c.class_id).where(rooms))) - {None}
    if not classes:
        return
    forget_recent(c)
    members = select(_pupils.id).where(_pupils.class_id.in_(classes)).correlate(None)
    heirs = select(_carried.pupil).where(_carried.was.in_(members))
    later = select(_pupils.class_id).where(_pupils.id.in_(heirs))
    c.execute(
        delete(schema.digests).where(_digests.class_id.in_(classes) | _digests.class_id.in_(later))
    )
