"""Measures how long tickets and results take on the site, and how large results are.

    scripts/build-site FOLDER --seed 1
    python benchmarks/handing_in.py FOLDER [--kinds "real cards"] [--tablets 10] [--minutes 15]
        [--workshop-minutes 60]

It needs the dev extra, Chromium and `npm install`. Simulated pupils play each ticket, and the
tests' fake camera sees its codes blurred and tilted. Handing in is timed from when they come into
view until the teacher's page has ticked them off, in a browser that has just been started. The
first ticket of each kind of a lesson's is also played on the site, to time the tablet's own waits.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect, sync_playwright
from sqlalchemy import NullPool, create_engine

sys.path.insert(0, str(Path(__file__).parents[1]))

from kit.browser import TABLET, Pages, button, launch, link
from kit.camera import Camera, film_of
from kit.code_pages import code_pages
from kit.server import SEED
from kit.site import SUB_PATH, FileServer, chromium, downloaded, opened, visit
from kit.site_tickets import (
    SiteClock,
    deal_a_lesson,
    open_a_workshop,
    shown_tickets,
    steps_of,
    stop_clock,
)
from kit.ticket_workshop import Phone
from kit.tickets import Tablet
from kit.waiting import eventually
from ninetynine.learning.levels import USUAL_LEVEL
from ninetynine.rooms.settings import PRESETS
from ninetynine.store.classes.classes import pupils_of
from ninetynine.store.rooms.ticket_subjects import issuer_for_pupil
from ninetynine.tickets.issuing import practice_ticket

CAMERAS = ((30, 16), (15, 33))
"""Each camera's pictures a second, and the milliseconds for which it exposes one."""


class Kind(NamedTuple):
    """What a teacher of 28 has, how many of her tickets are measured, and how fast they play."""

    decks: int
    devices: int
    most: int = 7
    haste: int = 1


KINDS = {
    "real cards": Kind(7, 7),
    "passed round": Kind(0, 7),
    "station": Kind(7, 2),
    "practice": Kind(7, 7, most=3),
    "workshop": Kind(10, 10, most=10),
    "ten times as busy": Kind(7, 7, most=1, haste=10),
}

_WATCH = """() => {
    performance.setResourceTimingBufferSize(10000);
    window.ticks = [];
    const note = () => ticks.push(performance.now());
    new MutationObserver(note).observe(document.getElementById("receipts"), { childList: true });
}"""
_TIMES = """() => [ticks.at(-1) - fakeCamera.began(),
    ticks.at(-1) - performance.getEntriesByName(location.href, "resource").at(-1).startTime]"""


def practice_tickets(tab, pages, now):
    """They are made from a backup, which has the installation's secret."""
    visit(tab, "/host/backup")
    backup = downloaded(tab, link(pages, "Download a backup")).path()
    with create_engine(f"sqlite:///{backup}", poolclass=NullPool).connect() as c:
        return [
            practice_ticket(
                issuer_for_pupil(c, it.id), it, "Mia", USUAL_LEVEL, PRESETS["lesson"], now
            )
            for it in pupils_of(c, 1)
        ]


def workshops_tickets(tab, pages, tables, minutes):
    """The tickets of Speaking up, whose challenges make the largest results."""
    visit(tab, "/host")
    open_a_workshop(pages, "Speaking up", tables)
    pages.get_by_role("spinbutton", name="Minutes", exact=True).fill(str(minutes))
    expect(pages.get_by_role("status", name="Planned time")).to_have_text(str(minutes))
    button(pages, "Seat players and deal").click()
    link(pages, "Tickets").click()
    return shown_tickets(pages, tables)


def seconds_until(locator):
    began = time.monotonic()
    eventually(locator.count, 180)
    return time.monotonic() - began


class Bench(NamedTuple):
    playwright: object
    pages: Pages
    made: object
    url: str
    work: Path
    workshop_minutes: int

    def film(self, kind, data, seed, site=""):
        with closing(self.pages(TABLET, self.made.codes(kind, data, site))) as page:
            return film_of(page, seed=seed)

    def issue(self, name, now):
        """The tickets of a kind, and the path of the page that takes their results."""
        with chromium(self.playwright, self.work / name) as context:
            tab, pages = opened(context, self.url)
            if name == "workshop":
                tickets = workshops_tickets(tab, pages, KINDS[name].decks, self.workshop_minutes)
            else:
                tickets = deal_a_lesson(tab, 28, *KINDS[name][:2])
            if name == "practice":
                return practice_tickets(tab, pages, now), "/host/results"
            return tickets, re.search(r"/r/\d+", tab.url)[0] + "/results"

    def hand_in(self, name, path, films, fps, exposure_ms):
        """For each film, the seconds in all, and those after its last code was read."""
        profile = shutil.copytree(self.work / name, self.work / f"{name} {fps}", symlinks=True)
        with chromium(self.playwright, profile) as context:
            camera = Camera(context, fps=fps, exposure_ms=exposure_ms)
            tab, pages = opened(context, self.url)
            visit(tab, path)
            eventually(camera.running)
            pages.evaluate(_WATCH)
            for number, film in enumerate(films, 1):
                pages.wait_for_timeout(2000)
                camera.show(film)
                wait = {"arg": number, "polling": 100, "timeout": 180_000}
                pages.wait_for_function("(number) => ticks.length === number", **wait)
                yield [it / 1000 for it in pages.evaluate(_TIMES)]
                camera.clear()
            expect(pages.locator("#receipts .is-new")).to_have_count(len(films))

    def on_a_tablet(self, name, tablet):
        """The seconds to its first screen and to its results' codes, and its ticket's codes."""
        film = self.film("ticket", tablet.ticket.as_text(), SEED, self.url)
        with chromium(self.playwright, self.work / f"{name} tablet", TABLET) as context:
            camera = Camera(context)
            tab, pages = opened(context, self.url)
            stop_clock(tab, tablet.began)
            button(tab, "Scan a ticket").click()
            eventually(camera.running)
            pages.wait_for_timeout(2000)
            camera.show(film)
            to_start = seconds_until(pages.locator("body:has(#hand-in) main button"))
            # After the last step, a station or a practice would go to its results by itself.
            SiteClock(tab, tablet.began).play(steps_of(tablet)[:-1])
            pages.locator("#hand-in").dispatch_event("click")
            return to_start, seconds_until(pages.locator(".handing-in .codes")), len(film.stills)


def spread(numbers, form):
    numbers = list(numbers)
    return f"{statistics.median(numbers):{form}} (at worst {max(numbers):{form}})"


def measure(bench, name, most, minutes):
    kind, now = KINDS[name], int(time.time()) * 1000
    tickets, path = bench.issue(name, now)
    tablets = [
        Phone(it, now, seed).play_all()
        if name == "workshop"
        else Tablet(it, now, seed, haste=kind.haste, deals=SEED).play(minutes)
        for seed, it in enumerate(tickets[: min(most, kind.most)], 1)
    ]
    films = [bench.film("results", it.results, it.run) for it in tablets]
    print(f"{name}, {len(tablets)} of them, with a load of {os.getloadavg()[0]:.1f}")
    print("  calls:", spread((len(it.standing_calls) for it in tablets), ".0f"))
    print("  bytes:", spread((len(it.results) * 3 // 4 for it in tablets), ",.0f"))
    print("  codes:", spread((len(it.stills) for it in films), ".0f"))
    for fps, exposure_ms in CAMERAS:
        whole, checking = zip(*bench.hand_in(name, path, films, fps, exposure_ms), strict=True)
        print(
            f"  seconds to hand in at {fps} pictures a second: {spread(whole, '.1f')},",
            f"of which checking and saving {spread(checking, '.1f')};",
            f"the first {whole[0]:.1f} and {checking[0]:.1f}; all {sum(whole):.0f}",
        )
    if name == "workshop":
        print(f"  characters of a ticket: {len(tickets[0].as_text())}", flush=True)
        return
    to_start, to_codes, codes = bench.on_a_tablet(name, tablets[0])
    print(f"  seconds from a ticket of {codes} codes to the first screen: {to_start:.1f}")
    print(f"  seconds from Hand in to the codes: {to_codes:.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--tablets", type=int, default=10)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--workshop-minutes", type=int, default=60)
    given = parser.parse_args()
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "host" / SUB_PATH).parent.mkdir(parents=True)
        (work / "host" / SUB_PATH).symlink_to(given.folder.resolve())
        with (
            FileServer(work / "host") as files,
            code_pages(work / "codes") as made,
            sync_playwright() as playwright,
            closing(launch(playwright)) as browser,
        ):
            bench = Bench(playwright, Pages(browser), made, files.url, work, given.workshop_minutes)
            for kind in given.kinds:
                measure(bench, kind, given.tablets, given.minutes)


if __name__ == "__main__":
    main()
