"""Runs a workshop with real cards in a browser: the console, and a phone on each table."""

import re

from playwright.sync_api import expect

from kit.browser import LAPTOP, PHONE, button, room_code, tap_again
from kit.table_device_page import KEY_NAMES

WITH_PHONES = "Real cards, a phone on each table"


class CardsWorkshop:
    """A workshop that has been set up on the console, and is still in its lobby."""

    def __init__(self, server, host, pages, theme, tables, way=WITH_PHONES):
        self.server, self.host, self.pages = server, host, pages
        self.console = pages.as_device(host, "/host")
        button(self.console, "Start a workshop").click()
        self.code = room_code(self.console)
        sheet = button(self.console.get_by_role("group", name="Choose a run sheet"), theme, False)
        sheet.click()
        expect(sheet).to_have_attribute("aria-pressed", "true")
        self.console.get_by_role("combobox", name="Playing on").first.select_option(label=way)
        if tables:
            self.console.get_by_role("spinbutton", name="How many tables?").fill(str(tables))
        self.projector = pages.as_device(host, f"/r/{self.code}/projector", LAPTOP)

    def scan(self, **options):
        """A phone that has scanned the code, and is being asked for its table."""
        page = self.pages(PHONE, f"{self.server.url}/r/{self.code}", **options)
        page.locator("button[name=table]").click()
        return page

    def phone_at(self, table, people=None):
        page = self.scan()
        button(page, re.compile(rf"^Table {table}\b")).click()
        if people:
            button(page, str(people)).click()
            expect(page.get_by_text("Sit in this order")).to_be_visible()
        return TablePhone(page)

    def deal(self):
        button(self.console, "Seat players and deal").click()

    def go_on(self):
        steps = self.console.locator(".steps [aria-current=step]")
        before = self.console.locator(".steps button").evaluate_all(_CURRENT)
        tap_again(button(self.console, re.compile("^Next: ")))
        expect(steps).to_have_count(1)
        expect(self.console.locator(".steps button").nth(before + 1)).to_have_attribute(
            "aria-current", "step"
        )


_CURRENT = "all => all.findIndex(it => it.hasAttribute('aria-current'))"


class TablePhone:
    def __init__(self, page):
        self.page = page
        self.cards = page.get_by_role("group", name="Which card?")
        self.count = page.get_by_role("status", name="Count")

    def turn_up(self, card, count):
        expect(self.page.locator(".deal-steps")).to_be_visible()
        tap_again(button(self.cards, KEY_NAMES.get(card, card)))
        expect(self.page.locator(".deal-steps")).to_have_count(0)
        if count is not None:
            expect(self.count).to_have_text(str(count))

    def type_call(self, count):
        self.page.get_by_role("textbox", name="New count").fill(str(count))
        button(self.page, "Call").click()

    def play(self, card, call):
        """Play a card whose call becomes the count, and differs from the count before."""
        button(self.cards, KEY_NAMES.get(card, card)).click()
        self.type_call(call)
        expect(self.count).to_have_text(str(call))

    def challenge(self, who, count):
        button(self.page, "Challenge").click()
        button(self.page.get_by_role("group", name="Who challenges?"), who).click()
        self.page.get_by_role("textbox", name="Your count").fill(str(count))
        button(self.page, "OK").click()

    def show_hands(self, **votes):
        for name, count in votes.items():
            tap_again(button(self.page.get_by_role("group", name=name), str(count)))

    def give_up(self):
        tap_again(button(self.page, "I can't play"))
        expect(self.page.locator(".outcome")).to_be_visible(timeout=15_000)
