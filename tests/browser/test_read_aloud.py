"""One switch reads to a whole class, and sums are spoken in words."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, link
from kit.rigged import Rigged, rigged_hall
from kit.table_device_page import TableDevicePage, device_for
from kit.voices import with_voices
from kit.waiting import eventually

SIGNS = re.compile(r"[+−=→□]|-\d")


def hears(page, words):
    eventually(lambda: any(words in it for it in page.evaluate("spoken")))


def give_voice(page, language="en"):
    """Reload the page with a voice, and tap it, as an iPad needs before it speaks."""
    page.add_init_script(with_voices(language))
    page.reload()
    expect(page.locator("main > p.waiting")).to_have_count(0)
    page.locator(".bar").click(position={"x": 1, "y": 1})
    return page


@pytest.mark.parametrize(
    ("language", "sum"),
    [
        ("en", "47 minus 10 equals what number"),
        ("es", "47 menos 10 es igual a cuánto"),
        ("fr", "47 moins 10 égale combien"),
        ("de", "47 minus 10 ist gleich wie viel"),
        ("ar", "47 ناقص 10 يساوي كم"),
    ],
)
def test_sums_their_steps_and_the_rules_are_spoken_with_no_sign(
    language, sum, server, pages, crowd
):
    how = {"language": language, "read_aloud": True}
    hall = rigged_hall("taiwan", ["10C 8C", "7D"], count=47, preset="lesson", **how)
    page = give_voice(Rigged(server, pages, crowd, hall).page(), language)
    page.locator("[aria-controls=rules]").click()
    hears(page, "99")
    page.keyboard.press("Escape")
    page.locator(".hand button").first.click()
    page.locator(".choices button", has_text="−10").click()
    hears(page, sum)
    page.keyboard.type("11\n")
    hears(page, "11")
    page.keyboard.type("12\n")
    expect(page.locator(".in-steps")).to_be_visible()
    # The sum is said when it is set, for the second try, and with its first step.
    eventually(lambda: " ".join(page.evaluate("spoken")).count(sum) == 3)
    assert [it for it in page.evaluate("spoken") if SIGNS.search(it)] == []


def test_every_sign_has_a_word_and_a_hyphen_in_a_name_has_none(server, pages):
    page = pages(PHONE)
    page.add_init_script(with_voices("en"))
    page.goto(server.url)
    said = {
        "47 + ? = 50": "47 plus what number equals 50",
        "4 − 10 → □": "4 minus 10 makes what number",
        "-3": "minus 3",
        "Are you Anne-Marie 2-3?": "Are you Anne-Marie 2-3?",
    }
    page.locator("h1").click()
    page.evaluate(
        """async (texts) => {
            const script = document.querySelector("[type=module]").src;
            const { utter } = await import(new URL("voice.js", script));
            texts.forEach((text) => utter(text));
        }""",
        list(said),
    )
    assert page.evaluate("spoken") == [f"en {it}" for it in said.values()]


def test_one_click_reads_to_a_latecomer_from_the_door_on_and_she_can_switch_it_off(lesson, pages):
    now = lesson("Ada", "Bo", "Cy")
    console = pages.as_device(now.host, f"{now.room}/console")
    console.get_by_label("Read everything aloud").check()
    now.console.until(lambda view: view["settings"]["read_aloud"])
    now.play(now.enter("Bo"), now.enter("Cy"), calls=0)
    page = pages(PHONE)
    page.add_init_script(with_voices("en"))
    page.goto(now.server.url + now.invitation)
    hears(page, "Tap your name")
    link(page, "Ada").click()
    hears(page, "Are you Ada?")
    button(page, "Yes, that’s me").click()
    expect(button(page, "Hear it")).to_be_visible()
    button(page, "Options").click()
    page.get_by_label("Read everything to me").uncheck()
    expect(button(page, "Hear it")).to_be_hidden()


def test_she_is_told_to_pick_a_creature_only_while_there_are_some_to_pick(lesson, pages):
    now = lesson("Ada", "Bo")
    now.console.configure(read_aloud=True)
    ada, bo = (
        give_voice(pages.as_device(now.enter(name).device, f"{now.room}/play", PHONE))
        for name in ("Ada", "Bo")
    )
    ada.locator(".creature-picker button").first.click()
    expect(ada.locator(".creature-picker")).to_have_count(0)
    assert ada.evaluate("spoken")[-1:] == ["en You are in, Ada! Wait for your teacher."]
    expect(bo.locator(".creature-picker")).to_be_visible()
    bo.evaluate("spoken.splice(0)")
    now.console.do("seat-players")
    expect(bo.locator(".game")).to_be_visible()
    assert "en Pick your creature" not in bo.evaluate("spoken")


def test_a_table_device_reads_what_it_asks_and_a_refusal_is_read_too(lesson, pages):
    now = lesson("Ada", "Bo")
    now.console.configure(decks=1, device_count=1, read_aloud=True)
    now.console.do("seat-players", method="random")
    page = device_for(now, pages, "for a whole table")
    page.get_by_role("button", name="Table 1").click()
    expect(page.locator(".seating")).to_be_visible()
    table = TableDevicePage(give_voice(page), Random(1))
    table.sit(["Ada", "Bo"])
    hears(page, "Deal 3 each.")
    table.deal()
    button(page, "Set the count").click()
    hears(page, "Whose turn is it? What is the count?")
    page.get_by_role("textbox").fill("500")
    button(page, "OK").click()
    expect(page.locator("main [role=alert]")).not_to_be_empty()
    hears(page, page.locator("main [role=alert]").inner_text())


def test_a_pupil_is_told_of_her_teacher_and_a_guest_of_the_host(lesson, server, host, pages, crowd):
    now = lesson("Ada", "Bo")
    ada = now.enter("Ada")
    page = pages.as_device(ada.device, f"{now.room}/play", PHONE)
    expect(page.locator("main")).to_contain_text("Wait for your teacher.")
    now.console.do("remove", person=ada.view["person"])
    expect(page.locator("main")).to_contain_text("Your teacher has taken you out of the game.")
    code = host.open_room("casual")
    guest = crowd.device(server).join(code, "Cy", host.invitation(code))
    page = pages.as_device(guest, f"/r/{code}/play", PHONE)
    expect(page.locator("main")).to_contain_text("Wait for the host.")
