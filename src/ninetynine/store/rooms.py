"""The list of rooms."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, insert, select, update

from ninetynine.rooms.settings import Preset
from ninetynine.store import schema
from ninetynine.store.codes import ROOM_DIGITS, unused_code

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
    """The newest lesson, unless it has ended or was last used before `since`."""
    newest = _newest_first(c, _rooms.class_id == class_id, last_used() >= since, most=1)
    return newest[0] if newest and not newest[0].ended else None


def open_rooms_of_device(c: Connection, device: str, since: int) -> list[RoomRecord]:
    joined = select(schema.assignments.c.room).where(schema.assignments.c.device == device)
    return _newest_first(c, _rooms.id.in_(joined), ~_rooms.ended, last_used() >= since, most=3)


def last_used() -> ColumnElement[int]:
    """For a query on `rooms`: the time of the log's last entry."""
    log = schema.entries.c
    last = select(log.wall).where(log.room == _rooms.id).order_by(log.seq.desc()).limit(1)
    return func.coalesce(last.scalar_subquery(), _rooms.created)


def people_counts(c: Connection, rooms: Collection[int]) -> dict[int, int]:
    room = schema.people.c.room
    counted = select(room, func.count()).where(room.in_(rooms)).group_by(room)
    return {row[0]: row[1] for row in c.execute(counted)}


def link_class(c: Connection, room: int, class_id: int) -> None:
    c.execute(update(schema.rooms).where(_rooms.id == room).values(class_id=class_id))


def code_of(c: Connection, room: int) -> str:
    return str(c.scalar(select(_rooms.code).where(_rooms.id == room)))
