"""Data that a release stored must open, whole, in every later one. Never change these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from kit.audit import stored
from kit.editing import move_pupils
from kit.in_process import App
from kit.lesson import Lesson
from kit.players import Autoplayer
from kit.waiting import eventually
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.settings import PRESETS
from ninetynine.store.backups import copying
from ninetynine.store.classes import class_access
from ninetynine.store.database.database import FILE_NAME, open_database

FILES = Path(__file__).with_name("files")


def test_format_1_opens_and_its_round_in_hand_plays_on(tmp_path, crowd):
    known = json.loads((FILES / "format-1.json").read_text("utf-8"))
    server = App(tmp_path / "data")
    server.data.mkdir()
    shutil.copy(FILES / "format-1.sqlite", server.data / FILE_NAME)
    for code, calls in known["calls"].items():
        assert len(stored(server.data, code)[1]) == calls
    with server:
        devices = {name: crowd.device(server) for name in known["devices"]}
        for name, device in devices.items():
            device.http.cookies.set("ninety_nine", known["devices"][name])
        host = devices.pop("host")
        for path, words in known["pages"].items():
            assert words in host.get(path).text
        connections = {name: device.connect(known["lesson"]) for name, device in devices.items()}
        assert {name: connection.view["hand"] for name, connection in connections.items()} == known[
            "hands"
        ]
        players = [Autoplayer(connection) for connection in connections.values()]
        eventually(lambda: all(len(player.made) > 3 for player in players))


def test_a_class_of_format_1_starts_as_its_last_lesson_did_and_takes_up_a_term(tmp_path, crowd):
    known = json.loads((FILES / "format-1.json").read_text("utf-8"))
    server, here = App(tmp_path / "data"), "/host/classes/1"
    server.data.mkdir()
    file = shutil.copy(FILES / "format-1.sqlite", server.data / FILE_NAME)
    with closing(sqlite3.connect(file)) as c, c:
        renamed = "name = 'ten', body = json_set(body, '$.name', 'ten')"
        c.execute(f"UPDATE saved SET {renamed} WHERE kind = 'rules'")
    last = load(stored(server.data, known["lesson"])[0]).settings
    with server:
        host = crowd.device(server).follow(server.host_link)
        host.post(f"/r/{known['lesson']}/end")
        kept = host.get(f"{here}/profile.json").json()
        assert last != PRESETS["lesson"]
        assert kept["settings"] == msgspec.to_builtins(
            replace(last, goal=None, grouping="level", own_sums=True)
        )
        assert "Week by week" in host.get(here).text
        assert "Try these" in host.get(f"{here}/parents").text
        report = host.get(f"{here}/export/calls.csv").text
        assert len(report.splitlines()) == 1 + known["calls"][known["lesson"]]
        move_pupils(host, 1, "1:ten")
        lesson = Lesson(server, host, crowd, class_id=1, as_it_starts=True)
        assert lesson.console.view["settings"] == kept["settings"]
        assert lesson.enter("Mia Ng").rules["limit"] == 10
        assert 'name="replaces" value="ten"' in host.get("/host/rules/edit?name=ten").text


def rows(file, query):
    with closing(sqlite3.connect(file, uri=True)) as c:
        return c.execute(query).fetchall()


@pytest.mark.parametrize("damaged", [False, True])
def test_format_1_keeps_every_call_and_its_number_even_if_a_log_is_damaged(tmp_path, damaged):
    """Events name calls by number, so a replay must give the numbers that were stored."""
    file = shutil.copy(FILES / "format-1.sqlite", tmp_path / FILE_NAME)
    columns = ", ".join(f'"{row[1]}"' for row in rows(file, "PRAGMA table_info(calls)"))
    released = rows(file, f"SELECT {columns} FROM calls")
    if damaged:
        with closing(sqlite3.connect(file)) as c, c:
            c.execute("UPDATE entries SET events = '[' WHERE seq = 5")
    open_database(tmp_path).close()
    columns = columns.replace('"practice"', '"warm_up"')  # Format 6 renamed it.
    assert rows(file, f"SELECT {columns} FROM calls") == released
    assert rows(file, "SELECT count(*) FROM calls WHERE seat != person") == [(0,)]
    assert (rows(file, "SELECT DISTINCT rules FROM calls") == [("",)]) == damaged


def test_the_calls_of_format_4_keep_their_rooms_date_as_their_own(tmp_path):
    file = shutil.copy(FILES / "format-4.sqlite", tmp_path / FILE_NAME)
    open_database(tmp_path).close()
    same = "SELECT DISTINCT wall IS created FROM calls JOIN rooms ON rooms.id = room"
    assert rows(file, same) == [(1,)]


@pytest.mark.parametrize("name", ["format-1.sqlite", "format-4.sqlite", "format-4-term.sqlite"])
def test_an_old_backup_holds_the_same_rows_as_the_upgraded_data(name, tmp_path):
    backup = Path(shutil.copy(FILES / name, tmp_path / "backup"))
    shutil.copy(backup, tmp_path / FILE_NAME)
    with closing(open_database(tmp_path)) as database:
        with database.writing() as c:
            class_access.replace_class_link(c, 1)
            class_access.replace_card(c, 1)
        preview = copying.preview_restore(database, backup, 0)
    assert not any((*preview.lost, *preview.gained, preview.changes))


@pytest.fixture
def format_4(tmp_path, crowd):
    """Its lesson is in mid-round, was opened in Auckland, and has an erased pupil before it."""
    known = json.loads((FILES / "format-4.json").read_text("utf-8"))
    server = App(tmp_path / "data")
    server.data.mkdir()
    shutil.copy(FILES / "format-4.sqlite", server.data / FILE_NAME)

    def device(key):
        found = crowd.device(server)
        found.http.cookies.set("ninety_nine", key)
        return found

    with server:
        yield server, known, device


def test_format_4_opens_whole_and_its_round_in_hand_plays_on(format_4):
    _, known, device = format_4
    host = device(known["devices"].pop("host"))
    kept = host.get("/host/classes/1/profile.json").json()
    assert [kept["settings"].pop(it) for it in ("decks", "device_count", "plan")] == [None] * 3
    assert kept["settings"].pop("read_aloud") is False
    assert kept["settings"].pop("table_count") is None
    assert not any(it.pop(key) for it in kept["pupils"] for key in ("comment", "taught"))
    assert {key: kept[key] for key in known["profile"]} == known["profile"]
    host.post("/host/zone", zone="America/Los_Angeles")
    for path, text in known["exports"].items():
        now = host.get(f"/host/classes/1/{path}").content.decode("utf-8-sig").splitlines()
        was = text.splitlines()
        # Columns may be added at the end.
        assert [row[: len(old)] for old, row in zip(was, now, strict=True)] == was
    seats = {name: device(key).connect(known["lesson"]) for name, key in known["devices"].items()}
    assert {name: it.view["hand"] for name, it in seats.items()} == known["hands"]
    players = [Autoplayer(it) for it in seats.values()]
    eventually(lambda: all(len(player.made) > 3 for player in players))


def test_the_cards_links_and_devices_of_format_4_get_in_with_no_tap(format_4, crowd):
    server, known, device = format_4
    links, room = known["links"], f"/r/{known['lesson']}"
    for kind, page in (("co_host", "console"), ("projector", "projector")):
        opened = crowd.device(server)
        opened.post(links[kind])
        assert opened.get(f"{room}/{page}").status_code == 200
    for kind in ("invitation", "class_link"):
        assert "Zara" in crowd.device(server).get(links[kind], follow_redirects=True).text
    assert "Zara" in device(known["device_of_the_earlier_lesson"]).get(room).text
    assert "Zara" not in crowd.device(server).get(room).text
    zara = crowd.device(server)
    zara.post(links["card"])
    assert zara.connect(known["lesson"]).view["name"] == "Zara"


def test_the_supports_of_a_pupil_whom_format_4_erased_go_from_the_log(format_4):
    server, *_ = format_4
    hers = """SELECT seq FROM entries WHERE events LIKE '%"language":"ar"%'"""
    assert rows(f"file:{FILES}/format-4.sqlite?immutable=1", hers)
    eventually(lambda: not rows(server.data / FILE_NAME, hers))
