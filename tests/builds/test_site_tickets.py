"""A lesson by tickets on the site in Chromium, with a fake camera that sees the real screens."""

import re
import shutil
import subprocess
import time
from base64 import b64encode
from contextlib import closing, contextmanager
from random import Random

import pytest
from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect

from kit.browser import TABLET, accessibility_faults, button, link, tap_again
from kit.camera import Camera, film_of
from kit.server import SEED
from kit.site import FileServer, chromium, downloaded, opened, visit
from kit.site_tickets import (
    LESSON_MS,
    SiteClock,
    TappedTable,
    deal_a_lesson,
    shown_results,
    steps_of,
    stop_clock,
)
from kit.statements import lines_of
from kit.table_device_page import TableDevicePage
from kit.ticket_lesson import Teacher
from kit.tickets import Tablet, over_a_network
from kit.waiting import eventually
from ninetynine.printouts.qr import pieces
from ninetynine.rooms import commands as cmd

COUNT_NOTES = """() => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) {
        notes++;
        start.call(this, when);
    };
}"""
ALL_THAT_IS_STORED = """async () => {
    const done = (it) => new Promise((resolve) => (it.onsuccess = () => resolve(it.result)));
    let text = JSON.stringify([localStorage, sessionStorage]);
    for (const { name } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        for (const store of database.objectStoreNames)
            for (const it of await done(database.transaction(store).objectStore(store).getAll()))
                text += typeof it === "string" ? it : new TextDecoder().decode(it);
        database.close();
    }
    return text;
}"""
READ_A_PICTURE = """async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const drawing = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    drawing.drawImage(bitmap, 0, 0);
    const reader = new Worker("reader.js", { type: "module" });
    const answer = () => new Promise((resolve) => (reader.onmessage = ({ data }) => resolve(data)));
    await answer();
    reader.postMessage(drawing.getImageData(0, 0, bitmap.width, bitmap.height));
    return answer();
}"""


class Classroom:
    """Browsers that each keep a profile, and whose app starts with its clock stopped."""

    def __init__(self, playwright, folder, url):
        self.playwright, self.folder, self.url = playwright, folder, url
        self.began = int(time.time()) * 1000
        self.not_from_the_browser = []

    @contextmanager
    def browser(self, name, *size, at=0):
        with chromium(self.playwright, self.folder / name, *size, timezone_id="UTC") as context:
            camera = Camera(context)
            context.on("response", self._note)
            tab, pages = opened(context, self.url)
            stop_clock(tab, self.began + at)
            yield tab, pages, camera

    def _note(self, response):
        if not response.from_service_worker:
            self.not_from_the_browser.append(response.url)

    @contextmanager
    def with_ticket(self, name, film):
        with self.browser(name, TABLET) as (tab, pages, camera):
            button(tab, "Scan a ticket").click()
            camera.show(film)
            yield pages, SiteClock(tab, self.began)

    def play_by_taps(self, name, ticket, film):
        """Each way of playing returns the commands that were sent, and a film of the results."""
        with self.with_ticket(name, film) as (pages, clock):
            names = [it.name for it in ticket.children]
            script = TappedTable(clock, Random(SEED)).play_lesson(names)
            return script, self._filmed_results(pages, clock)

    def play_by_script(self, name, ticket, film):
        tablet = self._simulated(ticket)
        with self.with_ticket(name, film) as (pages, clock):
            clock.play(steps_of(tablet))
            return tablet.script, self._filmed_results(pages, clock)

    def play_with_a_restart(self, name, ticket, film):
        """The browser closes in a shuffle, since a turn that it cut in two would not be timed."""
        script = self._simulated(ticket).script
        cut = [at for at, it in enumerate(script) if isinstance(it.command, cmd.TurnUp)][-1]
        with self.with_ticket(name, film) as (_, clock):
            clock.play(script[:cut])
        with self.browser(name, TABLET, at=script[cut - 1].at) as (tab, pages, _):
            button(tab, "Scan a ticket").click()
            button(pages, "Play on").click()
            clock = SiteClock(tab, self.began)
            clock.play(script[cut:])
            return script, self._filmed_results(pages, clock)

    def _simulated(self, ticket):
        return Tablet(ticket, self.began, 10 * SEED + ticket.terms.number, deals=SEED).play()

    def _filmed_results(self, pages, clock):
        clock.move_to(LESSON_MS)
        link(pages, "Hand in").click()
        shown_results(pages)
        return film_of(pages)


def said_in_reports(text_at, room):
    paths = [f"{room}/report", *(f"{room}/people/{it}" for it in range(1, 29))]
    return [lines_of(text_at(it)) for it in (*paths, "/host/classes/1/report")]


def names_stored(tab, ticket):
    """The held ticket is stored packed, so its text counts as a name."""
    stored = tab.evaluate(ALL_THAT_IS_STORED)
    # A short name can occur by chance in random keys, and any in results, which are base64.
    secrets = [ticket.as_text(), *(it.name for it in ticket.children if len(it.name) > 3)]
    stored_words = re.sub(r'"data":"[\w-]+"', "", stored)
    return [it for it in secrets if it in stored_words]


def test_seven_tablets_with_no_network_give_the_report_of_the_same_calls_over_one(
    playwright, site, tmp_path
):
    tablets = [f"tablet {number}" for number in range(1, 8)]
    with FileServer(site) as files:
        for name in ("teacher", *tablets):
            with chromium(playwright, tmp_path / name) as context:
                opened(context, files.url)
    room = Classroom(playwright, tmp_path, files.url)

    with room.browser("teacher") as (tab, pages, camera):
        tickets = deal_a_lesson(tab, size=28, decks=6, devices=7)
        assert [it.terms.job for it in tickets] == [*["real-cards"] * 6, "passed-round"]
        path = re.search(r"/r/\d+", tab.url)[0]
        films = [film_of(pages, at, seed=SEED + at) for at in range(7)]
        ways = [room.play_by_taps, room.play_with_a_restart, *[room.play_by_script] * 5]
        played = [way(*its) for way, *its in zip(ways, tablets, tickets, films, strict=True)]
        scripts, films = zip(*played, strict=True)

        stop_clock(tab, room.began + LESSON_MS + 60_000)
        visit(tab, f"{path}/console")
        with tab.context.expect_page() as second:
            link(pages, "Projector").click()
        meter = second.value.locator(".goal [role=img]")
        expect(meter).to_have_attribute("aria-label", re.compile("^0 / "))
        link(pages, "Take in results").click()
        expect(pages.get_by_role("heading", name="0 of 7 handed in")).to_be_visible()
        pages.evaluate(COUNT_NOTES)
        for number, film in enumerate(films, 1):
            before = meter.get_attribute("aria-label")
            camera.show(film)
            row = pages.locator(".ticked li", has_text=f"Table {number}")
            expect(row).to_contain_text("Handed in", timeout=60_000)
            eventually(lambda rung=number: pages.evaluate("notes") == 3 * rung)
            expect(meter).not_to_have_attribute("aria-label", before)
        camera.clear()
        right_sums = int(meter.get_attribute("aria-label").split()[0])

        visit(tab, f"{path}/console")
        button(pages, "End the lesson").click()
        link(pages, "Open the report").click()
        expect(button(pages, "Print or save as PDF")).to_be_visible()
        fetch = "async (path) => (await fetch(`app${path}`)).text()"
        by_tickets = said_in_reports(lambda it: tab.evaluate(fetch, it), path)

    with room.browser(tablets[0], TABLET, at=LESSON_MS) as (tab, pages, _):
        button(tab, "Scan a ticket").click()
        link(pages, "Hand in").click()
        results = shown_results(pages)
        assert len(names_stored(tab, tickets[0])) == 2
        button(pages, "Finish").click()
        tap_again(button(pages, "Yes, finish"))
        expect(pages.get_by_role("heading", name="Results on this device")).to_be_visible()
        assert names_stored(tab, tickets[0]) == []
    with room.browser(tablets[0], TABLET, at=LESSON_MS) as (tab, pages, _):
        button(tab, "Scan a ticket").click()
        pages.get_by_role("link", name="Table 1").click()
        assert shown_results(pages) == results
    assert room.not_from_the_browser == []

    with (
        start_blocking_portal() as portal,
        closing(Teacher(tmp_path / "network", portal.call, size=28)) as twin,
    ):
        twin.clock.now = room.began + LESSON_MS + 60_000
        sent = list(zip(tickets, scripts, strict=True))
        lesson = over_a_network(twin.klass, sent, room.began, deals=SEED)
        over_the_network = said_in_reports(twin.text, f"/r/{twin.store(lesson).code}")
    assert min(map(len, scripts)) > 50
    assert right_sums == lesson.room.lesson.right_sums
    for ours, theirs in zip(by_tickets, over_the_network, strict=True):
        assert ours == theirs


def test_links_and_files_do_the_work_of_a_refused_camera(playwright, files, context, tmp_path):
    Camera(context).refuse()
    tab, pages = opened(context, files.url)
    first, *others = deal_a_lesson(tab, size=12, decks=3, devices=3)
    assert accessibility_faults(pages) == []
    now = int(time.time()) * 1000
    played = (Tablet(it, now, seed).play(3) for seed, it in enumerate(others))
    pasted, linked = (f"{files.url}#results={it.results}" for it in played)

    with chromium(playwright, tmp_path / "tablet", TABLET) as tablet:
        Camera(tablet)
        its_tab, its_pages = opened(tablet, f"{files.url}#ticket={first.as_text()}")
        expect(button(its_pages, first.children[0].name)).to_be_visible()
        assert "ticket=" not in its_tab.url
        table = TableDevicePage(its_pages, Random(SEED))
        table.sit([it.name for it in first.children])
        table.deal()
        table.turn()
        visit(its_tab, "/tickets")
        expect(its_pages.locator("video")).to_be_visible()
        assert accessibility_faults(its_pages) == []
        link(its_pages, "Hand in").click()
        shown_results(its_pages)
        assert accessibility_faults(its_pages) == []
        downloaded(its_tab, link(its_pages, "Save as a file")).save_as(tmp_path / "results.txt")

    link(pages, "Take in results").click()
    expect(pages.get_by_role("alert").first).to_contain_text("The camera is not allowed.")
    receipts = pages.get_by_role("log", name="Taken in")
    pages.get_by_label("Choose files").set_input_files(tmp_path / "results.txt")
    expect(receipts).to_contain_text("Table 1: 1 new sum.")
    pages.evaluate(COUNT_NOTES)
    pages.get_by_label("Paste a link or a message").fill(f"Here! {pasted} And {linked[:-20]}")
    button(pages, "Read it").click()
    expect(pages.get_by_role("heading", name="2 of 3 handed in")).to_be_visible()
    expect(receipts).to_contain_text("These results are cut short.")
    assert pages.evaluate("notes") == 0
    assert accessibility_faults(pages) == []

    tab.close()
    tab, pages = opened(context, linked)
    expect(pages.get_by_role("log")).to_contain_text(re.compile(r"Table 3, in the .* new sums"))
    assert "results=" not in tab.url
    assert [it for _, it, _ in files.asked if re.search("/app/|ticket=|results=", it)] == []


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Install poppler-utils.")
def test_every_code_of_the_printed_tickets_can_be_read(files, context, tmp_path):
    tab, _ = opened(context, files.url)
    tickets = deal_a_lesson(tab, size=28, decks=6, devices=7)
    wanted = {it for each in tickets for it in pieces("ticket", each.as_text(), files.url)}

    def read_from_paper():
        for old in tmp_path.glob("sheet*.png"):
            old.unlink()
        tab.pdf(path=tmp_path / "tickets.pdf", prefer_css_page_size=True)
        command = ["pdftoppm", "-png", "-gray", "-r", "150", "tickets.pdf", "sheet"]
        subprocess.run(command, cwd=tmp_path, check=True)
        sheets = (b64encode(it.read_bytes()).decode() for it in tmp_path.glob("sheet*.png"))
        return {it for sheet in sheets for it in tab.evaluate(READ_A_PICTURE, sheet)}

    # The styles for printing are fetched after the page has loaded.
    eventually(lambda: read_from_paper() == wanted)
