"""Makes sure that restoring a backup gives back no access that has been withdrawn since.

A restore takes the data back in time, but not the links, cards, signed-in devices and shares that
let people in. These functions change `backup`, a scratch copy, to agree with `present`, the live
database, before any of the backup is put in place.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import attrgetter
from random import Random
from typing import Any

from sqlalchemy import Column, Connection, Row, Table, delete, func, insert, select, update

from ninetynine.rooms.commands import End
from ninetynine.rooms.deciding.batch import Batch
from ninetynine.rooms.deciding.chance import Chance
from ninetynine.rooms.deciding.decision import RefusalError
from ninetynine.rooms.log import LogError
from ninetynine.rooms.people.transaction import Transaction
from ninetynine.store.backups.identity import shared_ids
from ninetynine.store.classes import sharing
from ninetynine.store.classes.classes import moved_on, pupils_of, set_left
from ninetynine.store.database import schema
from ninetynine.store.database.codes import PERSONAL_DIGITS, unused_code
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.store.hosts.keys import hashed, new_key
from ninetynine.store.rooms import log
from ninetynine.store.rooms.rooms import last_used

_Rows = list[Row[*tuple[Any, ...]]]

_grants, _classes, _pupils = schema.grants.c, schema.classes.c, schema.pupils.c
_rooms, _seats = schema.rooms.c, schema.assignments.c


def last_change(c: Connection, until: int | None = None) -> int | None:
    """The latest time that the data records, which is how old a backup is."""
    times = (
        (schema.rooms, last_used()),
        *((it.table, it) for it in (_classes.used, schema.moves.c.at, schema.keys.c.created)),
        (schema.grants, _grants.created),
    )
    found = (
        c.scalar(select(func.max(time)).select_from(table).where(time <= (until or time)))
        for table, time in times
    )
    return max((it for it in found if it is not None), default=None)


def _time_made(backup: Connection, now: int | None) -> int:
    """A time before which a backup was not made. Dates from a clock that was ahead do not count."""
    made = last_change(backup, until=now) or 0
    return min(made, backup.scalar(select(schema.clock.c.seen)) or made)


def keep_access(backup: Connection, present: Connection, now: int | None, *, is_undo: bool) -> None:
    """Give a backup the links, devices and shares that the same installation has now.

    A host or a class that only the backup holds comes back with none, since they may have been
    withdrawn before it was erased. The exception is a restore that undoes the last one (`is_undo`):
    that last restore is what took the host or class away, so it comes back whole.
    """
    shared = shared_ids(backup, present)
    hosts, classes, rooms = shared[schema.hosts], shared[schema.classes], shared[schema.rooms]
    # Teachers come first, since ending a share withdraws links that may have been issued again.
    _keep_teachers(backup, present, hosts, classes, is_undo=is_undo)
    _keep_links(backup, present, hosts, rooms, _time_made(backup, now), is_undo=is_undo)
    _keep_accounts(backup, present, hosts, is_undo=is_undo)
    _keep_class_devices(backup, present, classes, is_undo=is_undo)
    _keep_seats(backup, present, rooms)
    _keep_closed(backup, present, classes, rooms)
    _keep_leavers(backup, present, shared[schema.pupils], now)


def _keep_links(
    backup: Connection,
    present: Connection,
    hosts: set[int],
    rooms: set[int],
    made: int,
    *,
    is_undo: bool,
) -> None:
    """Replace the backup's keys and grants by today's. `made` is roughly when it was made."""
    # A phone's grant lapses when its room ends.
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


def _keep_accounts(
    backup: Connection, present: Connection, hosts: set[int], *, is_undo: bool
) -> None:
    """Give each host the school account that she has today.

    Any other account in the backup stays, unless it has been taken from a host since.
    """
    barred = _withdrawn_in(present)
    barred_elsewhere = _withdrawn_in(backup) - barred
    today = _rows(present, schema.accounts)
    now = [it for it in today if it.host in hosts and it.identity not in barred_elsewhere]
    taken = {value for it in now for value in (it.host, it.identity)}
    then = [
        it
        for it in _rows(backup, schema.accounts)
        if taken.isdisjoint((it.host, it.identity))
        if it.identity not in barred or (is_undo and it.host not in hosts)
    ]
    _replace(backup, schema.accounts, now + then)


def _keep_class_devices(
    backup: Connection, present: Connection, classes: set[int], *, is_undo: bool
) -> None:
    """Give each class the devices that it knows today.

    A class whose link was replaced on the machine that made the backup keeps the backup's devices.
    """
    relinked = _ids_with(present, _classes.link, _withdrawn_in(backup))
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
    """Give each class in the backup the owner and the shares that it has today."""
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
    """Remove from the backup's rooms the devices that are out today, lest they see names."""
    _replace(
        backup,
        schema.admissions,
        [it for it in _rows(present, schema.admissions) if it.room in rooms],
    )
    withdrawn = _withdrawn_in(present) - _withdrawn_in(backup)
    cards = backup.execute(select(_pupils.class_id, _pupils.code))
    renewed = {it.class_id for it in cards if hashed(it.code) in withdrawn}
    renewed |= _ids_with(backup, _classes.link, withdrawn)
    checked = rooms | set(backup.scalars(select(_rooms.id).where(_rooms.class_id.in_(renewed))))
    seats = select(_seats.room, _seats.device)
    now = {tuple(it) for it in present.execute(seats) if it.room in rooms}
    for room, device in backup.execute(seats).all():
        if room in checked and (room, device) not in now:
            backup.execute(
                delete(schema.assignments).where(_seats.room == room, _seats.device == device)
            )


def _keep_closed(
    backup: Connection, present: Connection, classes: set[int], rooms: set[int]
) -> None:
    """End the backup's rooms that have ended since, and turn off practice that is off today."""
    ended = rooms.intersection(present.scalars(select(_rooms.id).where(_rooms.ended)))
    off = classes.intersection(present.scalars(select(_classes.id).where(~_classes.may_practise)))
    for class_id in off:
        backup.execute(update(schema.classes).filter_by(id=class_id).values(may_practise=False))
    open_rooms = select(_rooms.id, _rooms.preset, _rooms.class_id).where(~_rooms.ended)
    for room, preset, class_id in backup.execute(open_rooms).all():
        if room in ended or (preset == "practice" and class_id in off):
            _end(backup, room)


def _keep_leavers(
    backup: Connection, present: Connection, pupils: set[int], now: int | None
) -> None:
    """Keep off the backup's lists the children who are in no class today, so their cards stay dead.

    A class stays put away if nobody of it was carried on. Otherwise it is in use again, since the
    class that took its place may be lost in the restore.
    """
    cards: set[str] = set()
    entries: set[int] = set()
    closed: dict[int, int] = {}
    for class_id, put_away in present.execute(select(_classes.id, _classes.put_away)).all():
        moved = moved_on(present, class_id)
        gone = [
            it
            for it in pupils_of(present, class_id, with_leavers=True)
            if (put_away or it.left) is not None and it.id not in moved
        ]
        cards.update(it.code for it in gone)
        entries.update(pupils.intersection(it.id for it in gone))
        if put_away is not None and not moved:
            closed |= {it.id: put_away for it in gone if it.id in pupils}
    for class_id in backup.scalars(select(_classes.id).where(_classes.put_away.is_(None))).all():
        listed = pupils_of(backup, class_id)
        if listed and all(it.id in closed for it in listed):
            away = update(schema.classes).filter_by(id=class_id)
            backup.execute(away.values(put_away=closed[listed[0].id]))
            continue
        for pupil in listed:
            if pupil.id in entries or pupil.code in cards:
                set_left(backup, pupil.id, now or _time_made(backup, now))


def _end(c: Connection, room: int) -> None:
    """End a room at the time of its last entry, so that it seems no newer than it is."""
    with suppress(LogError, RefusalError):
        state, directory = log.read_room(c, room)
        ending = Transaction(room, Batch(state, state.log.wall, Chance(Random(0))), directory)
        ending.decide(End())
        log.append(c, [ending.append])
    c.execute(update(schema.rooms).where(_rooms.id == room).values(ended=True))


def keep_codes_withdrawn(backup: Connection, present: Connection) -> None:
    """Change each replaced card and class link to the one in use, or else to a new one.

    Accounts that have been barred since are left out.
    """
    withdrawn, known = _withdrawn_in(present), _withdrawn_in(backup)
    shared = shared_ids(backup, present)
    unused: dict[Any, Callable[[], str]] = {
        _pupils.code: lambda: unused_code(backup, _pupils.code, PERSONAL_DIGITS),
        _classes.link: new_key,
    }
    for column, make in unused.items():
        table = column.table
        for id in _ids_with(backup, column, withdrawn):
            in_use = select(column).where(table.c.id == id)
            code = present.scalar(in_use) if id in shared[table] else None
            if (
                not code
                or hashed(code) in known
                or backup.scalar(select(column).where(column == code))
            ):
                code = make()
            backup.execute(update(table).where(table.c.id == id).values({column: code}))
    if news := withdrawn - known:
        # A barred account that is in use today has been attached again, and stays.
        barred = news - set(present.scalars(select(schema.accounts.c.identity)))
        kept = [it for it in _rows(backup, schema.accounts) if it.identity not in barred]
        _replace(backup, schema.accounts, kept)
        backup.execute(insert(schema.withdrawn), [{"hash": it} for it in news])


def keep_signed_in(backup: Connection, present: Connection, device: str) -> None:
    """Keep the owner's device signed in, even if the backup is another installation's."""
    hers = _grants.device == device
    backup.execute(delete(schema.grants).where(hers, _grants.role == "host"))
    as_owner = select(schema.grants).where(hers, _grants.host == OWNER, _grants.room.is_(None))
    _insert(backup, schema.grants, present.execute(as_owner))


def _withdrawn_in(c: Connection) -> set[str]:
    """The hashes of the personal cards and class links that were replaced, and barred accounts."""
    return set(c.scalars(select(schema.withdrawn.c.hash)))


def _ids_with(c: Connection, column: Column[str], hashes: set[str]) -> set[int]:
    """The ids of the rows whose code in `column` has one of these hashes."""
    rows = c.execute(select(column.table.c.id, column))
    return {id for id, code in rows if hashed(code) in hashes}


def _rows(c: Connection, table: Table) -> _Rows:
    return list(c.execute(select(table).order_by(*table.primary_key)))


def _replace(c: Connection, table: Table, rows: _Rows) -> None:
    c.execute(delete(table))
    _insert(c, table, rows)


def _insert(c: Connection, table: Table, rows: Iterable[Row[*tuple[Any, ...]]]) -> None:
    """Insert rows under new ids, since they come from two databases whose ids may clash."""
    names = [it.name for it in table.c if it is not table.autoincrement_column]
    if values := [{name: getattr(row, name) for name in names} for row in rows]:
        c.execute(insert(table), values)
