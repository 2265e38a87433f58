"""Counts the people who came to each room, for the lists of rooms.

A lesson lists its whole class, so only its log says who was there.
"""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import Connection, or_, select

from ninetynine.rooms import events as ev
from ninetynine.rooms.log import Entry, LogError, decode_events
from ninetynine.rooms.settings import PRESETS
from ninetynine.store.database import schema
from ninetynine.store.rooms.rooms import RoomRecord, named_people

_ABOUT_PRESENCE = (ev.Joined, ev.StatusSet, ev.Seated, ev.Placed)


def count_who_came(c: Connection, rooms: Collection[RoomRecord]) -> Counter[int]:
    """How many people came to each room, by its id.

    In a lesson, a child came if she did a sum, or if she joined or was seated and was not then
    marked absent.
    """
    lessons = {room.id for room in rooms if PRESETS[room.preset].is_lesson}
    calls = schema.calls.c
    callers = select(calls.room, calls.person).where(calls.room.in_(lessons)).distinct()
    came = _present(c, lessons) | {(row.room, row.person) for row in c.execute(callers)}
    named = named_people(c, [room.id for room in rooms])
    return Counter(room for room, who in named if room not in lessons or (room, who) in came)


def _present(c: Connection, rooms: Collection[int]) -> set[tuple[int, int]]:
    """The room and the person of everyone who has joined or has a seat, at the end of each log."""
    log = schema.entries.c
    tags = (log.events.like(f'%"{it.__struct_config__.tag}"%') for it in _ABOUT_PRESENCE)
    query = select(log.room, *(log[name] for name in Entry.__struct_fields__))
    present: set[tuple[int, int]] = set()
    for room, *entry in c.execute(
        query.where(log.room.in_(rooms), or_(*tags)).order_by(log.room, log.seq)
    ):
        for event in _readable_events(Entry(*entry)):
            match event:
                case ev.Joined() | ev.StatusSet():
                    (present.add if event.status == "here" else present.discard)(
                        (room, event.person)
                    )
                case ev.Seated():
                    present.update((room, it) for table in event.tables for it in table)
                case ev.Placed() if event.table is not None:
                    present.add((room, event.person))
    return present


def _readable_events(entry: Entry) -> list[ev.Event]:
    """A damaged room must still be listed, so that its host can erase it."""
    try:
        return decode_events(entry)
    except LogError:
        return []
