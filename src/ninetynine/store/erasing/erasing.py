"""Erases people, classes and rooms, each in one transaction. `scrubbing.py` does what must follow.

A room's log is too long to delete while players wait. So an erased room at once loses its names and
every way into it, and is left as a tombstone, which `purge_some` deletes in pieces. An erased
pupil's supports (how lessons differed for her) are removed from her lessons' logs in the same way.
"""

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Table,
    Text,
    and_,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from ninetynine.store.classes.carried import entries_of
from ninetynine.store.classes.class_access import forget_devices_of
from ninetynine.store.classes.merges import with_merged
from ninetynine.store.classes.seats import RoomSeat
from ninetynine.store.database import schema
from ninetynine.store.erasing.erasures import LOGS_TO_REDACT, note, note_expiry, note_rows
from ninetynine.store.erasing.forgetting import forget_digests
from ninetynine.store.erasing.redacting import redact_supports
from ninetynine.store.hosts.accounts import detach_account
from ninetynine.store.hosts.keys import hashed, new_key
from ninetynine.store.rooms.rooms import HANDED_IN, last_used

# For each kind of thing, the tables that may hold its names or other typed text. They are written
# afresh after it is erased.
OF_A_PERSON = frozenset({schema.people, schema.erasures})
OF_A_PUPIL = OF_A_PERSON | {schema.pupils}
OF_A_ROOM = OF_A_PERSON | {schema.answers, schema.summaries}
OF_A_CLASS = OF_A_PUPIL | OF_A_ROOM | {schema.classes}
OF_A_HOST = OF_A_CLASS | {schema.hosts, schema.saved, schema.accounts, schema.applicants}

_ROOMS_TO_EXPIRE = 50
_CLASSES_TO_EXPIRE = 5
_LOGS_TO_REDACT = 5
_PIECES: dict[Column[int], int] = {
    schema.entries.c.seq: 1_000,
    schema.calls.c.number: 1_000,
    schema.rounds.c.round: 50,
}
"""For each long table, the column that numbers a room's rows, and how many to delete at a time."""

_people, _rooms, _classes = schema.people.c, schema.rooms.c, schema.classes.c
TOMBSTONES = select(_rooms.id).where(_rooms.preset == schema.ERASED)


def erase_child(c: Connection, pupil: int) -> list[RoomSeat]:
    """Erase a pupil from her class, and from every other that she has been carried from or to."""
    return [seat for entry in entries_of(c, pupil) for seat in erase_pupil(c, entry)]


def erase_pupil(c: Connection, pupil: int) -> list[RoomSeat]:
    """Erase a pupil's entry in one class, and her practice there.

    Her seats in lessons stay without a name, and are returned.
    """
    pupils = with_merged(c, pupil)
    their_rooms = select(_people.room).where(_people.pupil.in_(pupils))
    note_rows(c, schema.pupils, schema.pupils.c.id.in_(pupils))
    _erase_rooms(c, _rooms.id.in_(their_rooms) & (_rooms.preset == "practice"))
    seats = _anonymise(c, _people.pupil.in_(pupils))
    # In a copy she may still be the guest who was later saved as this pupil.
    note(c, "seat", [(room, str(person)) for room, person in seats])
    forget_devices_of(c, pupil)
    c.execute(delete(schema.pupils).where(schema.pupils.c.id.in_(pupils)))
    return seats


def erase_person(c: Connection, room: int, person: int) -> None:
    """Erase a person in a backup. A live room may be in memory, and does so by its own command."""
    _anonymise(c, (_people.room == room) & (_people.person == person))


def _anonymise(c: Connection, which: ColumnElement[bool]) -> list[RoomSeat]:
    seats = _with_merged_seats(c, which)
    if seats:
        seat = (_people.room == bindparam("in_room"), _people.person == bindparam("seat"))
        unnamed = {"name": "", "pupil": None, "same_as": None, "creature": None, "choices": None}
        c.execute(
            update(schema.people).where(*seat).values(unnamed),
            [{"in_room": room, "seat": person} for room, person in seats],
        )
        forget_digests(c, _rooms.id.in_({room for room, _ in seats}))
        note(c, "log", {(room, "") for room, _ in seats})
    return seats


def _with_merged_seats(c: Connection, which: ColumnElement[bool]) -> list[RoomSeat]:
    """The seats that match `which`, and every seat that was merged into one of them."""
    merged: dict[RoomSeat, list[RoomSeat]] = {}
    links = select(_people.room, _people.person, _people.same_as).where(
        _people.room.in_(select(_people.room).where(which)), _people.same_as.is_not(None)
    )
    for room, person, same_as in c.execute(links):
        merged.setdefault((room, same_as), []).append((room, person))
    own = c.execute(select(_people.room, _people.person).where(which))
    seats = [(room, person) for room, person in own]
    for seat in seats:
        seats += merged.pop(seat, [])
    return seats


def erase_host(c: Connection, host: int) -> None:
    """Erase a host with her classes and rooms. Of her account, only the hash that bars it stays."""
    for class_id in c.scalars(select(_classes.id).where(_classes.host == host)).all():
        erase_class(c, class_id)
    _erase_rooms(c, _rooms.host == host)
    detach_account(c, host)
    note_rows(c, schema.hosts, schema.hosts.c.id == host)
    c.execute(delete(schema.hosts).where(schema.hosts.c.id == host))


def erase_class(c: Connection, class_id: int) -> None:
    """Erase a class with its pupils and rooms."""
    note_rows(c, schema.pupils, schema.pupils.c.class_id == class_id)
    note_rows(c, schema.classes, _classes.id == class_id)
    _erase_rooms(c, _rooms.class_id == class_id)
    c.execute(delete(schema.classes).where(_classes.id == class_id))


def erase_room(c: Connection, room: int) -> None:
    # A family's device keeps the results of a practice, and may send them again.
    code = c.scalar(select(_rooms.code).where(_rooms.id == room)) or ""
    if code.startswith(HANDED_IN) and not was_erased(c, code):
        c.execute(insert(schema.withdrawn).values(hash=hashed(code)))
    _erase_rooms(c, _rooms.id == room)


def _erase_rooms(c: Connection, which: ColumnElement[bool]) -> None:
    note_rows(c, schema.rooms, which)
    _make_tombstones(c, which)


def was_erased(c: Connection, code: str) -> bool:
    """True if a practice that was handed in had this code, and has been erased."""
    return bool(c.scalar(select(exists().where(schema.withdrawn.c.hash == hashed(code)))))


def _make_tombstones(c: Connection, which: ColumnElement[bool]) -> int:
    """Turn rooms into tombstones, and return how many.

    A tombstone belongs to the owner, so that the room's own host can be deleted.
    """
    tombstone = {
        "preset": schema.ERASED,
        "code": f"{new_key()}:" + cast(_rooms.id, Text),
        "host": schema.OWNER_ID,
        "class_id": None,
        "ended": True,
    }
    forget_digests(c, which)
    erased = c.execute(update(schema.rooms).where(which).values(tombstone)).rowcount
    at_once = (schema.people, schema.answers, schema.summaries, schema.keys, schema.grants)
    for table in at_once if erased else ():
        c.execute(delete(table).where(table.c.room.in_(TOMBSTONES)))
    return erased


def expire(c: Connection, before: int) -> int:
    """Erase some rooms last used before this time, and some equally old classes with no room left.

    Returns how many were erased. Call it again until that is 0.
    """
    note_expiry(c, before)
    unused = select(_rooms.id).where(is_old_room(before))
    rooms = c.scalars(unused.limit(_ROOMS_TO_EXPIRE)).all()
    erased = _make_tombstones(c, _rooms.id.in_(rooms))
    taught = exists(select(_rooms.id).where(_rooms.class_id == _classes.id))
    old = select(_classes.id).where(_classes.used < before, ~taught)
    classes = c.scalars(old.limit(_CLASSES_TO_EXPIRE)).all()
    return erased + c.execute(delete(schema.classes).where(_classes.id.in_(classes))).rowcount


def dates_of_use() -> tuple[ColumnElement[int], ...]:
    """The dates that must all be old before a room expires, as columns for a query on `rooms`."""
    return _rooms.created, func.coalesce(_rooms.kept_from, _rooms.created), last_used()


def is_old_room(before: int) -> ColumnElement[bool]:
    return and_(_rooms.preset != schema.ERASED, *(it < before for it in dates_of_use()))


def purge_some(c: Connection) -> bool:
    """Redact a few logs, or else delete a piece of one tombstone.

    Returns False if no work was left.
    """
    if logs := c.scalars(LOGS_TO_REDACT.limit(_LOGS_TO_REDACT)).all():
        for log in logs:
            redact_supports(c, log)
        notes = schema.erasures.c
        c.execute(delete(schema.erasures).where(notes.kind == "log", notes.number.in_(logs)))
        return True
    room = c.scalar(TOMBSTONES.limit(1))
    if room is None:
        return False
    for number, most in _PIECES.items():
        table: Table = number.table
        of_room = table.c.room == room
        first_kept = c.scalar(select(number).where(of_room).order_by(number).offset(most).limit(1))
        if first_kept is not None:
            c.execute(delete(table).where(of_room, number < first_kept))
            return True
    c.execute(delete(schema.rooms).where(_rooms.id == room))
    return True
