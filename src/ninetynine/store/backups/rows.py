"""Replaces all the rows of one database by those of another, for a backup or a restore.

Between two SQLite databases, the target attaches the source's file and SQLite moves the rows, which
is about fifteen times as fast as passing them through Python.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Select, Table, column, delete, func, insert, select, table

from ninetynine.store.backups.backup_file import driver_of
from ninetynine.store.database import postgres, schema
from ninetynine.store.erasing.erasing import TOMBSTONES
from ninetynine.store.erasing.erasures import LOGS_TO_REDACT
from ninetynine.store.erasing.redacting import redact_supports

_NOT_BACKED_UP = (schema.leases, schema.erasures, schema.replaced_copies, schema.applicants)
_TABLES = [it for it in schema.metadata.sorted_tables if it not in _NOT_BACKED_UP]
_LARGE = (schema.entries, schema.calls)
"""These tables are nearly all of the data. They are copied in slices, which measure progress."""
_SLICES = 25
_ROWS_AT_ONCE = 5_000
_FILE = "SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'"
"""The path is read as bytes, since it need not be UTF-8."""
_ATTACHED = {"schema_translate_map": {None: "source"}}

OnShare = Callable[[float], None]
"""A callback that is given the share of the work that is done, from 0 to 1."""


def rows_kept(of: Table) -> Select[Any]:
    """The query for a table's rows, less those of erased rooms that are still being purged."""
    if of is schema.rooms:
        return select(of).where(of.c.preset != schema.ERASED)
    if "room" not in of.c:
        return select(of)
    return select(of).where(of.c.room.is_(None) | of.c.room.not_in(TOMBSTONES))


@contextmanager
def copier(source: Connection, target: Connection) -> Iterator["Copier"]:
    """Yield a Copier, and then commit the transaction that `target` has open.

    A SQLite source that has a file is read through that file, so it must have committed what is to
    be copied.
    """
    is_sqlite = source.dialect.name == target.dialect.name == "sqlite"
    file = source.exec_driver_sql(_FILE).scalar() if is_sqlite else None
    if file:
        target.exec_driver_sql("ATTACH ? AS source", (file,))
    try:
        yield Copier(None if file else source, target)
        target.commit()
    finally:
        if file and not target.invalidated:
            # SQLite detaches nothing that an open transaction has read.
            driver_of(target).rollback()
            driver_of(target).execute("DETACH source")


class Copier:
    """Copies from `source`, or if that is None from the database that `target` has attached."""

    def __init__(self, source: Connection | None, target: Connection) -> None:
        self._is_attached = source is None
        self._reader, self._target = source or target, target
        self._options = _ATTACHED if source is None else {}

    def replace_all(self, on_share: OnShare) -> None:
        for it in reversed(_TABLES):
            self._target.execute(delete(it))
        rooms = self._scalars(select(schema.rooms.c.id).order_by(schema.rooms.c.id))
        firsts = rooms[:: 1 + len(rooms) // _SLICES]
        done = 0
        for it in _TABLES:
            if it not in _LARGE:
                self._add(it, rows_kept(it))
                continue
            for first, after in zip(firsts, [*firsts[1:], None], strict=False):
                query = rows_kept(it).where(it.c.room >= first)
                self._add(it, query if after is None else query.where(it.c.room < after))
                done += 1
                on_share(done / len(firsts) / len(_LARGE))
        if self._target.dialect.name == "postgresql":
            self._advance_sequences()
        for room in self._scalars(LOGS_TO_REDACT):
            redact_supports(self._target, room)

    def _scalars(self, query: Select[int]) -> list[int]:
        return list(self._reader.scalars(query, execution_options=self._options))

    def _add(self, to: Table, query: Select[Any]) -> None:
        target, names = self._target, to.c.keys()
        if self._is_attached:
            own = table(to.name, *map(column, names), schema="main")
            target.execute(insert(own).from_select(names, query), execution_options=_ATTACHED)
            return
        for some in self._reader.execute(
            query.execution_options(yield_per=_ROWS_AT_ONCE)
        ).partitions():
            if target.dialect.name == "postgresql":
                postgres.copy_in(target, to, some)
            else:
                target.exec_driver_sql(str(insert(to).compile(target)), list(map(tuple, some)))

    def _advance_sequences(self) -> None:
        """Use no id again, so that no id means one row here and another in a backup."""
        for it in _TABLES:
            if it.autoincrement_column is not None:
                sequence = func.pg_get_serial_sequence(it.name, "id")
                used = func.greatest(func.max(it.c.id), func.nextval(sequence) - 1, 1)
                self._target.execute(select(func.setval(sequence, used)))
