"""Queries that create, find and list rooms: games, lessons, workshops and children's practice.

Lists are newest first. A room's state is not here, but in its log: see `log.py`.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, exists, func, insert, select, update

from ninetynine.rooms.clock import PUT_BACK_MS
from ninetynine.rooms.settings import HOSTED_PRESETS, PRESETS, Preset
from ninetynine.store.classes.call_filters import IS_CALLER, IS_UNAIDED
from ninetynine.store.database import schema
from ninetynine.store.database.codes import ROOM_DIGITS, unused_code
from ninetynine.store.hosts.keys import new_key

LATEST_LESSONS = 8
"""How many lessons show how a class is doing now."""
HANDED_IN = "ticket-"
"""The start of the code of a practice that was done on a ticket, and handed in afterwards."""

_rooms = schema.rooms.c
_IS_HOSTED = _rooms.preset.in_(HOSTED_PRESETS)
"""False for a practice, a device test or an erased room, to which nobody is led."""
_IS_LISTED = _IS_HOSTED & ~_rooms.only_projected
"""False too for a room that has had only a whole-class round, which does not count as a lesson."""
PLAYED = func.coalesce(_rooms.dated, _rooms.created)
"""The time that dates a room, as a column: the same as `RoomRecord.played`."""
_IS_LESSON = _rooms.preset.in_([name for name, it in PRESETS.items() if it.is_lesson])


class RoomRecord(NamedTuple):
    """A row of the table `rooms`."""

    id: int
    code: str
    host: int
    preset: Preset
    class_id: int | None
    rehearsal: bool
    created: int
    ended: bool
    zone: str | None = None
    """The name of the time zone in which it was played. None until its host's is known."""
    dated: int | None = None
    """When the room was played, if `created` is not that time."""
    came: int = 0
    """How many children came, if the room is a lesson."""

    @property
    def played(self) -> int:
        """The time that dates the room in lists and reports."""
        return self.dated or self.created

    def was_opened_within(self, ms: int, now: int) -> bool:
        """True if the room was opened in the last `ms`, and not while the clock was ahead."""
        return -PUT_BACK_MS < now - self.created < ms

    @property
    def is_lesson(self) -> bool:
        return PRESETS[self.preset].is_lesson

    @property
    def is_device_test(self) -> bool:
        return self.preset == "device-test"

    @property
    def is_practice(self) -> bool:
        return self.preset == "practice"

    @property
    def is_handed_in(self) -> bool:
        return self.code.startswith(HANDED_IN)


_RECORD = [_rooms[name] for name in RoomRecord._fields]


def create_room(
    c: Connection, host: int, preset: Preset, rehearsal: bool, now: int, code: str = ""
) -> RoomRecord:
    """Add a room, with a new code unless one is given. A practice's is too long to guess."""
    if not code:
        code = new_key() if preset == "practice" else unused_code(c, _rooms.code, ROOM_DIGITS)
    values = {"code": code, "host": host, "preset": preset, "rehearsal": rehearsal, "created": now}
    added = insert(schema.rooms).values(**values, ended=False, zone=_zone_of(host))
    return RoomRecord._make(c.execute(added.returning(*_RECORD)).one())


def _zone_of(host: int) -> ColumnElement[str]:
    return select(schema.hosts.c.zone).where(schema.hosts.c.id == host).scalar_subquery()


def _newest_first(
    c: Connection, *where: ColumnElement[bool], skip: int = 0, most: int | None = None
) -> list[RoomRecord]:
    query = select(*_RECORD).where(*where).order_by(_rooms.id.desc())
    query = query.offset(skip or None).limit(most)
    return [RoomRecord(*row) for row in c.execute(query)]


def in_order_played(rooms: Iterable[RoomRecord]) -> list[RoomRecord]:
    """Rooms from the oldest, by their ids, which a wrong clock cannot put out of order.

    A practice that was handed in got its id late, so it goes back past any room played after it.
    """
    ordered = sorted(rooms)
    for at in [at for at, room in enumerate(ordered) if room.code.startswith(HANDED_IN)]:
        while at and ordered[at - 1].played > ordered[at].played:
            ordered[at - 1], ordered[at] = ordered[at], ordered[at - 1]
            at -= 1
    return ordered


def rooms_with_versions(
    c: Connection, ids: Select[int]
) -> tuple[dict[int, RoomRecord], dict[int, int]]:
    """Those of these rooms that count as played, by id and the oldest first, and their versions."""
    query = select(version(), *_RECORD).where(_rooms.id.in_(ids), ~_rooms.only_projected)
    rows = c.execute(query).all()
    rooms = in_order_played(RoomRecord._make(row[1:]) for row in rows)
    return {room.id: room for room in rooms}, {row[1]: row[0] for row in rows}


def room_by_code(c: Connection, code: str) -> RoomRecord | None:
    return next(iter(_newest_first(c, _rooms.code == code)), None)


def rooms_of_host(
    c: Connection, host: int, most: int | None = None, skip: int = 0
) -> list[RoomRecord]:
    return _newest_first(c, _rooms.host == host, _IS_LISTED, skip=skip, most=most)


def device_test_of(c: Connection, host: int) -> RoomRecord | None:
    """The room in which this host tests devices, if she has opened one."""
    return next(iter(_newest_first(c, _rooms.host == host, _rooms.preset == "device-test")), None)


def rooms_of_class(c: Connection, class_id: int) -> list[RoomRecord]:
    """A class's lessons, and its pupils' practice."""
    found = _newest_first(c, _rooms.class_id == class_id, ~_rooms.only_projected)
    return in_order_played(found)[::-1]


def rooms_naming_class(c: Connection, class_id: int) -> list[RoomRecord]:
    """Every room that holds a class's names, even one that has had only a whole-class round."""
    return _newest_first(c, _rooms.class_id == class_id)


def room_for_class_round(c: Connection, class_id: int, since: int) -> RoomRecord | None:
    """The class's running lesson, or else its newest room if that is a running whole-class round.

    An older one would not know of the sums that were done since.
    """
    newest = select(func.max(_rooms.id)).where(_rooms.class_id == class_id).correlate(None)
    rounds = _newest_first(
        c, _rooms.id == newest.scalar_subquery(), _IS_HOSTED, *_running_since(since)
    )
    return open_room_of_class(c, class_id, since) or next(iter(rounds), None)


def mark_only_projected(c: Connection, room: int, only_projected: bool) -> None:
    """Set a room's mark. Every round's end clears it, so a row that is right is not written."""
    differs = (_rooms.id == room, _rooms.only_projected != only_projected)
    c.execute(update(schema.rooms).where(*differs).values(only_projected=only_projected))


def is_only_projected(c: Connection, room: int) -> bool:
    return bool(c.scalar(select(_rooms.only_projected).where(_rooms.id == room)))


def are_rooms_of_class(c: Connection, rooms: Collection[RoomRecord], class_id: int) -> bool:
    """True if the class still has all these rooms. They are matched by code, as ids may recur."""
    codes = set(c.scalars(select(_rooms.code).where(_rooms.class_id == class_id)))
    return all(room.code in codes for room in rooms)


def lessons_of_class(c: Connection, class_id: int, most: int | None = None) -> list[RoomRecord]:
    return _newest_first(c, _rooms.class_id == class_id, _IS_LISTED, most=most)


def practice_with_sums(c: Connection, class_id: int, skip: int, most: int) -> list[RoomRecord]:
    """A part of the list of a class's practices in which a pupil did a sum, the latest first."""
    has_sums = exists().where(
        schema.calls.c.room == _rooms.id, IS_CALLER, IS_UNAIDED, schema.people.c.pupil.is_not(None)
    )
    which = _rooms.class_id == class_id, _rooms.preset == "practice", has_sums
    query = select(*_RECORD).where(*which).order_by(_rooms.created.desc(), _rooms.id.desc())
    return [RoomRecord(*row) for row in c.execute(query.offset(skip).limit(most))]


def practice_of_pupil(c: Connection, pupil: int, since: int) -> list[RoomRecord]:
    seats = select(schema.people.c.room).where(schema.people.c.pupil == pupil)
    return _newest_first(c, _rooms.id.in_(seats), ~_IS_HOSTED, _rooms.created >= since)


def open_room_of_class(c: Connection, class_id: int, since: int) -> RoomRecord | None:
    """The newest lesson that has not ended, unless it was last used before `since`."""
    return next(iter(running_rooms_of_class(c, class_id, since)), None)


def running_rooms_of_class(c: Connection, class_id: int, since: int) -> list[RoomRecord]:
    """The lessons that have not ended, were used since `since`, and are not asleep."""
    return _newest_first(c, _rooms.class_id == class_id, _IS_LISTED, *_running_since(since))


def open_rooms_of_class(c: Connection, class_id: int, since: int) -> list[RoomRecord]:
    """The lessons to tell of a change, with any that were open when the clock was put back."""
    return _newest_first(c, _rooms.class_id == class_id, _IS_HOSTED, *_open_since(since))


def open_rooms_of_host(c: Connection, host: int, since: int) -> list[RoomRecord]:
    return _newest_first(c, _rooms.host == host, _IS_LISTED, *_running_since(since))


def open_rooms_of_device(c: Connection, device: str, since: int) -> list[RoomRecord]:
    joined = select(schema.assignments.c.room).where(schema.assignments.c.device == device)
    return _newest_first(c, _rooms.id.in_(joined), _IS_HOSTED, *_running_since(since), most=3)


def _open_since(since: int) -> tuple[ColumnElement[bool], ...]:
    return ~_rooms.ended, last_used() >= since


def _running_since(since: int) -> tuple[ColumnElement[bool], ...]:
    return *_open_since(since), _rooms.slept_at.is_(None) | (last_seq() > _rooms.slept_at)


def own_name(c: Connection, host: int, device: str) -> str | None:
    """The name under which a host last played a casual game on this device."""
    people, held = schema.people.c, schema.assignments.c
    played = select(held.room).where(held.device == device)
    named = select(people.name).join(schema.rooms).where(people.host, people.room.in_(played))
    casual = named.where(_rooms.host == host, _rooms.preset == "casual")
    return c.scalars(casual.order_by(people.room.desc()).limit(1)).first()


def last_schoolwork(c: Connection, host: int) -> int:
    """When a host last imported a class, or held a lesson, a workshop or a practice. 0 if never."""
    real = _rooms.preset.not_in(("casual", "device-test", schema.ERASED)), ~_rooms.rehearsal
    played = select(last_used()).select_from(schema.rooms).where(_rooms.host == host, *real)
    listed = select(schema.classes.c.used).where(schema.classes.c.host == host)
    return max([*c.scalars(played), *c.scalars(listed)], default=0)


def last_use_of(c: Connection, room: int) -> int:
    return c.scalar(select(last_used()).select_from(schema.rooms).where(_rooms.id == room)) or 0


def last_used() -> ColumnElement[int]:
    """The time of the last entry in a room's log, as a column for a query on `rooms`."""
    log = schema.entries.c
    last = select(log.wall).where(log.room == _rooms.id).order_by(log.seq.desc()).limit(1)
    return func.coalesce(last.scalar_subquery(), _rooms.created)


def last_seq() -> ColumnElement[int]:
    """The length of a room's log, as a column for a query on `rooms`."""
    log = schema.entries.c
    return func.coalesce(
        select(func.max(log.seq)).where(log.room == _rooms.id).scalar_subquery(), 0
    )


def version() -> ColumnElement[int]:
    """A number that changes with a room's log, as a column for a query on `rooms`.

    The length would not do, since after a restore a log may grow differently to the same length.
    """
    log = schema.entries.c
    last = select(log.wall * 4096 + log.seq).where(log.room == _rooms.id).order_by(log.seq.desc())
    return func.coalesce(last.limit(1).scalar_subquery(), 0)


def version_of(c: Connection, room: int) -> int | None:
    return c.scalar(select(version()).select_from(schema.rooms).where(_rooms.id == room))


def people_counts(c: Connection, rooms: Collection[int]) -> dict[int, int]:
    """How many people each room has, less a lesson's teacher and erased or merged seats."""
    people = schema.people.c
    is_teacher = people.host & _IS_LESSON
    counted = (
        select(people.room, func.count())
        .join(schema.rooms)
        .where(people.room.in_(rooms), people.name != "", people.same_as.is_(None), ~is_teacher)
        .group_by(people.room)
    )
    return {row[0]: row[1] for row in c.execute(counted)}


def class_of(c: Connection, room: int) -> int | None:
    return c.scalars(select(_rooms.class_id).where(_rooms.id == room)).first()


def link_class(c: Connection, room: int, class_id: int) -> None:
    c.execute(update(schema.rooms).where(_rooms.id == room).values(class_id=class_id))


def code_of(c: Connection, room: int) -> str:
    return str(c.scalar(select(_rooms.code).where(_rooms.id == room)))


def rooms_joined(c: Connection, device: str) -> dict[int, int | None]:
    """The class, if any, of each room in which a device has a place."""
    joined = select(schema.assignments.c.room).where(schema.assignments.c.device == device)
    found = c.execute(select(_rooms.id, _rooms.class_id).where(_rooms.id.in_(joined)))
    return {row.id: row.class_id for row in found}
