"""Finds rooms and classes that seem old enough to expire, when the clock may have been wrong.

The owner is shown what is overdue, and either confirms the date or keeps the data.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select, update

from ninetynine.store.database import schema
from ninetynine.store.database.clock import SLACK_MS, ClockReading
from ninetynine.store.erasing.erasing import dates_of_use, erase_room, is_old_room
from ninetynine.store.rooms.rooms import PLAYED

_ROOMS_AT_ONCE = 20

_rooms, _classes = schema.rooms.c, schema.classes.c
_IS_A_ROOM = _rooms.preset != schema.ERASED


class Overdue(NamedTuple):
    """A summary of the classes and rooms that would expire."""

    classes: list[str]
    """The names of the classes."""
    rooms: int
    first_played: int | None
    last_played: int | None


def _is_old_class(before: int) -> ColumnElement[bool]:
    taught = exists(select(_rooms.id).where(_rooms.class_id == _classes.id, ~is_old_room(before)))
    return (_classes.used < before) & ~taught


def overdue(c: Connection, before: int) -> Overdue:
    """All that `erasing.expire` would erase."""
    names = select(_classes.name).where(_is_old_class(before)).order_by(_classes.name)
    rooms = select(func.count(_rooms.id), func.min(PLAYED), func.max(PLAYED))
    return Overdue(list(c.scalars(names)), *c.execute(rooms.where(is_old_room(before))).one())


def keep_overdue(c: Connection, before: int, now: int) -> None:
    """Count the age of all that is overdue from now."""
    c.execute(update(schema.classes).where(_is_old_class(before)).values(used=now))
    c.execute(update(schema.rooms).where(is_old_room(before)).values(kept_from=now))


def expire_postdated(c: Connection, reading: ClockReading, before: int) -> int:
    """Erase some old rooms that are dated in the future, and leave such classes to `expire`.

    Such a date was stored before the clock was put back, whichever of its times was the right one,
    so its age is at least the time since then. Returns how many rooms were erased.
    """
    if reading.put_back_to is None or reading.put_back_to >= before:
        return 0
    soon, dates = reading.seen + SLACK_MS, dates_of_use()
    c.execute(update(schema.classes).where(_classes.used > soon).values(used=reading.put_back_to))
    is_postdated = or_(*(it > soon for it in dates))
    is_in_use = or_(*(it.between(before, soon) for it in dates))
    old = select(_rooms.id).where(_IS_A_ROOM, is_postdated, ~is_in_use).limit(_ROOMS_AT_ONCE)
    rooms = c.scalars(old).all()
    for room in rooms:
        erase_room(c, room)
    return len(rooms)
