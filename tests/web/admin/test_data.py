import csv
import io
import resource
from contextlib import closing
from random import Random

import pytest
from python_calamine import CalamineWorkbook

from kit.audit import audit, every_table_plays_on
from kit.command_line import run
from kit.editing import save_edit
from kit.in_process import App
from kit.players import Autoplayer, on_turn, seated
from kit.rooms import Hall, dealt
from kit.simulated_class import Lesson, make_class
from kit.stored_classes import a_class_with_results
from kit.waiting import eventually
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.live.room import IDLE_SECONDS
from ninetynine.store.database.clock import note_time
from ninetynine.store.database.database import open_database


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.data.iterdir())


def test_a_full_disk_refuses_the_move_plainly_and_recovers(own_server, crowd):
    host = crowd.device(own_server).follow(own_server.host_link)
    code, _, connections = seated(own_server, host, crowd)
    connection, move = on_turn(connections)
    hand, unlimited = connection.view["hand"], resource.RLIM_INFINITY
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))
    refused = connection.try_once(id="move", **move)
    assert (refused["refused"], "disk may be full" in refused["reason"]) == ("unsaved", True)
    assert connection.view["hand"] == hand
    assert host.post("/host/rooms", preset="casual").status_code == 503
    eventually(lambda: host.get("/healthz").status_code == 503)
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    connection.do(id="move", **move)
    assert host.get("/healthz").status_code == 200
    every_table_plays_on([Autoplayer(connection) for connection in connections])
    assert audit(own_server.data, code, connections)[1:] == ([], [])


def test_a_backup_made_during_play_restores_to_a_game_that_goes_on(app, crowd, tmp_path):
    host = crowd.device(app).follow(app.host_link)
    code, _, connections = seated(app, host, crowd)
    players = [Autoplayer(connection) for connection in connections]
    assert run("backup", tmp_path / "copy", "--data", app.data).returncode == 0
    assert (
        "Another Ninety-Nine server" in run("restore", tmp_path / "copy", "--data", app.data).stderr
    )
    app.stop()
    assert run("restore", tmp_path / "copy", "--replace", "--data", app.data).returncode == 0
    app.start()
    every_table_plays_on(players)
    assert host.get(f"/r/{code}/report").status_code == 200


@pytest.mark.parametrize("what", ["pupil", "class", "room", "person"])
def test_erased_names_are_gone_from_the_files_and_the_screens(what, app, crowd):
    host = crowd.device(app).follow(app.host_link)
    names = ["Xanthippe Quux", *(f"Child {number}" for number in range(200))]
    class_id = host.make_class(names) if what in ("pupil", "class") else ""
    code = host.open_room("lesson", class_id=class_id)
    crowd.connected(app, code, names[:2], host.invitation(code))
    console = host.connect(code, "console")
    console.do("seat-players")
    assert b"Xanthippe" in on_disk(app)
    path = {
        "pupil": "/host/pupils/1/erase",
        "class": f"/host/classes/{class_id}/erase",
        "room": f"/r/{code}/erase",
        "person": f"/r/{code}/erase-person",
    }[what]
    assert host.post(path, person=1).status_code == 303
    assert b"Xanthippe" not in on_disk(app)
    if what in ("pupil", "person"):
        console.until(lambda view: "Xanthippe" not in str(view))
    else:
        assert host.get(f"/r/{code}/console").status_code == 404


def test_an_erasure_during_a_long_read_is_finished_when_the_reader_ends(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    host.make_class(["Xanthippe Quux", "Mia Ng"])
    with closing(open_database(app.data)) as database, database.reading() as c:
        assert c.exec_driver_sql("SELECT count(*) FROM pupils").scalar() == 2
        assert host.post("/host/pupils/1/erase").status_code == 303
    eventually(lambda: b"Xanthippe" not in on_disk(app))


def test_only_names_and_school_ids_of_an_export_reach_the_disk(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    host.make_class(["Name,Student ID,Birth date,Password", "Mia Ng,S-77,2019-03-04,hunter2"])
    found = [word in on_disk(app) for word in (b"Mia Ng", b"S-77", b"2019-03", b"hunter2")]
    assert found == [True, True, False, False]


def test_old_data_expires_only_when_asked(tmp_path):
    server = App(tmp_path)
    with closing(open_database(server.data)) as database:
        _, pupils = make_class(database, 4, wall_ms() - 40 * DAY_MS)
        Lesson(pupils, Random(1), wall_ms() - 40 * DAY_MS).play(1).store(database)
        with database.writing() as c:
            note_time(c, wall_ms(), trusted_ms=50 * DAY_MS)
    with server:
        pass
    assert b"Chidi" in on_disk(server)
    with App(tmp_path, keep_days=30) as expiring:
        eventually(lambda: b"Chidi" not in on_disk(expiring))


def test_an_idle_room_leaves_memory(app):
    room = Hall().store(app.services.db).id

    async def count_people():
        return await app.services.rooms.get(room).run(lambda it: len(it.room.people))

    assert (app.call(count_people()), list(app.services.rooms.loaded)) == (4, [room])
    app.wait(IDLE_SECONDS + 2)
    assert app.services.rooms.loaded == {}


def test_exports_keep_accents_and_a_name_stays_text(server, host, tmp_path):
    klass, pupils, _ = a_class_with_results(server, lessons=1)
    save_edit(host, f"/host/pupils/{pupils[0].id}", name="=1+1")
    base = f"/host/classes/{klass.id}/export"
    for what in ("pupils", "calls"):
        text = host.get(f"{base}/{what}.csv").content
        rows = list(csv.reader(io.StringIO(text.decode("utf-8-sig"))))
        book = CalamineWorkbook.from_filelike(io.BytesIO(host.get(f"{base}/{what}.xlsx").content))
        cells = book.get_sheet_by_index(0).to_python()
        assert text.startswith(b"\xef\xbb\xbf")
        assert {"'=1+1", "Zoë"} <= {row[0] for row in rows}
        assert {"=1+1", "Zoë"} <= {row[0] for row in cells}
        assert len(rows) == len(cells) > 27
    records = host.get(f"{base}/rounds.jsonl").content
    (tmp_path / "rounds").write_bytes(records)
    replayed = run("replay", tmp_path / "rounds", "--json").stdout
    assert len(replayed.splitlines()) == len(records.splitlines()) >= 21


def test_a_class_report_covers_the_dates_that_are_asked_for(server, host):
    klass, _, _ = a_class_with_results(server, lessons=2)
    path = f"/host/classes/{klass.id}/report"
    assert "Tables on pace" in host.get(path).text
    assert "No lessons in these dates" in host.get(path, params={"to": "2001-01-01"}).text
    assert "Not yet" in host.get(path, params={"pace": "0.5"}).text
    assert host.get(path, params={"from": "yesterday"}).status_code == 400


def test_namesakes_have_the_same_numbers_for_the_teacher_as_for_the_children(server, host):
    class_id = host.make_class(["Sam Smith 01/02/2019", "Sam Smith 03/04/2019"])
    code = host.open_room("lesson", class_id=class_id)
    assert [it.get("told_apart") for it in host.connect(code, "console").view["people"]] == [
        None,
        "Sam Smith 2",
    ]
    assert "Sam 2" in host.get(f"/r/{code}").text
    for page in ("", "/cards", "/export/pupils.csv"):
        text = host.get(f"/host/classes/{class_id}{page}").text
        assert ("Sam Smith 2" in text, "2019-" in text, "/2019" in text) == (True, False, False)


def test_putting_an_old_lesson_right_does_not_make_it_a_running_one(app, crowd):
    with closing(open_database(app.data)) as database:
        code = dealt("lesson").store(database).code
    host = crowd.device(app).follow(app.host_link)
    for page in ("report", "who", "data"):
        assert host.get(f"/r/{code}/{page}").status_code == 200
    assert host.post(f"/r/{code}/who", person=1, to=2).status_code == 303
    assert host.post(f"/r/{code}/erase-person", person=3).status_code == 303
    assert "still running" not in host.get("/host").text
