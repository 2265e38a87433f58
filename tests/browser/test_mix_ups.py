"""Putting a mix-up right, by what is on the screen."""

import re

import pytest
from playwright.sync_api import expect

from kit.browser import PHONE, accessibility_faults, button, double_tap, link, room_code
from kit.console_tour import say_what_she_has
from kit.editing import save_edit
from kit.table_page import join
from kit.who_was_here_tour import on_her_phone
from ninetynine.insight.workshop.run_sheets import usual_run_sheet
from ninetynine.web.forms.run_sheet_form import fields_of


def console_of(lesson, pages):
    return pages.as_device(lesson.host, f"{lesson.room}/console")


def unfold(page, title):
    page.locator("summary", has_text=title).click()


@pytest.mark.journey
def test_a_child_puts_her_own_wrong_name_right(lesson, pages):
    lesson = lesson("Ada", "Bo", "Cy")
    ada = lesson.enter("Bo")
    lesson.play(ada, lesson.enter("Cy"))
    tablet = pages.as_device(ada.device, f"{lesson.room}/play", PHONE)
    button(tablet, "Options").click()
    link(tablet, "Choose a name").click()
    link(tablet, "Ada").click()
    button(tablet, "Yes. Bo was the wrong name").click()
    expect(tablet.locator(".who")).to_contain_text("Ada")
    expect(tablet.get_by_role("group", name="Your hand").get_by_role("button")).to_have_count(3)
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}


def test_a_card_from_a_chat_takes_one_tap_and_the_teacher_one_more(lesson, pages):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    phone = pages(PHONE, lesson.server.url + lesson.card("Bo"))
    button(phone, "Join").click()
    expect(phone.locator(".who")).to_contain_text("Bo")
    console = console_of(lesson, pages)
    button(console, "Ada").click()
    expect(console.get_by_text("Who played as Bo?")).to_be_hidden()
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}


def test_a_card_that_was_opened_before_the_lesson_goes_in_by_itself(lesson, pages):
    earlier = lesson("Ada")
    earlier.console.do("end")
    phone = pages(PHONE, earlier.server.url + earlier.card("Ada"))
    lesson(class_id=earlier.class_id)
    expect(phone.get_by_role("heading", name="You are in, Ada")).to_be_visible()


def test_a_second_ben_says_so_and_the_teacher_accepts_him(lesson, pages):
    lesson = lesson("Ben Carter")
    phone = pages(PHONE, lesson.server.url + lesson.invitation)
    phone.get_by_label("Not on the list?").fill("Ben")
    button(phone, "Join").click()
    button(phone, "No, I am a different Ben").click()
    projector = pages.as_device(lesson.host, f"{lesson.room}/projector")
    expect(projector.locator(".arrivals li")).to_have_text("Guest")
    button(console_of(lesson, pages), "Accept as a different child: Ben").click()
    expect(projector.locator(".arrivals li")).to_have_text("Ben")


def test_rename_offers_the_swap_and_a_double_tap_swaps_once(lesson, pages):
    lesson = lesson("Bo", "Cy", "Typed Name")
    bo, cy = lesson.enter("Bo"), lesson.enter("Cy")
    lesson.play(bo, cy)
    console = console_of(lesson, pages)
    unfold(console, "People (")
    button(console, "Rename: Bo").click()
    button(console.get_by_role("alertdialog"), "Yes: swap their names").click()
    bo.until(lambda view: view["name"] == "Typed")
    assert lesson.calls_everywhere() == {"Typed Name": 2, "Cy": 2}
    unfold(console, "Groups")
    console.get_by_label("One person").select_option(label="Cy")
    console.get_by_label("Another person").select_option(label="Typed Name")
    double_tap(button(console, "Swap their names"))
    cy.until(lambda view: view["name"] == "Typed")
    lesson.console.do("lock")
    assert cy.view["name"] == "Typed"


def test_from_the_report_a_stretch_of_calls_is_moved_and_moved_back(lesson, pages):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"), calls=3)
    lesson.console.do("end")
    page = pages.as_device(lesson.host, f"{lesson.room}/report")
    link(page, "Put a mix-up right").click()
    link(page, "Bo").click()
    page.get_by_label("From").select_option(index=1)
    page.get_by_label("Made by").select_option(label="Ada")
    button(page, "Move the calls").click()
    expect(page.get_by_text("2 calls moved from Bo to Ada")).to_be_visible()
    assert lesson.calls_everywhere() == {"Ada": 2, "Bo": 1, "Cy": 3}
    button(page, "Undo").click()
    expect(page.get_by_text("Put right so far")).to_be_hidden()
    assert lesson.calls_everywhere() == {"Bo": 3, "Cy": 3}


def test_a_rename_is_unticked_in_the_preview(lesson, pages):
    lesson = lesson("Maria Lopez", "Mia")
    page = pages.as_device(lesson.host, f"/host/classes/{lesson.class_id}/import")
    page.get_by_label("Paste the names").fill("Mario Lopez\nMia Ng")
    page.get_by_label("Rename Maria Lopez to Mario Lopez").uncheck()
    expect(page.get_by_role("checkbox", name="Maria Lopez has left")).not_to_be_checked()
    button(page, "Update the class").click()
    expect(page.get_by_role("heading", name="3 pupils", exact=True)).to_be_visible()
    assert lesson.class_list() == ["Maria Lopez", "Mario Lopez", "Mia Ng"]


def test_a_new_lobby_offers_the_running_lesson_changes_its_class_and_ends(host, pages):
    running = host.open_room("lesson", class_id=host.make_class(["Ada"], "Owls"))
    host.make_class(["Xi"], "Larks")
    page = pages.as_device(host, "/host")
    button(page, "Start a lesson").click()
    button(page, "Owls").click()
    button(page, "Go back to it").click()
    expect(page.get_by_role("status", name="Room code")).to_have_text(running)
    button(page, "Change the class").click()
    button(page, "Larks").click()
    expect(page.locator(".chips li")).to_have_text("Xi (not here yet)")
    button(page, "End the lesson").click()
    expect(page.get_by_role("heading", name="The lesson has ended")).to_be_visible()


def test_a_browser_that_keeps_no_cookies_is_told_why_it_cannot_join(lesson, pages):
    lesson = lesson()
    phone = pages(PHONE, lesson.server.url + lesson.room)
    phone.get_by_label("Your name").fill("Ada")
    phone.context.clear_cookies()
    button(phone, "Join").click()
    expect(phone.get_by_role("alert")).to_contain_text("blocking cookies")
    lesson.console.do("lock")
    assert lesson.console.view["people"] == []


def test_two_children_with_one_first_name_are_told_apart_on_their_tables_card(lesson, pages):
    lesson = lesson("Mia Ng", "Mia Okafor")
    lesson.play(lesson.enter("Mia Ng"), lesson.enter("Mia Okafor"), calls=0)
    card = console_of(lesson, pages).get_by_role("region", name="Table 1")
    expect(
        card.get_by_role("link", name=re.compile(r"Play a turn with Mia [NO]\.$"))
    ).to_be_visible()


@pytest.mark.parametrize("pointer", ["mouse", "pen"])
def test_a_double_tap_goes_one_step_adds_one_minute_and_pauses_once(
    server, host, pages, crowd, pointer
):
    code = host.open_room("workshop")
    crowd.connected(server, code, ["Mia", "Bo"])
    control, console = host.connect(code, "console"), pages.as_device(host, f"/r/{code}/console")
    control.do("seat-players")
    for name in ("Next: Play", "Pause everyone", "Add a minute"):
        double_tap(button(console, name), pointer)
        console.wait_for_timeout(550)
    planned_ms = control.view["steps"][2]["minutes"] * 60_000
    view = control.until(lambda view: view["step_left_ms"] and view["step_left_ms"] > planned_ms)
    assert (view["step"], view["room"]["paused"]) == (2, True)
    assert view["step_left_ms"] <= planned_ms + 60_000


def test_questions_edited_on_another_device_are_the_same_on_console_and_projector(
    own_server, pages, crowd
):
    host = crowd.device(own_server).follow(own_server.host_link)
    code = host.open_room("workshop")
    host.connect(code, "console").do("go-to-step", step=4)
    console, projector = (
        pages.as_device(host, f"/r/{code}/{it}") for it in ("console", "projector")
    )
    button(console, "Show the first slide").click()
    expect(projector.get_by_role("heading", name="How did you feel")).to_be_visible()
    save_edit(
        host, f"/r/{code}/run-sheet", **fields_of(usual_run_sheet()) | {"question-0": "Who led?"}
    )
    for page in (console, projector):
        expect(page.get_by_role("heading", name="Who led?")).to_be_visible()


def test_other_rules_in_mid_match_are_asked_about(server, host, pages):
    page = pages.as_device(host, "/host")
    button(page, "Play with friends").click()
    code = room_code(page)
    join(pages(PHONE), server.url, code, "Bo")
    page.get_by_label("Playing too?").fill("Mia")
    control = host.connect(code, "console")
    control.until(lambda view: view["people"])
    button(page, "Seat players and deal").click()
    expect(page.get_by_role("group", name="Your hand")).to_be_visible()
    button(page, "Rules").click()
    page.get_by_role("link", name="Play other rules").click()
    expect(page.locator("#other-rules")).to_be_focused()
    page.evaluate("window.confirm = (text) => (window.asked = text) && window.agreed; null")
    page.locator("#other-rules [value=new-99]").click()
    control.do("lock")
    assert "start a new one" in page.evaluate("window.asked")
    assert control.view["rules"] == "classroom"
    page.evaluate("window.agreed = true")
    page.locator("#other-rules [value=new-99]").click()
    control.until(lambda view: [it["rules"] for it in view["tables"]] == ["New 99"])


def test_a_long_list_with_one_bad_name_adds_nobody_twice_once_it_is_corrected(host, pages):
    teacher = pages.as_device(host, f"/r/{host.open_room('lesson')}/console")
    say_what_she_has(teacher, decks=8, devices=0)
    box, too_long = teacher.get_by_label("Names, one a line"), "x" * 50
    box.fill("\n".join([*(f"Child {number}" for number in range(31)), too_long]))
    button(teacher, "Add names").click()
    expect(teacher.locator("#notices")).to_contain_text("40")
    box.fill(box.input_value().replace(too_long, "Xavier"))
    button(teacher, "Add names").click()
    expect(box).to_have_value("")
    expect(teacher.get_by_role("heading", name="32 players listed")).to_be_visible()


def test_the_ended_console_lists_who_did_sums_and_a_name_leads_to_moving_them(lesson, pages):
    lesson = lesson("Ada", "Bo", "Cy")
    lesson.play(lesson.enter("Bo"), lesson.enter("Cy"))
    console = console_of(lesson, pages)
    button(console, "End the lesson").click()
    register = console.get_by_role("region", name="Who was here")
    expect(register.get_by_role("link")).to_have_text(["Bo", "Cy"])
    expect(register).to_contain_text("No sums: Ada")
    link(register, "Bo").click()
    console.get_by_label("Made by").select_option(label="Ada")
    button(console, "Move the calls").click()
    expect(console.get_by_text("2 calls moved from Bo to Ada")).to_be_visible()


@pytest.mark.parametrize("has_left", [False, True])
def test_on_her_phone_the_teacher_says_who_did_an_absent_childs_sums(lesson, pages, has_left):
    lesson = lesson("Ada", "Bo", "Cy")
    ada = lesson.enter("Bo")
    lesson.play(ada, lesson.enter("Cy"))
    if has_left:
        lesson.console.do("remove", person=lesson.id_of("Bo"), absent=True)
    phone = on_her_phone(lesson, pages)
    phone.evaluate("window.confirm = (question) => { window.asked = question; }; null")
    button(phone, "End the lesson").click()
    assert "Did sums: Bo, Cy.\n\nNo sums: Ada." in phone.evaluate("window.asked")
    register = phone.get_by_role("region", name="Who was here")
    double_tap(button(register, "Bo"), "touch")
    expect(register.get_by_role("heading")).to_have_text("Who did 2 sums as Bo?")
    assert accessibility_faults(phone) == []
    double_tap(button(register, "Ada"), "touch")
    expect(register).to_contain_text("No sums: Bo")
    assert lesson.calls_everywhere() == {"Ada": 2, "Cy": 2}
