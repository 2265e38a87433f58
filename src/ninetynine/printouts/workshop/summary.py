"""The one-page summary of a workshop that a facilitator sends to her client.

It has what was done, the clearest findings, what people said they will do, and her comments.
"""

from collections.abc import Sequence

from ninetynine.insight.workshop.answers import Gathered
from ninetynine.insight.workshop.claims import Finding, Share
from ninetynine.insight.workshop.figures import FIGURES
from ninetynine.insight.workshop.questions import DIFFERENTLY
from ninetynine.insight.workshop.slides import Slide
from ninetynine.printouts.rendering import Printout, printout
from ninetynine.printouts.workshop.handout import Workshop
from ninetynine.printouts.workshop.slides import figure_html
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.store.rooms.summaries import LONGEST_COMMENT
from ninetynine.words.phrases import english

_FINDINGS = 3
_ANSWER_LINES = 10
"""The lines that the answers may fill, in two columns."""
_LETTERS_A_LINE = 44


def summary(
    workshop: Workshop, comment: str, awaited: Share, comment_address: str = ""
) -> Printout:
    """The summary. With a `comment_address`, it has a box on screen for typing the comment.

    `awaited` is the share of the room's tables that played by ticket and have more to hand in.
    """
    sheet, question = workshop.sheet, commitments_question(workshop.sheet)
    answers = [] if question is None else workshop.answers[question]
    said = _that_fit(answers)
    asked = "" if question is None else sheet.questions[question].text
    return printout(
        "workshop/summary.html",
        sheet.handout_title or sheet.title,
        workshop=workshop,
        findings=[figure_html(it, workshop.found, brief=True) for it in _clearest(workshop)],
        awaited=awaited,
        asked=asked,
        is_commitment=asked == DIFFERENTLY.text,
        said=said,
        more=sum(it.times for it in answers) - sum(it.times for it in said),
        comment=comment,
        comment_address=comment_address,
        longest_comment=LONGEST_COMMENT,
    )


def commitments_question(sheet: RunSheet) -> int | None:
    """The index of the question on what people will do, or else of the last one, if any."""
    texts = [question.text for question in sheet.questions]
    if DIFFERENTLY.text in texts:
        return texts.index(DIFFERENTLY.text)
    return len(texts) - 1 if texts else None


def _clearest(workshop: Workshop) -> list[Slide]:
    slides = {slide.id: slide for slide in workshop.slides}
    clarity = {
        figure.id: finding.clarity
        for figure in FIGURES
        if figure.id in slides
        and isinstance(finding := figure.finding(workshop.found, english), Finding)
        and finding.clarity is not None
    }
    return [slides[id] for id in sorted(clarity, key=lambda id: -clarity[id])[:_FINDINGS]]


def _that_fit(answers: Sequence[Gathered]) -> list[Gathered]:
    """As many of the answers as the page has room for, taken in their order."""
    chosen, lines = [], 0
    for answer in answers:
        needed = -(-(answer.width + 4) // _LETTERS_A_LINE)
        if lines + needed <= _ANSWER_LINES:
            chosen.append(answer)
            lines += needed
    return chosen
