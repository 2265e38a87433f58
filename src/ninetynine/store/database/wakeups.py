"""Tells other servers on one PostgreSQL database that a room's log has grown, by NOTIFY.

A notice is only a hint. Servers also poll slowly, in case one is lost.
"""

import threading
from collections.abc import Callable
from typing import cast

import psycopg

from ninetynine.store.database.database import Database
from ninetynine.store.database.postgres import SERVING_LOCK

_CHANNEL = "ninety_nine"
_TURN_SECONDS = 0.02
_HINTS_A_NOTICE = 300
"""The most hints to send in one notice, which holds at most 8,000 bytes."""


class Wakeups(threading.Thread):
    """The thread that sends and receives hints.

    It has its own connection, so that no notice is part of a move's transaction.
    """

    def __init__(
        self,
        database: Database,
        *,
        on_wake: Callable[[int, int], None],
        on_loss: Callable[[], None],
    ) -> None:
        """`on_wake(room, seq)`, and `on_loss` once for each outage, are called on this thread."""
        super().__init__(name="wakeups", daemon=True)
        self._engine = database.engine
        self._on_wake, self._on_loss = on_wake, on_loss
        self._is_lost = False
        self.has_tried = threading.Event()
        """Set once the thread is listening, which keeps restores out, or has called `on_loss`."""
        self._unsent: dict[int, int] = {}
        self._stopping = threading.Event()

    def announce(self, room: int, seq: int) -> None:
        self._unsent[room] = seq

    def close(self) -> None:
        self._stopping.set()
        self.join(1)

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                with self._connect() as connection:
                    self._relay(connection)
            except psycopg.Error:
                if not self._is_lost:
                    self._on_loss()
                self._is_lost = True
                self.has_tried.set()
                self._stopping.wait(0.5)

    def _connect(self) -> psycopg.Connection:
        """Connect through the engine, since libpq would read the address in a way of its own."""
        pooled = self._engine.raw_connection()
        pooled.detach()
        connection = cast(psycopg.Connection, pooled.dbapi_connection)
        connection.autocommit = True
        return connection

    def _relay(self, connection: psycopg.Connection) -> None:
        connection.execute(f"LISTEN {_CHANNEL}")
        connection.execute("SELECT pg_advisory_lock_shared(%s)", (SERVING_LOCK,))
        self._is_lost = False
        self.has_tried.set()
        own = connection.info.backend_pid
        while not self._stopping.is_set():
            for notice in connection.notifies(timeout=_TURN_SECONDS):
                for hint in notice.payload.split() if notice.pid != own else ():
                    room, _, seq = hint.partition(":")
                    if room.isdecimal() and seq.isdecimal():
                        self._on_wake(int(room), int(seq))
            if count := min(len(self._unsent), _HINTS_A_NOTICE):
                hints = ["{}:{}".format(*self._unsent.popitem()) for _ in range(count)]
                connection.execute("SELECT pg_notify(%s, %s)", (_CHANNEL, " ".join(hints)))
