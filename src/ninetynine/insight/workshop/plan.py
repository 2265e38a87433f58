"""The run sheet that a facilitator starts from, and the slides of the debrief with their notes."""

from typing import NamedTuple

from ninetynine.game.rulebook import shipped_rules
from ninetynine.insight.workshop.debrief import Debrief
from ninetynine.rooms.run_sheet import Question, RunSheet, Step
from ninetynine.words.phrases import phrase

_NOTES_ON_QUESTIONS = {
    phrase("How did you feel while you played?"): (
        "Feelings first, or they will come back as objections. Ask for single words. "
        "Who was enjoying it, and when did that change?"
    ),
    phrase("What happened at your table?"): (
        "Keep to what a camera would have seen. Who noticed a wrong call, and who spoke up? "
        "Did the table's own story match the figures?"
    ),
    phrase("What did you learn from that?"): (
        "Ask each table for one general statement, then ask the room for evidence for and against."
    ),
    phrase("What does playing 99 have to do with the way people work together in organizations?"): (
        "This is the heart of it: give it the most time, and let the silence work. If it stalls, "
        "ask what the count, the King and the forgotten card stand for where they work."
    ),
    phrase("What if the rules changed again tomorrow, and nobody told you?"): (
        "Other things to suppose: a wrong call costs money; the table wins or loses as one."
    ),
    phrase("What is one thing that you will do differently?"): (
        "Ask for something small enough to do this week. Show a few, then give out the handout."
    ),
}
_NOTES_ON_ANY_QUESTION = "Let tables talk first. Then open the question on phones, and show a few."
_CENTRAL = 3


def usual_run_sheet() -> RunSheet:
    workshop, new = shipped_rules("workshop"), shipped_rules("new-99")
    return RunSheet(
        phrase("Playing 99"),
        (
            Step(kind="briefing", title=phrase("Briefing"), minutes=5.0),
            Step(kind="practice", title=phrase("Practice round"), minutes=3.0, rules=workshop),
            Step(kind="play", title=phrase("Play"), minutes=10.0, rules=workshop),
            Step(kind="play", title=phrase("New rules"), minutes=10.0, rules=new),
            Step(kind="debrief", title=phrase("Debrief"), minutes=37.0),
        ),
        tuple(Question(text) for text in _NOTES_ON_QUESTIONS),
    )


class Slide(NamedTuple):
    id: str
    title: str
    minutes: int
    notes: str
    question: int | None = None
    answered: bool = False


_PACE = Slide(
    "pace", phrase("Pace and wrong calls"), 2,
    "Before you show it, ask for a guess: did the room get faster, and at what price? "
    "Point to where each line turns, and ask what was going on then.",
)  # fmt: skip
_DRAWS = Slide(
    "draws", phrase("Forgotten draws"), 1,
    "A forgotten card costs nothing at the time, and an option on every later turn. "
    "What does the room put off restocking when it is busy?",
)  # fmt: skip
_OF_THE_CHANGE = (
    Slide(
        "old-rules", phrase("Right under the old rules"), 3,
        "These were not careless: each is a correct sum under a rule that had gone. "
        "Ask the tables that stopped soonest what they did. Do not ask who made the calls.",
    ),
    Slide(
        "habits", phrase("Old habits of play"), 2,
        "Knowing the new cards is the easy part. The goal changed too: people who had learned "
        "to fear 99 and hoard cards went on doing so. Which old goal does the room still serve?",
    ),
    Slide(
        "moment", phrase("When the old rule won"), 1,
        "Read the plays aloud in rhythm, and let the room call each count. "
        "Some will make the same slip now. Nobody is named, and nobody need own up.",
    ),
)  # fmt: skip


def slides(sheet: RunSheet, found: Debrief, real_cards: bool) -> list[Slide]:
    """The figures come after the room has said in its own words what happened."""
    questions = [
        Slide(
            f"question-{number}",
            question.text,
            8 if question.text == list(_NOTES_ON_QUESTIONS)[_CENTRAL] else 4,
            _NOTES_ON_QUESTIONS.get(question.text, _NOTES_ON_ANY_QUESTION),
            number,
            question.answered and not real_cards,
        )
        for number, question in enumerate(sheet.questions)
    ]
    if real_cards and not found.calls:
        return questions
    planned = {step.rules.name for step in sheet.steps if step.rules and step.played}
    of_the_change = _OF_THE_CHANGE if found.after.calls or len(planned) > 1 else ()
    lead = min(2, max(0, len(questions) - 1))
    return [*questions[:lead], _PACE, *of_the_change, _DRAWS, *questions[lead:]]
