"""Backups. A backup is one SQLite file with the same tables, whichever database it came from."""

import hashlib
import os
import shutil
import tempfile
from contextlib import closing
from io import BufferedIOBase
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select

from ninetynine.store import schema
from ninetynine.store.database import SERVING_LOCK, Database, open_file
from ninetynine.store.errors import DamagedError, StoreError
from ninetynine.store.hosts import OWNER

_HEADER_BYTES = 100
_CHECKSUM = slice(60, 64)
"""SQLite leaves this part of its header, `user_version`, to the application."""
_TABLES = [table for table in schema.metadata.sorted_tables if table is not schema.leases]


def backup(database: Database, file: Path) -> None:
    """Copy one moment of a database that may be in use. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
        partial = Path(folder) / "backup"
        with closing(open_file(partial)) as copy, database.reading() as source, copy.writing() as c:
            _copy(source, c)
        with partial.open("r+b") as written:
            checksum = _checksum(written)
            written.seek(_CHECKSUM.start)
            written.write(checksum)
            written.flush()
            os.fsync(written.fileno())
        partial.chmod(0o600)
        partial.replace(file)


def restore(database: Database, file: Path, replace: bool) -> None:
    """All or nothing. An older backup is migrated on a copy, so the file stays as it is."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(_checked_copy(file, Path(folder) / "backup")) as copy,
        copy.reading() as source,
        database.writing() as c,
    ):
        if database.shared and not c.scalar(select(func.pg_try_advisory_xact_lock(SERVING_LOCK))):
            raise StoreError(
                "A Ninety-Nine server is using this database, and nothing was changed. "
                "Stop every server first."
            )
        if not replace and _holds_work(c):
            raise StoreError(
                "There are already classes, rooms or hosts here, and nothing was changed. "
                "To put the backup in their place, add --replace."
            )
        _copy(source, c)


def _checked_copy(file: Path, place: Path) -> Database:
    damaged = StoreError(f"{file} is damaged, and nothing was changed.")
    with file.open("rb") as opened:
        header = opened.read(_HEADER_BYTES)
        if not header.startswith(b"SQLite format 3"):
            raise StoreError(f"{file} is not a Ninety-Nine backup.")
        # A plain copy of a data folder's file has no checksum.
        if header[_CHECKSUM] not in (bytes(4), _checksum(opened)):
            raise damaged
    try:
        return open_file(Path(shutil.copyfile(file, place)))
    except DamagedError:
        raise damaged from None


def _checksum(file: BufferedIOBase) -> bytes:
    file.seek(_HEADER_BYTES)
    return hashlib.file_digest(file, "sha256").digest()[:4]


def _holds_work(c: Connection) -> bool:
    kept = [select(table) for table in (schema.rooms, schema.classes, schema.saved)]
    hosts = select(schema.hosts).where(schema.hosts.c.id != OWNER)
    return any(c.execute(query.limit(1)).first() for query in (*kept, hosts))


def _copy(source: Connection, target: Connection) -> None:
    for table in reversed(_TABLES):
        target.execute(delete(table))
    for table in _TABLES:
        rows = source.execute(select(table).execution_options(yield_per=5_000))
        for some in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in some])
        if target.dialect.name == "postgresql" and table.autoincrement_column is not None:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            target.execute(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 1))))
