"""The console of a lesson with real cards: its lobby, its tables on a phone, and Listen in."""

import signal

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE, SCHOOL_HOST, button, double_tap
from kit.console_tour import (
    CLASS_OF_28,
    give_count,
    give_order,
    note,
    say_what_she_has,
    shared_device,
    start_listening,
    tap_card,
)
from kit.lesson import Lesson


def console_of(lesson, pages, size=PHONE):
    return pages.as_device(lesson.host, f"{lesson.room}/console", size)


def plan_on(console):
    return console.get_by_role("status", name="Plan")


def box(console, name):
    return console.get_by_role("spinbutton", name=name, exact=True)


def playing(lesson, decks=2, devices=0):
    lesson.console.configure(decks=decks, device_count=devices)
    lesson.console.do("seat-players")
    return lesson


def noted(lesson):
    names = {it["id"]: it["name"] for it in lesson.console.view["people"]}
    calls = stored(lesson.server.data, lesson.code)[1]
    return [(names[it.person], it.count, it.card, it.call) for it in calls]


def test_the_lobby_proposes_a_plan_that_she_can_change_on_a_phones_first_screen(lesson, pages):
    console = console_of(lesson(*CLASS_OF_28), pages)
    expect(plan_on(console)).to_contain_text("Each child plays on a device")
    for decks, devices, words in [
        (2, 1, "Too few decks and devices for 28 children"),
        (7, 2, "About 8 children will get no turn at a station"),
        (3, 4, "4 tables pass a device round"),
        (7, 6, "6 tables play with real cards and a device in the middle, and 1 table plays"),
    ]:
        say_what_she_has(console, decks, devices)
        expect(plan_on(console)).to_contain_text(words)
        expect(button(console, "Seat players and deal")).to_be_in_viewport(ratio=1)
    expect(console.get_by_text("for a whole table” (0 of 6 joined)")).to_be_visible()
    button(console, "Change the plan").click()
    button(console, "6 devices are stations", exact=False).click()
    expect(plan_on(console)).to_contain_text("6 devices are stations")
    console.get_by_text("People (28)").click()
    expect(button(console, "Rename: Ada")).to_be_visible()
    expect(button(console, "Add a bot")).to_have_count(0)


def test_views_do_not_disturb_typing_and_a_number_just_typed_counts(lesson, pages):
    lesson = lesson(*CLASS_OF_28)
    console = console_of(lesson, pages)
    say_what_she_has(console, decks=7, devices=0)
    button(console, "Show the groups first").click()
    expect(console.locator(".table-card")).to_have_count(7)
    box(console, "Decks of cards").fill("")
    lesson.console.do("remove", person=lesson.id_of("Bo"), absent=True)
    expect(console.get_by_text("Away: Bo")).to_be_visible()
    expect(box(console, "Decks of cards")).to_have_value("")
    console.keyboard.type("5")
    button(console, "Seat players and deal").click()
    expect(button(console, "Listen in", exact=False)).to_have_count(5)


@pytest.mark.parametrize(
    ("way", "decks", "devices", "words"),
    [("none", "2", "0", "2 tables play with real cards"), ("table", "0", "2", "pass a device")],
)
def test_a_class_saved_with_no_numbers_is_shown_as_it_plays(
    lesson, pages, way, decks, devices, words
):
    first = lesson(*CLASS_OF_28[:8])
    first.console.configure(devices=way)
    console = console_of(first.next(), pages)
    expect(plan_on(console)).to_contain_text(words)
    expect(box(console, "Decks of cards")).to_have_value(decks)
    expect(box(console, "Devices")).to_have_value(devices)
    button(console, "Seat players and deal").click()
    expect(button(console, "More: table 2")).to_be_visible()


def test_a_lessons_rules_are_its_levels_until_she_asks_for_more(lesson, pages):
    console = console_of(lesson("Ada"), pages)
    console.get_by_text("Settings", exact=True).click()
    options = console.get_by_role("combobox", name="Rules").locator("option")
    expect(options.filter(has_text="Within")).to_have_count(4)
    expect(options.filter(has_text="Taiwan 99")).to_have_count(0)
    button(console, "List other games too").click()
    expect(options.filter(has_text="Taiwan 99")).to_have_count(1)


@pytest.mark.parametrize(("decks", "devices"), [(7, 0), (7, 4), (3, 4), (0, None)])
def test_seven_tables_fit_a_phones_screen(lesson, pages, decks, devices):
    lesson = lesson(*CLASS_OF_28)
    if devices is None:
        for name in CLASS_OF_28:
            lesson.enter(name)
    playing(lesson, decks, devices)
    for table in (1, 2, None) if devices else ():
        shared_device(lesson, table)
    for size in ((390, 844), PHONE):
        tables = console_of(lesson, pages, size).locator(".table-card")
        expect(tables).to_have_count(7)
        expect(tables.last).to_be_in_viewport(ratio=0.99)


def test_a_table_whose_device_has_gone_flat_plays_on_without_it(lesson, pages):
    lesson = playing(lesson(*CLASS_OF_28[:8]), devices=2)
    console, tablet = console_of(lesson, pages), shared_device(lesson, table=1)
    expect(button(console, "Listen in", exact=False)).to_have_count(1)
    tablet.close()
    button(console, "Play on without the device: table 1").click()
    expect(button(console, "Listen in", exact=False)).to_have_count(2)


def test_over_plain_http_she_notes_calls_and_puts_her_slips_right(lesson, pages):
    lesson = playing(lesson(*CLASS_OF_28[:8]))
    phone = pages(PHONE, has_touch=True)
    device = lesson.stranger()
    device.post(lesson.host.link(lesson.code, "phone"))
    url = lesson.server.url.replace("127.0.0.1", SCHOOL_HOST)
    phone.context.add_cookies([{"name": "ninety_nine", "value": device.key, "url": url}])
    phone.goto(f"{url}{lesson.room}/console")
    one, two, three, four = start_listening(phone, table=1, count=47)
    expect(button(phone, "counted on fingers", exact=False)).to_have_count(0)
    tap_card(phone, "7")
    button(phone, f"{one} counted on fingers").click()
    double_tap(button(phone, "Right"), "pen")
    note(phone, "8", 52)
    button(phone, "They went on from 52").click()
    expect(button(phone, "Count 52")).to_be_enabled()
    note(phone, "2")
    button(phone, "Undo").click()
    button(phone, f"Turn {three}").click()
    button(phone, four).click()
    tap_card(phone, "3")
    button(phone, "Another number").click()
    phone.keyboard.type("505\n")
    expect(button(phone, f"Turn {one}")).to_be_visible()
    assert noted(lesson) == [(one, 47, "7", 54), (two, 54, "8", 52), (four, 52, "3", 505)]
    assert [it.fingers for it in stored(lesson.server.data, lesson.code)[1]] == [True, False, False]

    button(phone, "Done").click()
    button(phone, "Listen in: table 1").click()
    give_count(phone, 12, two)
    expect(button(phone, f"Turn {two}")).to_be_visible()


def test_she_is_asked_again_after_a_latecomer_a_regrouping_or_a_restart(own_server, crowd, pages):
    host = crowd.device(own_server).follow(own_server.host_link)
    lesson = Lesson(own_server, host, crowd, CLASS_OF_28[:4])
    lesson.console.do("remove", person=lesson.id_of("Bo"), absent=True)
    phone = console_of(playing(lesson, decks=1), pages)
    start_listening(phone, table=1, count=20)
    tap_card(phone, "5")
    lesson.console.do("readmit", person=lesson.id_of("Bo"))
    give_count(phone, 30, give_order(phone)[0])
    lesson.console.do("seat-players", method="random")
    give_order(phone)
    give_count(phone, 40, "Bo")
    tap_card(phone, "2")
    own_server.process.send_signal(signal.SIGSTOP)
    button(phone, "Right").click()
    own_server.kill()
    expect(phone.get_by_text("Your last tap is saved when it is back")).to_be_visible()
    own_server.start()
    give_count(phone, 50, "Bo")
    note(phone, "5")
    assert noted(lesson) == [("Bo", 40, "2", 42), ("Bo", 50, "5", 55)]


def test_a_card_that_she_tapped_is_dropped_when_another_host_notes_that_call(lesson, pages):
    lesson = playing(lesson(*CLASS_OF_28[:8]))
    mine, theirs = console_of(lesson, pages), console_of(lesson, pages)
    one, two, *_ = start_listening(theirs, table=1, count=10)
    button(mine, "Listen in: table 1").click()
    give_count(mine, 10, one)
    expect(theirs.get_by_text("Someone else is noting this table")).to_be_visible()
    tap_card(mine, "5")
    note(theirs, "5")
    expect(mine.get_by_text("Someone else is noting this table")).to_be_visible()
    expect(button(mine, f"Turn {two}")).to_be_visible()
    assert noted(lesson) == [(one, 10, "5", 15)]


def test_no_call_goes_to_a_child_who_is_out_or_follows_a_card_that_did_not_fit(lesson, pages):
    lesson = playing(lesson(*CLASS_OF_28[:8]))
    phone = console_of(lesson, pages)
    one, two, three, four = start_listening(phone, table=1, count=95)
    double_tap(button(phone, f"{one} is out"), "pen")
    expect(phone.get_by_text(f"Out, or at a station: {one}", exact=True)).to_be_visible()
    tap_card(phone, "8")
    expect(phone.get_by_text("95 + 8 is too many, so nothing was noted.")).to_be_visible()
    give_count(phone, 95, four)
    note(phone, "Ace")
    note(phone, "2")
    assert noted(lesson) == [(four, 95, "A", 96), (two, 96, "2", 98)]
    expect(button(phone, f"Turn {three}")).to_be_visible()


@pytest.mark.parametrize(
    ("tables", "label", "rounds"), [(1, "Round finished", 1), (2, "New round", 0)]
)
def test_a_teacher_who_goes_from_table_to_table_times_no_round(
    lesson, pages, tables, label, rounds
):
    lesson = playing(lesson(*CLASS_OF_28[: 4 * tables]), decks=tables)
    phone = console_of(lesson, pages)
    one, *_ = start_listening(phone, table=1, count=95)
    button(phone, label).click()
    give_count(phone, 5, one)
    button(phone, "Done").click()
    expect(phone.get_by_role("region", name="Table 1")).to_contain_text(f"{rounds} round")


def test_where_there_are_stations_the_lobby_asks_for_the_minutes_even_with_no_goal(lesson, pages):
    lesson = lesson(*CLASS_OF_28)
    lesson.console.configure(decks=7, device_count=3, goal=0)
    console = console_of(lesson, pages)
    box(console, "Minutes of play, to share out the stations").fill("25")
    console.keyboard.press("Tab")
    lesson.console.until(lambda view: view["settings"]["minutes"] == 25)
    button(console, "Seat players and deal").click()
    console.get_by_text("Settings", exact=True).click()
    expect(box(console, "Minutes of play, to share out the stations")).to_have_value("25")
