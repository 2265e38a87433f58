"""The projector during play, and a family's console."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, room_code
from kit.rigged import Rigged, rigged_hall


@pytest.mark.journey
def test_the_projector_shows_counts_wins_the_goal_and_a_finale_and_no_rules_or_clock(
    server, host, pages, crowd
):
    hall = rigged_hall("classroom", ["5C 8C 8H", "7H 7S 7D"], count=90, preset="lesson", goal=1)
    table = Rigged(server, pages, crowd, hall)
    projector = pages.as_device(host, f"/r/{table.code}/projector")
    control = host.connect(table.code, "console")
    expect(projector.locator(".table-count")).to_have_text("90")
    expect(projector.get_by_role("timer")).to_have_count(0)
    expect(projector.get_by_label("Rules")).to_have_count(0)
    control.do("pause")
    expect(projector.get_by_label("Rules")).to_be_visible()
    control.do("pause", paused=False)
    table.play(0, "5C")
    expect(projector.locator(".table-count")).to_have_text("95")
    expect(projector.get_by_role("img", name="1 / 1")).to_be_visible()
    table.play(1)
    expect(projector.locator(".table-winner")).to_have_text("Mia")
    control.do("redeal")
    expect(projector.locator(".table-winner")).to_have_count(0)
    expect(projector.locator(".wins")).to_contain_text("Mia wins!")
    control.do("end")
    expect(projector.locator(".totals > *")).to_have_text(
        ["We reached our goal!", "1 right sum", "1 round"]
    )
    expect(projector.locator(".parade li")).to_have_count(2)


def test_a_familys_lobby_has_only_what_it_needs_and_a_host_who_plays_sees_the_code(host, pages):
    page = pages.as_device(host, "/host", PHONE)
    button(page, "Play with friends").click()
    code = room_code(page)
    expect(page.get_by_role("button")).to_have_text(
        ["Seat players and deal", "Add a bot", "End the game", "Take a seat"]
    )
    expect(page.locator("#room summary")).to_have_text(["Settings"])
    page.get_by_text("Settings").click()
    expect(page.locator("#room input, #room select")).to_have_count(3)
    page.get_by_text("All settings").click()
    expect(button(page, "Link for a co-host")).to_be_visible()
    button(page, "Add a bot").click()
    page.get_by_label("Playing too?").fill("Mum")
    button(page, "Seat players and deal").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    assert room_code(page) == code
