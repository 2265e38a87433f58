"""Erasing people, classes and rooms. Follow each with `Database.scrub`."""

from sqlalchemy import Connection, delete, exists, select, update

from ninetynine.store import schema
from ninetynine.store.rooms import last_used

_people = schema.people.c


def erase_pupil(c: Connection, pupil: int) -> None:
    """Their seats stay in the logs, with no name."""
    c.execute(update(schema.people).where(_people.pupil == pupil).values(name="", pupil=None))
    c.execute(delete(schema.pupils).where(schema.pupils.c.id == pupil))


def erase_class(c: Connection, class_id: int) -> None:
    """Its pupils and its lessons go with it."""
    c.execute(delete(schema.classes).where(schema.classes.c.id == class_id))


def erase_room(c: Connection, room: int) -> None:
    c.execute(delete(schema.rooms).where(schema.rooms.c.id == room))


def expire(c: Connection, before: int) -> int:
    """Erase rooms last used before this time, and as old classes that have no room left."""
    erased = c.execute(delete(schema.rooms).where(last_used() < before)).rowcount
    taught = exists(select(schema.rooms.c.id).where(schema.rooms.c.class_id == schema.classes.c.id))
    old = delete(schema.classes).where(schema.classes.c.used < before, ~taught)
    return erased + c.execute(old).rowcount
