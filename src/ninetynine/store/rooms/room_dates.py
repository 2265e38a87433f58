"""Gives a room the date and time zone in which it is really played, even if the clock was wrong.

The only time that is ever changed is `rooms.dated`. The times in a room's log and calls stay as the
clock gave them, so a date can be put back if the clock that replaced it proves to be the wrong one.
"""

from sqlalchemy import Connection, func, select, update

from ninetynine.rooms.clock import IDLE_LIMIT_MS, PUT_BACK_MS
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import PLAYED, last_used

_rooms, _calls = schema.rooms.c, schema.calls.c


def date_room(c: Connection, room: int, now: int) -> None:
    """Date a room whose play begins or goes on after a gap. Call this before storing its new calls.

    A room that was prepared on another day, or in another place, takes the date and zone of its
    first play. After that, play moves its date only if that date is in the future.
    """
    this = _rooms.id == room
    found = c.execute(
        select(PLAYED, schema.hosts.c.zone).join_from(schema.rooms, schema.hosts).where(this)
    ).first()
    if found is None:
        return
    played, zone = found
    is_first = c.scalar(select(_calls.number).where(_calls.room == room).limit(1)) is None
    if is_first:
        c.execute(update(schema.rooms).where(this).values(zone=zone))
    if (is_first and now - played > IDLE_LIMIT_MS) or played - now > PUT_BACK_MS:
        c.execute(update(schema.rooms).where(this).values(dated=now))


def follow_clock_from_ahead(c: Connection, now: int) -> None:
    """Redate rooms that are dated in the future, now that a fast clock has been put right."""
    c.execute(update(schema.rooms).where(now + PUT_BACK_MS < PLAYED).values(dated=now))


def follow_clock_from_behind(c: Connection, now: int, *, behind_from: int, to: int) -> None:
    """Redate rooms after a clock that was behind between these times has been put right.

    Rooms that it backdated get their own dates again, and a room that is going on gets today's.
    """
    first_call = select(_calls.wall).where(_calls.room == _rooms.id).order_by(_calls.number)
    own = func.coalesce(first_call.limit(1).scalar_subquery(), _rooms.created)
    was_backdated = _rooms.dated + IDLE_LIMIT_MS < own, own.between(to, now)
    c.execute(update(schema.rooms).where(*was_backdated).values(dated=own))
    is_misdated = PLAYED.between(behind_from, to + IDLE_LIMIT_MS)
    is_going_on = ~_rooms.ended & (last_used() > to - IDLE_LIMIT_MS)
    c.execute(update(schema.rooms).where(is_misdated, is_going_on).values(dated=now))
