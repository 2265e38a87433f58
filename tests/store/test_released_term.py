"""A database written by release 94cecba (format 4) opens whole. Never change its files.

It holds a lesson played by level, a pupil's practice, a Merger workshop in mid-round and a room for
testing devices. `format-4-term.json` is what that release's own server said about them.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec import to_builtins
from msgspec.structs import replace

from kit.clients import Polling
from kit.in_process import LAPTOP, App
from ninetynine.printouts.restoring import describe_restore
from ninetynine.rooms.applying.room import load
from ninetynine.rooms.state.changes import Changes
from ninetynine.store.backups import copying
from ninetynine.store.database import schema
from ninetynine.store.database.database import FILE_NAME, open_database
from ninetynine.store.rooms.answers import answers_of
from ninetynine.store.rooms.log import read_log
from ninetynine.store.rooms.report_rows import calls_of, round_by_id, rounds_of
from ninetynine.store.rooms.rooms import room_by_code

FILE = Path(__file__).with_name("files") / "format-4-term.sqlite"
KNOWN = json.loads(FILE.with_suffix(".json").read_text("utf-8"))
WORKSHOP = f"/r/{KNOWN['workshop']}"


@pytest.fixture
def backup(tmp_path):
    return Path(shutil.copy(FILE, tmp_path / "old.backup"))


@pytest.fixture(params=["data folder", "restored backup"])
def folder(request, tmp_path, backup):
    data = tmp_path / "data"
    data.mkdir()
    if request.param == "data folder":
        shutil.copy(FILE, data / FILE_NAME)
    else:
        with closing(open_database(data)) as database:
            copying.restore(database, backup, replace=False, keep_as=tmp_path / "replaced")
    return data


@pytest.fixture
def opened(folder):
    with App(folder) as app:
        yield app


def returning(app, key):
    """A browser that still has the cookie that the old release gave it."""
    device = app.device(LAPTOP, "127.0.0.1")
    device.http.cookies.set("ninety_nine", key)
    return device


def stored_rows(query):
    with closing(sqlite3.connect(f"file:{FILE}?immutable=1", uri=True)) as c:
        return c.execute(query).fetchall()


def test_the_file_holds_the_stored_names_that_the_code_no_longer_uses():
    log = "".join(events for (events,) in stored_rows("SELECT events FROM entries"))
    for stored in ('"doubted"', '"in_doubt":true', '"voted"', '"kind":"practice"'):
        assert stored in log
    assert stored_rows("SELECT count(*) FROM calls WHERE practice") == [(6,)]
    assert stored_rows("SELECT version_num FROM alembic_version") == [("4",)]


def test_the_class_its_exports_and_its_open_question_are_as_they_were(opened):
    host = returning(opened, KNOWN["host"])
    profile = host.get("/host/classes/1/profile.json").json()
    assert [profile["settings"].pop(it) for it in ("decks", "device_count", "plan")] == [None] * 3
    assert profile["settings"].pop("read_aloud") is False
    assert profile["settings"].pop("table_count") is None
    assert not any(it.pop(key) for it in profile["pupils"] for key in ("comment", "taught"))
    assert profile == KNOWN["profile"]
    for path, text in KNOWN["exports"].items():
        was, now = (it.splitlines() for it in (text, host.get(path).content.decode("utf-8-sig")))
        # Columns may be added at the end.
        assert [row[: len(old)] for old, row in zip(was, now, strict=True)] == was
    [question] = Polling(host, KNOWN["lesson"], "console").view["asked"]
    assert question["calls"] == KNOWN["calls_in_doubt"]


def test_a_stored_lesson_is_listed_with_those_who_made_a_call(opened):
    [(callers,)] = stored_rows(
        "SELECT count(DISTINCT person) FROM calls JOIN rooms ON rooms.id = room"
        f" WHERE code = '{KNOWN['lesson']}'"
    )
    listed = returning(opened, KNOWN["host"]).get("/host/rooms").text
    assert f"room {KNOWN['lesson']} · {callers} people" in listed


def test_the_workshop_has_the_same_slides_handout_and_answers(opened):
    host = returning(opened, KNOWN["host"])
    slides = host.get(f"{WORKSHOP}/debrief").json()
    # The figures' titles are worded afresh by each release, so only their numbers must stay.
    assert {it["id"]: re.findall(r"\d+", it["title"]) for it in slides} == {
        id: re.findall(r"\d+", title) for id, title in KNOWN["slides"].items()
    }
    asked = [title for id, title in KNOWN["slides"].items() if id.startswith("question")]
    assert [it["title"] for it in slides if it["question"] is not None] == asked
    handout = host.get(f"{WORKSHOP}/handout").text
    assert dict(re.findall(r'data-figure="([^"]+)">([^<]*)<', handout)) == KNOWN["handout_figures"]
    assert "<bdi>Sure I was right</bdi> <small>(1 vote)</small>" in handout
    assert "<bdi>Confused</bdi> <small>×2</small>" in handout


def test_the_debriefs_answers_are_as_they_were(folder):
    with closing(open_database(folder)) as database, database.reading() as c:
        answers = answers_of(c, room_by_code(c, KNOWN["workshop"]).id)
    assert to_builtins(answers) == KNOWN["answers"]


def test_the_workshops_round_plays_on_with_the_same_hands_and_secret_rules(opened):
    screens = {
        name: Polling(returning(opened, key), KNOWN["workshop"])
        for name, key in KNOWN["players"].items()
    }
    frames = {name: screen.look().json() for name, screen in screens.items()}
    for name, seat in KNOWN["seats"].items():
        view, labels = frames[name]["view"], frames[name]["rules"]["labels"]
        assert (view["table"]["number"], view["table"]["count"]) == (seat["table"], seat["count"])
        assert [it["card"] for it in view["hand"]] == seat["hand"]
        assert {rank: labels[rank] for rank in seat["labels"]} == seat["labels"]
    name, view = next((name, it["view"]) for name, it in frames.items() if "task" in it["view"])
    card = next(it["card"] for it in view["hand"] if it["card"][0] in "23456789")
    count = view["table"]["count"] + int(card[0])
    screens[name].do(
        "call", person=view["person"], turn=view["table"]["turn"], card=card, call=count
    )
    assert screens[name].view["table"]["count"] == count


def test_the_device_test_is_in_no_list_of_rooms_and_is_used_again(opened):
    host, code = returning(opened, KNOWN["host"]), KNOWN["device_test"]
    assert KNOWN["workshop"] in host.get("/host/rooms").text
    assert [path for path in ("/host", "/host/rooms") if code in host.get(path).text] == []
    link = re.search(rf"/r/{code}/test\?k=[\w-]+", host.get("/host/test").text)[0]
    phone = opened.device()
    assert phone.get(link, follow_redirects=True).status_code == 200
    assert phone.post(f"/r/{code}/test").status_code == 200


def as_released(row):
    """The round without its challengers' counts, which that release did not store."""
    if row.teamwork is None:
        return row
    calls = tuple(replace(it, against=None) for it in row.teamwork.calls)
    return replace(row, teamwork=replace(row.teamwork, calls=calls))


@pytest.mark.parametrize("kind", ["lesson", "practice", "workshop", "device_test"])
def test_each_log_replays_to_the_stored_calls_and_rounds(folder, kind):
    replayed = Changes()
    with closing(open_database(folder)) as database, database.reading() as c:
        room = room_by_code(c, KNOWN[kind]).id
        load(read_log(c, room), replayed)
        assert calls_of(c, room) == replayed.calls
        rounds = sorted(map(as_released, replayed.rounds), key=lambda it: it.round)
        assert rounds_of(c, [room])[room] == [replace(it, record=None) for it in rounds]
        assert [round_by_id(c, room, it.round) for it in rounds] == rounds
    assert bool(replayed.calls) == bool(replayed.rounds) == (kind != "device_test")


def test_the_migrated_tables_are_those_of_a_new_database(folder):
    with closing(open_database(folder)) as database, database.reading() as c:
        assert compare_metadata(MigrationContext.configure(c), schema.metadata) == []


def test_a_restores_review_does_not_mention_the_device_test(tmp_path, backup):
    [(now,)] = stored_rows("SELECT max(wall) FROM entries")
    with closing(open_database(tmp_path / "data")) as database:
        copying.backup(database, tmp_path / "empty.backup")
        adding = describe_restore(copying.preview_restore(database, backup, now), now, None).lists
        copying.restore(database, backup, replace=False, keep_as=tmp_path / "replaced")
        losing = describe_restore(
            copying.preview_restore(database, tmp_path / "empty.backup", now), now, None
        ).lists
    assert [line.split()[1] for line in losing["Going on now"]] == ["workshop"]
    for lines in (adding["Will be added"], losing["Will be lost"]):
        assert [line.split()[1] for line in lines] == ["class", "workshop", "lesson", "that"]


def test_wrong_calls_that_had_no_name_get_the_slips_that_were_added_since(tmp_path):
    shutil.copy(FILE, tmp_path / FILE_NAME)

    def query(sql):
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as c, c:
            return c.execute(sql).fetchall()

    sums = query("SELECT room, number FROM calls LIMIT 3")
    for (room, number), call in zip(sums, (57, 555, 12), strict=True):
        wrong = f"count = 47, amount = 8, result = 55, call = {call}, slips = 'other'"
        query(f"UPDATE calls SET {wrong} WHERE room = {room} AND number = {number}")
    open_database(tmp_path).close()
    found = query("SELECT call, slips FROM calls WHERE result = 55 AND call IN (57, 555, 12)")
    assert sorted(found) == [(12, "other"), (57, "two-out"), (555, "mistyped")]
