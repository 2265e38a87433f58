"""The ready questions for a workshop's debrief, the discussion after play."""

from collections.abc import Sequence
from typing import NamedTuple

from ninetynine.insight.workshop.fitting import Priority
from ninetynine.words.phrases import phrase


class ReadyQuestion(NamedTuple):
    text: str
    notes: str
    """The speaker's notes for the question's slide."""
    rehearsed: tuple[str, ...]
    """The answers that simulated players give in a rehearsal."""
    minutes: int = 4
    least_minutes: int = 2
    priority: Priority = "normal"


ANY = ReadyQuestion(
    "",
    "Let tables talk first. Then open the question on phones, and show a few.",
    ("We did not agree on this.", "It depends on who goes first.", "Trust", "Trust", "Time"),
    priority="own",
)
FEELING = ReadyQuestion(
    phrase("How did you feel while you played?"),
    "Feelings first, or they will come back as objections. Ask for single words. "
    "Who was enjoying it, and when did that change?",
    ("Rushed", "Confused", "rushed", "Amused", "Confused!", "Competitive", "Rushed", "Unsure"),
    priority="essential",
)
HAPPENED = ReadyQuestion(
    phrase("What happened at your table?"),
    "Keep to what a camera would have seen. Who set the pace, and what did the table do when "
    "someone slipped? Keep their story in mind for the figures.",
    ("We sped up until somebody slipped.", "One of us kept reading the card out.", "We laughed."),
    priority="high",
)
LEARNED = ReadyQuestion(
    phrase("What did you learn from that?"),
    "Ask each table for one general statement, then ask the room for evidence for and against.",
    ("Knowing a rule is not the same as using it.", "Slow down after a change.", "Ask."),
)
CENTRAL = ReadyQuestion(
    phrase("What does playing 99 have to do with the way people work together in organizations?"),
    "This is the heart of it: give it the most time, and let the silence work. If it stalls, "
    "ask what the count, the King and the forgotten card stand for where they work.",
    (
        "Everybody builds on the last number, and hardly anybody checks where it came from.",
        "We hand our problems to whoever comes next, and call it a good move.",
        "The rules that matter most are the ones that nobody thinks to say aloud.",
        "Speed is what gets noticed.",
    ),
    minutes=8,
    least_minutes=3,
    priority="essential",
)
WHAT_IF = ReadyQuestion(
    phrase("What if the rules changed again tomorrow, and nobody told you?"),
    "Other things to suppose: a wrong call costs money; the table wins or loses as one.",
    ("I would blame myself first.", "We would find out from a customer.", "That was last Tuesday."),
    priority="low",
)
DIFFERENTLY = ReadyQuestion(
    phrase("What is one thing that you will do differently?"),
    "Ask for something small enough to do this week. Show a few, then give out the handout.",
    (
        "Say the number aloud in our stand-up.",
        "Ask why.",
        "Ask why.",
        "Check before I build on it.",
    ),
    priority="essential",
)
LET_GO = ReadyQuestion(
    phrase("Did you let a call go that you doubted? Why?"),
    "Nobody need own up aloud: this one is best answered on phones. Listen for the reasons: "
    "not sure enough, too late, not my turn, it suited me.",
    ("I was not sure enough.", "The next card was already down.", "It suited me.", "It suited me."),
    priority="high",
)
EASIER = ReadyQuestion(
    phrase("What made it easier, or harder, to challenge?"),
    "Sort the answers into the person, the table and the pace. Ask what happened after a "
    "table's first challenge, and after the first one that lost.",
    ("Easier once somebody else had.", "Harder after I lost a vote.", "Nobody likes to stop play."),
    priority="low",
)
WRONG_NUMBER = ReadyQuestion(
    phrase("Where at work does a wrong number go unchallenged?"),
    "Ask for a meeting or a document, never a person. Who is the first who could know, and what "
    "would it cost them to say so?",
    ("The forecast", "Delivery dates", "the forecast", "Any slide after the tenth"),
)
PLAN = ReadyQuestion(
    phrase("What was your table’s plan, and did it hold?"),
    "Ask a table with a long round and one with a short one. Did anyone say what was in their "
    "hand? No rule forbade it in the first game either.",
    ("Keep the count low.", "Never play a King.", "Say what you hold.", "Never play a King."),
    priority="high",
)
SHARED_GOAL = ReadyQuestion(
    phrase("What did you notice only once the goal was shared?"),
    "The cards, the rules and the people were the same. Draw out what the scoring had hidden: "
    "the next player's hand, and the price of a King.",
    ("That somebody comes after me.", "My best card was the table's worst.", "We talked more."),
    priority="low",
)
SCORED_APART = ReadyQuestion(
    phrase("Where at work are we scored apart for something that we do together?"),
    "Ask for two teams and one handover. Then ask what they competed with in the second game: "
    "the other tables. Did any table pass on its plan?",
    ("Sales and delivery", "Budgets", "budgets", "Closing tickets, when we should close causes"),
)
DISAGREED = ReadyQuestion(
    phrase("What did you think of the others when the counts did not agree?"),
    "Do not reveal anything yet. Collect the explanations: careless, cheating, slow, or is it me? "
    "If someone has guessed, ask when, and what they did about it.",
    ("Careless", "Cheating", "careless", "I thought it was me.", "Stubborn", "Careless"),
    priority="high",
)
SOONER = ReadyQuestion(
    phrase("What would have helped you find out sooner?"),
    "Every reminder card was within reach all along. Ask why a vote came before a question, and "
    "what the vote settled.",
    ("Showing each other our cards.", "Being allowed to talk.", "Asking how they got the number."),
    priority="low",
)
NEVER_TOLD = ReadyQuestion(
    phrase("Which of our rules would a newcomer never be told?"),
    "Those who joined most recently know best: ask them first, if they are willing.",
    ("Who really decides", "What “done” means", "what “done” means", "When it is fine to say no"),
)

_ALL = (
    FEELING, HAPPENED, LEARNED, CENTRAL, WHAT_IF, DIFFERENTLY, LET_GO, EASIER, WRONG_NUMBER,
    PLAN, SHARED_GOAL, SCORED_APART, DISAGREED, SOONER, NEVER_TOLD,
)  # fmt: skip
_BEFORE_FIGURES = (FEELING, HAPPENED, LET_GO, PLAN, DISAGREED)
"""These ask what happened. The other ready questions build on the figures, or give them away."""


def count_before_figures(texts: Sequence[str]) -> int:
    """How many of a run sheet's questions are asked before its figures are shown.

    It is two, unless that would put a ready question on the wrong side. The last is never one.
    """
    count = 2
    for at, question in enumerate(map(ready_question, texts)):
        if at == len(texts) - 1 or question not in (ANY, *_BEFORE_FIGURES):
            return min(count, at)
        if question is not ANY:
            count = max(count, at + 1)
    return 0


def ready_question(text: str) -> ReadyQuestion:
    """The ready question with this text. A facilitator's own question gets general notes."""
    return next((question for question in _ALL if question.text == text), ANY)
