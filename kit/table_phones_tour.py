"""Visits the screens of a workshop with real cards and table phones, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import button
from kit.table_phone_page import CardsWorkshop, TablePhone


def table_phone_screens(server, host, pages, crowd):
    room = CardsWorkshop(server, host, pages, "Merger", tables=4)
    room.phone_at(2, 4)
    room.phone_at(3, 5)
    page = room.scan()
    expect(button(page, "Table 4", exact=False)).to_be_visible()
    yield "table-phone-which", page
    button(page, "Table 1", exact=False).click()
    expect(button(page, "4")).to_be_visible()
    yield "table-phone-how-many", page
    button(page, "4").click()
    expect(page.get_by_text("Sit in this order")).to_be_visible()
    yield "table-phone-ready", page
    yield "table-phones-lobby", room.console
    yield "table-phones-projector", room.projector
    room.deal()
    room.go_on()
    room.go_on()
    expect(page.get_by_role("heading", name="move to table")).to_be_visible()
    yield "table-phone-moving", page
    yield "table-phones-moving-projector", room.projector
    room.go_on()
    expect(page.locator(".deal-steps")).to_be_visible()
    yield "table-phone-dealing", page
    phone = TablePhone(page)
    phone.turn_up("5", 5)
    phone.play("Q", 15)
    yield "table-phone", page
    button(page, "Challenge").click()
    page.get_by_role("group", name="Who challenges?").get_by_role("button").first.click()
    page.get_by_role("textbox", name="Your count").fill("25")
    yield "table-phone-challenge", page
    button(page, "OK").click()
    hands = page.locator(".hands").get_by_role("group")
    page.wait_for_timeout(550)
    button(hands.first, "15").click()
    yield "table-phone-hands", page
    button(hands.last, "25").click()
    expect(hands).to_have_count(4)
    yield "table-phone-tie", page
    yield "table-phones-console", room.console

    room = CardsWorkshop(server, host, pages, "Together", 8, way="Real cards, no devices")
    room.deal()
    for _ in range(3):
        room.go_on()
    for table, plays in ((1, "23"), (4, "41"), (5, "many")):
        box = room.console.get_by_role("textbox", name=f"Longest round: table {table}")
        box.fill(plays)
        box.blur()
    expect(room.projector.locator(".longest-rounds b")).to_have_count(2)
    yield "typing-longest-rounds", room.console
    yield "typed-longest-rounds-projector", room.projector
