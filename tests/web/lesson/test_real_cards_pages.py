"""Reports, corrections and exports of lessons with real cards."""

import json
import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from kit.command_line import run
from kit.editing import move_pupils
from kit.forms import form_in
from kit.lesson import exported
from kit.planted import PlantedClass
from kit.simulated_class import make_class
from kit.simulated_pupils import mixed_pupils
from kit.simulated_real_cards import RealCardsLesson
from kit.statements import lines_of
from kit.sums import done, judged, noted, right_sums, whole_turns
from ninetynine.insight.lesson.learners import Learner, Results
from ninetynine.insight.lesson.worksheets import worksheet
from ninetynine.live.clock import wall_ms
from ninetynine.printouts.lesson.round_steps import round_steps
from ninetynine.rooms.goal import sized_goal
from ninetynine.rooms.people.directory import Directory
from ninetynine.rooms.report_rows import RoundRow
from ninetynine.rooms.views.needs import need_rows
from ninetynine.store.classes.class_settings import moves_of
from ninetynine.store.classes.progress import term_of
from ninetynine.store.database.database import open_database

DEVICES = {
    "table-device": {"devices": 2},
    "station": {"devices": 1, "plan": "stations"},
    "heard": {"devices": 0},
}
"""The devices with which a lesson of two decks has calls of each source."""


class Played:
    """A stored lesson in which eight children played with real cards."""

    def __init__(self, server, host, source, minutes=15):
        self.host = host
        with closing(open_database(server.data)) as database:
            self.klass, self.pupils = make_class(database, 8, wall_ms(), name=f"2B {id(self)}")
            began = wall_ms() - 3_600_000
            lesson = RealCardsLesson(self.pupils, Random(1), began, decks=2, **DEVICES[source])
            self.room = f"/r/{lesson.play(minutes).store(database).code}"
        struck = {it for moved in lesson.changes.moved for it in moved.calls}
        self.calls = [it for it in lesson.changes.calls if it.number not in struck]
        self.names = lesson.directory.whole_names
        self.person = next(it.person for it in self.calls if it.source == source)
        self.path = f"/host/classes/{self.klass.id}"

    def read(self, path):
        response = self.host.get(path)
        assert response.status_code == 200, path
        return response.text


@pytest.fixture(params=DEVICES)
def played(request, server, host):
    return Played(server, host, request.param)


def offered(page):
    return set(re.findall(r"/export/([\w.]+)", page))


def test_the_export_gives_each_calls_source_and_keeps_whole_turns_apart(played):
    rows = exported(played.host, played.room)
    assert [(it["source"], it["fingers"]) for it in rows] == [
        (it.source, str(int(it.fingers)) if it.source == "heard" else "") for it in played.calls
    ]
    for row in rows:
        is_a_turn = (row["source"], row["kind"]) == ("table-device", "play")
        assert not row["seconds" if is_a_turn else "whole turn seconds"]
        assert row["table"]


def test_every_page_opens_and_every_export_on_offer_has_rows(played):
    person = f"{played.room}/people/{played.person}"
    for base, page in (
        (played.room, "/report"),
        (played.room, "/data"),
        (played.path, ""),
        (person, ""),
    ):
        files = offered(played.read(base + page))
        assert "calls.csv" in files
        for file in (it for it in files if not it.endswith("xlsx")):
            assert len(played.read(f"{base}/export/{file}").splitlines()) > 1
    for page in ("report", "practice", "parents", "certificates"):
        played.read(f"{played.path}/{page}")


def test_calls_of_any_source_can_be_given_to_another_child(played):
    page = played.read(f"{played.room}/who?person={played.person}")
    hers = [it.number for it in played.calls if it.person == played.person]
    assert list(map(int, re.findall(r'value="(\d+)"[^>]*>[\w ]+, call', page))) == hers * 2
    other = next(it.person for it in played.calls if it.person != played.person)
    stretch = {"first": hers[0], "last": hers[-1]}
    played.host.post(f"{played.room}/who", person=played.person, to=other, **stretch)
    assert Counter(it["name"] for it in exported(played.host, played.room)) == Counter(
        played.names[other if it.person == played.person else it.person] for it in played.calls
    )


def test_an_erased_pupils_name_is_in_no_export(played):
    name = played.names[played.person]
    pupil = next(it for it in played.pupils if it.name == name)
    assert played.host.post(f"/host/pupils/{pupil.id}/erase").status_code == 303
    for what in ("pupils", "calls", "rounds"):
        assert name not in str(exported(played.host, played.room, what))


def test_a_change_of_level_after_any_sums_in_play_is_a_move_and_no_first_placing(played, server):
    pupil = next(it for it in played.pupils if it.name == played.names[played.person])
    move_pupils(played.host, played.klass.id, f"{pupil.id}:take-away")
    with closing(open_database(server.data)) as database, database.reading() as c:
        [move] = moves_of(c, played.klass.id)
    assert move.after_room is not None


@pytest.mark.parametrize("devices", [7, 3, 0])
def test_the_goal_is_within_reach_and_the_next_lesson_is_sized_like_the_first(server, devices):
    with closing(open_database(server.data)) as database:
        klass, pupils = make_class(database, 28, wall_ms(), name=f"{devices} devices")
        simulated = mixed_pupils(28, Random(1), weak=6, counting=4)
        lesson = RealCardsLesson(pupils, Random(1), wall_ms(), simulated, decks=7, devices=devices)
        lesson.play(15).store(database)
        with database.reading() as c:
            term = term_of(c, klass.id)
    room = lesson.room
    next_goal = sized_goal(room.settings, term, 28 * room.plan.share_with_devices)
    assert room.lesson.goal == pytest.approx(0.85 * room.lesson.right_sums, rel=0.3)
    assert next_goal == pytest.approx(room.lesson.goal, rel=0.12)
    assert term.minutes > 13


def test_a_backup_restores_a_lesson_with_real_cards_as_it_was(app):
    owner = app.local_device().follow(app.owners_link())
    lessons = [Played(app, owner, source, minutes=6) for source in DEVICES]

    def everything():
        pages = ("report", "export/calls.csv", "export/rounds.csv", "export/pupils.csv")
        return [lines_of(it.read(f"{it.room}/{page}")) for it in lessons for page in pages]

    before, backup = everything(), owner.get("/host/backup/new").content
    for lesson in lessons:
        assert owner.post(f"/host/pupils/{lesson.pupils[0].id}/erase").status_code == 303
    assert everything() != before
    owner.http.post("/host/backup/piece?number=0", content=backup).raise_for_status()
    checked = owner.get("/host/backup/check?name=Monday.backup")
    owner.post("/host/backup/restore", **form_in(checked.text, "/host/backup/restore"))
    assert everything() == before


def test_a_table_devices_rounds_replay_and_step_through_with_no_hands(server, host, tmp_path):
    played = Played(server, host, "table-device")
    records = tmp_path / "rounds.jsonl"
    records.write_text(played.read(f"{played.room}/export/rounds.jsonl"))
    ran, rows = run("replay", "--json", records), exported(host, played.room, "rounds")
    assert ran.returncode == 0
    assert [json.loads(it)["over"] for it in ran.stdout.splitlines()] == [
        it["finished"] == "1" for it in rows
    ]
    assert rows[0]["seconds a turn with real cards"] and not rows[0]["seconds a turn on screens"]
    pupil = played.read(f"{played.room}/people/{played.person}")
    round = played.read(re.search(r'href="([^"]+/rounds/\d+)"', pupil)[1])
    assert "the hands are not known" in round and "held" not in round
    assert "when a card fitted" not in pupil
    assert re.findall("<th>(Seconds a turn.*?)<", played.read(f"{played.room}/report")) == [
        "Seconds a turn with real cards"
    ]


def test_heard_calls_are_not_called_quick_sums_or_a_round(server, host):
    played = Played(server, host, "heard")
    for page in (f"people/{played.person}", f"who?person={played.person}"):
        assert not re.search(r"Quick sums|Round \d", played.read(f"{played.room}/{page}"))


def test_a_pupils_page_has_no_chart_of_a_single_point(server, host):
    played = Played(server, host, "heard")
    assert "Right first time" not in played.read(f"{played.room}/people/{played.person}")


def test_a_table_whose_rounds_nobody_tapped_is_not_said_to_be_off_pace(server, host):
    played = Played(server, host, "heard")
    report = played.read(f"{played.room}/report")
    assert (report.count("Not timed"), report.count("Not yet")) == (2, 0)


def test_a_rounds_steps_go_on_from_a_count_that_was_set():
    record = {"format": 3, "cards": "real", "rules": "classroom", "players": 2, "dealer": 0}
    moves = [{"seat": 0, "play": "2"}, {"seat": 0, "play": "7", "set": {"count": 40}}]
    figures = dict.fromkeys(RoundRow.__struct_fields__[:15], 0) | {"people": (1, 2), "bots": ()}
    row = RoundRow(**figures, record=json.dumps(record | {"turned_up": "5", "moves": moves}))
    assert [(it.count, it.was_set, it.hand) for it in round_steps(row, [], Directory(), 1)] == [
        (5, False, None),
        (40, True, None),
    ]


def test_a_lesson_of_tapped_rounds_exports_them_and_offers_nothing_empty(lesson):
    lesson = lesson("Ada", "Bo")
    lesson.console.configure(devices="none")
    lesson.console.do("seat-players")
    host, report = lesson.host, f"{lesson.room}/report"
    assert offered(host.get(report).text) == {"pupils.csv", "pupils.xlsx"}
    lesson.server.wait(90)
    lesson.console.do("tap-round", table=1, rounds=0)
    [row] = exported(host, lesson.room, "rounds")
    assert (row["table"], row["cards"], row["finished"]) == ("1", "real", "1")
    assert sorted(row["players"].split("; ")) == ["Ada", "Bo"]
    assert float(row["seconds"]) == pytest.approx(90, abs=10)
    assert offered(host.get(report).text) == {
        "pupils.csv",
        "pupils.xlsx",
        "rounds.csv",
        "rounds.xlsx",
    }
    for file, why in (
        ("calls.csv", "No sums were recorded"),
        ("rounds.jsonl", "No device recorded"),
    ):
        response = host.get(f"{lesson.room}/export/{file}")
        assert (response.status_code, why in response.text) == (404, True)


def test_slow_turns_and_fingers_reach_the_report_her_page_the_export_and_diagnose(
    server, host, tmp_path
):
    planted = PlantedClass(server, host, size=8)
    room = planted.lesson(whole_turns(*[30] * 6), noted("F-F"), *[whole_turns(12, 12, 12)] * 5)
    slow, counts = planted.names[:2]
    turns = f"{slow} got 6 of 6 right, at 30 s a whole turn with real cards. The class takes 12 s."
    fingers = f"{counts} was seen counting on fingers in 2 of the last 3 noted calls"
    assert {
        turns,
        f"{fingers}.",
        "Where the sums came from: 21 at a table's device, 3 noted while listening in.",
        "7 pupils are judged on fewer than 20 sums: too few to rule out a need.",
        f"No sums yet: {planted.names[7]}.",
    } <= set(lines_of(host.get(f"{room}/report").text))
    assert turns in planted.page_of(0) and "Seconds a sum" not in planted.page_of(0)
    assert fingers in planted.page_of(1) and "judged on only 3 sums" in planted.page_of(1)
    assert "No sums yet" in planted.page_of(7)
    table = tmp_path / "calls.csv"
    table.write_bytes(host.get(f"{room}/export/calls.csv").content)
    diagnosed = json.loads(run("diagnose", "--json", table).stdout)["pupils"]
    rows = exported(host, room, "pupils")
    for column, key, name in (("slow", "slow", slow), ("still counting", "counting", counts)):
        assert [it["name"] for it in rows if it[column] == "1"] == [name]
        assert [it["name"] for it in diagnosed if it[key]] == [name]


def test_the_console_groups_children_as_the_report_does(server, host):
    with closing(open_database(server.data)) as database:
        _, pupils = make_class(database, 14, wall_ms(), name="Console")
        simulated = mixed_pupils(14, Random(1), spread=0.1)
        simulated[0].seconds = 40
        lesson = RealCardsLesson(pupils, Random(1), wall_ms(), simulated, decks=4, devices=4)
        lesson.play(30)
        seat = lesson.directory.seats_of_pupils[pupils[0].id]
        report = host.get(f"/r/{lesson.store(database).code}/report").text
    groups = {it.title: it.people for it in need_rows(lesson.room, lesson.directory)}
    assert set(groups) == set(re.findall("<h3>(.*?)</h3>", report))
    assert any(seat in people for title, people in groups.items() if "slow" in title)


def test_a_worksheet_asks_again_about_a_rule_that_she_missed_with_a_real_card():
    nine = replace(
        done(47, 0), amount=None, call=56, skill="card-rule", slips=("card-rule",), card="9"
    )
    verdicts = judged([*right_sums(10), nine], level="classroom")
    learner = Learner(1, "Ada", Results(), verdicts, list(verdicts.sittings))
    assert "9" in [it.card for it in worksheet(learner, Random(1), "classroom", None).sums]
