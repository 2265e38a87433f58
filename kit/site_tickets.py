"""A lesson by tickets on the built site in Chromium: the teacher's pages, and a tablet's play.

Fifteen minutes are played in seconds, because the date in Python's worker is stopped and then moved
on in steps.
"""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
from playwright.sync_api import Error, expect

from kit.browser import button, link
from kit.console_tour import say_what_she_has
from kit.site import Inside, paste_class, pythons_worker
from kit.table_device_page import TableDevicePage
from kit.table_page import OwnSumPanel
from kit.ticket_lesson import links_in, ticket_in
from kit.tickets import Sent
from kit.waiting import eventually
from ninetynine.rooms import commands as cmd
from ninetynine.rooms import rehearsal

LESSON_MS = 15 * 60_000

_IN_THE_PAGE = Path(__file__).with_name("site_clock.js")
_STOP_THE_CLOCK = """(wall) => {
    Date.now = () => wall;
    self.clock?.close();
    self.clock = new BroadcastChannel("clock");
    clock.onmessage = ({ data }) => clock.postMessage((wall = data ?? wall));
}"""


def stop_clock(tab, wall):
    """Hold the date of the app in this tab at `wall`, in milliseconds since 1970."""
    pythons_worker(tab).evaluate(_STOP_THE_CLOCK, wall)


def deal_a_lesson(tab, size, decks, devices):
    """Paste the class that `make_class` would store, deal, and open its tickets. Returns those."""
    pages = Inside(tab)
    names = [*rehearsal.NAMES, *(f"Pupil {number}" for number in range(size))][:size]
    paste_class(tab, "2B", names)
    button(pages, "Start a lesson").click()
    say_what_she_has(pages, decks, devices)
    expect(pages.get_by_role("status", name="Plan")).to_be_visible()
    button(pages, "Seat players and deal").click()
    expect(button(pages, "End the lesson")).to_be_visible()
    link(pages, "Tickets").click()
    return shown_tickets(pages, devices)


def open_a_workshop(pages, theme, tables):
    """From the home page, set a workshop up to run by ticket."""
    button(pages, "Start a workshop").click()
    sheet = button(pages.get_by_role("group", name="Choose a run sheet"), theme, exact=False)
    sheet.click()
    expect(sheet).to_have_attribute("aria-pressed", "true")
    pages.get_by_role("combobox", name="Playing on").first.select_option("tickets")
    pages.get_by_role("spinbutton", name="How many tables?").fill(str(tables))
    expect(pages.locator(".table-card")).to_have_count(tables)


def shown_tickets(pages, many):
    expect(pages.locator(".ticket")).to_have_count(many)
    return [ticket_in(it) for it in links_in(pages.content(), "ticket")]


def shown_results(pages):
    """The link of the results that a tablet shows, once it does."""
    expect(pages.locator(".handing-in .codes")).to_be_visible()
    pages.wait_for_load_state()
    return links_in(pages.content(), "results")[0]


def steps_of(tablet):
    """A simulated tablet's commands, and None at each time when its room met a deadline."""
    sent = {it.at for it in tablet.script}
    due = [Sent(it.at, None) for it in tablet.deadlines if it.at not in sent]
    return sorted([*tablet.script, *due], key=lambda it: it.at)


class SiteClock:
    """The time on a tablet that shows its ticket's table. Its run began at `began`."""

    def __init__(self, tab, began):
        self.pages = Inside(tab)
        expect(self.pages.locator("#hand-in")).to_be_attached()
        self.pages.evaluate(_IN_THE_PAGE.read_text("utf-8").rstrip(";\n"), began)

    def play(self, steps):
        """Send each command at its room time, on the page's connection. A refusal is an error."""
        self.pages.evaluate("(steps) => tablet.play(steps)", msgspec.to_builtins(steps))

    def move_to(self, at):
        self.play([Sent(at, None)])

    def overheard(self):
        """What the page itself has sent."""
        sent = self.pages.evaluate("tablet.overheard()")
        return [Sent(at, msgspec.convert(ask, cmd.Command)) for at, ask in sent]

    def wait_for_the_results(self):
        """Hurry the page's clock over the ending that it shows, until it leaves by itself."""

        def has_left():
            with suppress(Error):
                self.pages.evaluate("window.tablet?.skip(500)")
            return self.pages.locator(".handing-in").count()

        eventually(has_left)


class _TimeIsUpError(Exception):
    pass


class TappedTable(TableDevicePage):
    """Children who play a whole lesson by tapping a table device, and take their time over it."""

    def __init__(self, clock, rng):
        super().__init__(clock.pages, rng)
        self.clock, self.at = clock, 0

    def play_lesson(self, names):
        """Returns the commands that their taps sent."""
        with suppress(_TimeIsUpError):
            self._take(20)
            self.sit(names)
            while True:
                self._shuffle()
                self.deal()
                while not self.page.locator(".outcome").count():
                    self._take(4)
                    self._turn_with_slips()
        return self.clock.overheard()

    def call(self, number):
        self._take(5)
        return super().call(number)

    def _turn_with_slips(self):
        slip = self.rng.choice([1, 10]) if self.rng.random() < 0.1 else 0
        calls = len(self.planted)
        self.turn(off_by=slip)
        if slip and len(self.planted) > calls:
            self.call(self.planted[-1][-1] - slip)

    def _shuffle(self):
        dealt_at, panel = self.at + 40_000, OwnSumPanel(self.page)
        while "turned up" not in (prompt := self.settled("")):
            if "Pass the device" in prompt:
                self._take(4)
                button(self.page, re.compile("^I am")).click()
            answer = panel.right_answer()
            self._take(5)
            panel.answer(answer)
        self._take(max(2, (dealt_at - self.at) / 1000))

    def _take(self, seconds):
        self.at += round(1000 * seconds * self.rng.lognormvariate(0, 0.4))
        if self.at >= LESSON_MS:
            raise _TimeIsUpError
        self.clock.move_to(self.at)
