"""Digits and arrows from the world's keyboards."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE
from kit.rigged import Rigged, choose, rigged_hall

KEYBOARDS = {
    "AZERTY": [("'", "Digit4"), ("è", "Digit7")],
    "Devanagari": [("४", "Digit4"), ("७", "Digit7")],
    "Arabic": [("٤", "Digit4"), ("٧", "Digit7")],
    "Persian, on the number pad": [("۴", "Numpad4"), ("۷", "Numpad7")],
    "Thai, whose digits are on other keys": [("๔", "Digit5"), ("๗", "Digit0")],
}


def press(page, key, code):
    session = page.context.new_cdp_session(page)
    session.send(
        "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "text": key}
    )
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": key, "code": code})


@pytest.fixture
def page(server, pages, crowd):
    hall = rigged_hall("classroom", ["8C 2H 3H", "7D 2S 3S"], count=39)
    page = Rigged(server, pages, crowd, hall).page()
    choose(page, "8 of")
    return page


def test_any_keyboards_digits_are_typed_once_wherever_the_focus_is(page):
    box = page.get_by_role("textbox", name="New count")
    for name, keys in KEYBOARDS.items():
        for focused in (box, page.locator(".held button").first):
            box.fill("")
            focused.focus()
            for key, code in keys:
                press(page, key, code)
            assert box.input_value() == "47", name


def test_a_sign_typed_with_shift_is_no_digit(page):
    page.keyboard.type("47")
    page.keyboard.press("Shift+Digit0")
    expect(page.get_by_role("textbox", name="New count")).to_have_value("47")


def test_an_input_methods_digits_are_typed_once(page):
    session, box = page.context.new_cdp_session(page), page.get_by_role("textbox", name="New count")
    for text in ("４", "４７"):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **ends})
        page.evaluate("dispatchEvent(new Event('resize'))")
    confirming = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **confirming})
    session.send("Input.insertText", {"text": "４７"})
    expect(box).to_have_value("47")
    expect(page.locator(".prompt")).to_contain_text("Say the new count")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt")).to_contain_text("Right!")


def test_the_room_code_takes_an_unshifted_azerty_row(server, pages):
    page = pages(PHONE, server.url)
    page.get_by_role("textbox", name="Room code").focus()
    for key, code in KEYBOARDS["AZERTY"]:
        press(page, key, code)
    expect(page.get_by_role("textbox", name="Room code")).to_have_value("47")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_an_arrow_moves_the_way_that_it_points(language, server, pages, crowd):
    hall = rigged_hall("classroom", ["8C 2H 3H", "7D"], language=language)
    page = Rigged(server, pages, crowd, hall).page()
    for key, way in (("ArrowRight", 1), ("ArrowLeft", -1)):
        page.locator(".held button").nth(1).click()
        middle = page.locator(".chosen").bounding_box()["x"]
        page.keyboard.press(key)
        assert (page.locator(".chosen").bounding_box()["x"] - middle) * way > 0
