"""Opens SQLite or PostgreSQL, and runs queries on threads so that the event loop never waits.

Players' moves, other writes, short reads and long reports each have their own threads, so that play
does not queue behind slow work.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, Table

from ninetynine.store.backups import backup_file
from ninetynine.store.database import postgres, sqlite
from ninetynine.store.database.afterwards import collecting_writes
from ninetynine.store.database.errors import HeldError, StoreError, plain_errors
from ninetynine.store.database.upgrading import upgrade
from ninetynine.words.messages import Message

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[[Connection], T]

FILE_NAME = "ninety-nine.sqlite"
Location = Path | str
"""A data folder, or the URL of a PostgreSQL database."""


class Database:
    """An open database. A query is any function whose first argument is a connection.

    The methods that run queries raise StoreError.
    """

    def __init__(
        self,
        engine: Engine,
        lock: sqlite3.Connection | None = None,
        threads: Callable[[int, str], Executor] = ThreadPoolExecutor,
    ) -> None:
        """`threads` makes an executor, given the number of threads and their name."""
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        """True on PostgreSQL, where other servers may be writing too."""
        self.folder = None if self.shared else Path(str(engine.url.database)).parent
        self.written_at = 0.0
        """When the last move or other write was asked for, by `time.monotonic`."""
        self.commits_of_moves = 0
        """A count that stands still while nobody plays on this server."""
        self._lock = lock
        self._moves_engine = postgres.engine_for_moves(engine) if self.shared else engine
        self._readers = threads(6, "read")
        self._reporters = threads(2, "report")
        self._moves = threads(1, "moves")
        # SQLite takes one writer at a time, and a queue is fairer than its lock.
        self._held_moves, self._writer, self._prober = (
            threads(1, name) if self.shared else self._moves for name in ("held", "write", "probe")
        )

    def __str__(self) -> str:
        name = self.engine.url.database
        return f"the PostgreSQL database {name}" if self.shared else str(name)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection that sees one moment. Raises StoreError."""
        with plain_errors(), self.engine.connect() as c:
            isolation = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            c.exec_driver_sql(isolation if self.shared else "BEGIN")
            with collecting_writes(c) as writes:
                yield c
        for write in writes:
            # A database that is closing takes no more work.
            with suppress(RuntimeError):
                self._writer.submit(self._try_to_write, write)

    def _try_to_write(self, query: Query[object]) -> None:
        with suppress(StoreError):
            self._write_briefly(query)

    def _write_briefly(self, query: Query[T]) -> T:
        with self.writing() as c:
            if self.shared:
                postgres.begin_short_write(c)
            return query(c)

    @contextmanager
    def writing(self, engine: Engine | None = None) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends. Raises StoreError."""
        with plain_errors(), (engine or self.engine).begin() as c:
            if not self.shared:
                c.exec_driver_sql("BEGIN IMMEDIATE")
            yield c

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run a query that is always short. Play may be waiting for these threads."""
        return await self._read_on(self._readers, lambda c: query(c, *args, **named))

    async def report(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run a query that grows with the data, on threads that play never waits for."""
        return await self._read_on(self._reporters, lambda c: query(c, *args, **named))

    async def _read_on(self, threads: Executor, query: Query[T]) -> T:
        def run() -> T:
            with self.reading() as c:
                return query(c)

        return await _on(threads, run)

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """Run any write but a move. While another server holds its rows, the query is run again."""
        began = self.written_at = time.monotonic()
        while True:
            try:
                return await self._write_on(self._writer, lambda c: query(c, *args, **named))
            except HeldError:
                if time.monotonic() - began > postgres.GIVE_UP_SECONDS:
                    raise
            await self.wait_for_holder(since=began)

    async def _write_on(self, thread: Executor, query: Query[T]) -> T:
        return await _on(thread, lambda: self._write_briefly(query))

    async def write_moves(self, query: Query[T], *, were_held: bool = False) -> T:
        """Commit players' moves. Raises HeldError instead of waiting for another server's rows.

        Moves that `were_held` before are retried on a thread of their own, where they delay no
        others.
        """

        def run() -> T:
            with self.writing(self._moves_engine) as c:
                return query(c)

        self.written_at = time.monotonic()
        self.commits_of_moves += 1
        return await _on(self._held_moves if were_held else self._moves, run)

    async def wait_for_holder(self, since: float) -> None:
        """Pause after a HeldError.

        If the wait has been long, end any frozen server's write first.
        """
        if time.monotonic() - since > postgres.FROZEN_SECONDS:
            with suppress(StoreError):
                await self.write_moves(postgres.end_frozen_writes, were_held=True)
        await asyncio.sleep(postgres.RETRY_SECONDS)

    async def probe(self, query: Query[T]) -> T:
        """Run the health check's write, which on PostgreSQL has a thread of its own."""
        return await self._write_on(self._prober, query)

    async def checkpoint(self) -> bool:
        """Move SQLite's write-ahead log into its main file.

        Returns False if a reader is in the way.
        """
        return self.shared or await _on(self._moves, lambda: sqlite.checkpoint(self.engine))

    async def rewrite(self, table: Table) -> None:
        """Leave no trace of erased rows in a table of SQLite's. Follow it with a checkpoint."""
        if not self.shared:
            await _on(self._moves, lambda: sqlite.rewrite(self.engine, table))

    def close(self) -> None:
        for thread in (self._moves, self._held_moves, self._writer, self._prober):
            thread.shutdown()
        # Checkpoint before the readers end too: a closed window may leave no time to wait for them.
        self._checkpoint_if_alone()
        self._readers.shutdown(cancel_futures=True)
        self._reporters.shutdown(cancel_futures=True)
        self._checkpoint_if_alone()
        self._moves_engine.dispose()
        self.engine.dispose()
        if self._lock is not None:
            self._lock.close()

    def _checkpoint_if_alone(self) -> None:
        """Checkpoint a locked folder.

        SQLite does so on closing only if no other program has it open.
        """
        if self._lock is not None:
            with suppress(StoreError):
                sqlite.checkpoint(self.engine)


async def _on(threads: Executor, run: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, run)


def open_database(location: Location, alone: bool = False) -> Database:
    """Open and migrate. `alone` keeps other servers out of a data folder. Raises StoreError."""
    if isinstance(location, str):
        database = Database(postgres.engine_for(location))
        return _migrated(database, "Cannot use the PostgreSQL database: {cause}")
    try:
        location.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = sqlite.lock_folder(location) if alone else None
    except OSError as error:
        raise StoreError(
            Message(
                "Cannot write to the data folder {folder}: {cause}. Choose another with --data.",
                folder=location,
                cause=error.strerror,
            )
        ) from None
    database = Database(sqlite.engine_for(location / FILE_NAME), lock)
    _migrated(database, "Cannot use the data folder {folder}: {cause}")
    if alone:
        backup_file.remove_unfinished(location)
        sqlite.drop_checksum(database.engine)
    return database


def open_on_one_connection(folder: Path, in_turn: Executor, name: str = FILE_NAME) -> Database:
    """Open and migrate where there are no threads, as in a browser tab. Raises StoreError.

    `in_turn` runs one query after another.
    """
    engine = sqlite.engine_of_one_connection(folder / name)
    return _migrated(
        Database(engine, threads=lambda *_: in_turn), "Cannot open the saved data: {cause}"
    )


def _migrated(database: Database, failure: str) -> Database:
    """Migrate the database, or else close it and raise StoreError with the phrase `failure`."""
    try:
        with database.writing() as c:
            upgrade(c)
    except StoreError as error:
        database.close()
        raise type(error)(Message(failure, folder=database.folder, cause=error.message)) from None
    return database
