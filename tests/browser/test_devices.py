"""Old browsers, odd clocks and filtered networks."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ninetynine
from kit.audit import stored
from kit.browser import PHONE, SCHOOL_HOST, link
from kit.table_page import join, play_until
from kit.waiting import eventually
from ninetynine.words.catalogues import LANGUAGES

AFTER_SAFARI_15_0 = re.compile(
    r"\.at\([-\d]|structuredClone|Object\.hasOwn|findLast|toSorted|groupBy|randomUUID|showModal|<dialog"
    r"|\binert\b|popover|\(\?<[=!]|AbortSignal\.|requestSubmit|BroadcastChannel|static \{"
    r"|:has\(|@container|@layer|color-mix|\d[dsl]v[hw]\b|subgrid|text-wrap|\(width [<>]"
    r"|navigator\.(clipboard|wakeLock(?!\?\.)|serviceWorker)|importmap"
)


def at_a_table(server, host, crowd, page, url=None, **settings):
    code = host.open_room()
    control = host.connect(code, "console")
    control.configure(deal_after=0, **settings)
    table = join(page, url or server.url, code, "Mia")
    crowd.playing(server, code, "ABC", deals=False)
    control.do("seat-players")
    return code, table


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_load_is_under_100_kb(language, server, host, pages, crowd):
    """A lesson's is the largest, for its creatures and a new child's guide."""
    page, requests, code = pages(PHONE, locale=language), [], host.open_room("lesson")
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(server.url)
    page.locator("[name=code]").fill(code)
    page.locator("[name=name]").fill("Mia")
    page.keyboard.press("Enter")
    page.locator(".creature-picker button").first.click()
    page.wait_for_selector(".waiting > .creature")
    control = host.connect(code, "console")
    crowd.playing(server, code, "ABC")
    control.do("seat-players")
    page.wait_for_selector(".with-hand .hand.pointed")
    eventually(lambda: page.title() and any(it.url.endswith("/hand.svg") for it in requests))
    sizes = [request.sizes() for request in requests]
    first_load = sum(it["responseBodySize"] + it["responseHeadersSize"] for it in sizes)
    print(f"From the front door to her first turn, in {language}: {first_load:,} bytes")
    assert 20_000 < first_load < 100_000


@pytest.mark.journey
def test_a_round_on_a_plain_origin_asks_no_other(server, host, pages, crowd):
    page, requests, origin = pages(PHONE), [], f"http://{SCHOOL_HOST}:{server.port}"
    page.on("requestfinished", lambda request: requests.append(request))
    _, table = at_a_table(server, host, crowd, page, origin)
    play_until([table], lambda: table.read()["outcome"])
    assert not page.evaluate("isSecureContext")
    assert all(request.url.startswith(f"{origin}/") for request in requests)
    assert len(requests) > 10


@pytest.mark.parametrize(
    "filter",
    [
        "close() {} constructor() { setTimeout(() => this.onclose({ code: 1006 })); }",
        "close() {}",
        "constructor() { throw new Error(); }",
    ],
    ids=["refused", "swallowed", "forbidden"],
)
def test_where_sockets_are_blocked_a_round_is_played_by_plain_requests(
    filter, server, host, pages, crowd
):
    page, polls = pages(PHONE), []
    page.add_init_script(f"window.WebSocket = class {{ {filter} }}")
    page.on("request", lambda request: polls.append("/poll" in request.url))
    _, table = at_a_table(server, host, crowd, page, draws="remembered")
    play_until([table], lambda: table.read()["outcome"])
    assert sum(polls) > 5


@pytest.mark.journey
def test_a_call_made_offline_is_kept_through_a_refresh_and_counts_once(server, host, pages, crowd):
    page, cut = pages(PHONE), []

    def through_a_bad_network(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: None if cut else upstream.send(message))

    page.route_web_socket(re.compile("/socket"), through_a_bad_network)
    code, table = at_a_table(server, host, crowd, page)
    screen = table.until_choosing()
    cut.append(True)
    table.tap_card(screen, table.plays(screen)[0][0])
    page.keyboard.type(f"{table.plays(screen)[0][2]}\n\n")
    table.until(lambda now: "Sending" in now["prompt"])
    cut.clear()
    page.reload()
    table.until(lambda now: now["hand"] not in ([], screen["hand"]))
    assert sum(call.person == 1 for call in stored(server.data, code)[1]) == 1


def test_a_device_that_was_offline_for_ten_minutes_comes_back_by_itself(server, host, pages, crowd):
    page = pages(PHONE)
    page.clock.install()
    code, table = at_a_table(server, host, crowd, page)
    screen = table.until_choosing()
    table.tap_card(screen, table.plays(screen)[0][0])
    page.context.set_offline(True)
    page.clock.fast_forward("10:00")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("No connection")).to_be_hidden()
    assert table.step() == "played"
    assert [call.ms for call in stored(server.data, code)[1] if call.person == 1] == [None]


def test_a_device_clock_that_is_an_hour_wrong_changes_nothing(server, host, pages, crowd):
    code, page = host.open_room("workshop"), pages(PHONE)
    page.add_init_script(
        "const Real = Date; Date = class extends Real { constructor() { super(Date.now()); }"
        "static now() { return Real.now() + 3600000; } }"
    )
    join(page, server.url, code, "Mia")
    crowd.connected(server, code, ["Bo"])
    control = host.connect(code, "console")
    control.do("seat-players", deal=False)
    control.do("go-to-step", step=2)
    minutes = int(control.view["steps"][2]["minutes"])
    expect(page.get_by_role("timer", name="Time left")).to_have_text(
        re.compile(rf"^{minutes - 1}:\d\d$")
    )


def test_test_a_device_shows_both_ends_that_it_got_through(server, host, pages):
    laptop = pages.as_device(host, "/host")
    link(laptop, "Test a device").click()
    expect(laptop.get_by_text("No device has got through yet")).to_be_visible()
    tablet = pages(url=laptop.locator("a.address").inner_text(), user_agent="iPad")
    expect(tablet.get_by_text("This device can play")).to_be_visible()
    expect(laptop.get_by_text("An iPad got through")).to_be_visible()


@pytest.mark.journey
def test_markup_in_a_name_stays_text_on_every_screen(server, host, pages, crowd):
    name, code = "<img/src=x>\u202eevil", host.open_room("lesson")
    phone = join(pages(PHONE), server.url, code, name)
    crowd.playing(server, code, ["Bo"])
    host.connect(code, "console").do("seat-players")
    phone.until_choosing()
    phone.step()
    staff = [
        pages.as_device(host, f"/r/{code}/{page}")
        for page in ("console", "projector", "report", "data")
    ]
    for page in (phone.page, *staff):
        expect(page.get_by_text("<img/src=x>evil").first).to_be_attached()
        expect(page.locator("img")).to_have_count(0)


def test_no_script_or_style_uses_what_is_known_to_be_missing_from_safari_15():
    """The site's own scripts need a newer browser, and say so."""
    package = Path(ninetynine.__file__).parent
    files = [
        it
        for it in package.rglob("*")
        if it.suffix in (".js", ".css", ".html")
        and package / "tab" not in it.parents
        # Only the site's pages send links, and they try the share sheet and the clipboard in turn.
        and it != package / "web/static/shared/codes/sending.js"
    ]
    assert len(files) > 50
    assert [
        (it.name, found[0])
        for it in files
        if (found := AFTER_SAFARI_15_0.search(it.read_text("utf-8")))
    ] == []
