import pytest
from playwright.sync_api import expect

from kit import tour
from kit.browser import PHONE, SMALL_TARGETS, accessibility_faults, button
from kit.table_page import TablePage, card_named, join
from kit.waiting import eventually, step_until

NARROWEST = {"width": 320, "height": 568}


@pytest.mark.parametrize("walk", tour.TOURS)
def test_axe_finds_nothing_on_any_screen_and_each_fits_320_pixels(walk, server, host, pages, crowd):
    faults = {}
    for name, page in walk(server, host, pages, crowd):
        page.wait_for_timeout(300)
        faults[name] = accessibility_faults(page)
        size = page.viewport_size
        page.set_viewport_size(NARROWEST)
        page.wait_for_timeout(100)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults[name].append("scrolls sideways at 320 px")
        page.set_viewport_size(size)
    assert len(faults) > 5
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("preset", ["lesson", "workshop"])
def test_the_table_fits_a_small_phone_with_large_targets(preset, server, host, pages, crowd):
    code = host.open_room(preset)
    table = join(pages(PHONE), server.url, code, "Mia")
    crowd.playing(server, code, "ABC")
    host.connect(code, "console").do("seat-players")
    table.until(lambda screen: screen["asked"])
    assert table.page.evaluate("document.documentElement.scrollHeight") == PHONE[1]
    expect(button(table.page, "0")).to_be_in_viewport(ratio=1)
    assert table.page.evaluate(SMALL_TARGETS) == []


def tab_back_to(page, name):
    for _ in range(50):
        if page.evaluate("document.activeElement.textContent") == name:
            return
        page.keyboard.press("Shift+Tab")
    raise AssertionError(f"Tab does not reach {name}")


@pytest.mark.journey
def test_a_round_is_played_by_keyboard_alone_and_told_to_a_screen_reader(
    server, host, pages, crowd
):
    code = host.open_room()
    control = host.connect(code, "console")
    control.configure(draws="remembered", draw_grace=0, deal_after=0)
    page = pages(PHONE, server.url)
    for key in ("Tab", *code, "Tab", *"Mia", "Enter"):
        page.keyboard.press(key)
    control.until(lambda view: view["people"])
    [other] = crowd.playing(server, code, ["Bo"], deals=False)
    control.do("seat-players")
    table, heard = TablePage(page), set()
    table.until(lambda screen: screen["hand"])

    def take_a_step():
        screen = table.read()
        heard.update(page.get_by_role("log").locator("p").all_text_contents())
        if screen["mayDraw"]:
            page.keyboard.press("Enter")
            table.until(lambda now: now != screen)
        elif table.is_choosing(screen) and (plays := table.plays(screen)):
            for _ in range([card_named(name) for name in screen["hand"]].index(plays[0][0]) + 1):
                page.keyboard.press("ArrowRight")
            table.call(plays[0][2])
            assert page.evaluate("document.activeElement !== document.body")
        elif table.is_choosing(screen):
            tab_back_to(page, "I can't play")
            page.keyboard.press("Space")
            table.until(lambda now: now["outcome"])
        return screen["mayDraw"] or table.is_choosing(screen)

    step_until(take_a_step, lambda: table.read()["outcome"])
    heard.update(page.get_by_role("log").locator("p").all_text_contents())
    assert page.evaluate("document.activeElement.className") == "outcome"
    calls = {move["call"] for _, _, move in other.made if move["do"] == "call"}
    told = [line for line in heard if line.startswith("Bo: ")]
    assert {int(line.rstrip(".").split()[-1]) for line in told} == calls
    assert "Your turn! Choose a card." in heard


def test_calls_are_spoken_if_the_host_says_so_until_the_player_mutes_them(
    server, host, pages, crowd
):
    code = host.open_room()
    control = host.connect(code, "console")
    control.configure(speech=True)
    page = pages(PHONE)
    page.add_init_script("window.spoken = []; speechSynthesis.speak = (it) => spoken.push(it.text)")
    table = join(page, server.url, code, "Mia")
    [other] = crowd.playing(server, code, ["Bo"])
    control.do("seat-players")
    table.until_choosing()
    table.step()
    screen = table.until_choosing()
    assert page.evaluate("spoken")[-1] == screen["count"]
    button(page, "Mute").click()
    before, plays = page.evaluate("spoken"), len(other.made)
    table.step()
    eventually(lambda: len(other.made) > plays)
    table.until_choosing()
    assert page.evaluate("spoken") == before


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_a_card_travels_unless_reduced_motion_is_asked_for(
    motion, travels, server, host, pages, crowd
):
    code, page = host.open_room(), pages(PHONE, reduced_motion=motion)
    page.add_init_script("""window.moved = 0;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            moved += 1;
            return animate.apply(this, how);
        };
    """)
    table = join(page, server.url, code, "Mia")
    crowd.playing(server, code, ["Bo"])
    host.connect(code, "console").do("seat-players")
    table.until_choosing()
    table.step()
    table.until_choosing()
    assert page.evaluate("moved > 0") == travels
