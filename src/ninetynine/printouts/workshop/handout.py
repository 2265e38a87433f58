"""The handout that a workshop's participants take away, “Lessons Learned from Playing 99”.

It is printed either alone, or with one workshop's own figures and answers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ninetynine.insight.workshop.answers import Gathered
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.handout_wording import ready_wordings, wording_of
from ninetynine.insight.workshop.questions import CENTRAL
from ninetynine.insight.workshop.slides import Slide
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.printouts.workshop.slides import figure_html
from ninetynine.rooms.run_sheet import RunSheet, Theme

TITLE = "Lessons Learned from Playing 99"

_TO_NOTE: dict[Theme, str] = {
    "change": "An old rule that I still play by",
    "speaking-up": "A doubt that I have been keeping to myself",
    "together": "Who comes after me, and what I hand them",
    "merger": "A rule that I take for the only one",
}
_LONGEST_SHORT_ANSWER = 40


class Workshop(NamedTuple):
    """What the handout and the summary need to know about one workshop."""

    sheet: RunSheet
    found: Debrief
    slides: Sequence[Slide]
    answers: Sequence[Sequence[Gathered]]
    """For each question, the answers that the host approved."""
    day: str
    rehearsal: bool
    logo: str | None = None
    """The facilitator's logo, as a PNG in Base64."""


class _AnsweredQuestion(NamedTuple):
    question: str
    short: list[Gathered]
    long: list[Gathered]


def handout(workshop: Workshop | None = None, title: str = "") -> Printout:
    theme = workshop.sheet.theme if workshop else "change"
    return printout(
        "workshop/handout.html",
        title or TITLE,
        lessons=TITLE,
        workshop=workshop,
        wording=wording_of(workshop.sheet) if workshop else ready_wordings()[theme],
        figures=_figures(workshop) if workshop else [],
        said=_answered_questions(workshop) if workshop else [],
        prompts=[
            "The moment that I will remember from the game",
            CENTRAL.text,
            _TO_NOTE[theme],
            "One thing that I will do differently, and when",
        ],
    )


def _figures(workshop: Workshop) -> list[Markup]:
    """The slides of figures, less the one that replays a single slip for the room to call out."""
    slides = (it for it in workshop.slides if it.question is None and it.id != "moment")
    return [figure_html(slide, workshop.found) for slide in slides]


def _answered_questions(workshop: Workshop) -> list[_AnsweredQuestion]:
    return [
        _AnsweredQuestion(
            question.text,
            short=[it for it in answers if len(it.text) <= _LONGEST_SHORT_ANSWER],
            long=[it for it in answers if len(it.text) > _LONGEST_SHORT_ANSWER],
        )
        for question, answers in zip(workshop.sheet.questions, workshop.answers, strict=True)
        if answers
    ]
