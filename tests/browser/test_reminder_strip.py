"""The strip of special cards that stands for the reminder card on a phone."""

from unittest.mock import patch

from playwright.sync_api import expect

from kit.games import house
from kit.rigged import Rigged, rigged_hall
from kit.table_page import OUT_OF_VIEW


def test_the_strip_shows_what_house_rules_make_each_card_do(server, pages, crowd):
    skip = {"skip": True}
    rules = house(
        "workshop", cards={"K": {"add": 1}, "3": {"add": 3} | skip, "5": {"add": 5} | skip}
    )
    with patch("kit.rigged.shipped_rules", return_value=rules):
        hall = rigged_hall("house", ["KH 3C 5C", "8C 7C 6C"], reminder_on_screen=True)
    page = Rigged(server, pages, crowd, hall).page()
    expect(page.locator(".specials > span")).to_have_text(
        ["AK+1", "3+3 skip", "5+5 skip", "4skip", "9reverse", "10−10", "JQ+10"]
    )
    expect(page.locator(".aim")).to_contain_text("The count may never go past 99.")
    assert page.evaluate(OUT_OF_VIEW) == []
