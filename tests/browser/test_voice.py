"""For a child who cannot read: pictures on her buttons, and a voice of her language."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, link
from kit.rigged import Rigged, call, choose, rigged_hall
from kit.voices import with_voices
from kit.waiting import eventually

WITHOUT_A_PICTURE = """() => [...document.querySelectorAll("button, .button")]
    .filter((it) => it.offsetParent && /\\p{L}/u.test(it.textContent))
    .filter((it) => !it.querySelector("img") && !it.querySelector("svg")?.getBBox().width)
    .map((it) => it.textContent)"""


@pytest.mark.parametrize(
    ("voices", "heard"),
    [
        (with_voices("en-GB", "arn-CL", "ar_EG", online=["ar-SA"]), ["ar_EG 55"]),
        (with_voices("en-GB", "arn-CL", online=["ar-SA"]), []),
    ],
    ids=["its own", "none of its own"],
)
def test_calls_are_spoken_after_a_tap_and_only_in_a_voice_of_the_language(
    voices, heard, server, pages, crowd
):
    hall = rigged_hall("classroom", ["8C", "7D"], count=47, speech=True, language="ar")
    table = Rigged(server, pages, crowd, hall)
    page = table.page(seat=1)
    page.add_init_script(voices)
    page.reload()
    page.locator(".count").click()
    table.play(0, "8C")
    expect(page.locator(".count")).to_have_text("55")
    assert page.evaluate("spoken") == heard


def test_she_can_ask_for_every_prompt_to_be_read_and_hear_the_last_again(server, pages, crowd):
    page = Rigged(server, pages, crowd, rigged_hall("classroom", ["8C", "7D"], count=47)).page()
    page.add_init_script(with_voices("en"))
    page.reload()
    expect(button(page, "Hear it")).to_be_hidden()
    expect(page.locator(".prompt")).to_contain_text("Your turn")
    button(page, "Options").click()
    page.get_by_label("Read everything to me").check()
    button(page, "Close").click()
    choose(page, "8 of")
    button(page, "Hear it").click()
    page.keyboard.type("45\n")
    eventually(lambda: "Not 45" in page.evaluate("spoken")[-1])
    *before, correction = page.evaluate("spoken")
    assert before[:3] == ["en Your turn! Choose a card.", *["en 47 plus 8 equals what number"] * 2]
    assert correction.startswith("en Not 45. From 47, add 3 to reach 50")


def test_a_prompt_does_not_break_off_the_count_before_it(server, pages, crowd):
    table = Rigged(server, pages, crowd, rigged_hall("classroom", ["8C", "7D"], 47, speech=True))
    page = table.page(seat=1)
    page.add_init_script(with_voices("en"))
    page.reload()
    button(page, "Options").click()
    page.get_by_label("Read everything to me").check()
    table.play(0, "8C")
    expect(page.locator(".prompt")).to_contain_text("Your turn")
    assert page.evaluate("spoken")[-2:] == ["en 55", "en Your turn! Choose a card."]
    assert "en 55" not in page.evaluate("brokenOff")


def test_the_door_is_read_aloud_and_every_button_on_her_way_has_a_picture(
    lesson, server, pages, crowd
):
    now, page = lesson("Ada", "Bo"), pages(PHONE)
    page.add_init_script(with_voices("en"))
    for address in (server.url, server.url + now.room, server.url + now.invitation):
        page.goto(address)
        assert page.evaluate(WITHOUT_A_PICTURE) == []
    link(page, "Ada").click()
    button(page, "Hear it").click()
    assert page.evaluate("spoken") == ["en Are you Ada?. Yes, that’s me. No, go back"]
    assert page.evaluate(WITHOUT_A_PICTURE) == []

    hall = rigged_hall("classroom", ["9C", "8D"], count=98, preset="lesson")
    table = Rigged(server, pages, crowd, hall)
    page = table.page()
    for step, shown in (
        (lambda: None, "Help me"),
        (lambda: button(page, "Options").click(), "Close"),
        (lambda: (button(page, "Close").click(), call(page, "9 of", 107)), "Call"),
        (
            lambda: (page.get_by_text("Not 107").last.wait_for(), page.keyboard.type("9\n")),
            "Got it",
        ),
        (lambda: table.play(1), "Deal"),
    ):
        step()
        expect(button(page, shown)).to_be_visible()
        assert page.evaluate(WITHOUT_A_PICTURE) == []
