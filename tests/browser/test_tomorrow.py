"""Tomorrow, a group's script and sheets, and a comment for parents, as a teacher uses them."""

import re

import pytest
from playwright.sync_api import expect

from kit.browser import button, double_tap, link, pages_of
from kit.planted import PlantedClass
from kit.sums import done, missed_carries, right_sums
from kit.tomorrow_tour import COUNTS_PRINTS


@pytest.fixture
def klass(server, host):
    planted = PlantedClass(server, host, size=14)
    planted.room = planted.lesson(*[right_sums(30) + missed_carries(8)] * 6)
    return planted


def test_a_lesson_ends_in_tomorrow_and_a_clicker_takes_a_group_through_its_script(
    klass, host, pages
):
    page = pages.as_device(host, f"{klass.room}/console", (1280, 720))
    link(page, "Tomorrow").click()
    button(page.get_by_role("region", name=re.compile("^Group 1")), "Script").click()
    answers = page.locator(".result b").filter(visible=True)
    for heading, sums, key in [("Watch me", 1, " "), ("Together", 1, "PageDown"), ("Your", 6, " ")]:
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(answers).to_have_count(0)
        page.keyboard.press(key)
        expect(answers).to_have_count(sums)
        assert page.evaluate("document.documentElement.scrollHeight") <= 720
        page.keyboard.press(key)
    page.keyboard.press("PageUp")
    page.reload()
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    double_tap(button(page, "Back"))
    expect(answers).to_have_count(1)
    assert pages_of(page) == [1, 1]


def test_one_press_prints_a_page_for_each_child_and_the_key(klass, host, pages):
    page = pages.as_device(host, f"{klass.path}/tomorrow")
    assert pages_of(page) == [1, 1]
    page.add_init_script(COUNTS_PRINTS)
    button(page, "Print sheets").click()
    page.wait_for_function("() => window.prints === 1")
    assert pages_of(page) == [7, 7]


@pytest.mark.parametrize("pointer", ["mouse", "pen"])
def test_a_double_tap_does_not_undo_what_its_first_tap_did(server, host, pages, pointer):
    klass, fine = PlantedClass(server, host, size=12), right_sums(30)
    klass.lesson([done(it.count, it.amount, -1) for it in fine], *[fine + missed_carries(6)] * 3)
    page = pages.as_device(host, f"{klass.path}/tomorrow")
    double_tap(button(page, "Accept all"), pointer)
    expect(button(page, "Undo all")).to_be_visible()
    page.goto(page.url)
    double_tap(button(page, "Seat together", exact=False), pointer)
    expect(page.get_by_role("button", pressed=True)).to_have_text("Seat together")


def test_a_comment_is_saved_as_she_types_through_a_lost_connection_and_a_clash(klass, host, pages):
    address = f"/host/pupils/{klass.pupils[0].id}"
    page = pages.as_device(host, f"{address}/parents")
    box, status = page.get_by_role("textbox", name="Your comment"), page.get_by_role("status")
    page.route("**/comment", lambda route: route.abort())
    box.fill("A good term.")
    expect(status).to_contain_text("Trying again")
    page.unroute("**/comment")
    expect(status).to_have_text("Saved", timeout=10_000)
    host.post(f"{address}/comment", comment="From the head", had='{"comment": "A good term."}')
    box.fill("A very good term.")
    expect(status).to_contain_text("“From the head”")
    box.fill("A very good term!")
    expect(status).to_have_text("Saved")
    page.emulate_media(media="print")
    for _ in range(2):
        expect(page.locator(".printed")).to_have_text("From the teacherA very good term!")
        expect(box).to_be_hidden()
        page.reload()
