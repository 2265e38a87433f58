"""The hand and the voice that lead a child through her first turn, and the pictures of hints."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from kit.audit import stored
from kit.browser import PHONE, button
from kit.guide_tour import HINTS, at_a_second_try
from kit.rigged import Rigged, call, choose, rigged_hall
from kit.table_device_page import TableDevicePage, device_for
from kit.table_page import OUT_OF_VIEW, SMALLEST, TablePage
from kit.voices import with_voices
from kit.waiting import eventually

HANDS = ["8C 2H 3H 4H", "2D 3D 4D"]


def with_a_voice(server, pages, crowd, preset="lesson", **settings):
    table = Rigged(server, pages, crowd, rigged_hall("classroom", HANDS, 47, preset, **settings))
    page = table.page()
    page.add_init_script(with_voices("en"))
    page.reload()
    page.locator(".count").click()
    return table, page


def test_a_first_turn_is_led_and_not_timed_and_the_guide_returns_only_when_asked(
    server, pages, crowd
):
    table, page = with_a_voice(server, pages, crowd, draws="remembered", draw_grace=0)
    pointed = page.locator(".pointed")
    expect(pointed).to_have_accessible_name("Your hand")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    choose(page, "8 of")
    expect(pointed).to_have_class("discard pointed")
    expect(pointed).to_have_accessible_name("8 of clubs")
    expect(page.get_by_label("Count", exact=True)).to_have_text("47")
    page.clock.resume()
    expect(pointed.get_by_role("button")).to_have_count(10)
    page.keyboard.type("55")
    expect(pointed).to_have_accessible_name("Call")
    pointed.click()
    expect(pointed).to_have_accessible_name("Draw a card")
    pointed.click()
    assert re.fullmatch(
        "en 47 .+ 8.*/en Type your answer./en When it is all there, tap the green button."
        "/en Right! Now draw a card from the pile.",
        "/".join(page.evaluate("spoken.splice(0)")[-4:]),
    )

    def next_turn(others, hers, count, is_guided, before=lambda: None):
        table.play(1, others)
        draw = table.seats[1].until(lambda view: "draw" in view)
        table.seats[1].do("draw-card", person=draw["person"], turn=draw["draw"]["turn"])
        expect(page.locator(".prompt")).to_contain_text("Your turn")
        before()
        expect(pointed).to_have_count(int(is_guided))
        call(page, hers, count)
        button(page, "Draw a card").click()
        assert bool(page.evaluate("spoken.splice(0)")) == is_guided

    def ask():
        button(page, "Options").click()
        button(page, "Show me how").click()

    next_turn("2D", "2 of hearts", 59, False, page.reload)
    next_turn("3D", "3 of hearts", 65, True, ask)
    next_turn("4D", "4 of hearts", 73, False)
    hers = [it for it in stored(server.data, table.code)[1] if it.card in HANDS[0]]
    assert [(it.ms is None, it.turn_ms is None) for it in hers] == [
        (True, True),
        (False, False),
    ] * 2


def test_a_guide_that_she_asks_for_tells_her_to_draw_when_no_reminder_would(server, pages, crowd):
    how = {"draws": "remembered", "draw_grace": 0, "first_round_reminder": False}
    table, page = with_a_voice(server, pages, crowd, **how)
    for seat, card in enumerate(("8C", "2D")):
        table.play(seat, card)
        view = table.seats[seat].until(lambda view: "draw" in view)
        table.seats[seat].do("draw-card", person=view["person"], turn=view["draw"]["turn"])
    expect(page.get_by_label("Count", exact=True)).to_have_text("57")
    button(page, "Options").click()
    page.evaluate("spoken.splice(0)")
    button(page, "Show me how").click()
    assert page.evaluate("spoken") == ["en Your turn! Choose a card."]
    call(page, "2 of hearts", 59)
    expect(page.locator(".prompt")).to_contain_text("Now draw a card from the pile.")
    assert page.evaluate("spoken")[-1] == "en Right! Now draw a card from the pile."


@pytest.mark.parametrize(("preset", "has_a_hand"), [("lesson", True), ("casual", False)])
def test_a_child_can_mute_the_voice_and_an_adult_has_neither_voice_nor_hand(
    preset, has_a_hand, server, pages, crowd
):
    _, page = with_a_voice(server, pages, crowd, preset)
    if has_a_hand:
        button(page, "Mute").click()
    picture = page.locator(".pointed").evaluate("it => getComputedStyle(it, '::after').background")
    assert ("hand.svg" in picture) == has_a_hand
    call(page, "8 of", 55)
    expect(page.get_by_label("Count", exact=True)).to_have_text("55")
    assert page.evaluate("spoken") == []


@pytest.mark.parametrize("hint", HINTS)
def test_each_hint_has_a_picture_that_fits_and_does_not_hold_the_answer(hint, server, pages, crowd):
    page, answer = at_a_second_try(hint, server, pages, crowd)
    picture = page.locator(f".hint-picture[data-hint={hint}]")
    expect(picture.locator("svg")).to_be_visible()
    assert str(answer) not in re.findall(
        r"\d+", " ".join(picture.locator("text").all_text_contents())
    )
    for width, height in (*SMALLEST, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        expect(picture).to_be_in_viewport(ratio=1)
        assert page.evaluate(OUT_OF_VIEW) == [], (width, height)


def test_the_steps_show_the_sum_and_the_line_and_do_not_open_with_a_miss(server, pages, crowd):
    page, _ = at_a_second_try("check-the-tens", server, pages, crowd)
    page.keyboard.type("43\n")
    words = page.locator(".in-steps .own-words")
    expect(words).to_have_text("How far is it to the next ten?")
    for width, height in (*SMALLEST, PHONE):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_text("47 + 8 = ?")).to_be_in_viewport(ratio=1)
        expect(page.locator(".number-line")).to_be_in_viewport(ratio=1)
        assert page.locator(".number-line").bounding_box()["height"] > 50
    page.keyboard.type("4\n")
    eventually(lambda: words.inner_text().startswith("Not 4."))
    expect(page.locator(".crossed-out")).to_have_text("4")


def test_a_table_device_tells_the_last_new_child_to_draw_and_then_falls_silent(lesson, pages):
    now = lesson("Ada", "Bo")
    now.console.configure(decks=1, device_count=1)
    now.console.do("seat-players", method="random")
    page = device_for(now, pages, "for a whole table")
    button(page, "Table 1", exact=False).click()
    expect(page.locator(".seating")).to_be_visible()
    page.add_init_script(with_voices("en"))
    page.reload()
    table = TableDevicePage(page, Random(1))
    table.sit(["Ada", "Bo"])
    table.deal()
    heard = []
    for _ in range(3):
        table.turn()
        heard.append(page.evaluate("spoken.splice(0)")[-1:])
    assert heard == [
        ["en Right! Ada, draw a card. Bo, put a card down and tap it here."],
        ["en Right! Bo, draw a card. Ada, put a card down and tap it here."],
        [],
    ]


def test_a_device_that_is_passed_round_leads_each_new_child_from_taking_it(lesson, pages):
    now = lesson("Ada", "Bo")
    now.console.configure(decks=0, device_count=1)
    page = device_for(now, pages, "for a whole table")
    now.console.do("seat-players")
    button(page, "Table 1", exact=False).click()
    table = TablePage(page)
    for is_new in (True, True, False, False):
        page.wait_for_timeout(550)
        cover = button(page, "I am", exact=False)
        expect(cover).to_be_visible()
        expect(page.locator(".uncover.pointed")).to_have_count(int(is_new))
        cover.click()
        expect(page.locator(".hand.pointed")).to_have_count(int(is_new))
        assert table.step() == "played"
