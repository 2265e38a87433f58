"""The site in a Chromium that refuses to promise to keep its data, as a new profile does."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link
from kit.site import chromium, downloaded, opened, promise_to_keep_data, visit

OFFER_TO_INSTALL = """() => {
    const prompt = async () => (window.wasPrompted = true);
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
}"""


@pytest.fixture
def context(playwright, tmp_path):
    with chromium(playwright, tmp_path / "profile", PHONE, keeps_data=False) as started:
        yield started


def backed_up(tab, pages, query):
    file = downloaded(tab, link(pages, "Download a backup")).path()
    with closing(sqlite3.connect(file)) as c:
        return c.execute(query).fetchall()


def test_backups_begin_with_the_first_class_and_one_is_offered_after_a_lesson(files, context):
    tab, pages = opened(context, files.url)
    visit(tab, "/host/classes/new")
    expect(pages.get_by_text("may clear them without asking")).to_be_visible()
    expect(button(pages, "Go on with backups")).to_be_in_viewport()
    assert accessibility_faults(pages) == []
    button(pages, "Go on with backups").dblclick()
    pages.get_by_label("The class’s name").fill("Wrens")
    pages.get_by_label("Paste the names").fill("Bo Li\nAl Ray")
    button(pages, "Save the class").click()
    expect(pages.get_by_text("No backup yet")).to_be_visible()
    expect(link(pages, "Go on")).to_be_hidden()
    assert accessibility_faults(pages) == []
    assert backed_up(tab, pages, "SELECT name FROM classes") == [("Wrens",)]
    link(pages, "Go on").click()

    button(pages, "Start a lesson").click()
    button(pages, "Seat players and deal").click()
    expect(link(pages, "Download a backup")).to_be_hidden()
    button(pages, "End the lesson").click()
    expect(pages.get_by_text("It lacks this lesson.")).to_be_visible()
    assert backed_up(tab, pages, "SELECT ended FROM rooms") == [(1,)]
    visit(tab, "/host")
    expect(pages.get_by_text("Last backup:")).to_be_visible()
    expect(pages.get_by_text("It lacks")).to_have_count(0)


def test_once_it_is_installed_the_name_that_was_typed_is_saved_with_no_more_asking(files, context):
    tab, pages = opened(context, files.url)
    link(tab, "Practise, and keep your progress").click()
    pages.get_by_role("textbox", name="Your name").fill("Mia")
    button(pages, "Join").click()
    expect(button(pages, "Go on with backups")).to_be_visible()
    tab.evaluate(OFFER_TO_INSTALL)
    button(pages, "Install it").click()
    assert tab.evaluate("wasPrompted")
    expect(pages.get_by_text("Add to Home Screen")).to_be_visible()
    promise_to_keep_data(context)
    tab.evaluate("dispatchEvent(new Event('appinstalled'))")
    expect(button(pages, "Practise for ten minutes")).to_be_visible()
    visit(tab, "/host/practise")
    expect(link(pages, "Mia")).to_be_visible()
    expect(pages.get_by_text("No backup yet")).to_be_visible()
    expect(pages.get_by_text("may clear")).to_have_count(0)
