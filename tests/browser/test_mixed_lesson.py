"""One lesson with real cards from the lobby to the report, on every kind of screen at once."""

import re
from collections import Counter
from random import Random

from playwright.sync_api import expect

from kit.browser import PHONE, button
from kit.clients import Device
from kit.console_tour import note, say_what_she_has, start_listening, tap_card
from kit.lesson import Lesson, exported
from kit.real_cards_tour import names_at
from kit.table_device_page import TableDevicePage, device_for
from kit.table_page import OwnSumPanel
from ninetynine import read_record, replay
from ninetynine.rooms.rehearsal import NAMES

LATE = NAMES[12]


def visit_dropping_the_carry(station):
    """The child who is called does her sums, and forgets every carry. Returns her answers."""
    called = station.locator(".called button").first
    name, panel, answers = called.inner_text(), OwnSumPanel(station), []
    called.click()
    expect(panel.group).to_be_visible()
    while shown := panel.read():
        count, result = int(shown["question"].split()[0]), panel.right_answer()
        drops = 0 < result - count < 10 and result % 10 < count % 10 and result % 10
        answers += [("quick", result - 10), ("retry", result)] if drops else [("quick", result)]
        for _, call in answers[-2 if drops else -1 :]:
            panel.answer(call)
    button(station, "Pass it on").click()
    return [(name, "station", kind, call) for kind, call in answers]


def test_a_mixed_lesson_reports_and_exports_just_what_was_played(own_server, crowd, pages):
    host = Device.of_host(own_server)
    crowd.devices.append(host)
    lesson = Lesson(own_server, host, crowd, NAMES[:13], as_it_starts=True)
    phone = pages.as_device(host, f"{lesson.room}/console", PHONE)
    say_what_she_has(phone, decks=3, devices=3)
    phone.get_by_text("Is anyone away?").click()
    button(phone, LATE).click()
    button(phone, "Seat players and deal").click()
    one, two = tables = [
        TableDevicePage(device_for(lesson, pages, "for a whole table"), Random(seed))
        for seed in (3, 4)
    ]
    station = device_for(lesson, pages, "for quick sums")
    for number, table in enumerate(tables, 1):
        button(table.page, f"Table {number}", exact=False).click()
        table.sit(names_at(lesson, number))
        table.deal()

    # A mis-tapped card is taken back, and counts for nobody.
    one.turn()
    one.tap("2")
    assert "Have another try" in one.call(one.count + 3)
    button(one.page, "Undo").click()
    expect(one.prompt).to_contain_text(f"{one.names[1]}, put a card down")
    one.finish_round()
    planted = [(child, "table-device", "own", call) for child, call in one.do_own_sums()]

    # The latecomer taps herself in between two rounds.
    button(one.page, "Change seats").click()
    button(one.page, "Someone else is here").click()
    one.sit([LATE, *one.names])
    one.deal()
    for _ in range(5):
        one.turn()
        two.turn()
    assert LATE in [it[0] for it in one.planted]

    at_the_station = visit_dropping_the_carry(station)
    heard = start_listening(phone, 3, 47)
    note(phone, "8")
    note(phone, "6", heard=60)
    tap_card(phone, "5")
    button(phone, f"{heard[2]} counted on fingers").click()
    button(phone, "Right").click()
    expect(button(phone, "Count 66")).to_be_visible()
    button(phone, "Done").click()
    button(phone, "Round finished: table 3").click()
    planted += [
        (name, "heard", "play", call) for name, call in zip(heard, (55, 60, 66), strict=False)
    ]

    # The server is killed in mid-round, and the tables go on from the same count.
    counts = [table.count for table in tables]
    own_server.crash_and_restart()
    for table, count in zip(tables, counts, strict=True):
        table.page.reload()
        assert table.count == count
        table.turn()

    phone.get_by_text("Groups", exact=True).click()
    button(phone, "Regroup and deal").click()
    for table in tables:
        expect(table.page.get_by_role("heading", name="Tap your names in turn")).to_be_visible()
        table.sit(table.page.locator(".names bdi").all_inner_texts())
        table.deal()
        table.turn()
        planted += [(child, "table-device", "play", call) for child, _, _, call in table.planted]
    button(phone, "End the lesson").click()
    expect(one.page.get_by_role("heading", name="Thanks for playing!")).to_be_visible()

    calls = exported(host, lesson.room)
    assert Counter(
        (it["name"], it["source"], it["kind"], int(it["call"])) for it in calls
    ) == Counter(planted + at_the_station)
    assert [it["name"] for it in calls if it["fingers"] == "1"] == [heard[2]]
    assert {it["seconds"] for it in calls if it["kind"] == "play"} == {""}
    assert {
        it["name"]: int(it["sums"])
        for it in exported(host, lesson.room, "pupils")
        if int(it["sums"])
    } == Counter(name for name, _, kind, _ in planted + at_the_station if kind != "retry")
    finished = [it for it in exported(host, lesson.room, "rounds") if it["finished"] == "1"]
    assert [(it["table"], it["cards"]) for it in finished] == [("1", "real"), ("3", "real")]
    assert all(float(it["seconds"]) > 0 for it in finished)
    records = host.get(f"{lesson.room}/export/rounds.jsonl").text.splitlines()
    plays = [
        move for it in records for move in replay(read_record(it)).moves if hasattr(move, "card")
    ]
    assert Counter((it.card, it.call) for it in plays) == Counter(
        (card, call) for table in tables for _, _, card, call in table.planted
    )
    report = pages.as_device(host, f"{lesson.room}/report")
    [need] = report.locator("section.need").all_inner_texts()
    assert re.search(rf"Missing the carry.*{at_the_station[0][0]}", need, re.DOTALL)
