"""What a tablet with a ticket shows in Chromium, as its time runs out and as it is finished."""

import re
import time
from contextlib import closing
from random import Random

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from kit.browser import accessibility_faults, button, tap_again
from kit.camera import Camera
from kit.server import SEED
from kit.site import opened
from kit.site_tickets import SiteClock, shown_results, stop_clock
from kit.table_device_page import TableDevicePage
from kit.table_page import OwnSumPanel
from kit.ticket_lesson import Teacher
from ninetynine.rooms import commands as cmd

TIME_IS_UP_MS = 63_000


@pytest.fixture
def teacher(tmp_path):
    with (
        start_blocking_portal() as portal,
        closing(Teacher(tmp_path / "teacher", portal.call)) as opened,
    ):
        yield opened


@pytest.fixture
def scan(files, context):
    """Opens a ticket's link, on a tablet whose clock the test moves."""

    def scanned(ticket):
        Camera(context)
        tab, pages = opened(context, files.url)
        stop_clock(tab, began := int(time.time()) * 1000)
        tab.evaluate("(text) => (location.hash = `ticket=${text}`)", ticket.as_text())
        return pages, SiteClock(tab, began)

    return scanned


def stays_for_a_minute(pages):
    """Hurry the page's own clock, through several of its looks at whether to leave."""
    pages.evaluate("""async () => {
        for (let look = 0; look < 3; look++) {
            tablet.skip(20000);
            await new Promise((resolve) => setTimeout(resolve, 260));
        }
    }""")
    return pages.locator("#hand-in").count() == 1


def test_real_cards_finish_their_round_and_finish_asks_first(teacher, scan):
    ticket = teacher.start(minutes=1).tickets()[0]
    pages, clock = scan(ticket)
    table = TableDevicePage(pages, Random(SEED))
    table.sit([it.name for it in ticket.children])
    table.deal()
    clock.move_to(TIME_IS_UP_MS)
    expect(pages.get_by_text("Finish your round")).to_be_visible()
    table.turn()
    assert stays_for_a_minute(pages)
    assert accessibility_faults(pages) == []
    table.finish_round()
    expect(table.prompt).to_have_text("The round is over.")
    clock.wait_for_the_results()
    results = shown_results(pages)
    expect(pages.get_by_text("Time is up!")).to_be_visible()

    button(pages, "Finish").click()
    expect(pages.get_by_role("heading", name="Has your teacher got your sums?")).to_be_focused()
    expect(pages.locator(".codes")).to_be_visible()
    assert accessibility_faults(pages) == []
    tap_again(button(pages, "Not yet"))
    tap_again(button(pages, "Finish"))
    tap_again(button(pages, "Yes, finish"))
    pages.get_by_role("link", name="Table 1").click()
    assert shown_results(pages) == results


def test_a_device_that_is_passed_round_leaves_a_child_her_hand(teacher, scan):
    ticket = teacher.start(decks=0, minutes=1).tickets()[0]
    pages, clock = scan(ticket)
    clock.play([(0, cmd.SitInOrder(1, (1, 2, 3, 4)))])
    button(pages, re.compile("^I am")).click()
    clock.move_to(TIME_IS_UP_MS)
    expect(pages.get_by_text("Finish your round")).to_be_visible()
    assert stays_for_a_minute(pages)
    expect(pages.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(3)


def test_a_child_at_a_station_finishes_her_sums(teacher, scan):
    ticket = teacher.start(decks=2, devices=1, plan="stations", minutes=1).tickets()[0]
    pages, clock = scan(ticket)
    button(pages, ticket.children[0].name).click()
    panel = OwnSumPanel(pages)
    expect(panel.box).to_be_visible()
    clock.move_to(TIME_IS_UP_MS)
    assert stays_for_a_minute(pages)
    for _ in range(4):
        panel.answer(panel.right_answer())
    expect(pages.get_by_text("4 sums done.").first).to_be_visible()
    clock.wait_for_the_results()
    expect(pages.locator(".handing-in")).to_contain_text(re.compile(r"Time is up!\s*Station 1"))


def test_a_table_of_one_is_not_told_to_pass_the_device(teacher, scan):
    teacher.start(decks=0, devices=3).do(cmd.Place(1, None))
    pages, clock = scan(next(it for it in teacher.tickets() if len(it.children) == 1))
    clock.move_to(9000)
    expect(pages.locator(".prompt")).to_have_text("Your turn! Choose a card.")


def test_a_few_names_are_centred_under_their_heading(teacher, scan):
    pages, _ = scan(teacher.start(deals=False).do(cmd.OfferQuickSums()).tickets()[0])
    names = pages.locator(".names button")
    expect(names).to_have_count(4)
    first, last = names.first.bounding_box(), names.last.bounding_box()
    margin = pages.evaluate("innerWidth") - last["x"] - last["width"]
    assert first["x"] == pytest.approx(margin, abs=2)
