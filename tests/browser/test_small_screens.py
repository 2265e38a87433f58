"""The smallest screens, with the most that a table can have on it."""

import re

import pytest
from playwright.sync_api import expect

from kit.browser import CHROMEBOOK, PHONE, button
from kit.rigged import Rigged, choose, rigged_hall
from kit.stored_classes import a_class_with_results
from kit.table_page import OUT_OF_VIEW, SMALLEST


@pytest.mark.parametrize(
    ("rules", "hand", "players", "language"),
    [
        ("standard", "AH 9C JH 3S 10D 6H", 4, "en"),
        ("workshop", "AH 9C JH", 8, "de"),
        ("new-99", "AH 9C JH 3S 10D 6H 2C 5D", 6, "ar"),
    ],
)
def test_count_hand_sum_and_keys_are_all_in_view_and_legible(
    rules, hand, players, language, server, pages, crowd
):
    hands = [hand, *["8C 7C 6C"] * (players - 1)]
    hall = rigged_hall(rules, hands, 88, "lesson", reminder_on_screen=True, language=language)
    page = Rigged(server, pages, crowd, hall).page()
    page.locator(".held button").first.click()
    for width, height in SMALLEST:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)


def test_an_ending_and_a_correction_fit_together(server, pages, crowd):
    table = Rigged(server, pages, crowd, rigged_hall("new-99", ["6C 9H", "7D 8D"], count=93))
    page = table.page()
    choose(page, "6 of")
    page.keyboard.type("98\n")
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    for width, height in SMALLEST:
        page.set_viewport_size({"width": width, "height": height})
        for name in ("Got it", "Deal"):
            expect(button(page, name)).to_be_in_viewport(ratio=1)
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)


def test_the_steps_fit_their_panel_beside_the_reminder(server, pages, crowd):
    how = {"reminder_on_screen": True, "language": "de"}
    hall = rigged_hall("classroom", ["6C 2H 3H", "7D"], 47, "lesson", **how)
    page = Rigged(server, pages, crowd, hall).page()
    page.locator(".held button").first.click()
    for shown in (".prompt.again", ".in-steps"):
        page.keyboard.type("52\n")
        page.wait_for_selector(shown)
    for width, height in (*SMALLEST, PHONE, CHROMEBOOK):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        panel, keys = (page.locator(it).bounding_box() for it in (".own-sum", ".keys"))
        assert keys["y"] + keys["height"] <= panel["y"] + panel["height"], (width, height)
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)


def test_on_a_phone_each_tables_pace_reads_as_lines_of_text(server, host, pages):
    _, _, room = a_class_with_results(server, lessons=1)
    page = pages.as_device(host, f"/r/{room.code}/report", PHONE)
    pace = page.get_by_role("group", name="Pace")
    assert pace.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert max(it.bounding_box()["height"] for it in pace.locator("td").all()) < 45
    expect(pace.locator("td").last).to_contain_text(re.compile("On pace|Not yet"))
