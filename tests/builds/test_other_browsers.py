"""The site and the served product, in Firefox and in Safari's engine."""

import pytest

from kit import firefox, webkit
from kit.other_browsers import calls_in_a_served_round, read_table, take_a_step
from kit.site import FileServer
from kit.table_page import TablePage
from kit.waiting import eventually

needs_firefox = pytest.mark.skipif(not firefox.binary(), reason="apt-get install firefox-esr")
needs_webkit = pytest.mark.skipif(
    not webkit.binary(), reason="apt-get install webkit2gtk-driver xvfb"
)
pytestmark = pytest.mark.parametrize(
    "browser_of",
    [
        pytest.param(firefox.firefox, marks=needs_firefox),
        pytest.param(webkit.webkit, marks=needs_webkit),
    ],
)


def at_her_turn(page):
    screen = eventually(lambda: TablePage.is_choosing(it := read_table(page)) and it, 180)
    return screen["count"], screen["hand"]


def test_the_site_starts_and_deals_and_goes_on_without_its_server(browser_of, site, tmp_path):
    with browser_of(tmp_path) as page:
        with FileServer(site) as files:
            page.goto(files.url)
            page.click("button", "Play now")
            _, dealt = at_her_turn(page)
        assert len(dealt) == 3
        take_a_step(page)
        eventually(lambda: read_table(page)["hand"] != dealt)
        before = at_her_turn(page)

        address = page.evaluate("() => location.href")
        page.goto("about:blank")
        page.goto(address)
        assert at_her_turn(page) == before


def test_a_round_of_the_served_product_is_played(browser_of, server, host, crowd, tmp_path):
    with browser_of(tmp_path) as page:
        own = calls_in_a_served_round(page, server, host, crowd)
    assert len(own) > 1
    assert all(call.call == call.result for call in own)
