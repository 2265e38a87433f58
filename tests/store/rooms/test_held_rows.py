import asyncio
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import insert, text

from kit.in_process import run_apart
from kit.rooms import Hall
from kit.waiting import eventually
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.append import Append
from ninetynine.store.classes import classes
from ninetynine.store.database import postgres as store
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.database.errors import HeldError, StoreError
from ninetynine.store.hosts import hosts
from ninetynine.store.rooms import writer as writing
from ninetynine.store.rooms.log import append, last_seqs
from ninetynine.store.rooms.writer import Writer


@pytest.fixture
def database(postgres, monkeypatch):
    monkeypatch.setattr(store, "FROZEN_SECONDS", 0.2)
    with closing(open_database(postgres.new_database())) as opened:
        yield opened


def next_entry(room):
    return Append(room, [Entry(2, 1, 0, 0, 0, None, "[]")])


async def committed(database, rooms):
    writer = Writer(database)
    appends = (writer.append(next_entry(room)) for room in rooms)
    return await asyncio.gather(*appends, return_exceptions=True)


def test_a_write_that_is_frozen_in_a_pipeline_is_ended(database):
    room = Hall(people=0).store(database).id
    frozen = database.engine.raw_connection()
    frozen.detach()
    driver = frozen.dbapi_connection
    with store.engine_for_moves(database.engine).connect() as c:
        name = c.scalar(text("SHOW application_name"))
        c.invalidate()
    driver.execute("SELECT set_config('application_name', %s, false)", (name,))
    waiting = text(
        "SELECT state FROM pg_stat_activity WHERE pid = :pid AND wait_event = 'ClientRead'"
    )

    def is_waiting_in_a_statement():
        with database.reading() as c:
            return c.scalar(waiting, {"pid": driver.info.backend_pid}) == "active"

    with pytest.raises(psycopg.OperationalError), driver.pipeline():
        driver.execute("INSERT INTO entries VALUES (%s, 2, 1, 0, 0, 0, NULL, '[]')", (room,))
        driver.pgconn.send_flush_request()
        driver.pgconn.flush()
        eventually(is_waiting_in_a_statement)
        assert run_apart(committed(database, [room])) == [None]


def test_a_form_that_is_frozen_is_ended_for_one_that_waits(database):
    with database.writing() as c:
        class_id = classes.create_class(c, hosts.OWNER, "2B", 0).id
    with pytest.raises(StoreError), database.writing() as frozen:
        store.begin_short_write(frozen)
        classes.rename_class(frozen, class_id, "Frozen")
        run_apart(database.write(classes.rename_class, class_id, "3C"))
    with database.reading() as c:
        assert classes.class_by_id(c, class_id).name == "3C"


def test_a_restore_or_a_migration_is_never_ended_and_fails_only_what_it_holds(
    database, monkeypatch
):
    monkeypatch.setattr(writing, "GIVE_UP_SECONDS", 0.8)
    rooms = [Hall(people=0).store(database).id for _ in range(6)]
    with database.writing() as c:
        append(c, [next_entry(room) for room in rooms[1:3]])
        c.execute(insert(schema.hosts).values(name="Still here"))
        results = run_apart(committed(database, rooms))
    assert [type(it) is HeldError for it in results] == [False, True, True, False, False, False]
    with database.reading() as c:
        assert set(last_seqs(c, rooms).values()) == {2}
