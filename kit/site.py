"""Serves the built site (the app inside one browser) as static files, and opens it in Chromium."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from kit.browser import LAPTOP, button, launch_options
from kit.table_page import TablePage

SUB_PATH = "école/maths games"


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.asked.append((self.command, self.path, int(code)))

    def copyfile(self, source, output):
        if self.path.endswith(".pack"):
            self.server.may_send_packs.wait()
        self.server.sizes_sent.append(output.write(source.read()))

    def log_error(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    """It serves `root`, in which the site is at `SUB_PATH`."""

    def __init__(self, root, port=0):
        super().__init__(("127.0.0.1", port), partial(_Files, directory=root))
        self.asked, self.sizes_sent = [], []
        self.may_send_packs = threading.Event()
        self.may_send_packs.set()
        self.url = f"http://127.0.0.1:{self.server_port}/%C3%A9cole/maths%20games/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@contextmanager
def chromium(playwright, profile, size=LAPTOP, *, keeps_data=True, **options):
    """Faults in any page's script fail the test. Left to itself, it promises to keep no data."""
    context = playwright.chromium.launch_persistent_context(
        profile,
        viewport={"width": size[0], "height": size[1]},
        reduced_motion="reduce",
        **launch_options() | options,
    )
    if keeps_data:
        promise_to_keep_data(context)
    faults = []
    context.set_default_timeout(30_000)
    context.on("weberror", lambda it: faults.append(it.error.stack))
    context.on("console", lambda it: "Security Policy" in it.text and faults.append(it.text))
    context.on("dialog", lambda dialog: dialog.accept())
    try:
        yield context
    finally:
        context.close()
    assert faults == []


def promise_to_keep_data(context):
    session = context.new_cdp_session(context.pages[0])
    session.send("Browser.grantPermissions", {"permissions": ["durableStorage"]})


class Inside:
    """The frame of the app's pages, for whatever in the kit takes a page."""

    def __init__(self, tab):
        self.tab, self.keyboard = tab, tab.keyboard

    def __getattr__(self, name):
        outlasts_a_reload = name == "locator" or name.startswith("get_by_")
        frame = self.tab.frame_locator("#pages") if outlasts_a_reload else self.tab.frame("pages")
        return getattr(frame, name)

    def table(self, rules="classroom"):
        expect(self.get_by_role("status", name="Count", exact=True)).to_be_visible()
        return TablePage(self, rules)


def opened(context, url):
    """A tab on the site's first page, once it is ready; and its frame."""
    tab = context.new_page()
    tab.goto(url)
    expect(tab.locator("body.is-ready")).to_be_attached(timeout=120_000)
    return tab, Inside(tab)


def visit(tab, path):
    """By the tab's own address, and returns once the frame shows it."""
    if not tab.url.endswith(f"#{path}"):
        with tab.frame("pages").expect_navigation():
            tab.evaluate("(path) => { location.hash = path }", path)
    expect(tab.locator("#pages")).to_be_visible()


def pythons_worker(tab):
    return next(it for it in tab.workers if it.url.endswith("/worker.js"))


def downloaded(tab, control):
    with tab.expect_download() as download:
        control.click()
    return download.value


def paste_class(tab, name, names):
    visit(tab, "/host/classes/new")
    pages = Inside(tab)
    pages.get_by_label("The class’s name").fill(name)
    pages.get_by_label("Paste the names").fill("\n".join(names))
    button(pages, "Save the class").click()
    expect(pages.get_by_role("heading", name=name, exact=True)).to_be_visible()
