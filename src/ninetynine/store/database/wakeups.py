"""LISTEN and NOTIFY: a hint to other servers that a log has grown. Slow polling backs it."""

import threading
from collections.abc import Callable
from typing import cast

import psycopg

from ninetynine.store.database.database import Database
from ninetynine.store.database.postgres import SERVING_LOCK

_CHANNEL = "ninety_nine"
_TURN_SECONDS = 0.02
_HINTS_A_NOTICE = 300
"""A notice holds at most 8,000 bytes."""


class Wakeups(threading.Thread):
    """One connection of its own, so that no notice is part of a move's transaction."""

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
        """It is listening and keeps a restore out, or else it has told of the loss."""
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
        """As all the others are made: libpq would read the address in a way of its own."""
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
