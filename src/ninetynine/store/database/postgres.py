"""The code that only PostgreSQL needs: connecting, and getting past a server that is frozen.

A Ninety-Nine server that stops in the middle of a transaction keeps its rows locked. PostgreSQL's
own `idle_in_transaction_session_timeout` is not enough: it is armed only between statements, and a
commit of many moves sends them in a pipeline. So the server that is held up ends that session.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Table,
    create_engine,
    event,
    exc,
    make_url,
    select,
    text,
)

from ninetynine.store.database import schema
from ninetynine.store.database.errors import StoreError

SERVING_LOCK = 99_0002
"""An advisory lock that running servers share, so that a restore can tell that they are there."""
FROZEN_SECONDS = 3
"""A server that says nothing for this long, in the middle of a write, counts as frozen."""
GIVE_UP_SECONDS = 15
"""How long a write waits for rows that something else holds, such as an administrator's session."""
RETRY_SECONDS = 0.1

_SHORT_WRITE = "ninety-nine short write"
"""The name of a session that may be ended. A backup, a restore or a migration never has it."""
_MOVE_LOCK_MS = 20
_OTHER_LOCK_MS = 100


def engine_for(location: str) -> Engine:
    """The engine for a PostgreSQL address.

    Raises StoreError if the address or the driver is bad.
    """
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise StoreError("--database takes an address such as postgresql://user@host/name.")
    try:
        return _engine(url.set(drivername="postgresql+psycopg"))
    except exc.ArgumentError:
        raise StoreError("The address given with --database has a bad host or port.") from None
    except ImportError:
        raise StoreError(
            "PostgreSQL needs the postgres extra: install Ninety-Nine as ninety-nine[postgres]."
        ) from None


def _engine(url: URL) -> Engine:
    return create_engine(
        url,
        connect_args={
            "connect_timeout": 5,
            "tcp_user_timeout": 15_000,
            # Without keepalives, a thread would wait for hours if the database's machine were lost.
            "keepalives_idle": 5,
            "keepalives_interval": 5,
            "client_encoding": "utf8",
        },
        paramstyle="format",
        pool_pre_ping=True,
        # The threads limit the connections, so that no thread waits for another's.
        pool_size=10,
        max_overflow=-1,
        hide_parameters=True,
    )


def engine_for_moves(general: Engine) -> Engine:
    """An engine whose sessions are set up once for short writes, so that no move pays for that."""
    engine = _engine(general.url)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(f"SET application_name = '{_SHORT_WRITE}'")
        connection.execute(f"SET lock_timeout = {_MOVE_LOCK_MS}")
        connection.commit()

    return engine


def begin_short_write(c: Connection) -> None:
    """Make this transaction raise HeldError instead of waiting, and endable if it freezes."""
    c.exec_driver_sql(
        f"SELECT set_config('application_name', '{_SHORT_WRITE}', true),"
        f" set_config('lock_timeout', '{_OTHER_LOCK_MS}', true)"
    )


def copy_in(c: Connection, table: Table, rows: Iterable[Sequence[Any]]) -> None:
    """Add whole rows by COPY, which is several times as fast as INSERT."""
    quote, driver_error = c.dialect.identifier_preparer.quote, c.dialect.loaded_dbapi.Error
    statement = (
        f"COPY {quote(table.name)} ({', '.join(quote(it.name) for it in table.c)}) FROM STDIN"
    )
    driver: Any = c.connection.driver_connection
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except driver_error as error:
        raise exc.DBAPIError.instance(statement, None, error, driver_error) from None


def held_rooms(c: Connection, rooms: Collection[int]) -> set[int]:
    """The rooms to which another transaction is writing.

    A new row locks the room that it refers to.
    """
    ids = schema.rooms.c.id
    free = select(ids).where(ids.in_(rooms)).with_for_update(skip_locked=True)
    return set(rooms) - set(c.scalars(free))


def end_frozen_writes(c: Connection) -> None:
    """End other servers' frozen writes.

    Nobody was told of them, so nothing acknowledged is lost.
    """
    frozen = text(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND usename = session_user"
        " AND application_name = :name AND backend_xid IS NOT NULL"
        " AND wait_event_type = 'Client'"
        " AND state_change < clock_timestamp() - make_interval(secs => :seconds)"
    )
    c.execute(frozen, {"name": _SHORT_WRITE, "seconds": FROZEN_SECONDS})
