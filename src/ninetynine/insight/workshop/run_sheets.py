"""The run sheet that a facilitator starts from, and the speaker's notes on its questions."""

from ninetynine.game.rulebook import shipped_rules
from ninetynine.rooms.run_sheet import Question, RunSheet, Step
from ninetynine.words.phrases import phrase

OPENING_RULES = "workshop"
"""What a workshop plays until a step names others."""

NOTES_ON_QUESTIONS = {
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
CENTRAL_QUESTION = list(NOTES_ON_QUESTIONS)[3]


def usual_run_sheet() -> RunSheet:
    workshop, new = shipped_rules(OPENING_RULES), shipped_rules("new-99")
    return RunSheet(
        phrase("Playing 99"),
        (
            Step(kind="briefing", title=phrase("Briefing"), minutes=5.0),
            Step(kind="practice", title=phrase("Practice round"), minutes=3.0, rules=workshop),
            Step(kind="play", title=phrase("Play"), minutes=10.0, rules=workshop),
            Step(kind="play", title=phrase("New rules"), minutes=10.0, rules=new),
            Step(kind="debrief", title=phrase("Debrief"), minutes=37.0),
        ),
        tuple(Question(text) for text in NOTES_ON_QUESTIONS),
    )
