"""A child goes on typing while the question on her screen changes."""

import pytest
from playwright.sync_api import expect

from kit.browser import accessibility_faults, button
from kit.changeover import ChangeoverLesson
from kit.players import right_move, rules_on
from kit.table_page import card_named


@pytest.fixture
def lesson(server, host, pages, crowd):
    return ChangeoverLesson(server, host, pages, crowd)


def by_keyboard(page, keys):
    page.keyboard.type(keys)


def by_keypad(page, keys):
    for key in keys:
        (page.locator(".send") if key == "\n" else button(page, key)).click()


@pytest.mark.parametrize("press", [by_keyboard, by_keypad])
def test_an_answer_finished_after_her_turn_came_reaches_her_own_sum_and_not_her_call(lesson, press):
    tens, units = str(lesson.answer)
    press(lesson.page, tens)
    lesson.bo_plays()
    screen = lesson.mia.until_choosing()
    lesson.page.wait_for_timeout(1500)
    press(lesson.page, units)
    expect(lesson.page.locator(".unfinished-sum")).to_contain_text(f"= {lesson.answer}")
    press(lesson.page, "\n")
    lesson.expect_stored(("own", lesson.answer))
    press(lesson.page, "97")
    card, _, count = lesson.mia.plays(screen)[0]
    lesson.mia.tap_card(screen, card)
    press(lesson.page, f"{count}\n")
    lesson.expect_stored(("own", lesson.answer), ("play", count))


def test_a_card_chosen_by_an_arrow_in_mid_number_takes_no_digit_of_her_own_sum(lesson):
    tens, units = str(lesson.answer)
    lesson.page.keyboard.type(tens)
    lesson.bo_plays()
    screen = lesson.mia.until_choosing()
    assert card_named(screen["hand"][0]) in [play[0] for play in lesson.mia.plays(screen)]
    lesson.page.keyboard.press("ArrowRight")
    lesson.page.keyboard.type(f"{units}\n")
    lesson.expect_stored(("own", lesson.answer))


def test_a_check_takes_neither_half_of_her_own_answer_and_then_takes_its_own_at_once(lesson):
    tens, units = str(lesson.answer)
    lesson.page.keyboard.type(tens)
    count = lesson.asked_to_check()
    lesson.page.keyboard.type(f"{units}\n")
    lesson.expect_stored(("own", lesson.answer))
    expect(lesson.page.get_by_role("textbox", name="New count")).to_have_value("")
    lesson.page.keyboard.type(f"{count}\n")
    lesson.expect_stored(("own", lesson.answer), ("check", count))


@pytest.mark.parametrize(("arrow", "kind"), [("ArrowLeft", "own"), ("ArrowRight", "check")])
def test_she_is_asked_which_sum_a_wrong_answer_is_for(lesson, arrow, kind):
    wrong = lesson.wrong_for_both(lesson.asked_to_check())
    lesson.page.keyboard.type(f"{wrong}\n")
    expect(lesson.which).to_be_visible()
    lesson.page.keyboard.type(f"{wrong}\n")
    lesson.expect_stored()
    assert accessibility_faults(lesson.page) == []
    lesson.page.keyboard.press(arrow)
    lesson.page.keyboard.press("Enter")
    lesson.expect_stored((kind, wrong))


def test_her_own_answer_outlasts_a_check_that_she_never_saw(lesson):
    tens, units = str(lesson.answer)
    lesson.page.keyboard.type(tens)
    lesson.asked_to_check()
    lesson.control.configure(check_seconds=1)
    lesson.mia.until_choosing()
    lesson.page.keyboard.type(f"{units}\n")
    lesson.expect_stored(("own", lesson.answer))


def test_a_call_typed_after_the_teacher_played_for_her_is_no_answer_to_her_own_sum(lesson, host):
    lesson.bo_plays()
    screen = lesson.mia.until_choosing()
    lesson.mia.tap_card(screen, lesson.mia.plays(screen)[0][0])
    teacher = host.connect(lesson.code, "assist", 1)
    teacher.do(**right_move(teacher.until(lambda view: "task" in view), rules_on(teacher.rules)))
    lesson.start_counting()
    expect(lesson.own.group).to_be_visible()
    lesson.page.keyboard.type(f"{lesson.answer + 1}\n")
    lesson.which.get_by_role("button").first.click()
    expect(lesson.own.box).to_have_value("")
    lesson.own.answer(lesson.answer)
    lesson.expect_stored(("own", lesson.answer))


def test_a_number_that_no_count_could_be_is_cleared_for_her_to_type_again(lesson):
    lesson.own.answer(9748)
    expect(lesson.own.group).to_contain_text("No count could be that. Type it again.")
    lesson.bo_plays()
    screen = lesson.mia.until_choosing()
    card, _, count = lesson.mia.plays(screen)[0]
    lesson.mia.tap_card(screen, card)
    lesson.page.keyboard.type("9748\n")
    lesson.mia.until(lambda screen: "No count could be that" in screen["prompt"])
    lesson.page.keyboard.type(f"{count}\n")
    lesson.expect_stored(("play", count))
