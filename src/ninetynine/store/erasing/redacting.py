"""Removes the supports of erased people from a room's log.

Supports are how a lesson differs for one child, such as her language. They steer what a room
decides, but no event needs them to be applied, so the log still replays. A child's level stays,
since the rules of later events depend on it.
"""

from collections.abc import Iterator

from msgspec.structs import asdict, replace
from sqlalchemy import Connection, or_, select, update

from ninetynine.rooms.events import Event, Exchanged, Marked
from ninetynine.rooms.log import Entry, LogError, decode_events, encode_events
from ninetynine.rooms.pupils import Supports
from ninetynine.store.database import schema

_log, _people = schema.entries.c, schema.people.c
_NO_SUPPORTS = asdict(Supports())


def redact_supports(c: Connection, room: int) -> None:
    """Rewrite a room's log as if nobody who has lost their name had ever had supports."""
    erased = set(c.scalars(select(_people.person).where(_people.room == room, _people.name == "")))
    entries = [(it.seq, events) for it, events in entries_with(c, room, "marked", "exchanged")]
    # Supports go with a name when two seats exchange names, so find where each name began.
    for _, events in reversed(entries):
        for pair in _exchanges(events):
            erased = _exchanged(erased, pair)
    latest: dict[int, Marked] = {}
    for seq, stored in entries:
        events = stored
        latest |= {it.person: it for it in stored if isinstance(it, Marked)}
        for pair in _exchanges(stored):
            if len(erased & set(pair)) == 1:
                # Two children with the same supports exchanged none, but now their seats differ.
                marks = [latest[seat] for seat in pair if seat in latest]
                events = [*(it for it in marks if it not in stored), *events]
            erased = _exchanged(erased, pair)
        events = [
            replace(it, **_NO_SUPPORTS) if isinstance(it, Marked) and it.person in erased else it
            for it in events
        ]
        if events != stored:
            entry = update(schema.entries).where(_log.room == room, _log.seq == seq)
            c.execute(entry.values(events=encode_events(events)))


def entries_with(c: Connection, room: int, *tags: str) -> Iterator[tuple[Entry, list[Event]]]:
    """The entries that hold events with these tags.

    Damaged ones are skipped, to stop no erasure.
    """
    columns = [_log[name] for name in Entry.__struct_fields__]
    wanted = or_(*(_log.events.contains(f'"{tag}"') for tag in tags))
    for row in c.execute(select(*columns).where(_log.room == room, wanted).order_by(_log.seq)):
        entry = Entry(*row)
        try:
            yield entry, decode_events(entry)
        except LogError:
            continue


def _exchanges(events: list[Event]) -> list[tuple[int, int]]:
    return [it.pair for it in events if isinstance(it, Exchanged)]


def _exchanged(seats: set[int], pair: tuple[int, int]) -> set[int]:
    one, other = pair
    return {{one: other, other: one}.get(seat, seat) for seat in seats}
