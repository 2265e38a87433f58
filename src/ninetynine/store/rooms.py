"""The list of rooms."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from ninetynine.rooms.settings import Preset
from ninetynine.store import schema
from ninetynine.store.codes import ROOM_DIGITS, unused_code

STILL_ON_MS = 3 * 3_600_000
"""A room that was never ended counts as going on for this long after its last use."""

_rooms = schema.rooms.c


class RoomRecord(NamedTuple):
    id: int
    code: str
    host: int
    preset: Preset
    class_id: int | None
    rehearsal: bool
    created: int
    ended: bool


def create_room(c: Connection, host: int, preset: Preset, rehearsal: bool, now: int) -> RoomRecord:
    code = unused_code(c, _rooms.code, ROOM_DIGITS)
    values = {"code": code, "host": host, "preset": preset, "rehearsal": rehearsal, "created": now}
    added = insert(schema.rooms).values(**values, ended=False).returning(schema.rooms)
    return RoomRecord._make(c.execute(added).one())


def _newest_first(
    c: Connection, *where: ColumnElement[bool], most: int | None = None
) -> list[RoomRecord]:
    query = select(schema.rooms).where(*where).order_by(_rooms.id.desc()).limit(most)
    return [RoomRecord(*row) for row in c.execute(query)]


def room_by_code(c: Connection, code: str) -> RoomRecord | None:
    return next(iter(_newest_first(c, _rooms.code == code)), None)


def rooms_of_host(c: Connection, host: int, most: int | None = None) -> list[RoomRecord]:
    return _newest_first(c, _rooms.host == host, most=most)


def rooms_of_class(c: Connection, class_id: int) -> list[RoomRecord]:
    return _newest_first(c, _rooms.class_id == class_id)


def open_room_of_class(c: Connection, class_id: int, since: int) -> RoomRecord | None:
    """The newest lesson that has not ended, unless it was last used before `since`."""
    return next(iter(open_rooms_of_class(c, class_id, since)), None)


def open_rooms_of_class(c: Connection, class_id: int, since: int) -> list[RoomRecord]:
    return _newest_first(c, _rooms.class_id == class_id, ~_rooms.ended, last_used() >= since)


def open_rooms_of_host(c: Connection, host: int, since: int) -> list[RoomRecord]:
    return _newest_first(c, _rooms.host == host, ~_rooms.ended, last_used() >= since)


def open_rooms_of_device(c: Connection, device: str, since: int) -> list[RoomRecord]:
    joined = select(schema.assignments.c.room).where(schema.assignments.c.device == device)
    return _newest_first(c, _rooms.id.in_(joined), ~_rooms.ended, last_used() >= since, most=3)


def last_used() -> ColumnElement[int]:
    """For a query on `rooms`: the time of the log's last entry."""
    log = schema.entries.c
    last = select(log.wall).where(log.room == _rooms.id).order_by(log.seq.desc()).limit(1)
    return func.coalesce(last.scalar_subquery(), _rooms.created)


def people_counts(c: Connection, rooms: Collection[int]) -> dict[int, int]:
    """A lesson's teacher is not one of them, and nor is a seat that was erased or merged."""
    people = schema.people.c
    is_teacher = people.host & (_rooms.preset == "lesson")
    counted = (
        select(people.room, func.count())
        .join(schema.rooms)
        .where(people.room.in_(rooms), people.name != "", people.same_as.is_(None), ~is_teacher)
        .group_by(people.room)
    )
    return {row[0]: row[1] for row in c.execute(counted)}


def link_class(c: Connection, room: int, class_id: int) -> None:
    c.execute(update(schema.rooms).where(_rooms.id == room).values(class_id=class_id))


def code_of(c: Connection, room: int) -> str:
    return str(c.scalar(select(_rooms.code).where(_rooms.id == room)))
