"""A workshop by tickets in Chromium, with its console on the site and on a server."""

import re
import time
from collections import Counter
from contextlib import closing

from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link, tap_again
from kit.camera import Camera, film_of
from kit.code_pages import code_pages
from kit.site import FileServer, Inside, chromium, opened, visit
from kit.site_tickets import open_a_workshop, shown_results, shown_tickets
from kit.table_phone_page import TablePhone
from kit.ticket_workshop import Phone


def next_step(pages, title):
    tap_again(button(pages, "Next step"))
    expect(pages.locator("#steps")).to_contain_text(title)


def play_by_taps(pages):
    """Two wrong calls with no referee, of which one is challenged. Returns what was planted."""
    phone = TablePhone(pages.locator("#main"))
    button(pages, "4").click()
    next_step(pages, "Practice round")
    next_step(pages, "No referee")
    phone.turn_up("5", 5)
    phone.play("2", 7)
    phone.play("3", 11)
    phone.challenge("A1", 10)
    phone.show_hands(B1=10, D1=10)
    expect(phone.count).to_have_text("10")

    tap_again(button(pages, "Next step"))
    tap_again(button(pages, "Stay here"))
    assert accessibility_faults(pages) == []
    pages.wait_for_timeout(3200)
    expect(phone.count).to_have_text("10")

    button(pages, "Options").click()
    tap_again(button(pages, "Back a step"))
    expect(pages.locator("#steps")).to_contain_text("Practice round")
    next_step(pages, "No referee")
    next_step(pages, "New rules")
    phone.turn_up("5", None)
    phone.play("2", 20)
    assert accessibility_faults(pages) == []
    link(pages.locator("#steps"), "Hand in").click()
    return Counter(wrong=2, challenged=1)


def figure(pages, name):
    return pages.locator(f"[data-figure={name}]").first


def test_speaking_up_by_tickets_with_no_network_gives_the_slides_that_were_planted(
    playwright, site, tmp_path
):
    with (
        chromium(playwright, tmp_path / "host") as hers,
        chromium(playwright, tmp_path / "phone", PHONE) as theirs,
    ):
        camera, phones_camera = Camera(hers), Camera(theirs)
        with FileServer(site) as files:
            (tab, console), (phones_tab, phone) = opened(hers, files.url), opened(theirs, files.url)
            for it in (tab, phones_tab):
                it.evaluate("navigator.serviceWorker.ready.then(() => true)")
        visit(tab, "/host")
        open_a_workshop(console, "Merger", 4)
        expect(console.get_by_text("cannot run by ticket")).to_be_visible()
        assert accessibility_faults(console) == []
        button(console, "Speaking up", exact=False).click()
        link(console, "Tickets").click()
        _, *others = shown_tickets(console, 4)
        assert accessibility_faults(console) == []
        button(phones_tab, "Scan a ticket").click()
        phones_camera.show(film_of(console))
        expect(phone.get_by_role("heading", name="How many are at table 1?")).to_be_visible()
        link(console, "Back").click()
        button(console, "Seat players and deal").click()
        expect(console.get_by_text("Press Next step on your table’s phone.")).to_be_visible()
        expect(console.get_by_text("Each phone should show “Practice round”.")).to_be_visible()
        expect(console.get_by_text("0 of 4 tables have finished")).to_have_count(0)

        planted = play_by_taps(phone)
        shown_results(phone)
        assert accessibility_faults(phone) == []
        now = int(time.time()) * 1000
        tables = [Phone(it, now, seed).play_all() for seed, it in enumerate(others, 1)]
        planted += sum((it.planted for it in tables), Counter())
        for title in ("No referee", "New rules", "Debrief"):
            tap_again(button(console, f"Next: {title}"))
        expect(console.get_by_text("lack results from tables 1, 2, 3, 4.")).to_be_visible()
        assert accessibility_faults(console) == []
        room = re.search(r"/r/\d+", tab.url)[0]
        link(console, "Take in results").click()
        camera.show(film_of(phone))
        expect(console.get_by_text("Table 1: 3 new calls.")).to_be_visible()
        console.get_by_text("Use a link or a file").click()
        message = "\n".join(f"results={it.results}" for it in tables)
        console.get_by_label("Paste a link or a message").fill(message)
        button(console, "Read it").click()
        expect(console.get_by_text("Everyone has handed in")).to_be_visible()
        assert accessibility_faults(console) == []

        visit(tab, f"{room}/slides")
        expect(figure(console, "wrong-made")).to_have_text(str(planted["wrong"]))
        expect(figure(console, "wrong-challenged")).to_have_text(str(planted["challenged"]))
        assert accessibility_faults(console) == []


def test_a_server_makes_tickets_for_the_site_and_borrows_its_reader(
    files, context, server, host, pages, tmp_path
):
    camera = Camera(context)
    context.add_cookies([{"name": "ninety_nine", "value": host.key, "url": host.url}])
    console = context.new_page()
    console.goto(f"{server.url}/host")
    open_a_workshop(console, "Together", 2)
    button(console, "Seat players and deal").click()
    link(console, "Tickets").click()
    console.get_by_label("Address of the site").fill(files.url)
    button(console, "Save").click()
    ticket, _ = shown_tickets(console, 2)
    assert accessibility_faults(console) == []
    results = Phone(ticket).press(times=4).lay("2", "2").results
    with (
        code_pages(tmp_path / "codes") as made,
        closing(pages(PHONE, made.codes("results", results, ""))) as shown,
    ):
        camera.show(film_of(shown))
    link(console, "Take in results").click()
    with context.expect_page() as opening:
        button(console, "Scan with the camera").click()
    reader = Inside(opening.value)
    expect(reader.get_by_text("Table 1: 3 new calls.")).to_be_visible(timeout=120_000)
    assert accessibility_faults(reader) == []
    expect(console.get_by_text("1 of 2 handed in")).to_be_visible()
    assert accessibility_faults(console) == []
