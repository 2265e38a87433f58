"""A workshop's minutes, its list of slides and its clicker, by what is on the screen."""

import re

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, link, room_code
from kit.editing import save_edit
from kit.table_page import join
from kit.timing_tour import fit, planned_time
from ninetynine.insight.workshop.run_sheets import THEMES, usual_run_sheet
from ninetynine.web.forms.run_sheet_form import fields_of

ADDRESS = "https://intranet.example.test/" + "quarterlyplanning" * 8


@pytest.fixture
def her(own_server, crowd):
    return crowd.device(own_server).follow(own_server.host_link)


def minutes_in(elements):
    return sum(
        int(it) for text in elements.all_inner_texts() for it in re.findall(r"(\d+) min", text)
    )


@pytest.mark.parametrize(("theme", "minutes"), [*zip(THEMES, (30, 45, 60, 90), strict=True)])
def test_the_steps_and_the_slides_of_a_rehearsal_add_up_to_the_minutes_typed(
    host, pages, theme, minutes
):
    console = pages.as_device(host, "/host")
    console.get_by_label("People in the rehearsal").fill("12")
    button(console, "Rehearse a workshop").click()
    expect(console.get_by_role("heading", name="12 players here")).to_be_visible()
    fit(console, minutes)
    button(console, THEMES[theme].name, exact=False).first.click()
    button(console, "Jump to the debrief").click()
    console.get_by_text("Go to a slide").click()
    slides = console.locator(".slide-list").first.locator("small")
    expect(slides.first).to_be_visible()
    steps = console.locator(".steps li:not(:last-child) small")
    assert minutes_in(steps) + minutes_in(slides) == minutes
    expect(console.get_by_role("status", name="Ahead or behind")).to_contain_text("On time")


def test_the_lobby_says_why_minutes_do_not_fit_and_does_not_deal_with_faulty_ones(her, pages):
    console = pages.as_device(her, f"/r/{her.open_room('workshop')}/console")
    box = console.get_by_role("spinbutton", name="Minutes")
    console.get_by_label("Playing on").select_option("none")
    box.fill("500")
    button(console, "Seat players and deal").click()
    expect(console.get_by_text("from 20 to 120")).to_be_visible()
    expect(planned_time(console)).to_have_text("60")
    link(console, "Edit the run sheet and the questions").click()
    console.get_by_role("group", name="Step 3").get_by_role("textbox", name="Minutes").fill("25")
    button(console, "Save the run sheet").click()
    box.fill("30")
    expect(console.get_by_text("needs at least 41 minutes, since you set")).to_be_visible()


def test_one_press_catches_up_and_a_reload_changes_nothing(own_server, her, pages, crowd):
    console = pages.as_device(her, f"/r/{her.open_room('workshop')}/console", PHONE)
    code = room_code(console)
    crowd.connected(own_server, code, ["Ada", "Bo"])
    control = her.connect(code, "console")
    control.do("seat-players")
    control.do("go-to-step", step=2)
    control.do("add-time", seconds=13 * 60)
    standing = console.get_by_role("status", name="Ahead or behind")
    expect(standing).to_contain_text("10 min behind")
    console.reload()
    expect(standing).to_contain_text("10 min behind")
    button(console, "Drop to save", exact=False).click()
    expect(standing).not_to_contain_text("behind")


def test_a_clicker_works_in_either_window_and_an_edit_leaves_people_typing(own_server, her, pages):
    code = her.open_room("workshop")
    phone = join(pages(PHONE), own_server.url, code, "Sam").page
    control = her.connect(code, "console")
    control.do("go-to-step", step=4)
    console = pages.as_device(her, f"/r/{code}/console", PHONE)
    projector = pages.as_device(her, f"/r/{code}/projector")
    expect(projector.get_by_text("Time to talk")).to_be_visible()
    questions = [it.text for it in usual_run_sheet().questions]
    presses = [(projector, "PageDown", 0), (projector, "ArrowRight", 1), (console, " ", 2)]
    for page, key, at in [*presses, (projector, "PageUp", 1), (console, "ArrowLeft", 0)]:
        page.keyboard.press(key)
        for it in (projector, console):
            expect(it.get_by_role("heading", name=questions[at])).to_be_visible()
    console.get_by_text("Go to a slide").click()
    button(console, questions[3], exact=False).click()
    expect(console.get_by_role("heading", name=questions[3])).to_be_visible()
    console.get_by_label("Open on phones").check()
    phone.get_by_role("textbox").fill(ADDRESS)
    moved = {f"question-{at}": text for at, text in enumerate([ADDRESS, *questions])}
    fields = fields_of(usual_run_sheet()) | moved | {"title-2": ADDRESS[:60], "title": ADDRESS[:80]}
    save_edit(her, f"/r/{code}/run-sheet", **fields)
    control.until(lambda view: view["question"] == 4)
    expect(console.get_by_text("Slide 5 of 7")).to_be_visible()
    button(phone, "Send").click()
    expect(console.get_by_role("checkbox", name=ADDRESS)).to_be_attached()
    assert accessibility_faults(console) == []


def test_new_groups_during_a_move_are_not_said_to_be_too_few(server, host, pages, crowd):
    code = host.open_room("workshop", rehearse="", people="12")
    control = host.connect(code, "console")
    control.do("choose-run-sheet", theme="merger")
    control.do("seat-players")
    control.do("go-to-step", step=3)
    console = pages.as_device(host, f"/r/{code}/console")
    console.get_by_text("Groups", exact=True).click()
    button(console, "Make the groups").click()
    expect(console.get_by_text("Go on once", exact=False)).to_be_visible()
    control.do("seat-players", method="random", deal=False)
    console.reload()
    expect(console.get_by_text("Go on once", exact=False)).to_be_visible()
    expect(console.get_by_text("takes two tables")).to_have_count(0)
