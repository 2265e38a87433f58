"""Giving a room the date and the time zone in which it is really played."""

from sqlalchemy import Connection, select, update

from ninetynine.rooms.clock import PUT_BACK_MS
from ninetynine.store import schema
from ninetynine.store.rooms import STILL_ON_MS

_LONGEST_BREAK_MS = 30 * 86_400_000
"""No lesson is taken up again after longer than this, so the clock was behind."""

_rooms, _calls = schema.rooms.c, schema.calls.c


def date_room(c: Connection, room: int, now: int) -> None:
    """Play begins or goes on after a gap. Call this before its new calls are stored.

    A room that was prepared on another day, or in another place, takes the date and zone of its
    first play. After that its date moves only if the clock shows that it must have been wrong.
    """
    this = _rooms.id == room
    columns = select(_rooms.created, _rooms.dated, schema.hosts.c.zone).join(schema.hosts)
    found = c.execute(columns.where(this)).first()
    if found is None:
        return
    played = found.dated or found.created
    latest = select(_calls.wall).where(_calls.room == room).order_by(_calls.number.desc())
    last_call = c.execute(latest.limit(1)).first()
    if last_call is None:
        c.execute(update(schema.rooms).where(this).values(zone=found.zone))
        is_late = now - played > STILL_ON_MS
    else:
        is_late = now - (last_call.wall or played) > _LONGEST_BREAK_MS
    if is_late or played - now > PUT_BACK_MS:
        c.execute(update(schema.rooms).where(this).values(dated=now))
