import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace
from sqlalchemy import inspect, text

from kit.in_process import run_apart
from kit.rooms import Hall, dealt
from kit.simulated_class import Lesson, make_class
from ninetynine.rooms.log import Entry
from ninetynine.rooms.people.append import Append
from ninetynine.store.classes.results import results_of, round_scores
from ninetynine.store.classes.seats import seats_of_pupils
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database
from ninetynine.store.database.errors import ConflictError, StoreError
from ninetynine.store.database.upgrading import migrate, revision_of, upgrade
from ninetynine.store.rooms.log import last_seqs, read_directory, read_log
from ninetynine.store.rooms.report_rows import calls_of, rebuild, records_after, rounds_of
from ninetynine.store.rooms.writer import Writer


def beginnings(c):
    secret = c.scalar(text("SELECT secret FROM installation"))
    defaults = {
        (table, column["name"]): column["default"]
        for table, columns in inspect(c).get_multi_columns().items()
        for column in columns
    }
    return revision_of(c), c.execute(text("SELECT * FROM hosts")).all(), len(secret), defaults


def test_a_new_database_is_what_the_migrations_would_make(database):
    with database.writing() as c:
        made_at_once = beginnings(c)
        schema.metadata.drop_all(c)
        c.execute(text("DROP TABLE alembic_version"))
        migrate(c)
        assert compare_metadata(MigrationContext.configure(c), schema.metadata) == []
        assert beginnings(c) == made_at_once


def test_what_is_appended_reads_back_and_evidence_can_be_made_again(database):
    hall = dealt()
    hall.play(off_by=1)
    hall.finish_round()
    room = hall.store(database).id
    for _ in range(2):
        with database.writing() as c:
            assert read_log(c, room) == hall.entries
            assert read_directory(c, room).labels == hall.directory.labels
            assert calls_of(c, room) == hall.calls
            assert rounds_of(c, [room]) == {room: [replace(it, record=None) for it in hall.rounds]}
            records = [(it.round, it.record) for it in hall.rounds]
            assert records_after(c, room, after=-1, most=9) == records != []
            rebuild(c, room)


def test_a_lost_race_fails_its_own_room_and_no_other_in_the_commit(database):
    rooms = [Hall(people=0).store(database).id for _ in range(3)]

    async def race():
        writer = Writer(database)
        entries = [Entry(seq, 1, 0, 0, 0, None, "[]") for seq in (2, 1, 2)]
        appends = map(Append, rooms, ([entry] for entry in entries))
        return await asyncio.gather(*map(writer.append, appends), return_exceptions=True)

    first, lost, third = run_apart(race())
    assert (first, type(lost), third) == (None, ConflictError, None)
    with database.reading() as c:
        assert list(last_seqs(c, [*rooms, 999]).values()) == [2, 1, 2]


def test_results_add_up_to_the_calls(database):
    _, pupils = make_class(database, 8, 0)
    lesson = Lesson(pupils, Random(1), 0, everyone_checks=True).play(4)
    lesson.store(database)
    lesson.store(database)
    first_calls = [
        it for it in lesson.changes.calls if it.kind in ("play", "check", "own") and not it.helped
    ]
    with database.reading() as c:
        seats = seats_of_pupils(c, pupils[0].class_id)
        results, rounds = results_of(c, seats).values(), round_scores(c, seats)
    assert sum(score.total for it in results for score in it.scores.values()) == 2 * len(
        first_calls
    )
    assert (
        sum(score.wrong for it in results for score in it.scores.values())
        == 2 * sum(it.call != it.result for it in first_calls)
        > 0
    )
    assert sum(it.total_ms for it in rounds) == 2 * sum(it.ms or 0 for it in first_calls)


def test_a_database_from_a_newer_version_is_refused_with_the_reason(database, location):
    with database.writing() as c:
        c.execute(text("UPDATE alembic_version SET version_num = '99'"))
    with pytest.raises(StoreError, match="newer version"):
        open_database(location)


def test_servers_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    with ThreadPoolExecutor(4) as pool:
        databases = list(pool.map(open_database, [url] * 4))
    for database in databases:
        with closing(database), database.reading() as c:
            assert c.scalar(text("SELECT count(*) FROM hosts")) == 1


def test_a_database_of_format_6_gains_the_columns_for_choices(database):
    room = dealt().store(database).id
    with database.writing() as c:
        c.execute(text("ALTER TABLE people DROP COLUMN choices"))
        c.execute(text("ALTER TABLE merges DROP COLUMN inherited"))
        for later in ("source", "fingers"):
            c.execute(text(f"ALTER TABLE calls DROP COLUMN {later}"))
        for later in ("came", "only_projected"):
            c.execute(text(f"ALTER TABLE rooms DROP COLUMN {later}"))
        c.execute(text("ALTER TABLE pupils DROP COLUMN comment"))
        c.execute(text("DROP TABLE teachings"))
        for later in ("summaries", "carried", "accounts", "applicants", "digests"):
            c.execute(text(f"DROP TABLE {later}"))
        c.execute(text("ALTER TABLE classes DROP COLUMN put_away"))
        c.execute(text('ALTER TABLE pupils DROP COLUMN "left"'))
        c.execute(text("UPDATE alembic_version SET version_num = '6'"))
        upgrade(c)
        assert compare_metadata(MigrationContext.configure(c), schema.metadata) == []
        assert {it.choices for it in read_directory(c, room).labels.values()} == {None}
