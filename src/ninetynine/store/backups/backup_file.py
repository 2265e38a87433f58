"""Writes, checks and loads a backup's file, and names and tidies the files around it.

A backup is a SQLite file with a checksum in its header. A plain copy is a data folder's own file
that someone copied by hand, and has no checksum. A replaced copy is the backup that a restore makes
of the data that it replaces.

All the work is done in a scratch database, which SQLite keeps in a file that has no name (or, on
Windows, is deleted on closing). So that file goes with the process, however the process ends.
Only a scratch database that another connection must read has a name, in the data folder, from which
the next start or erasure removes it.
"""

import hashlib
import os
import re
import secrets
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import cast
from urllib.parse import quote

from sqlalchemy import Connection, StaticPool, create_engine, inspect

from ninetynine.store.database.errors import DamagedError, DiskError, StoreError, plain_errors
from ninetynine.store.database.sqlite import DURABLE, has_log
from ninetynine.words.messages import Message

UNFINISHED = ".unfinished-backup"
"""The suffix of a backup that is still being written or transferred."""

_REPLACED = "replaced-"
_NUMBERED = re.compile(rf"{_REPLACED}(\d+)-on-")
_TRANSFER = "passing-"
_HEADER_BYTES = 100
_CHECKSUM = slice(60, 64)
"""SQLite leaves this part of its header, `user_version`, to the application."""
_IN_EVERY_FORMAT = {"alembic_version", "hosts", "classes", "pupils", "rooms", "entries"}
_ABANDONED_SECONDS = 600


@contextmanager
def scratch(data_folder: Path | None = None) -> Iterator[Connection]:
    """Open an empty, temporary database, which has a name if it is in `data_folder`.

    Raises StoreError or OSError.
    """
    with ExitStack() as stack:
        file = data_folder and transfer_path(data_folder, f"open-{secrets.token_hex(4)}")
        if file:
            file.touch(mode=0o600, exist_ok=False)
            stack.callback(discard, file)
        stack.enter_context(plain_errors())
        driver = stack.enter_context(closing(sqlite3.connect(file or "", isolation_level=None)))
        # Nothing in it is ever rolled back, and a journal would be a second file with names.
        for pragma in ("foreign_keys=ON", "synchronous=OFF", "journal_mode=OFF"):
            driver.execute(f"PRAGMA {pragma}")
        engine = create_engine(
            "sqlite://", creator=lambda: driver, poolclass=StaticPool, hide_parameters=True
        )
        yield stack.enter_context(engine.connect())


def driver_of(c: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, c.connection.driver_connection)


def discard(file: Path) -> None:
    """Delete a file if possible. If a virus scanner has it open, the next start removes it."""
    with suppress(OSError):
        file.unlink()


def save(copy: Connection, file: Path) -> None:
    """Write out a scratch database, with a checksum. The file appears whole or not at all."""
    unfinished = file.with_name(file.name + UNFINISHED)
    unfinished.unlink(missing_ok=True)
    remove_abandoned(file.parent)
    unfinished.touch(mode=0o600, exist_ok=False)
    try:
        with plain_errors(), closing(sqlite3.connect(unfinished, isolation_level=None)) as written:
            for pragma in (*DURABLE, "journal_mode=OFF"):
                written.execute(f"PRAGMA {pragma}")
            driver_of(copy).backup(written)
            checksum = int.from_bytes(_checksum(unfinished), signed=True)
            written.execute(f"PRAGMA user_version={checksum}")
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
    _sync_folder(file.parent)


def name_for_replaced(folder: Path, elsewhere: Iterable[Path] = ()) -> Path:
    """The path for the next replaced copy. Its number is above that of every other copy."""
    number = 1 + max(map(_number_of, (*replaced_in(folder), *elsewhere)), default=0)
    return folder / f"{_REPLACED}{number}-on-{date.today()}.backup"


def _number_of(replaced: Path) -> int:
    found = _NUMBERED.match(replaced.name)
    return int(found[1]) if found else 0


def is_from_an_earlier_release(replaced: Path) -> bool:
    """True for a copy that is named by its date.

    The releases that did so erased nothing from copies.
    """
    return not _number_of(replaced)


def replaced_in(folder: Path) -> list[Path]:
    return list(folder.glob(f"{_REPLACED}*.backup"))


def newest_first(replaced: Iterable[Path]) -> list[Path]:
    """Sort copies by their names, since erasing changes a file's time.

    Missing files are left out.
    """

    def order(file: Path) -> list[int]:
        return [_number_of(file), *map(int, re.findall(r"\d+", file.name))]

    return sorted(filter(os.path.isfile, replaced), key=order, reverse=True)


def transfer_path(data_folder: Path, name: str) -> Path:
    """The path of a backup on its way to or from a browser."""
    return data_folder / f"{_TRANSFER}{name}{UNFINISHED}"


def remove_unfinished(data_folder: Path) -> None:
    """Remove unfinished backups. The caller must hold the folder's lock, so that none is in use."""
    for file in data_folder.glob(f"{_REPLACED}*{UNFINISHED}"):
        discard(file)
    remove_uploads(data_folder)


def remove_uploads(data_folder: Path) -> None:
    """Remove backups that were on their way to or from a browser, or left by a killed command."""
    for file in data_folder.glob(f"{_TRANSFER}*{UNFINISHED}"):
        discard(file)
    remove_abandoned(data_folder)


def remove_abandoned(folder: Path) -> None:
    """Remove old files that killed backups left. A fresh file may belong to a running backup."""
    for file in folder.glob(f"*{UNFINISHED}"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _ABANDONED_SECONDS:
                file.unlink()
    # The first release worked in hidden folders.
    for file in folder.glob(".backup-????????/backup"):
        with suppress(OSError):
            if {it.name for it in file.parent.iterdir()} <= {"backup", "backup-wal", "backup-shm"}:
                shutil.rmtree(file.parent)


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a new file's name outlasts a power cut. Not every file system can."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def is_plain_copy(file: Path) -> bool:
    """True for a copy of a data folder's file. It has no checksum to show that it is complete."""
    return _header(file)[_CHECKSUM] == bytes(4)


def may_lack_changes(file: Path) -> bool:
    """True for a plain copy with no write-ahead log, which may have held its last changes."""
    return is_plain_copy(file) and not Path(f"{file.resolve()}-wal").exists()


def is_damaged(file: Path) -> bool:
    """True if a backup is no longer as it was written."""
    return not is_plain_copy(file) and _header(file)[_CHECKSUM] != _checksum(file)


def fingerprint(file: Path) -> str:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def is_same(one: Path, other: Path) -> bool:
    try:
        return fingerprint(one) == fingerprint(other)
    except OSError:
        return False


def secret_in(file: Path) -> str | None:
    """The secret of the installation that made a backup, or None for the first formats."""
    with suppress(sqlite3.Error, OSError), closing(_read_only(file)) as source:
        for (secret,) in source.execute("SELECT secret FROM installation"):
            return str(secret)
    return None


def _read_only(file: Path) -> sqlite3.Connection:
    # If a file is opened as immutable, SQLite neither reads nor makes a write-ahead log beside it.
    how = "mode=ro" if is_plain_copy(file) and has_log(file.resolve()) else "immutable=1"
    return sqlite3.connect(f"file:{quote(bytes(file.resolve()), safe='')}?{how}", uri=True)


def load(file: Path, copy: Connection, called: str) -> None:
    """Read a backup, or a plain copy, into the scratch database `copy`.

    Raises StoreError, whose message refers to the file as `called`.
    """
    no_backup = Message("{file} is not a Ninety-Nine backup, and nothing was changed.", file=called)
    damaged = DamagedError(Message("{file} is damaged, and nothing was changed.", file=called))
    if not _header(file).startswith(b"SQLite format 3"):
        raise DamagedError(no_backup)
    is_plain = is_plain_copy(file)
    try:
        with plain_errors():
            with closing(_read_only(file)) as source:
                source.backup(driver_of(copy))
            # A plain copy's pages say that it has a write-ahead log, which would be a second file.
            copy.exec_driver_sql("PRAGMA journal_mode=OFF")
            tables = set(inspect(copy).get_table_names())
            is_whole = (
                copy.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok"
                if is_plain
                else not is_damaged(file)
            )
    except DamagedError:
        raise damaged from None
    except DiskError:
        raise
    except StoreError as error:
        raise StoreError(
            Message(
                "Cannot read {file}: {cause} If it has a -wal file, copy both to a folder that "
                "can be written to.",
                file=called,
                cause=error.message,
            )
        ) from None
    if not tables:
        raise StoreError(
            Message(
                "{file} is not a Ninety-Nine backup, and nothing was changed. It is empty: if it "
                "was copied from a data folder, its data is in the file whose name ends in -wal, "
                "which must be beside it.",
                file=called,
            )
        )
    if not tables >= _IN_EVERY_FORMAT:
        raise StoreError(no_backup)
    if not is_whole:
        raise damaged


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(_HEADER_BYTES)


def _checksum(file: Path) -> bytes:
    with file.open("rb") as opened:
        opened.seek(_HEADER_BYTES)
        return hashlib.file_digest(opened, "sha256").digest()[:4]
