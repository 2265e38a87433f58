"""Fitting a run sheet to its minutes, and the slides that the debrief then offers."""

from functools import cache

import pytest
from msgspec.structs import replace

from kit.rooms import Hall, jumped
from ninetynine.insight.workshop import questions as ask
from ninetynine.insight.workshop.debrief import debrief
from ninetynine.insight.workshop.run_sheets import THEMES, ready_run_sheet
from ninetynine.insight.workshop.slides import deck, possible_slides
from ninetynine.insight.workshop.timing import fitted
from ninetynine.rooms import commands as cmd
from ninetynine.rooms.run_sheet import Question

HEARTS = {
    "change": "old-rules", "speaking-up": "unchallenged", "together": "round-length",
    "merger": "reveal",
}  # fmt: skip
NO_PLAY = debrief([], [])


@cache
def findings_of_twenty_minutes(theme):
    hall = jumped(fitted(ready_run_sheet(theme), 20), people=24)
    return debrief(hall.calls, hall.rounds)


def with_step(sheet, at, **change):
    steps = list(sheet.steps)
    steps[at] = replace(steps[at], **change)
    return replace(sheet, steps=tuple(steps))


@pytest.mark.parametrize("theme", THEMES)
def test_a_ready_sheet_fills_any_minutes_exactly_keeps_its_heart_and_loses_nothing(theme):
    ready, played = ready_run_sheet(theme), findings_of_twenty_minutes(theme)
    for minutes in range(20, 121):
        sheet = fitted(ready, minutes)
        steps = [it for it in sheet.steps[:-1] if not it.left_out]
        assert sheet.planned_minutes() == minutes
        assert sheet.as_written == ready
        assert {it.kind for it in steps} == {it.kind for it in ready.steps[:-1]}
        plays = [it.minutes for it in steps if it.kind == "play"]
        assert (len(plays) >= 2, min(plays) >= 3) == (True, True)
        assert next(it.minutes for it in sheet.timing.slides if it.id == HEARTS[theme])
        for found in (NO_PLAY, played) if minutes % 5 == 0 else (NO_PLAY,):
            slides = deck(sheet, found, no_phones=False).slides
            assert sum(it.minutes for it in (*steps, *slides)) == minutes
            assert slides[0].title == ask.FEELING.text
            assert {ask.CENTRAL.text, ask.DIFFERENTLY.text} <= {it.title for it in slides}


@pytest.mark.parametrize("theme", ["change", "speaking-up", "together"])
def test_twenty_minutes_have_enough_play_for_the_themes_main_figure(theme):
    sheet = fitted(ready_run_sheet(theme), 20)
    assert HEARTS[theme] in [
        it.id for it in deck(sheet, findings_of_twenty_minutes(theme), False).slides
    ]


def test_a_slide_that_there_is_no_time_for_can_still_be_put_up():
    slides = deck(
        fitted(ready_run_sheet("change"), 20), findings_of_twenty_minutes("change"), False
    )
    assert "pace" not in [it.id for it in slides.slides]
    assert (slides.slide("question-4").title, slides.slide("pace").id) == (ask.WHAT_IF.text, "pace")
    assert slides.after(["question-0", "question-4"]) == slides.slides[1:]


def test_minutes_that_she_set_are_kept_even_where_the_rest_cannot_make_room():
    sheet = with_step(ready_run_sheet("change"), 2, minutes=12.5, fixed=True)
    planned = {it: fitted(sheet, it) for it in (20, 30, 120)}
    assert {it.steps[2].minutes for it in planned.values()} == {12.5}
    assert [it.planned_minutes() for it in planned.values()] == [28.5, 29.5, 119.5]


def test_a_debrief_whose_minutes_she_set_has_slides_that_add_up_to_them():
    sheet = fitted(with_step(ready_run_sheet("change"), 4, minutes=20.0, fixed=True), 60)
    assert sum(it.minutes for it in deck(sheet, NO_PLAY, False).slides) == 20
    assert sheet.planned_minutes() == 60


def test_her_own_questions_outlast_the_ready_ones():
    ready = ready_run_sheet("change")
    questions = (*ready.questions[:4], Question("And the merger?"), *ready.questions[4:])
    slides = deck(fitted(replace(ready, questions=questions), 25), NO_PLAY, False).slides
    assert [it.question for it in slides] == [0, 3, 4, 6]


@pytest.mark.parametrize(
    ("asked", "before"),
    [
        ((ask.FEELING, ask.SOONER, ask.DIFFERENTLY), 1),
        ((ask.NEVER_TOLD, ask.DISAGREED, ask.DIFFERENTLY), 0),
        ((ask.ANY, ask.FEELING, ask.DISAGREED, ask.SOONER), 3),
        ((ask.ANY,) * 4, 2),
    ],
)
def test_an_edit_moves_no_ready_question_to_the_wrong_side_of_mergers_reveal(asked, before):
    questions = tuple(Question(it.text or "Her own") for it in asked)
    slides = possible_slides(replace(ready_run_sheet("merger"), questions=questions))
    assert [it.id for it in slides[before : before + 2]] == ["newcomers", "reveal"]


def test_slides_are_counted_in_a_sheet_with_no_step_for_the_debrief():
    ready = ready_run_sheet("change")
    sheet = fitted(replace(ready, steps=ready.steps[:-1]), 45)
    assert sum(it.minutes for it in (*sheet.steps, *deck(sheet, NO_PLAY, False).slides)) == 45


def test_next_passes_over_the_steps_that_are_left_out():
    hall = Hall("workshop", "workshop", 8, fitted(ready_run_sheet("merger"), 30))
    hall.do(cmd.Seat()).do(cmd.GoToStep(4))
    assert hall.room.workshop.next_step == 7
