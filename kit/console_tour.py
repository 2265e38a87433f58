"""Uses the console of a lesson with real cards, and visits its screens as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE, button
from kit.lesson import Lesson
from ninetynine.rooms.rehearsal import NAMES

CLASS_OF_28 = [*NAMES[:27], "Zuri"]


def say_what_she_has(console, decks, devices):
    console.get_by_role("spinbutton", name="Decks of cards").fill(str(decks))
    console.get_by_role("spinbutton", name="Devices").fill(str(devices))


def give_order(console):
    """Tap the children of the table from last to first, and return their names in that order."""
    children = console.get_by_role("group", name="The order they sit in").get_by_role("button")
    expect(children.first).to_be_visible()
    names = children.all_inner_texts()[::-1]
    for name in names:
        button(console, name).click()
    return names


def give_count(console, count, whose_turn):
    button(console.get_by_role("group", name="The count now"), str(count)).click()
    button(console.get_by_role("group", name="Whose turn is it?"), whose_turn).click()
    expect(button(console, f"Count {count}")).to_be_enabled()


def start_listening(console, table, count):
    """Stop at a table for the first time. Returns the children in order, from whose turn it is."""
    button(console, f"Listen in: table {table}").click()
    names = give_order(console)
    give_count(console, count, names[0])
    return names


def tap_card(console, card):
    button(console.get_by_role("group", name="Which card?"), card).click()


def note(console, card, heard=None):
    """Note a call, which was right unless a number was `heard`."""
    tap_card(console, card)
    button(console, "Right" if heard is None else str(heard)).click()
    expect(console.get_by_role("group", name="Which card?")).to_be_visible()


def shared_device(lesson, table=None):
    """Connect a device with no browser for this table, or else as a station."""
    device = lesson.device()
    device.post(lesson.room, **{"table" if table else "quick-sums": ""})
    connection = device.connect(lesson.code)
    if table:
        connection.do("choose-table", table=table)
    return connection


def real_cards_console_screens(server, host, pages, crowd):
    lesson = Lesson(server, host, crowd, CLASS_OF_28)
    phone = pages.as_device(host, f"{lesson.room}/console", PHONE)
    say_what_she_has(phone, decks=2, devices=1)
    expect(phone.get_by_text("Too few decks and devices")).to_be_visible()
    yield "lobby-too-few", phone
    say_what_she_has(phone, decks=7, devices=4)
    expect(phone.get_by_text("2 devices are stations")).to_be_visible()
    yield "lobby-plan", phone
    button(phone, "Change the plan").click()
    phone.get_by_text("Is anyone away?").click()
    button(phone, "Bo").click()
    expect(phone.get_by_text("Away: Bo")).to_be_visible()
    yield "lobby-other-plans", phone
    button(phone, "Seat players and deal").click()
    expect(button(phone, "Listen in: table 7")).to_be_visible()
    for table in (1, 2, None, None):
        shared_device(lesson, table)
    expect(phone.get_by_text("yet to go")).to_be_visible()
    phone.evaluate("scrollTo(0, 0)")
    yield "tables-in-rows", phone
    button(phone, "Listen in: table 3").click()
    yield "listen-in-order", phone
    names = give_order(phone)
    yield "listen-in-count", phone
    give_count(phone, 47, names[0])
    tap_card(phone, "7")
    yield "listen-in-call", phone
    button(phone, "44").click()
    expect(button(phone, "They went on from 44")).to_be_visible()
    yield "listen-in-card", phone
