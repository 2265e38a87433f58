"""Chooses and orders the slides of a workshop's debrief.

A slide shows either a question from the run sheet (the workshop's plan) or a figure from play.
`printouts/workshop/slides.py` draws them.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from ninetynine.insight.workshop.claims import Guess, NothingToSay
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.figures import FIGURES, Figure
from ninetynine.insight.workshop.fitting import Part, Priority, stretch, total
from ninetynine.insight.workshop.questions import count_before_figures, ready_question
from ninetynine.insight.workshop.run_sheets import OPENING_RULES
from ninetynine.rooms.run_sheet import RunSheet, Theme, Timing, question_slide
from ninetynine.words.phrases import Translate, english

T = TypeVar("T")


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
    """A slide that is not among those to be shown, with the reason for the host."""

    name: str
    why: str
    slide: Slide | None = None
    """The slide, if it lacks only the time, so that the host can still put it up."""


class Deck(NamedTuple):
    slides: list[Slide]
    left_out: list[LeftOut]

    def slide(self, id: str) -> Slide | None:
        return next((slide for slide in self.with_spare if slide.id == id), None)

    @property
    def with_spare(self) -> list[Slide]:
        """The slides, and after them those that were left out for time."""
        return [*self.slides, *(it.slide for it in self.left_out if it.slide)]

    def after(self, shown: Sequence[str]) -> list[Slide]:
        """The slides that follow the latest of those `shown`. A spare one does not count."""
        places = {slide.id: at for at, slide in enumerate(self.slides)}
        latest = next((places[id] for id in reversed(shown) if id in places), -1)
        return self.slides[latest + 1 :]


class PossibleSlide(NamedTuple):
    """A slide that a run sheet may come to, as far as that is known before play."""

    id: str
    name: str
    part: Part


def possible_slides(sheet: RunSheet) -> list[PossibleSlide]:
    questions = [(question_slide(at), it.text) for at, it in enumerate(sheet.questions)]
    figures = [(it.id, it.name) for it in _figures_for(sheet, None)]
    slides = _in_order(sheet, questions, figures)
    return [PossibleSlide(id, name, slide_part(sheet, id)) for id, name in slides]


def slide_part(sheet: RunSheet, id: str) -> Part:
    """A slide's claim on a workshop's time. The first question and the last are always kept."""
    for at, question in enumerate(sheet.questions):
        if id == question_slide(at):
            ready = ready_question(question.text)
            priority = "essential" if at in (0, len(sheet.questions) - 1) else ready.priority
            return Part(ready.minutes, ready.minutes, ready.least_minutes, priority=priority)
    figure = next((it for it in FIGURES if it.id == id), None)
    usual, priority = (figure.minutes, figure.priority) if figure else (1, "low")
    return Part(usual, usual, min(usual, 2), 2 * usual, priority)


def _in_order(sheet: RunSheet, questions: list[T], figures: list[T]) -> list[T]:
    """The figures come after people have said in their own words what happened."""
    lead = count_before_figures([it.text for it in sheet.questions])
    return [*questions[:lead], *figures, *questions[lead:]]


def deck(sheet: RunSheet, found: Debrief, no_phones: bool, _: Translate = english) -> Deck:
    """A debrief's slides, whose minutes add up to those that the sheet was fitted to give them."""
    questions = [
        Slide(
            id=question_slide(number),
            title=_(question.text),
            minutes=ready_question(question.text).minutes,
            notes=ready_question(question.text).notes,
            question=number,
            answered=question.answered and not no_phones,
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
                    guess=None if no_phones else finding.guess,
                )
            )
    slides = _in_order(sheet, questions, figures)
    if sheet.timing is None:
        return Deck(slides, left_out)
    minutes = _minutes_of(slides, sheet, sheet.timing)
    spare = [
        LeftOut(it.title, "There is no time for it.", it) for it in slides if it.id not in minutes
    ]
    timed = [replace(it, minutes=minutes[it.id]) for it in slides if it.id in minutes]
    return Deck(timed, spare + left_out)


def _minutes_of(slides: Sequence[Slide], sheet: RunSheet, timing: Timing) -> dict[str, int]:
    """The minutes of each slide that there is time for, by id.

    A figure with nothing to say gives its minutes to figures that were left out, then to the rest.
    """
    planned = {it.id: it.minutes for it in timing.slides if it.minutes}
    parts = {it.id: slide_part(sheet, it.id) for it in slides}
    for id, part in parts.items():
        part.minutes, part.is_left_out = planned.get(id, part.least), id not in planned
    spare = [parts[it.id] for it in slides if it.question is None and it.id not in planned]
    for part in sorted(spare, key=lambda it: -get_args(Priority).index(it.priority)):
        part.is_left_out = total([*parts.values()]) + part.minutes > sum(planned.values())
    stretch([*parts.values()], sum(planned.values()))
    return {id: round(part.minutes) for id, part in parts.items() if not part.is_left_out}


def _without_calls(figure: Figure, finding: NothingToSay) -> str:
    """Why a figure is left out of a workshop in which no device recorded a call."""
    needs_calls = figure.id not in ("round-time", "longest", "reveal")
    return "No device recorded any calls." if needs_calls else finding.why


def _figures_for(sheet: RunSheet, found: Debrief | None) -> list[Figure]:
    """The figures of the sheet's theme, and of any other theme whose kind of step the sheet has."""
    is_secret = any(step.others for step in sheet.steps)
    has: dict[Theme, bool] = {
        "speaking-up": any(step.table_decides for step in sheet.steps) and not is_secret,
        "together": any(step.together for step in sheet.steps),
        "merger": is_secret,
    }
    themes: set[Theme | None] = {sheet.theme, *(it for it, its_step in has.items() if its_step)}
    if found and found.tapped.rounds:
        themes.add(None)
    rules_change = (found and found.since_change > 0) or _plans_a_change(sheet)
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
