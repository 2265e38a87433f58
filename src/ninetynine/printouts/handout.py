"""“Lessons Learned from Playing 99”, alone or with what one room did and said."""

from collections.abc import Sequence
from typing import NamedTuple

from ninetynine.insight.workshop.debrief import FEWEST_CALLS, Answer, Debrief
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.rooms.run_sheet import RunSheet

TITLE = "Lessons Learned from Playing 99"


class Workshop(NamedTuple):
    sheet: RunSheet
    found: Debrief
    answers: Sequence[Answer]
    created: int
    rehearsal: bool


def handout(workshop: Workshop | None = None, title: str = "") -> Printout:
    said = []
    for number, question in enumerate(workshop.sheet.questions if workshop else ()):
        answers = workshop.answers if workshop else ()
        if shown := [it.text for it in answers if it.shown and it.question == number]:
            said.append((question.text, shown))
    charted = workshop is not None and workshop.found.calls >= FEWEST_CALLS
    return printout(
        "handout.html", title or TITLE, lessons=TITLE, workshop=workshop, said=said, charted=charted
    )
