"""Drives a whole-class round in a browser, and visits its screens as a part of `kit.tour`."""

from playwright.sync_api import expect

from kit.browser import PROJECTOR, button
from kit.planted import PlantedClass
from kit.sums import missed_carries


def at_beat(projector, beat):
    expect(projector.locator(".class-round")).to_have_attribute("data-beat", beat)


def press(page, key="PageDown"):
    """Press a clicker's key, late enough not to be taken for a double press."""
    page.wait_for_timeout(550)
    page.keyboard.press(key)


def class_round_screens(server, host, pages, _crowd):
    planted = PlantedClass(server, host)
    planted.lesson(missed_carries(8), missed_carries(8))
    projector = pages.as_device(host, planted.path, PROJECTOR)
    button(projector, "Play with the whole class").click()
    at_beat(projector, "choose")
    yield "class-round-choose", projector
    for beat in ("ask", "jumps", "count"):
        press(projector)
        at_beat(projector, beat)
        yield f"class-round-{beat}", projector
    code = projector.url.split("/")[-2]
    console, control = pages.as_device(host, f"/r/{code}/console"), host.connect(code, "console")
    expect(console.get_by_label("Lean towards")).to_be_visible()
    yield "class-round-console", console
    round = control.until(lambda view: view["class_round"])["class_round"]["round"]
    while round["beat"] != "over":
        control.do("step-class-round", shown=round["shown"])
        round = control.view["class_round"]["round"]
    at_beat(projector, "over")
    yield "class-round-over", projector
    control.do("close-class-round")
    control.configure(decks=2, device_count=0)
    control.do("seat-players")
    expect(projector.get_by_text("Deal 3 cards each.")).to_be_visible()
    yield "projector-how-to-start", projector
    control.do("end")
