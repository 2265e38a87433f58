"""From the fields of the run sheet's form to a run sheet."""

import re
from collections.abc import Mapping

from ninetynine.game.rules import Rules
from ninetynine.rooms.run_sheet import Question, RunSheet, Step, StepKind
from ninetynine.rosters.names import tidy

MOST_STEPS = 12
MOST_QUESTIONS = 15
KINDS: dict[StepKind, str] = {
    "briefing": "Briefing",
    "practice": "One practice round",
    "play": "Play",
    "debrief": "Debrief",
}


class RunSheetError(ValueError):
    """The message names the field and the cause."""


def fields_of(sheet: RunSheet) -> dict[str, str]:
    fields = {"title": sheet.title}
    for at, step in enumerate(sheet.steps):
        fields |= {
            f"kind-{at}": step.kind,
            f"title-{at}": step.title,
            f"minutes-{at}": f"{step.minutes:g}",
            f"rules-{at}": step.rules.name if step.rules else "",
            f"silent-{at}": "yes" if step.silent else "",
            f"tables-{at}": ", ".join(map(str, step.tables)),
        }
    for at, question in enumerate(sheet.questions):
        fields[f"question-{at}"] = question.text
        fields[f"answered-{at}"] = "yes" if question.answered else ""
    return fields


def run_sheet_of(fields: Mapping[str, str], choices: Mapping[str, Rules]) -> RunSheet:
    """A step with no kind, and an empty question, are left out. Raises RunSheetError."""
    steps = [_step(fields, at, choices) for at in range(MOST_STEPS) if fields.get(f"kind-{at}")]
    played = [step for step in steps if step.played]
    if not played:
        raise RunSheetError("The run sheet needs at least one step of play.")
    if played[0].silent:
        raise RunSheetError("The first step of play cannot be silent: nothing comes before it.")
    questions = (
        Question(text, bool(fields.get(f"answered-{at}")))
        for at in range(MOST_QUESTIONS)
        if (text := _text(fields, f"question-{at}", 200, f"Question {at + 1}"))
    )
    title = _text(fields, "title", 80, "The title") or "Playing 99"
    return RunSheet(title, tuple(steps), tuple(questions))


def step_after_editing(fields: Mapping[str, str], old: RunSheet, current: int) -> int:
    """Where the step in hand stands once others are dropped. Raises RunSheetError."""
    if fields.get(f"kind-{current}") != old.steps[current].kind:
        raise RunSheetError(f"Step {current + 1} is under way. Move on before you drop it.")
    return sum(bool(fields.get(f"kind-{at}")) for at in range(current))


def question_after_editing(fields: Mapping[str, str], old: RunSheet, new: RunSheet, at: int) -> int:
    """Where a question that has answers now stands, moved or reworded. Raises RunSheetError."""
    before, after = ([question.text for question in it.questions] for it in (old, new))
    if before[at] in after:
        return after.index(before[at])
    reworded = tidy(fields.get(f"question-{at}", ""))
    if not reworded or reworded in before:
        raise RunSheetError(f"People have answered “{before[at]}”, so it cannot be dropped.")
    return after.index(reworded)


def _text(fields: Mapping[str, str], name: str, longest: int, label: str) -> str:
    text = tidy(fields.get(name, ""))
    if len(text) > longest:
        raise RunSheetError(f"{label} is longer than {longest} characters.")
    return text


def _step(fields: Mapping[str, str], at: int, choices: Mapping[str, Rules]) -> Step:
    place = f"Step {at + 1}"
    kind = next((it for it in KINDS if it == fields[f"kind-{at}"]), None)
    minutes = fields.get(f"minutes-{at}", "").strip().replace(",", ".") or "0"
    rules, tables = fields.get(f"rules-{at}", ""), fields.get(f"tables-{at}", "")
    if kind is None or (rules and rules not in choices):
        raise RunSheetError(f"{place}: choose its kind and its rules from the lists.")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", minutes) or float(minutes) > 240:
        raise RunSheetError(f"{place}: minutes must be a number from 0 to 240.")
    if not re.fullmatch(r"[\s,;]*([1-9][0-9]{0,2}([\s,;]+|$))*", tables):
        raise RunSheetError(f"{place}: give tables as numbers, such as 1, 3, 5, or none for all.")
    title = _text(fields, f"title-{at}", 60, f"{place}: the title") or KINDS[kind]
    if kind in ("briefing", "debrief"):
        return Step(kind=kind, title=title, minutes=float(minutes))
    return Step(
        kind=kind,
        title=title,
        minutes=float(minutes),
        rules=choices.get(rules),
        silent=bool(fields.get(f"silent-{at}")),
        tables=tuple(sorted(set(map(int, re.findall(r"[0-9]+", tables))))),
    )
