"""Works out how a backup differs from the data that it would replace.

The owner is shown the result before she confirms a restore. `printouts/restoring.py` puts it into
words.
"""

from collections import Counter
from collections.abc import Container
from math import inf
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, Table, func, select

from ninetynine.rooms.clock import IDLE_LIMIT_MS
from ninetynine.rooms.pupils import Supports
from ninetynine.rooms.settings import HOSTED_PRESETS, Preset
from ninetynine.store.database import schema
from ninetynine.store.hosts.saved import LAST_USED
from ninetynine.store.rooms.rooms import PLAYED, last_used

Shared = dict[Table, set[int]]
"""For each table, the ids of the rows that both databases hold."""

_hosts, _classes, _pupils = schema.hosts.c, schema.classes.c, schema.pupils.c
_rooms, _log, _people = schema.rooms.c, schema.entries.c, schema.people.c


class RoomSummary(NamedTuple):
    """What a restore's review says about one room."""

    id: int
    code: str
    preset: Preset
    class_name: str | None
    host: str
    played: int
    zone: str | None
    ended: bool
    is_on: bool
    """True if the room has not ended and was used recently."""
    entries: int
    """The length of the room's log."""

    @property
    def is_running(self) -> bool:
        return self.is_on and self.preset in HOSTED_PRESETS


class HostsClass(NamedTuple):
    """A class, with the name of the host who owns it."""

    id: int
    name: str
    host: str


class Surplus(NamedTuple):
    """What one of two databases holds and the other lacks."""

    hosts: list[str]
    classes: list[tuple[HostsClass, int]]
    """The classes, each with its number of pupils."""
    pupils: list[tuple[HostsClass, str]]
    """The names of pupils, for classes that both hold."""
    rooms: list[RoomSummary]
    longer_rooms: list[RoomSummary]
    """The rooms that both databases hold, and whose log is longer in this one."""
    names: list[str]
    """The names that the other database has erased from rooms that both hold."""
    saved: list[str]
    """The names of house rules and run sheets."""


def surplus_in(c: Connection, other: Connection, shared: Shared, now: int) -> Surplus:
    """What the database `c` holds and `other` lacks."""
    hosts = c.execute(select(_hosts.id, _hosts.name).order_by(_hosts.id))
    classes = _classes_in(c)
    pupils = c.execute(
        select(_pupils.id, _pupils.class_id, _pupils.name).order_by(_pupils.id)
    ).all()
    sizes = Counter(it.class_id for it in pupils)
    rooms, both = _summaries(c, now), shared[schema.rooms]
    # The log of a room that has ended grows only when a name or a result is put right.
    lengths = {it.id: inf if it.ended else it.entries for it in _summaries(other, now)}
    return Surplus(
        hosts=[name for id, name in hosts if id not in shared[schema.hosts]],
        classes=[(it, sizes[id]) for id, it in classes.items() if id not in shared[schema.classes]],
        pupils=[
            (classes[class_id], name)
            for id, class_id, name in pupils
            if class_id in shared[schema.classes] and id not in shared[schema.pupils]
        ],
        rooms=[it for it in rooms if it.id not in both],
        longer_rooms=[it for it in rooms if it.id in both and it.entries > lengths[it.id]],
        names=_names_erased(c, other, both, shared[schema.pupils]),
        saved=sorted({name for _, _, name in _saved(c) - _saved(other)}),
    )


class ChangedRow(NamedTuple):
    """How a class or a pupil that both databases hold would change."""

    klass: HostsClass
    pupil: str | None
    """The pupil's name, or None if the change is to the class itself."""
    columns: list[str]
    new_name: str


_COMPARED = {
    schema.classes: ("name", "level", "may_practise", "put_away"),
    schema.pupils: ("name", "school_id", "level", "supports", "comment", "remains", "left"),
}


def changes_in(c: Connection, backup: Connection, shared: Shared) -> list[ChangedRow]:
    """The classes and pupils whose details the backup would change."""
    classes, found = _classes_in(c), []
    for table, columns in _COMPARED.items():
        now, then = _compared_rows(c, table), _compared_rows(backup, table)
        for id in sorted(shared[table]):
            row = now[id]
            if differ := [it for it in columns if _value(row, it) != _value(then[id], it)]:
                class_id, pupil = (
                    (id, None) if table is schema.classes else (row.class_id, row.name)
                )
                found.append(ChangedRow(classes[class_id], pupil, differ, then[id].name))
    return found


def _compared_rows(c: Connection, table: Table) -> dict[int, Row[*tuple[Any, ...]]]:
    merges, query = schema.merges.c, select(table)
    if table is schema.pupils:
        query = query.add_columns(merges.remains).outerjoin(
            schema.merges, merges.pupil == _pupils.id
        )
    return {row.id: row for row in c.execute(query)}


def _value(row: Row[*tuple[Any, ...]], column: str) -> object:
    """A column's value for comparing. Supports are decoded, since equal ones can differ as JSON."""
    value = getattr(row, column)
    if column in ("left", "put_away"):
        return value is None
    return msgspec.json.decode(value, type=Supports) if column == "supports" else value


def _classes_in(c: Connection) -> dict[int, HostsClass]:
    query = select(_classes.id, _classes.name, _hosts.name).join(schema.hosts).order_by(_classes.id)
    return {row[0]: HostsClass(*row) for row in c.execute(query)}


def _summaries(c: Connection, now: int) -> list[RoomSummary]:
    """Every room, the newest first, except erased rooms and those that only test devices."""
    entries = select(func.coalesce(func.max(_log.seq), 0)).where(_log.room == _rooms.id)
    is_on = ~_rooms.ended & (last_used() >= now - IDLE_LIMIT_MS)
    columns = (
        _rooms.id,
        _rooms.code,
        _rooms.preset,
        _classes.name,
        _hosts.name,
        PLAYED,
        _rooms.zone,
    )
    query = (
        select(*columns, _rooms.ended, is_on, entries.scalar_subquery())
        .join_from(schema.rooms, schema.hosts, _rooms.host == _hosts.id)
        .outerjoin(schema.classes, _rooms.class_id == _classes.id)
        .where(_rooms.preset.not_in((schema.ERASED, "device-test")))
    )
    return [RoomSummary._make(row) for row in c.execute(query.order_by(_rooms.id.desc()))]


def _names_erased(
    c: Connection, other: Connection, rooms: Container[int], pupils: Container[int]
) -> list[str]:
    """The names that `other` has erased.

    A pupil whom it lacks is reported with her class instead.
    """
    unnamed = select(_people.room, _people.person).where(_people.name == "")
    erased = {(room, person) for room, person in other.execute(unnamed) if room in rooms}
    return sorted(
        {
            it.name
            for it in c.execute(select(schema.people).where(_people.name != ""))
            if (it.room, it.person) in erased and (it.pupil is None or it.pupil in pupils)
        }
    )


def _saved(c: Connection) -> set[tuple[int, str, str]]:
    """The host, kind and name of each set of house rules and each run sheet that has a name."""
    saved = schema.saved.c
    named = saved.kind.in_(("rules", "run-sheet")) & ~saved.name.startswith(LAST_USED)
    rows = c.execute(select(saved.host, saved.kind, saved.name).where(named))
    return {(host, kind, name) for host, kind, name in rows}


def hosts_with_no_link(c: Connection) -> list[str]:
    """The names of hosts who have no personal link or account. Each start links the owner."""
    linked = select(schema.keys.c.host).where(schema.keys.c.kind == "personal")
    query = select(_hosts.name).where(_hosts.id != schema.OWNER_ID, _hosts.id.not_in(linked))
    query = query.where(_hosts.id.not_in(select(schema.accounts.c.host)))
    return list(c.scalars(query.order_by(_hosts.id)))


class RestorePreview(NamedTuple):
    """What restoring a file would do."""

    changed: int | None
    """The latest time that the file records."""
    may_lack_changes: bool
    """True for a plain copy of a data folder's file that has no write-ahead log beside it."""
    is_replacing: bool
    """True if there are already classes, rooms or hosts that the restore would replace."""
    is_from_here: bool
    """True if this installation made the file, so that its links and devices stay as they are."""
    lost: Surplus
    gained: Surplus
    changes: list[ChangedRow]
    hosts_with_no_link: list[str]
