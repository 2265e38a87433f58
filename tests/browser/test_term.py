"""A second lesson, as the teacher and a child meet it."""

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, button, double_tap, link, room_code
from kit.players import Autoplayer
from kit.stored_classes import a_class_in_mid_term
from kit.table_page import TablePage
from kit.term import finish, play_a_few_turns
from kit.waiting import eventually

HEARING = """window.spoken = [];
speechSynthesis.speak = (it) => it.text && spoken.push(`${it.lang} ${it.text}`)"""


@pytest.mark.journey
def test_a_returning_teacher_deals_by_level_in_three_clicks(own_server, crowd, pages):
    host = crowd.device(own_server).follow(own_server.host_link)
    _, pupils, _ = a_class_in_mid_term(own_server, lessons=2, size=12)
    page = pages.as_device(host, "/host")
    button(page, "Start a lesson").click()
    button(page, "2B").click()
    expect(page.get_by_text("Tables play by level")).to_be_visible()
    code, names = room_code(page), [it.name for it in pupils]
    children = crowd.connected(own_server, code, names, host.invitation(code))
    expect(page.get_by_role("heading", name="12 players here")).to_be_visible()
    button(page, "Seat players and deal").click()
    for child in children:
        child.until(lambda view: "hand" in view)
    assert {child.rules["limit"] for child in children} == {10, 20, 99}
    projector = pages.as_device(host, f"/r/{room_code(page)}/projector")
    expect(projector.get_by_role("img", name="Goals reached: 3")).to_be_visible()
    expect(projector.locator(".picture [data-piece]")).to_have_count(3)


def test_settings_offers_three_presets_and_folds_the_rest_away(lesson, host, pages):
    now = lesson("Ada", as_it_starts=True)
    now.console.configure(language="fr")
    page = pages.as_device(host, f"{now.room}/console")
    page.get_by_text("Settings").click()
    presets = page.get_by_role("group", name="Presets")
    expect(presets.get_by_role("button", pressed=True)).to_contain_text("Usual")
    expect(presets.get_by_role("button")).to_have_count(3)
    expect(page.locator("details input, details select")).to_have_accessible_name("Rules")
    for preset, draws, checks in (("Challenge", "remembered", True), ("First", "automatic", False)):
        button(presets, preset, exact=False).click()
        expect(presets.get_by_role("button", pressed=True)).to_contain_text(preset)
        wanted = {"draws": draws, "everyone_checks": checks, "language": "fr"}
        now.console.until(lambda view, wanted=wanted: view["settings"].items() >= wanted.items())
    page.get_by_text("All settings").click()
    page.get_by_label("Offer “Help me”").uncheck()
    expect(presets.get_by_role("button", pressed=True)).to_have_count(0)


def test_a_child_who_cannot_read_picks_a_creature_and_hears_what_to_do(lesson, host, pages):
    now = lesson("Ada", "Bo")
    console, phone = pages.as_device(host, f"{now.room}/console"), pages(PHONE)
    console.get_by_text("People (").click()
    console.get_by_text("Level and supports: Ada").click()
    console.get_by_label("Spoken prompts: Ada").check()
    phone.add_init_script(HEARING)
    phone.goto(now.server.url + now.invitation)
    link(phone, "Ada").click()
    button(phone, "Yes", exact=False).click()
    double_tap(button(phone, "Owl"))
    Autoplayer(now.enter("Bo"))
    now.console.do("seat-players")
    owl = phone.locator(".seat", has_text="Ada").locator("img[src$='/owl.svg']")
    eventually(lambda: owl.evaluate("it => it.naturalWidth"))
    table = TablePage(phone)
    screen = table.until_choosing()
    table.step()
    heard = phone.evaluate("spoken")
    assert "en Your turn! Choose a card." in heard
    assert [it for it in heard if it.startswith(f"en {screen['count']} ") and it[-1] == "?"]
    assert "en Pick your creature" in heard
    assert [it for it in heard if "Bo" in it] == []
    with phone.expect_navigation():
        console.get_by_label("Language for Ada").select_option("de")
    now.console.do("end")
    expect(phone.get_by_role("heading", name="1 Aufgabe gerechnet")).to_be_visible()
    eventually(
        lambda: any(it.startswith("de") and "gerechnet" in it for it in phone.evaluate("spoken"))
    )


def test_a_double_tap_accepts_one_proposal(server, host, pages):
    _, _, room = a_class_in_mid_term(server, lessons=1, size=8)
    page = pages.as_device(host, f"/r/{room.code}/report")
    page.get_by_text("Who should change level").click()
    offered = page.get_by_role("button", name="Move ")
    before = offered.count()
    double_tap(offered.first)
    expect(page.locator(".moved")).to_have_count(1)
    expect(offered).to_have_count(before - 1)


@pytest.mark.journey
def test_play_now_deals_at_one_click_and_takes_a_name_afterwards(host, pages):
    page = pages.as_device(host, "/host", PHONE)
    button(page, "Play now").click()
    play_a_few_turns(page, turns=1)
    button(page, "Options").click()
    page.get_by_role("textbox", name="Your name").fill("Robin")
    page.keyboard.press("Enter")
    expect(page.locator(".seat", has_text="Robin")).to_be_visible()
    page.keyboard.press("Escape")
    finish(page)
    expect(page.get_by_role("heading", name="1 sum done")).to_be_visible()
    button(page, "Play again").click()
    expect(page.locator(".seat", has_text="Robin")).to_be_visible()
