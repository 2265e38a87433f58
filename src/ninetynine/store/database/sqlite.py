"""The code that only SQLite needs: its settings, the data folder's lock, and its files' upkeep."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from types import NoneType
from typing import Any

from sqlalchemy import URL, Engine, StaticPool, Table, create_engine, event

from ninetynine.store.database.errors import StoreError, plain_errors
from ninetynine.words.messages import Message

_BUSY_MS = 10_000
_CHECKPOINT_BUSY_MS = 20
"""How long a checkpoint waits for readers. It is short, since all play waits meanwhile."""

_DEFINITIONS = (
    "SELECT sql FROM sqlite_master WHERE tbl_name = ? AND sql NOT NULL ORDER BY type DESC"
)
_CREATE = re.compile(r"^CREATE (TABLE|(UNIQUE )?INDEX) ")

# On macOS a plain fsync leaves the data in the drive's own cache. Elsewhere `fullfsync` is idle.
DURABLE = ("synchronous=FULL", "fullfsync=ON")

# The driver otherwise searches at length for a way to adapt each one, and a call has a dozen.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(NoneType, {None: None}.get)


def engine_for(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": _BUSY_MS / 1000},
        # The threads limit the connections, so that no thread waits for another's.
        pool_size=10,
        max_overflow=-1,
        # A connection forgets the pages that it has read whenever another one writes.
        pool_use_lifo=True,
        hide_parameters=True,
    )

    return _configured(engine, (*DURABLE, "journal_mode=WAL"))


def engine_of_one_connection(path: Path) -> Engine:
    """An engine for a file in a browser tab's memory, which the tab saves between transactions."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None},
        poolclass=StaticPool,
        hide_parameters=True,
    )
    return _configured(engine, ("synchronous=OFF", "journal_mode=MEMORY"))


def _configured(engine: Engine, pragmas: tuple[str, ...]) -> Engine:
    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in (*pragmas, "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Keep other servers out of a data folder until the returned connection is closed.

    SQLite's own lock is used, since it works on every system and ends with the process however that
    ends. Raises StoreError if the folder is in use, and OSError if it cannot be written to.
    """
    try:
        lock = sqlite3.connect(folder / "server.lock", timeout=0, check_same_thread=False)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OSError(0, "it is read-only, or you may not write there") from error
        raise StoreError(
            Message(
                "Another Ninety-Nine server is already using the data folder {folder}. "
                "Use that one, stop it, or choose another folder with --data.",
                folder=folder,
            )
        ) from None
    return lock


@contextmanager
def locking_copies(folder: Path) -> Iterator[None]:
    """Keep other processes from rewriting the backups in a folder meanwhile. Raises StoreError."""
    file, seconds = folder / "copies.lock", _BUSY_MS / 1000
    with plain_errors(), closing(sqlite3.connect(file, timeout=seconds)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def drop_checksum(engine: Engine) -> None:
    """Clear the checksum of a backup put in place by hand, or later copies would fail it."""
    with plain_errors(), engine.connect() as c:
        if c.exec_driver_sql("PRAGMA user_version").scalar():
            c.exec_driver_sql("PRAGMA user_version=0")


def has_log(file: Path) -> bool:
    """True if a write-ahead log beside this file has anything in it."""
    try:
        return file.with_name(f"{file.name}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def checkpoint(engine: Engine) -> bool:
    """Move the write-ahead log into the main file. Returns False if a reader is in the way."""
    if not has_log(Path(str(engine.url.database))):
        return True
    with plain_errors(), engine.connect() as c:
        c.exec_driver_sql(f"PRAGMA busy_timeout={_CHECKPOINT_BUSY_MS}")
        try:
            return not c.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        finally:
            c.exec_driver_sql(f"PRAGMA busy_timeout={_BUSY_MS}")


def rewrite(engine: Engine, table: Table) -> None:
    """Leave nothing in a table's pages but its rows.

    `secure_delete` zeroes a deleted row, but not the copies that it left in the unused middle of
    other pages when SQLite moved it between them. Emptying the table zeroes all its pages.
    """
    with plain_errors(), engine.connect() as c:
        definitions = c.exec_driver_sql(_DEFINITIONS, (table.name,)).scalars().all()
        try:
            for statement in (
                "PRAGMA foreign_keys=OFF",
                "ATTACH ':memory:' AS aside",
                # With the same keys and indexes, SQLite copies rows without reading them.
                *(_CREATE.sub(r"\g<0>aside.", it) for it in definitions),
                "BEGIN IMMEDIATE",
                f"INSERT INTO aside.{table.name} SELECT * FROM main.{table.name}",
                f"DELETE FROM main.{table.name}",
                f"INSERT INTO main.{table.name} SELECT * FROM aside.{table.name}",
                "COMMIT",
                "DETACH aside",
                "PRAGMA foreign_keys=ON",
            ):
                c.exec_driver_sql(statement)
        except BaseException:
            # This connection has foreign keys turned off, so it must never go back to the pool.
            c.invalidate()
            raise
