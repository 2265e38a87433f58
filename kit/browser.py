"""Opens pages in the system's Chromium, finds their controls, and checks their accessibility."""

import re
import shutil
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from playwright.sync_api import Error

from kit.waiting import eventually

PHONE, TABLET, LAPTOP, PROJECTOR = (360, 640), (768, 1024), (1280, 720), (1920, 1080)
CHROMEBOOK = (1366, 657)
"""What is left of its screen under the browser's bars."""
SCHOOL_HOST = "laptop.school.test"
"""Chromium is told that this is 127.0.0.1, which makes an origin that is not localhost."""

SMALL_TARGETS = """() => [...document.querySelectorAll("main button, main input, header button")]
    .filter((it) => it.offsetParent && Math.min(it.offsetWidth, it.offsetHeight) < 48)
    .map((it) => it.outerHTML)"""

_AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no toolbar, which costs the others a second of CPU for each device."""
_STILL = {"reduced_motion": "reduce"}
"""Drawing motion in software takes a fifth of a test's time, so a test asks for it."""
_NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
_ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


def launch(playwright):
    return playwright.chromium.launch(**launch_options())


def launch_options():
    path = next(filter(None, map(shutil.which, (*_NAMES, _ON_A_MAC))), None)
    assert path, "Install Chromium, or run ./scripts/test, which does."
    only_loopback = f"MAP {SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {
        "executable_path": path,
        "args": [f"--host-resolver-rules={only_loopback}", "--no-proxy-server", *_NO_GPU],
    }


class Pages:
    """Each page is a device of its own. Faults in any script are gathered."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __call__(self, size=LAPTOP, url=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, **_STILL | options)
        context.set_default_timeout(30_000)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._on_console)
        page.on("dialog", lambda dialog: dialog.accept("Typed Name"))
        if url:
            page.goto(url)
        return page

    def as_device(self, device, path, size=LAPTOP, **options):
        page = self(size, **options)
        page.context.add_cookies([{"name": "ninety_nine", "value": device.key, "url": device.url}])
        page.goto(device.url + path)
        return page

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def close(self):
        """Chromium may never answer a close in mid-navigation, so each page leaves first."""
        for context in self.contexts:
            for page in context.pages:
                eventually(partial(_has_left, page))
            context.close()


def _has_left(page):
    # A navigation of the page's own may interrupt this one.
    with suppress(Error):
        page.goto("about:blank")
        return True
    return page.is_closed()


def across_navigation(page, script):
    """The script's value. If a navigation cuts it short, it runs again in the next page."""
    while True:
        try:
            return page.evaluate(script)
        except Error as error:
            if "context was destroyed" not in error.message:
                raise


def button(scope, name, exact=True):
    return scope.get_by_role("button", name=name, exact=exact)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def tap_again(control):
    """For a button that takes any two clicks within half a second for one."""
    control.page.wait_for_timeout(550)
    control.click()


def double_tap(control, pointer="mouse"):
    """Two taps on one spot, on whatever is there by the second, however busy the machine is."""
    control.scroll_into_view_if_needed()
    box, now = control.bounding_box(), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session = control.page.context.new_cdp_session(control.page)
    for clicks, at in ((1, now), (2 if pointer == "mouse" else 1, now + 0.2)):
        tap = {"button": "left", "pointerType": pointer, "clickCount": clicks, "timestamp": at}
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", tap | spot | {"type": kind})
        control.page.wait_for_timeout(600)
        control.page.wait_for_load_state()


def room_code(page):
    return page.get_by_role("status", name="Room code").inner_text()


def pages_of(page):
    """The number of pages that it prints on, with A4 and then with Letter."""
    pdfs = (page.pdf(format=paper) for paper in ("A4", "Letter"))
    return [len(re.findall(rb"/Type\s*/Page\b", pdf)) for pdf in pdfs]


def accessibility_faults(page):
    """What axe-core finds against WCAG 2.2 AA and its best practices, and any sideways scroll."""
    assert _AXE.exists(), "axe-core is missing: ./scripts/test installs it."
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text() + ";null")
    found = page.evaluate("""async () => {
        document.getAnimations().forEach((animation) => animation.finish());
        const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
        return (await axe.run({ runOnly: tags, resultTypes: ["violations"] })).violations;
    }""")
    faults = [f"{rule['id']}: {rule['nodes'][0]['html'][:150]}" for rule in found]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("the page scrolls sideways")
    return faults
