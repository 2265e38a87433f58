"""Visits the children's screens of a lesson with real cards, as a part of `kit.tour`."""

from random import Random

from playwright.sync_api import expect

from kit.browser import PROJECTOR, TABLET, button
from kit.lesson import Lesson
from kit.table_device_page import TableDevicePage, device_for
from kit.table_page import OwnSumPanel
from ninetynine.rooms.rehearsal import NAMES


def names_at(lesson, table):
    view = lesson.console.until(lambda view: len(view["tables"]) >= table)
    short = {it["id"]: it["short"] for it in view["people"]}
    return [short[it] for it in view["tables"][table - 1]["members"]]


def table_device_screens(server, host, pages, crowd):
    lesson = Lesson(server, host, crowd, NAMES)
    lesson.console.configure(decks=7, device_count=5)
    yield "joining-with-real-cards", pages(TABLET, server.url + lesson.invitation)
    tablet = device_for(lesson, pages, "for a whole table")
    station = device_for(lesson, pages, "for quick sums")
    lesson.console.do("seat-players")
    expect(button(tablet, "Table 7", exact=False)).to_be_visible()
    yield "which-table", tablet
    button(tablet, "Table 1", exact=False).click()
    table, names = TableDevicePage(tablet, Random(3)), names_at(lesson, 1)
    for name in names[:2]:
        button(tablet, name).click()
    yield "sitting-in-order", tablet
    table.sit(names[2:])
    table.names = names
    yield "dealing-real-cards", tablet
    table.deal()
    for _ in range(9):
        table.turn()
    yield "table-device", tablet
    table.turn(off_by=-1)
    yield "table-device-second-try", tablet
    table.call(table.planted[-1][-1])
    yield "table-device-steps", tablet
    while OwnSumPanel(tablet).read():
        OwnSumPanel(tablet).do_any_steps()
    button(tablet, "Set the count").click()
    yield "setting-the-count", tablet
    button(tablet, "Close").click()
    while table.count < 88:
        table.turn()
    tablet.get_by_role("button", name="Turn the screen this way").nth(1).click()
    table.tap("4")
    yield "table-device-turned", tablet
    expect(station.get_by_role("heading", level=2)).to_contain_text("uick sums")
    yield "station-calling", station
    projector = pages.as_device(host, f"{lesson.room}/projector", PROJECTOR)
    expect(projector.locator(".called")).to_be_visible()
    yield "projector-real-cards", projector
    table.finish_round()
    yield "table-device-win", tablet
    button(tablet, "I am", exact=False).click()
    yield "table-device-own-sum", tablet
    table.do_own_sums()
    yield "table-device-next-deal", tablet
