"""Proposals, progress and what goes home, for a simulated class in mid-term."""

import csv
import io
import re
from collections import defaultdict
from contextlib import closing
from datetime import date
from html import unescape
from random import Random

import pytest
from sqlalchemy import func, select

from kit.editing import move_pupils, save_edit
from kit.simulated_term import play_term, share_suited
from kit.stored_classes import a_class_in_mid_term
from ninetynine.printouts.lesson.weeks import monday_of
from ninetynine.store.database import schema
from ninetynine.store.database.database import open_database


@pytest.fixture
def term(server):
    return a_class_in_mid_term(server, lessons=3, size=12)


def levels(host, klass):
    pupils = host.get(f"/host/classes/{klass.id}/profile.json").json()["pupils"]
    return {pupil["name"]: pupil["level"] for pupil in pupils}


def proposals(page):
    found = re.findall(r'value="(\d+:[\w-]+)" aria-label="Move \w+: (\w+)"', page.text)
    return {name: move for move, name in found}


def test_a_short_simulated_term_brings_most_children_to_their_level(tmp_path):
    with closing(open_database(tmp_path)) as database:
        _, figures = play_term(database, Random(1), lessons=5, size=16)
    assert share_suited(figures, 1) >= 0.6
    assert share_suited(figures, 5) >= 0.8
    assert all(10 < minutes < 15 for minutes in figures["minutes to goal"][1:])


def test_nothing_moves_until_one_tap_accepts_it_and_undo_brings_the_proposal_back(term, host):
    klass, _, room = term
    report = f"/r/{room.code}/report"
    before, page = levels(host, klass), host.get(report)
    proposed = proposals(page)
    assert proposals(host.get(f"/host/classes/{klass.id}/report")) == proposed
    assert len(re.findall(r"<small>\d+ of \d+ right within", page.text)) == len(proposed) > 1
    assert levels(host, klass) == before
    name, move = next(iter(proposed.items()))
    for _ in range(2):
        assert move_pupils(host, klass.id, move, room=room.code).headers["location"] == report
    assert levels(host, klass) == before | {name: move.split(":")[1]} != before
    assert proposals(host.get(report)).keys() == proposed.keys() - {name}
    undo = re.search(rf'value="([^"]+)" aria-label="Undo: {name}"', host.get(report).text)[1]
    move_pupils(host, klass.id, undo)
    assert (levels(host, klass), proposals(host.get(report))) == (before, proposed)
    move_pupils(host, klass.id, " ".join(proposed.values()))
    assert proposals(host.get(report)) == {}


def test_moving_the_whole_class_counts_for_those_who_follow_it_also_after_an_undo(lesson, host):
    now = lesson("Ada", "Bo", "Cy")
    here = f"/host/classes/{now.class_id}"
    now.play(*map(now.enter, ("Ada", "Bo", "Cy")), calls=30)
    for name, level in (("Ada", "twenty"), ("Ada", "classroom"), ("Bo", "ten")):
        move_pupils(host, now.class_id, f"{now.pupil(name)}:{level}")
    assert "Nobody has moved up" in host.get(f"{here}/certificates").text
    save_edit(host, f"{here}/level", level="take-away")
    assert re.findall(r"<h2><bdi>(\w+)", host.get(f"{here}/certificates").text) == ["Ada", "Cy"]
    assert re.findall(r"Undo: (\w+)", host.get(f"{here}/report").text) == ["Bo"]


def test_only_the_latest_lesson_proposes_and_only_to_a_host(term, host, server, crowd):
    klass, _, room = term
    codes = re.findall(r"/r/(\d+)/report", host.get(f"/host/classes/{klass.id}").text)
    assert [bool(proposals(host.get(f"/r/{code}/report"))) for code in codes] == [1, 0, 0, 0]
    link = host.http.post(f"/r/{room.code}/links", json={"kind": "co-host"}).json()["url"]
    assert proposals(crowd.device(server).follow(link).get(f"/r/{room.code}/report")) == {}


def test_a_move_names_no_pupil_of_another_class(term, host):
    klass, pupils, _ = term
    before = levels(host, klass)
    move_pupils(host, host.make_class(["Cy"]), f"{pupils[0].id}:take-away")
    assert levels(host, klass) == before


def test_the_classs_page_has_each_weeks_accuracy_and_pace_as_the_export_gives_them(term, host):
    here = f"/host/classes/{term[0].id}"
    text = host.get(f"{here}/export/calls.csv").content.decode("utf-8-sig")
    weeks = defaultdict(list)
    for call in csv.DictReader(io.StringIO(text)):
        is_first = call["kind"] in ("play", "own", "quick") and call["helped"] == "0"
        if is_first and call["skill"] == "add-within-ten":
            weeks[monday_of(date.fromisoformat(call["date"]))].append(call)
    row = re.search(r"Adding within a ten</th>(.*?)</tr>", host.get(here).text, re.DOTALL)[1]
    right, seconds = (
        [float(it) for it in re.findall(r": ([\d.]+)", label)]
        for label in re.findall(r'aria-label="([^"]+)"', row)
    )
    assert len(weeks) >= 2
    assert right == [
        round(100 * sum(it["right"] == "1" for it in w) / len(w), 1) for w in weeks.values()
    ]
    # A guided first turn has no time.
    times = [[min(60, float(it["seconds"])) for it in w if it["seconds"]] for w in weeks.values()]
    means = [sum(of_week) / len(of_week) for of_week in times]
    assert seconds == pytest.approx(means, abs=0.1)


def test_each_page_for_parents_is_about_one_child_in_her_language_and_at_her_level(term, host):
    klass, pupils, _ = term
    sheets = host.get(f"/host/classes/{klass.id}/parents").text.split('class="sheet parents"')[1:]
    limits = {"ten": 10, "twenty": 20, "classroom": 99, "take-away": 99}
    for pupil, sheet in zip(pupils, sheets, strict=True):
        assert [it.name for it in pupils if f"<bdi>{it.name}<" in sheet] == [pupil.name]
        if pupil.supports.language == "ar":
            assert sheet.startswith(' lang="ar" dir="rtl"')
            assert "Then and now" not in sheet
        else:
            limit = limits[pupil.level or "classroom"]
            assert f"may never go past {limit}." in sheet
            assert all(it in sheet for it in ("One thing to practise", "ordinary deck"))
            assert ("At first" in sheet) != ("too early to compare" in sheet)
            to_try = re.findall(r"(\d+) [+−] \d+<", sheet.partition("Try these")[2])
            assert all(int(count) <= limit for count in to_try)
    assert sum(bool(re.search(r"\d+ of \d+ right", sheet)) for sheet in sheets) > len(sheets) / 2


def test_a_certificate_is_for_a_move_up_that_was_earned_and_kept(lesson, host):
    now = lesson("Ada", "Bo", "Cy", "Di")
    here = f"/host/classes/{now.class_id}"
    save_edit(host, f"{here}/level", level="twenty")
    now.play(*map(now.enter, ("Ada", "Bo", "Cy")), calls=30)
    for name, level in (
        ("Ada", "classroom"), ("Bo", "ten"), ("Cy", "classroom"), ("Cy", "twenty"),
        ("Di", "classroom"),
    ):  # fmt: skip
        move_pupils(host, now.class_id, f"{now.pupil(name)}:{level}")
    page = host.get(f"{here}/certificates").text
    assert re.findall(r"<h2><bdi>(\w+)", page) == ["Ada"]
    assert re.findall(r"<b>(Sums up to \d+)", page) == ["Sums up to 20", "Sums up to 99"]
    assert "Nobody has moved up" in host.get(f"{here}/certificates?since=2999-01-01").text
    assert host.get(f"{here}/certificates?since=May").status_code == 400


def test_a_lesson_ends_with_her_own_sums_and_what_she_got_better_at(lesson, host):
    def play(now, calls, ms):
        children = [now.enter(name) for name in ("Ada", "Bo")]
        now.play(*children, calls=calls, ms=ms)
        account = f"{now.room}/own-lesson"
        assert children[0].device.get(account).text == ""
        following = now.next()
        others = f"{account}?as={children[1].view['person']}"
        assert children[0].device.get(others).text == children[0].device.get(account).text
        return following, children[0].device.get(account).text, now.calls()["Ada"]

    first = lesson("Ada", "Bo")
    first.console.do("choose-rules", name="ten")
    second, account, sums = play(first, calls=24, ms=9000)
    assert f"<b>{sums}</b> sums done" in account
    assert ("You did well at" in account, "You got" in account) == (True, False)
    _, account, _ = play(second, calls=24, ms=4000)
    assert ("You got quicker at" in account, "Bo" in account) == (True, False)


def test_reports_name_the_objectives_of_the_curriculum_that_the_host_chose(term, host):
    klass, pupils, _ = term
    past_twenty = next(pupil for pupil in pupils if pupil.level in (None, "take-away"))
    paths = (f"/host/classes/{klass.id}/report", f"/host/pupils/{past_twenty.id}")
    for curriculum, named, left_out in (
        ("england", "Year 2: ones", "1.NBT.4"),
        ("common-core", "1.NBT.4", "Year 2: ones"),
    ):
        chosen = host.post("/host/curriculum", curriculum=curriculum, back=paths[0])
        assert chosen.headers["location"] == paths[0]
        for page in (unescape(host.get(path).text) for path in paths):
            assert (named in page, left_out in page) == (True, False)
    elsewhere = host.post("/host/curriculum", curriculum="common-core", back="//school.test/r")
    assert elsewhere.headers["location"] == "/host"


def test_erasing_a_pupil_or_the_class_leaves_nothing_new_behind(app, crowd):
    host = crowd.device(app).follow(app.host_link)
    klass, pupils, _ = a_class_in_mid_term(app, lessons=1, size=6)
    here, gone = f"/host/classes/{klass.id}", pupils[3]
    host.post(f"{here}/alone", allowed="yes")
    move_pupils(host, klass.id, f"{gone.id}:take-away {pupils[0].id}:take-away")
    host.post("/host/hosts", name="Colleague")
    host.post(f"{here}/share", host=2)
    assert crowd.device(app).post(f"/p/{gone.code}", practise="").status_code == 303
    [hers] = host.get(f"/host/pupils/{gone.id}/profile.json").json()["pupils"]
    assert (hers["creature"], hers["supports"]["language"]) == (gone.creature, "ar")
    assert hers["moves"][-1]["to"] == hers["level"] == "take-away"

    def rows(table, *where):
        with closing(open_database(app.data)) as database, database.reading() as c:
            return c.scalar(select(func.count()).select_from(table).where(*where))

    traces = (
        (schema.moves, schema.moves.c.pupil == gone.id),
        (schema.people, schema.people.c.creature == gone.creature),
        (schema.rooms, schema.rooms.c.preset == "practice"),
    )
    assert all(rows(*trace) for trace in traces)
    host.post(f"/host/pupils/{gone.id}/erase")
    assert [rows(*trace) for trace in traces] == [0, 0, 0]
    host.post(f"{here}/erase")
    tables = (schema.classes, schema.pupils, schema.moves, schema.shares, schema.rooms)
    assert [rows(table) for table in tables] == [0] * 5
