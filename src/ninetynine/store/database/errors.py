"""The errors that the store raises, in place of those of the SQLite and PostgreSQL drivers."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from ninetynine.words.messages import Message, MessageError

_POSTGRES_DISK_FULL = "53100"
_POSTGRES_LOCK_NOT_AVAILABLE = "55P03"


class StoreError(MessageError):
    """The database cannot be opened, read or written. The message is one clear sentence."""


class ConflictError(StoreError):
    """Another writer got there first, or erased what this write refers to."""


class DamagedError(StoreError):
    """SQLite cannot make sense of its file."""


class DiskError(StoreError):
    """The disk is full, or will not take a write."""


class HeldError(StoreError):
    """Another transaction on PostgreSQL holds a row that this one needs. Nothing was written."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn a driver's error into a StoreError."""
    try:
        yield
    except exc.DBAPIError as error:
        is_conflict = isinstance(error, exc.IntegrityError)
        raise ConflictError(_cause(error.orig)) if is_conflict else _plain(error.orig) from None
    except sqlite3.Error as error:
        raise _plain(error) from None


def _plain(error: BaseException | None) -> StoreError:
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    postgres_code = getattr(error, "sqlstate", None)
    if sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DamagedError(
            "The SQLite file is damaged. Rename the data folder, then restore a backup."
        )
    if sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return DiskError(_cause(error))
    if postgres_code == _POSTGRES_DISK_FULL:
        return DiskError(_cause(error))
    if postgres_code == _POSTGRES_LOCK_NOT_AVAILABLE:
        return HeldError("Another transaction holds rows that this one needs.")
    return StoreError(_cause(error))


def message_of(error: OSError | StoreError) -> Message:
    """What went wrong with a file or the database, as a sentence to quote in another message."""
    if isinstance(error, OSError):
        return Message("{cause}.", cause=error.strerror)
    return error.message


def _cause(error: BaseException | None) -> Message:
    """The first line of a driver's error. PostgreSQL's later lines quote values, such as names."""
    return Message("{cause}.", cause=str(error).partition("\n")[0].rstrip("."))
