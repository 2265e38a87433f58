"""Stops a real server in the middle of a commit on PostgreSQL, to test how others recover."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from kit.waiting import eventually

_LINGER = """
CREATE OR REPLACE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(hashtext(NEW.command)); RETURN NULL; END';
CREATE OR REPLACE TRIGGER linger AFTER INSERT ON entries
    FOR EACH ROW WHEN (NEW.command LIKE 'lingers%') EXECUTE FUNCTION linger();
"""
_IS_LINGERING = "SELECT 1 FROM pg_locks WHERE NOT granted AND objid = hashtext(%s)::oid"


def allow_lingering(database):
    with psycopg.connect(database) as admin:
        admin.execute(_LINGER)


@contextmanager
def lingering(database, id):
    """A commit stalls once it has written the command `id`. Gives a way to wait for that."""
    with psycopg.connect(database, autocommit=True) as admin:
        admin.execute("SELECT pg_advisory_lock(hashtext(%s))", (id,))
        yield lambda: eventually(lambda: admin.execute(_IS_LINGERING, (id,)).fetchone())


@contextmanager
def frozen_in_a_commit(server, database, console):
    """It has written a command of this console's room, and stops before it can commit that."""
    allow_lingering(database)
    with ThreadPoolExecutor() as apart:
        try:
            with lingering(database, "lingers") as wait_for_it:
                apart.submit(console.ask, "add-bot", id="lingers")
                wait_for_it()
                server.process.send_signal(signal.SIGSTOP)
            yield
        finally:
            server.process.send_signal(signal.SIGCONT)
