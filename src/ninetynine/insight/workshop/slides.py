"""The slides of a debrief, with their notes."""

from msgspec import Struct

from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.insight.workshop.run_sheets import (
    CENTRAL_QUESTION,
    NOTES_ON_QUESTIONS,
    OPENING_RULES,
)
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.words.phrases import phrase

_NOTES_ON_ANY_QUESTION = "Let tables talk first. Then open the question on phones, and show a few."


class Slide(Struct, frozen=True, kw_only=True):
    id: str
    title: str
    minutes: int
    notes: str
    question: int | None = None
    answered: bool = False
    """People answer its question on their phones."""
    of_the_change: bool = False
    """It is about a change of rules, and is left out where there is none."""


FIGURE_SLIDES = (
    Slide(
        id="pace",
        title=phrase("Pace and wrong calls"),
        minutes=2,
        notes="Before you show it, ask for a guess: did the room get faster, and at what price? "
        "Point to where each line turns, and ask what was going on then.",
    ),
    Slide(
        id="old-rules",
        title=phrase("Right under the old rules"),
        minutes=3,
        notes="These were not careless: each is a correct sum under a rule that had gone. "
        "Ask the tables that stopped soonest what they did. Do not ask who made the calls.",
        of_the_change=True,
    ),
    Slide(
        id="habits",
        title=phrase("Old habits of play"),
        minutes=2,
        notes="Knowing the new cards is the easy part. The goal changed too: people who had "
        "learned to fear 99 and hoard cards went on doing so. Which old goal does the room still "
        "serve?",
        of_the_change=True,
    ),
    Slide(
        id="moment",
        title=phrase("When the old rule won"),
        minutes=1,
        notes="Read the plays aloud in rhythm, and let the room call each count. "
        "Some will make the same slip now. Nobody is named, and nobody need own up.",
        of_the_change=True,
    ),
    Slide(
        id="draws",
        title=phrase("Forgotten draws"),
        minutes=1,
        notes="A forgotten card costs nothing at the time, and an option on every later turn. "
        "What does the room put off restocking when it is busy?",
    ),
)
"""In the order in which they are shown. Each is drawn by `printouts/templates/slides/ID.html`."""


def slides(sheet: RunSheet, found: Debrief, real_cards: bool) -> list[Slide]:
    """The figures come after the room has said in its own words what happened."""
    questions = [
        Slide(
            id=f"question-{number}",
            title=question.text,
            minutes=8 if question.text == CENTRAL_QUESTION else 4,
            notes=NOTES_ON_QUESTIONS.get(question.text, _NOTES_ON_ANY_QUESTION),
            question=number,
            answered=question.answered and not real_cards,
        )
        for number, question in enumerate(sheet.questions)
    ]
    if real_cards and not found.calls:
        return questions
    rules_change = found.since_change > 0 or _plans_a_change(sheet)
    figures = [slide for slide in FIGURE_SLIDES if rules_change or not slide.of_the_change]
    lead = min(2, max(0, len(questions) - 1))
    return [*questions[:lead], *figures, *questions[lead:]]


def _plans_a_change(sheet: RunSheet) -> bool:
    """A practice round with other rules is no change."""
    usual, planned = OPENING_RULES, set()
    for step in sheet.steps:
        named = step.rules.name if step.rules else usual
        usual = usual if step.tables else named
        if step.kind == "play":
            planned |= {usual, named}
    return len(planned) > 1
