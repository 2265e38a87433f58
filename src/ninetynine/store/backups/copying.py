"""Makes a backup of the database, previews a restore, and restores.

A backup is one SQLite file with the same tables, whichever database it came from. A restore first
saves the data that it replaces as another backup, the replaced copy, so that it can be undone.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select, update

from ninetynine.store.backups import backup_file, withdrawals
from ninetynine.store.backups.comparing import (
    RestorePreview,
    changes_in,
    hosts_with_no_link,
    surplus_in,
)
from ninetynine.store.backups.identity import shared_ids
from ninetynine.store.backups.rows import copier, rows_kept
from ninetynine.store.database import schema
from ninetynine.store.database.codes import SECRET
from ninetynine.store.database.database import Database
from ninetynine.store.database.errors import DamagedError, DiskError, StoreError, message_of
from ninetynine.store.database.postgres import SERVING_LOCK
from ninetynine.store.database.upgrading import upgrade
from ninetynine.store.erasing.erasures import note_copy
from ninetynine.store.hosts.hosts import OWNER
from ninetynine.words.messages import Message

OnProgress = Callable[[str, float | None], None]
"""A callback that is given the stage of the work, and the share of it that is done, if known."""

ADD_REPLACE = (
    "There are already classes, rooms or hosts here, and nothing was changed. "
    "To put the backup in their place, add --replace."
)


class CannotKeepError(StoreError):
    """The data that a restore would replace cannot be saved first."""


def _unheeded(stage: str, share: float | None) -> None:
    pass


def backup(database: Database, file: Path, on_progress: OnProgress = _unheeded) -> None:
    """Copy one moment of a database that may be in use. The file appears whole or not at all.

    Raises StoreError or OSError.
    """
    with _explaining_disk_errors(file.parent), database.reading() as source:
        write_backup(source, file, on_progress)


@contextmanager
def _explaining_disk_errors(place: object, room: str = "as much") -> Iterator[None]:
    """Add to a DiskError where space is needed, since SQLite does not say which file found none."""
    try:
        yield
    except DiskError as error:
        raise DiskError(
            Message(
                "Nothing was changed: {cause} It takes as much free room as the data in the "
                "system's temporary folder (TMPDIR), and {room} for {place}.",
                cause=error.message,
                room=room,
                place=place,
            )
        ) from None


def write_backup(source: Connection, file: Path, on_progress: OnProgress = _unheeded) -> None:
    """Back up what `source` has committed.

    Rows are copied, and not pages, since a page's unused space may hold what has been erased.
    """
    with backup_file.scratch() as copy:
        copy.exec_driver_sql("BEGIN")
        upgrade(copy)
        with copier(source, copy) as rows:
            rows.replace_all(partial(on_progress, "Copying the data"))
        on_progress("Writing the file", None)
        backup_file.save(copy, file)


@contextmanager
def opened(file: Path, called: str, data_folder: Path | None = None) -> Iterator[Connection]:
    """Open a backup, migrated on a scratch copy so that the file stays as it is.

    A scratch copy in the `data_folder` is much quicker to copy from. Raises StoreError or OSError.
    """
    with backup_file.scratch(data_folder) as copy:
        backup_file.load(file, copy, called)
        copy.exec_driver_sql("BEGIN")
        upgrade(copy)
        yield copy


def list_replaced(c: Connection, database: Database) -> list[Path]:
    """The copies that restores have kept of what they replaced, the newest first."""
    files = {Path(it) for it in c.scalars(select(schema.replaced_copies.c.path))}
    files.update(backup_file.replaced_in(database.folder) if database.folder else ())
    return backup_file.newest_first(files)


def preview_restore(database: Database, file: Path, now: int, called: str = "") -> RestorePreview:
    """Check a backup, and compare it with what is here. Raises StoreError, and changes nothing."""
    called = called or str(file)
    with _explaining_disk_errors(database), opened(file, called) as source, database.reading() as c:
        _check_restorable(source, c, file, called)
        _settle_secret(source, c, file)
        shared, changed = shared_ids(source, c), withdrawals.last_change(source)
        lost, gained = surplus_in(c, source, shared, now), surplus_in(source, c, shared, now)
        is_from_here = _keep_withdrawn(source, c, file, list_replaced(c, database), now)
        return RestorePreview(
            changed=changed,
            may_lack_changes=backup_file.may_lack_changes(file),
            is_replacing=_holds_work(c),
            is_from_here=is_from_here,
            lost=lost,
            gained=gained,
            changes=changes_in(c, source, shared),
            hosts_with_no_link=hosts_with_no_link(source),
        )


def restore(
    database: Database,
    file: Path,
    *,
    replace: bool,
    keep_as: Path,
    called: str = "",
    device: str | None = None,
    now: int | None = None,
    on_progress: OnProgress = _unheeded,
) -> bool:
    """Put a backup in place of the data, completely or not at all. Raises StoreError.

    Returns True if it replaced anything, which is then in the backup `keep_as`. Messages refer to
    the file as `called`, or else by its path. The owner's `device` stays signed in. Dates later
    than `now` are not believed.
    """
    called = called or str(file)
    on_progress("Reading the backup", None)
    with (
        _explaining_disk_errors(database, "up to three times as much"),
        opened(file, called, database.folder) as source,
        database.writing() as c,
    ):
        _check_restorable(source, c, file, called)
        is_replacing = _holds_work(c)
        if is_replacing and not replace:
            raise StoreError(ADD_REPLACE)
        _settle_secret(source, c, file)
        _keep_withdrawn(source, c, file, list_replaced(c, database), now)
        if device:
            withdrawals.keep_signed_in(source, c, device)
        if is_replacing:
            _keep_clock(source, c)
            note_copy(c, keep_as)
        source.commit()
        with copier(source, c) as rows:
            if is_replacing:
                _save_replaced(c, keep_as, on_progress)
            try:
                on_progress("Clearing what is here", None)
                rows.replace_all(partial(on_progress, "Putting the backup in place"))
            except BaseException:
                if is_replacing:
                    keep_as.unlink()
                raise
    return is_replacing


def _settle_secret(source: Connection, c: Connection, file: Path) -> None:
    """Give a backup of the first formats this installation's secret, if it may have been made here.

    Those formats had no secret. The migration makes one up, which matches no printed card.
    """
    if backup_file.secret_in(file) is None and _may_have_made(c, source):
        source.execute(update(schema.installation).values(secret=c.scalar(SECRET)))


def _keep_clock(source: Connection, c: Connection) -> None:
    """Keep this installation's clock reading, which is later than the backup's."""
    source.execute(delete(schema.clock))
    for reading in c.execute(select(schema.clock)).mappings():
        source.execute(insert(schema.clock).values(dict(reading)))


def _keep_withdrawn(
    source: Connection, c: Connection, file: Path, copies: list[Path], now: int | None
) -> bool:
    """Withdraw in the backup `source` the links, cards and devices that have been withdrawn since.

    Returns True if this installation made the backup, even if another installation's backup has
    been restored here in between.
    """
    secret = source.scalar(SECRET)
    is_from_here: bool = secret == c.scalar(SECRET)
    if is_from_here:
        is_undo = any(backup_file.is_same(file, it) for it in copies[:1])
        withdrawals.keep_access(source, c, now, is_undo=is_undo)
    elif last := next((it for it in copies if backup_file.secret_in(it) == secret), None):
        is_from_here = True
        if not backup_file.is_same(file, last):
            with suppress(DamagedError), opened(last, last.name) as last_known:
                withdrawals.keep_access(source, last_known, now, is_undo=False)
                withdrawals.keep_codes_withdrawn(source, last_known)
    withdrawals.keep_codes_withdrawn(source, c)
    return is_from_here


def _may_have_made(c: Connection, source: Connection) -> bool:
    """True unless `c` is unused and shares no key with `source`.

    The first formats name no maker.
    """
    keys = select(schema.keys.c.hash)
    return _holds_work(c) or not set(c.scalars(keys)).isdisjoint(source.scalars(keys))


def _check_restorable(source: Connection, c: Connection, file: Path, called: str) -> None:
    """Raise StoreError if a server is running, or an empty copy would replace real data."""
    # A data folder has a lock of its own.
    alone = select(func.pg_try_advisory_xact_lock(SERVING_LOCK))
    if c.dialect.name == "postgresql" and not c.scalar(alone):
        raise StoreError(
            "A Ninety-Nine server is using this database, and nothing was changed. "
            "Stop every server first."
        )
    if backup_file.is_plain_copy(file) and _holds_work(c) and not _holds_work(source):
        raise StoreError(
            Message(
                "{file} is not a backup, but a copy that holds no classes, rooms or hosts, and "
                "nothing was changed. It may have been made without the file whose name ends in "
                "-wal.",
                file=called,
            )
        )


def _save_replaced(c: Connection, file: Path, on_progress: OnProgress) -> None:
    """Back up the data that is about to be replaced. Raises CannotKeepError."""
    try:
        write_backup(c, file, lambda _, share: on_progress("Putting aside what is here", share))
    except (OSError, DiskError) as error:
        raise CannotKeepError(
            Message(
                "Cannot keep what is there now as {file}: {cause} Nothing was changed. Choose "
                "another place with --keep-as, or make room in the temporary folder (TMPDIR).",
                file=file,
                cause=message_of(error),
            )
        ) from None


def _holds_work(c: Connection) -> bool:
    """True if the database has any room, class, saved item, or host other than the owner."""
    kept = [rows_kept(table) for table in (schema.rooms, schema.classes, schema.saved)]
    hosts = select(schema.hosts).where(schema.hosts.c.id != OWNER)
    return any(c.execute(query.limit(1)).first() for query in (*kept, hosts))


def register_replaced(c: Connection, file: Path) -> None:
    """Record the path of a replaced copy outside any data folder, so that erasures reach it."""
    path = str(file.resolve())
    c.execute(delete(schema.replaced_copies).where(schema.replaced_copies.c.path == path))
    c.execute(insert(schema.replaced_copies).values(path=path))
