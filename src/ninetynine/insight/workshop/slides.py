"""Chooses and orders the slides of a workshop's debrief.

A slide shows either a question from the run sheet (the workshop's plan) or a figure from play.
`printouts/workshop/slides.py` draws them.
"""

from typing import NamedTuple

from msgspec import Struct

from ninetynine.insight.workshop.claims import Guess, NothingToSay
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.figures import FIGURES, Figure
from ninetynine.insight.workshop.questions import ready_question
from ninetynine.insight.workshop.run_sheets import OPENING_RULES
from ninetynine.rooms.run_sheet import RunSheet, Theme
from ninetynine.words.phrases import Translate, english


class Slide(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    minutes: int
    notes: str
    question: int | None = None
    """The index of the run sheet's question, or None for a slide of figures."""
    answered: bool = False
    """True if people answer the slide's question on their phones."""
    guess: Guess | None = None


class LeftOut(Struct, frozen=True):
    """A slide of figures that is not shown, with the reason for the host."""

    name: str
    why: str


class Deck(NamedTuple):
    slides: list[Slide]
    left_out: list[LeftOut]

    def slide(self, id: str) -> Slide | None:
        return next((slide for slide in self.slides if slide.id == id), None)


def deck(sheet: RunSheet, found: Debrief, real_cards: bool, _: Translate = english) -> Deck:
    """A debrief's slides.

    The figures come after people have said in their own words what happened.
    """
    questions = [
        Slide(
            id=f"question-{number}",
            title=_(question.text),
            minutes=ready_question(question.text).minutes,
            notes=ready_question(question.text).notes,
            question=number,
            answered=question.answered and not real_cards,
        )
        for number, question in enumerate(sheet.questions)
    ]
    figures, left_out = [], []
    for figure in _figures_for(sheet, found):
        finding = figure.finding(found, _)
        if isinstance(finding, NothingToSay):
            why = finding.why if found.calls else _without_calls(figure, finding)
            left_out.append(LeftOut(figure.name, why))
        else:
            figures.append(
                Slide(
                    id=figure.id,
                    title=finding.title,
                    minutes=figure.minutes,
                    notes=figure.notes,
                    guess=None if real_cards else finding.guess,
                )
            )
    lead = min(2, max(0, len(questions) - 1))
    return Deck([*questions[:lead], *figures, *questions[lead:]], left_out)


def _without_calls(figure: Figure, finding: NothingToSay) -> str:
    """Why a figure is left out of a workshop in which no device recorded a call."""
    needs_calls = figure.id not in ("round-time", "longest", "reveal")
    return "No device recorded any calls." if needs_calls else finding.why


def _figures_for(sheet: RunSheet, found: Debrief) -> list[Figure]:
    """The figures of the sheet's theme, and of any other theme whose kind of step the sheet has."""
    is_secret = any(step.others for step in sheet.steps)
    has: dict[Theme, bool] = {
        "speaking-up": any(step.table_decides for step in sheet.steps) and not is_secret,
        "together": any(step.together for step in sheet.steps),
        "merger": is_secret,
    }
    themes: set[Theme | None] = {sheet.theme, *(it for it, its_step in has.items() if its_step)}
    if found.tapped.rounds:
        themes.add(None)
    rules_change = found.since_change > 0 or _plans_a_change(sheet)
    return [it for it in FIGURES if it.theme in themes and (rules_change or not it.of_the_change)]


def _plans_a_change(sheet: RunSheet) -> bool:
    """True if the steps of play have more than one set of rules. A warm-up's rules do not count."""
    usual, planned = OPENING_RULES, set()
    for step in sheet.steps:
        named = step.rules.name if step.rules else usual
        usual = usual if step.tables else named
        if step.kind == "play":
            planned |= {usual, named}
    return len(planned) > 1
