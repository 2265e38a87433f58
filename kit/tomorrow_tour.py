"""The screens of Tomorrow: the plan, a group's script and sheets, and whether it worked."""

from contextlib import closing
from random import Random

from playwright.sync_api import expect

from kit.browser import PHONE, button, link
from kit.tomorrow import SimulatedClass, pupils_of_a
from ninetynine.live.clock import DAY_MS, wall_ms
from ninetynine.store.database.database import open_database

COUNTS_PRINTS = "window.print = () => (window.prints = (window.prints ?? 0) + 1)"


def tomorrow_screens(server, host, pages, crowd):
    rng = Random(1)
    with closing(open_database(server.data)) as database:
        klass = SimulatedClass(database, pupils_of_a("weak", rng), rng, wall_ms())
        klass.play(wall_ms() - DAY_MS)
        page = pages.as_device(host, f"{klass.path}/tomorrow")
        page.add_init_script(COUNTS_PRINTS)
        for group, name in enumerate(("Script", "Print sheets", "Seat together")):
            button(page, name).nth(group).click()
            if name == "Script":
                button(page, "Next").click()
                yield "group-script", page
                for _ in range(3):
                    page.keyboard.press("PageDown")
                yield "group-script-tries", page
                link(page, "Close").click()
            elif name == "Print sheets":
                expect(page.locator(".fading").first).to_be_visible()
                yield "group-sheets", page
                link(page, "Back").click()
        expect(page.get_by_role("button", pressed=True)).to_be_visible()
        yield "tomorrow-phone", pages.as_device(host, f"{klass.path}/tomorrow", PHONE)
        for child in klass.simulated[::2]:
            child.habit = None
        klass.play(wall_ms())
    page.goto(f"{server.url}{klass.path}/tomorrow")
    yield "tomorrow", page
    link(page, "Who?").click()
    yield "level-changes", page
