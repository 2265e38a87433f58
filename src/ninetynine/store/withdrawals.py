"""Keeping what has been withdrawn withdrawn when a backup is restored.

A restore takes the data back in time, but not who may get in. The backup is changed on its scratch
copy before any of it is put in place.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Row, Table, delete, func, insert, select, update

from ninetynine.store import schema, sharing
from ninetynine.store.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.hosts import OWNER
from ninetynine.store.identity import marks, shared_ids, withdrawn_in
from ninetynine.store.keys import hashed, new_key
from ninetynine.store.rooms import last_used

_Rows = list[Row[*tuple[Any, ...]]]

_grants, _classes, _pupils = schema.grants.c, schema.classes.c, schema.pupils.c
_rooms, _seats = schema.rooms.c, schema.assignments.c


def last_change(c: Connection) -> int | None:
    """The latest time that the data records, which is how old a backup is."""
    queries = (
        select(func.max(last_used())).select_from(schema.rooms),
        *(
            select(func.max(it))
            for it in (_classes.used, schema.moves.c.at, schema.keys.c.created, _grants.created)
        ),
    )
    return max((it for it in map(c.scalar, queries) if it is not None), default=None)


def keep_access(backup: Connection, present: Connection, *, is_undo: bool) -> None:
    """Give a backup the links, devices and shares that the same installation has now.

    A host or a class that only the backup holds comes back with none, since they may have been
    withdrawn before it was erased. But if the restore `is_undo` of the last one, that last restore
    is what took it away, and it comes back whole.
    """
    shared = shared_ids(backup, present)
    hosts, classes = shared[schema.hosts] | {OWNER}, shared[schema.classes]
    # Teachers first, since ending a share withdraws links that may have been given out again since.
    _keep_teachers(backup, present, hosts, classes, is_undo=is_undo)
    _keep_links(backup, present, hosts, shared[schema.rooms], is_undo=is_undo)
    _keep_class_devices(backup, present, classes, is_undo=is_undo)
    _keep_seats(backup, present, shared[schema.rooms])


def _keep_links(
    backup: Connection, present: Connection, hosts: set[int], rooms: set[int], *, is_undo: bool
) -> None:
    made = last_change(backup) or 0
    # A phone's grant lapses when its room ends, and the backup may have that room still open.
    ended = set(present.scalars(select(_rooms.id).where(_rooms.ended)))
    for table, identity in (
        (schema.keys, attrgetter("hash")),
        (schema.grants, attrgetter("device", "role", "room")),
    ):
        then = _rows(backup, table)
        known = set(map(identity, then))
        valid = [
            it
            for it in _rows(present, table)
            if it.host in hosts and (it.room is None or it.room in rooms)
            if it.expires is None or it.room not in ended
            # An older link that the backup lacks was withdrawn on the machine that made the backup.
            if identity(it) in known or (it.created or -1) >= made
        ]
        _replace(backup, table, valid + [it for it in then if is_undo and it.host not in hosts])


def _keep_class_devices(
    backup: Connection, present: Connection, classes: set[int], *, is_undo: bool
) -> None:
    """A class whose link was replaced on the machine that made the backup keeps the backup's."""
    relinked = _ids_marked(present, schema.classes, withdrawn_in(backup))
    now = [it for it in _rows(present, schema.class_devices) if it.class_id in classes - relinked]
    then = [
        it
        for it in _rows(backup, schema.class_devices)
        if (it.class_id in relinked if it.class_id in classes else is_undo)
    ]
    _replace(backup, schema.class_devices, now + then)


def _keep_teachers(
    backup: Connection, present: Connection, hosts: set[int], classes: set[int], *, is_undo: bool
) -> None:
    for class_id in backup.scalars(select(_classes.id)).all():
        then = sharing.hosts_of_class(backup, class_id)
        if class_id in classes:
            now = [it for it in sharing.hosts_of_class(present, class_id) if it in hosts]
            wanted = [it for it in then if is_undo and it not in hosts]
            wanted = (wanted + now if then[0] in wanted else now + wanted) or [OWNER]
        else:
            wanted = then if is_undo else then[:1]
        if then[0] in wanted[1:]:
            # Handing over would withdraw the links of lessons that she still shares.
            backup.execute(
                update(schema.classes).where(_classes.id == class_id).values(host=wanted[0])
            )
            shares = schema.shares.c
            backup.execute(
                delete(schema.shares).where(shares.class_id == class_id, shares.host == wanted[0])
            )
        sharing.hand_over(backup, class_id, wanted[0])
        for host in wanted:
            sharing.share(backup, class_id, host)
        for host in set(then) - set(wanted):
            sharing.stop_sharing(backup, class_id, host)


def _keep_seats(backup: Connection, present: Connection, rooms: set[int]) -> None:
    """A device that is seated or let in is shown a room's names, so one that is out stays out."""
    _replace(backup, schema.door, [it for it in _rows(present, schema.door) if it.room in rooms])
    withdrawn = withdrawn_in(present) - withdrawn_in(backup)
    cards = backup.execute(select(_pupils.class_id, _pupils.code))
    renewed = {it.class_id for it in cards if hashed(it.code) in withdrawn}
    renewed |= _ids_marked(backup, schema.classes, withdrawn)
    checked = rooms | set(backup.scalars(select(_rooms.id).where(_rooms.class_id.in_(renewed))))
    seats = select(_seats.room, _seats.device)
    now = {tuple(it) for it in present.execute(seats) if it.room in rooms}
    for room, device in backup.execute(seats).all():
        if room in checked and (room, device) not in now:
            backup.execute(
                delete(schema.assignments).where(_seats.room == room, _seats.device == device)
            )


def keep_codes_withdrawn(backup: Connection, present: Connection) -> None:
    """A card or a class link that was replaced gives way to the one in use, or to a new one."""
    withdrawn, known = withdrawn_in(present), withdrawn_in(backup)
    unused: dict[Any, Callable[[], str]] = {
        _pupils.code: lambda: unused_code(backup, _pupils.code, PERSONAL_DIGITS),
        _classes.link: new_key,
    }
    for column, make in unused.items():
        table = column.table
        for id in _ids_marked(backup, table, withdrawn):
            code = present.scalar(select(column).where(table.c.id == id))
            if (
                not code
                or hashed(code) in known
                or backup.scalar(select(column).where(column == code))
            ):
                code = make()
            backup.execute(update(table).where(table.c.id == id).values({column: code}))
    if news := withdrawn - known:
        backup.execute(insert(schema.withdrawn), [{"hash": it} for it in news])


def keep_signed_in(backup: Connection, present: Connection, device: str) -> None:
    """The owner who restores stays signed in, though a backup from elsewhere never knew her."""
    hers = _grants.device == device
    backup.execute(delete(schema.grants).where(hers, _grants.role == "host"))
    as_owner = select(schema.grants).where(hers, _grants.host == OWNER, _grants.room.is_(None))
    _insert(backup, schema.grants, present.execute(as_owner))


def _ids_marked(c: Connection, table: Table, among: set[str]) -> set[int]:
    return {id for id, mark in marks(c, table).items() if mark in among}


def _rows(c: Connection, table: Table) -> _Rows:
    return list(c.execute(select(table).order_by(*table.primary_key)))


def _replace(c: Connection, table: Table, rows: _Rows) -> None:
    c.execute(delete(table))
    _insert(c, table, rows)


def _insert(c: Connection, table: Table, rows: Iterable[Row[*tuple[Any, ...]]]) -> None:
    """_Rows come from two databases, so any that have ids are numbered afresh."""
    names = [it.name for it in table.c if it is not table.autoincrement_column]
    if values := [{name: getattr(row, name) for name in names} for row in rows]:
        c.execute(insert(table), values)
