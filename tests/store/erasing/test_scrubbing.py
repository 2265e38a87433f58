"""What erasing leaves in a server's files, and what it needs of the disk."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from sqlalchemy import func, insert, select, update

from kit.command_line import run
from kit.in_process import App
from kit.simulated_class import Lesson, make_class
from kit.waiting import eventually
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.store.classes import classes
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME, open_database
from ninetynine.store.database.sqlite import checkpoint
from ninetynine.store.erasing import erasing
from ninetynine.store.hosts import hosts
from ninetynine.store.rooms import answers, rooms
from ninetynine.store.rooms.log import last_seqs


def on_disk(data):
    return b"".join(path.read_bytes() for path in data.iterdir())


def counts(data, *tables):
    with closing(open_database(data)) as database, database.reading() as c:
        return [c.scalar(select(func.count()).select_from(table)) for table in tables]


def a_long_history(database, lessons, wall):
    klass, pupils = make_class(database, 8, wall)
    lesson = Lesson(pupils, Random(1), wall).play(3)
    return klass, [lesson.store(database) for _ in range(lessons)]


def a_pupil_with_stray_copies(data):
    """Rows that come in no order move between pages. Returns her id, and the mark in her name."""
    rng, marks = Random(1), {id: f"<{id:03}>" for id in range(1, 201)}
    with closing(open_database(data)) as database, database.writing() as c:
        class_id = classes.create_class(c, hosts.OWNER, "2B", 0).id
        listed = [{"class_id": class_id, "name": it, "code": str(id)} for id, it in marks.items()]
        c.execute(insert(schema.pupils), listed)
        names = {id: mark + "x" * rng.randrange(35) for id, mark in marks.items()}
        lessons = [rooms.create_room(c, hosts.OWNER, "lesson", False, 0).id for _ in range(40)]
        c.execute(update(schema.rooms).values(ended=True))
        seats = [
            {"room": room, "person": id, "pupil": id, "name": name}
            for room in lessons
            for id, name in names.items()
        ]
        rng.shuffle(seats)
        c.execute(insert(schema.people), seats)
    with closing(open_database(data)) as database:
        eventually(lambda: checkpoint(database.engine))
    stored = on_disk(data)
    return max(marks.items(), key=lambda it: stored.count(it[1].encode()))


def test_a_server_leaves_no_stray_copy_of_an_erased_name(app, crowd):
    pupil, mark = a_pupil_with_stray_copies(app.data)
    host = crowd.device(app).follow(app.host_link)
    assert host.post(f"/host/pupils/{pupil}/erase").status_code == 303
    assert mark.encode() not in on_disk(app.data)
    assert counts(app.data, schema.pupils, schema.people) == [199, 8_000]


def test_a_start_removes_the_stray_copies_that_deleting_alone_leaves(tmp_path):
    server = App(tmp_path)
    pupil, mark = a_pupil_with_stray_copies(server.data)
    with closing(open_database(server.data)) as database, database.writing() as c:
        erasing.erase_pupil(c, pupil)
    assert mark.encode() in on_disk(server.data)
    with server:
        assert mark.encode() not in on_disk(server.data)


def test_a_class_is_gone_at_one_stroke_and_a_start_clears_away_its_logs(location, tmp_path):
    with closing(open_database(location)) as database:
        klass, lessons = a_long_history(database, 40, wall_ms())
        with database.writing() as c:
            erasing.erase_class(c, klass.id)
            assert erasing.purge_some(c)
            assert rooms.rooms_of_host(c, hosts.OWNER) == []
            assert rooms.room_by_code(c, lessons[-1].code) is None
            assert last_seqs(c, [it.id for it in lessons]) == {}
    assert counts(location, schema.pupils, schema.people, schema.rooms) == [0, 0, 39]
    with App(location):
        eventually(lambda: counts(location, schema.rooms, schema.entries, schema.calls) == [0] * 3)


def test_a_long_log_is_cleared_away_in_pieces_and_no_other_with_it(database):
    _, (kept, gone) = a_long_history(database, 2, 0)
    more = {"room": gone.id, "version": 1, "at": 0, "wall": 0, "sender": 0, "events": "[]"}
    entries = select(func.count()).select_from(schema.entries)
    with database.writing() as c:
        length = last_seqs(c, [kept.id])[kept.id]
        c.execute(insert(schema.entries), [more | {"seq": seq} for seq in range(length + 1, 2_501)])
        erasing.erase_room(c, gone.id)
        left = []
        while erasing.purge_some(c):
            left.append(c.scalar(entries) - length)
    assert left == [1_500, 500, 0]


def test_erasing_a_class_needs_far_less_free_disk_than_it_took(app, crowd):
    with closing(open_database(app.data)) as database:
        klass, _ = a_long_history(database, 40, wall_ms())
    host = crowd.device(app).follow(app.host_link)
    file, log = (app.data / f"{FILE_NAME}{end}" for end in ("", "-wal"))
    eventually(lambda: log.stat().st_size == 0)
    size, extra = file.stat().st_size, []

    def is_finished():
        extra.append(file.stat().st_size + log.stat().st_size - size)
        return "erased data is gone" in app.log

    with ThreadPoolExecutor() as apart:
        erased = apart.submit(host.post, f"/host/classes/{klass.id}/erase")
        eventually(is_finished)
    assert erased.result().status_code == 303
    assert max(extra) < size / 8
    assert counts(app.data, schema.entries) == [0]


def test_expiry_goes_on_until_nothing_old_is_left(tmp_path):
    server = App(tmp_path, keep_days=30)
    with closing(open_database(server.data)) as database:
        with database.writing() as c:
            for _ in range(60):
                rooms.create_room(c, hosts.OWNER, "casual", False, wall_ms() - 40 * DAY_MS)
        a_long_history(database, 1, wall_ms())
    with server:
        eventually(lambda: "expired 60 old" in server.log)
        eventually(lambda: counts(server.data, schema.rooms, schema.pupils) == [1, 8])


def test_removing_a_host_takes_their_words_and_logs_and_leaves_the_owners(tmp_path):
    with closing(open_database(tmp_path)) as database:
        _, (theirs, _) = a_long_history(database, 2, 0)
        with database.writing() as c:
            host = hosts.add_host(c, "Ms Xanthippe").id
            c.execute(update(schema.rooms).where(schema.rooms.c.id == theirs.id).values(host=host))
            answers.add_answer(c, theirs.id, "a", 0, "Xanthippe spoke up")
    before = counts(tmp_path, schema.rooms, schema.entries)
    assert run("host", "remove", "Ms Xanthippe", "--erase", "--data", tmp_path).returncode == 0
    assert b"Xanthippe" not in on_disk(tmp_path)
    assert counts(tmp_path, schema.rooms, schema.entries) == [it // 2 for it in before]
