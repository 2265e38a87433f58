import re

from playwright.sync_api import expect

from kit.browser import PROJECTOR, button
from kit.class_round import at_beat, press

DOUBLE_PRESS = """async () => {
    const press = (how) => dispatchEvent(new KeyboardEvent("keydown", { key: " ", ...how }));
    const seen = new Promise((done) => new MutationObserver(done).observe(
        document.querySelector(".class-round"), { attributeFilter: ["data-beat"] }));
    press();
    await seen;
    press();
    await new Promise((done) => setTimeout(done, 700));
    press({ repeat: true });
}"""


def test_a_clicker_drives_it_from_either_window_and_a_double_press_skips_nothing(host, pages):
    code = host.open_room("lesson")
    console = pages.as_device(host, f"/r/{code}/console")
    projector = pages.as_device(host, f"/r/{code}/projector", PROJECTOR)
    button(console, "Play with the whole class").click()
    at_beat(projector, "choose")
    projector.wait_for_timeout(550)
    projector.evaluate(DOUBLE_PRESS)
    projector.wait_for_timeout(550)
    at_beat(projector, "ask")
    expect(projector.locator(".number-line")).to_have_count(0)
    press(console, "Space")
    at_beat(projector, "jumps")
    expect(projector.locator(".answer, .number-line text.last")).to_have_text(["?", "?"])
    press(projector, "ArrowRight")
    expect(projector.locator(".answer")).to_have_text(re.compile(r"^\d+$"))
    for page, beat in ((projector, "jumps"), (console, "ask"), (projector, "choose")):
        press(page, "PageUp")
        at_beat(projector, beat)

    card = projector.get_by_role("group", name="Cards").get_by_role("img").last
    name = card.get_attribute("aria-label")
    projector.wait_for_timeout(550)
    card.click()
    at_beat(projector, "ask")
    expect(console.get_by_text(f"The card is {name.split(',')[0]}")).to_be_visible()
    press(projector, "Space")
    at_beat(projector, "jumps")

    console.get_by_label("Against").focus()
    console.get_by_label("Against").select_option("You")
    for beat in ("choose", "ask", "jumps", "count"):
        at_beat(projector, beat)
        press(console, "ArrowRight")
    expect(projector.get_by_role("heading", name="Your teacher’s turn")).to_be_visible()
    button(projector, "Finish").click()
    expect(button(console, "Seat players and deal")).to_be_visible()


def test_a_projector_opened_by_its_link_offers_only_back_and_next(host, pages, crowd, server):
    code = host.open_room("workshop")
    board = crowd.device(server).follow(host.link(code, "projector"))
    projector = pages.as_device(board, f"/r/{code}/projector")
    button(pages.as_device(host, f"/r/{code}/console"), "Show the game").click()
    expect(projector.locator("header.banner button")).to_have_text(["Back", "Next"])
    press(projector)
    expect(projector.get_by_text("What is the new count?")).to_be_visible()
