"""The ready run sheets, one for each theme, from which a facilitator picks.

A run sheet is the plan of a workshop: its timed steps, and the questions for the debrief.
"""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from ninetynine.game.rulebook import shipped_rules
from ninetynine.game.rules import Effect, Rules
from ninetynine.insight.workshop import questions as ask
from ninetynine.rooms.run_sheet import Question, RunSheet, Step, Theme
from ninetynine.words.phrases import phrase

OPENING_RULES = "workshop"
"""The name of the rules that a workshop plays until a step names others."""


class About(NamedTuple):
    """How a theme is described to the facilitator."""

    name: str
    text: str


THEMES: dict[Theme, About] = {
    "change": About("Change", "The rules change. What do our habits do next?"),
    "speaking-up": About("Speaking up", "There is no referee. Who challenges a wrong call?"),
    "together": About("Together", "The same game, competing and then with one goal."),
    "merger": About("Merger", "Tables learn different rules unawares, and then mix."),
}


@cache
def merger_rules() -> dict[str, Rules]:
    """The Merger theme's secret rule sets, by name.

    Any two differ in the ten and the Queen, which is one card in six or seven.
    """
    usual = shipped_rules(OPENING_RULES)
    tens_and_queens = {"A": ((-10,), (10,)), "B": ((10,), (-10,)), "C": ((), (20,))}
    sets = (
        replace(
            usual,
            name=f"merger-{letter.lower()}",
            title=f"Merger, set {letter}",
            summary="",
            cards=usual.cards | {"10": Effect(add=ten), "Q": Effect(add=queen)},
        )
        for letter, (ten, queen) in tens_and_queens.items()
    )
    return {rules.name: rules for rules in sets}


def usual_run_sheet() -> RunSheet:
    return ready_run_sheet("change")


def ready_run_sheet(theme: Theme) -> RunSheet:
    steps = (
        Step(kind="briefing", title=phrase("Briefing"), minutes=5.0),
        *_steps(theme),
        Step(kind="debrief", title=phrase("Debrief"), minutes=37.0),
    )
    questions = tuple(Question(question.text) for question in _QUESTIONS[theme])
    # The title is on the projector, where it must not give the theme away.
    return RunSheet(phrase("Playing 99"), steps, questions, theme)


_QUESTIONS: dict[Theme, tuple[ask.ReadyQuestion, ...]] = {
    "change": (ask.FEELING, ask.HAPPENED, ask.LEARNED, ask.CENTRAL, ask.WHAT_IF, ask.DIFFERENTLY),
    "speaking-up": (
        ask.FEELING, ask.LET_GO, ask.EASIER, ask.CENTRAL, ask.WRONG_NUMBER, ask.DIFFERENTLY,
    ),
    "together": (
        ask.FEELING, ask.PLAN, ask.SHARED_GOAL, ask.CENTRAL, ask.SCORED_APART, ask.DIFFERENTLY,
    ),
    "merger": (
        ask.FEELING, ask.DISAGREED, ask.SOONER, ask.CENTRAL, ask.NEVER_TOLD, ask.DIFFERENTLY,
    ),
}  # fmt: skip


def _steps(theme: Theme) -> tuple[Step, ...]:
    usual = shipped_rules(OPENING_RULES)
    warm_up = Step(kind="practice", title=phrase("Practice round"), minutes=3.0, rules=usual)
    play = Step(kind="play", title=phrase("Play"), minutes=10.0, rules=usual)
    new_rules = replace(play, title=phrase("New rules"), rules=shipped_rules("new-99"))
    match theme:
        case "change":
            return warm_up, play, new_rules
        case "speaking-up":
            return (
                warm_up,
                replace(play, title=phrase("No referee"), minutes=8.0, table_decides=True),
                replace(new_rules, minutes=8.0, table_decides=True),
            )
        case "together":
            return (
                warm_up,
                replace(play, minutes=6.0),
                Step(kind="plan", title=phrase("Plan"), minutes=2.0),
                replace(play, title=phrase("Play together"), rules=None, together=True),
            )
        case "merger":
            first, *others = merger_rules().values()
            at_home = replace(play, minutes=5.0, rules=None, table_decides=True)
            move = Step(kind="move", title=phrase("Move on"), minutes=2.0)
            mixed = replace(at_home, title=phrase("New tables"), minutes=7.0, quiet=True)
            return (
                replace(warm_up, rules=first, others=tuple(others), table_decides=True),
                at_home,
                move,
                mixed,
                move,
                replace(mixed, title=phrase("Last tables")),
            )
