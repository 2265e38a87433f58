"""Visits a guided first turn and each hint's picture in a browser, as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PHONE
from kit.rigged import Rigged, choose, rigged_hall
from kit.table_page import OwnSumPanel

SIDEWAYS = (568, 320)
HINTS = {
    "check-the-tens": ("classroom", 47, "8C", 45),
    "up-or-down": ("classroom", 47, "8C", 39),
    "tens-first": ("classroom", 47, "6C", 35),
    "count-the-jumps": ("classroom", 47, "8C", 54),
    "read-the-card": ("classroom", 47, "9C", 56),
    "by-way-of-ten": ("classroom", 47, "8C", 71),
    "only-the-tens": ("classroom", 84, "JC", 71),
    "ones-first": ("classroom", 42, "5C", 71),
    "mind-the-limit": ("new-99", 97, "6C", 103),
    "mind-the-floor": ("classroom", 7, "10C", 3),
}
"""For each hint, some rules, a count, a card and a wrong call that lead to it."""


def at_a_second_try(hint, server, pages, crowd, size=PHONE, **settings):
    """A page that shows this hint, and the answer to its sum."""
    rules, count, card, wrong = HINTS[hint]
    hall = rigged_hall(rules, [f"{card} 2H 3H", "7D"], count, "lesson", **settings)
    table = Rigged(server, pages, crowd, hall)
    page = table.page(size)
    page.locator(".held button").first.click()
    page.keyboard.type(f"{wrong}\n")
    page.wait_for_selector(".hint-picture")
    return page, table.rules.count_after(count, card)


def guide_screens(server, host, pages, crowd):
    hall = rigged_hall("classroom", ["5C 2H 7S", "2D"], 96, "lesson", draws="remembered")
    page = Rigged(server, pages, crowd, hall).page()
    yield "guide-hand", page
    choose(page, "5 of")
    yield "guide-landing", page
    page.keyboard.type("101")
    yield "guide-call", page
    page.keyboard.press("Enter")
    expect(page.locator(".too-high")).to_be_visible()
    yield "guide-too-high", page

    page, _ = at_a_second_try("check-the-tens", server, pages, crowd, SIDEWAYS)
    yield "hint-sideways", page
    page.keyboard.type("43\n")
    expect(OwnSumPanel(page).group).to_be_visible()
    yield "steps-sideways", page
