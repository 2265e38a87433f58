"""Converts between the fields of the form that edits a workshop's plan and a `RunSheet`.

A field of a step or a question ends in its index, as in `minutes-2`.

A `silent` step changes the rules without telling the players. A step's `others` are further rule
sets, which it teaches to different tables in secret. A theme is a kind of workshop, and "change" is
the default one.
"""

import re
from collections.abc import Container, Mapping
from typing import get_args

from ninetynine.game.rules import Rules
from ninetynine.rooms.run_sheet import Question, RunSheet, Step, StepKind, Theme
from ninetynine.rosters.names import tidy, tidy_lines
from ninetynine.words.messages import Message, MessageError

MOST_STEPS = 20
MOST_QUESTIONS = 15
MOST_OTHERS = 3
KINDS: dict[StepKind, str] = {
    "briefing": "Briefing",
    "practice": "One practice round",
    "play": "Play",
    "plan": "Tables plan",
    "move": "Some move on",
    "debrief": "Debrief",
}

# Matches the name of a step's field, giving what it holds and the step's index.
_OF_A_STEP = re.compile(r"(?!question-|answered-)([a-z0-9]+)-([0-9]{1,2})")


class RunSheetError(MessageError):
    """The form cannot be saved. The message names the field and the cause."""


def fields_of(sheet: RunSheet) -> dict[str, str]:
    """The form's fields, with the minutes as they were written. See `step_minutes.py`."""
    fields = {"title": sheet.title, "theme": sheet.theme}
    for at, step in enumerate(sheet.as_written.steps):
        fields |= {
            f"kind-{at}": step.kind,
            f"title-{at}": step.title,
            f"minutes-{at}": f"{step.minutes:g}",
            f"fixed-{at}": "yes" if step.fixed else "",
            f"rules-{at}": step.rules.name if step.rules else "",
            f"silent-{at}": "yes" if step.silent else "",
            f"tables-{at}": ", ".join(map(str, step.tables)),
            f"decides-{at}": "yes" if step.table_decides else "",
            f"together-{at}": "yes" if step.together else "",
            f"quiet-{at}": "yes" if step.quiet else "",
        }
        fields |= {f"other{n}-{at}": rules.name for n, rules in enumerate(step.others)}
    for at, question in enumerate(sheet.questions):
        fields[f"question-{at}"] = question.text
        fields[f"answered-{at}"] = "yes" if question.answered else ""
    return fields


def with_origins(fields: Mapping[str, str]) -> dict[str, str]:
    """Give each step a `was` field with its index in the room's sheet, to know it if it moves."""
    places = (at for at in range(MOST_STEPS) if fields.get(f"kind-{at}"))
    return {f"was-{at}": str(at) for at in places} | dict(fields)


def rearranged(fields: Mapping[str, str]) -> tuple[dict[str, str], int]:
    """Insert or move a step, as the button named in `do` asks. Raises RunSheetError.

    Returns the new fields, and the step's new index.
    """
    steps: dict[int, dict[str, str]] = {}
    rest = {}
    for name, value in with_origins(fields).items():
        if found := _OF_A_STEP.fullmatch(name):
            steps.setdefault(int(found[2]), {})[found[1]] = value
        else:
            rest[name] = value
    # The button's value is `insert`, `up` or `down`, and then the step's index, as in `up-2`.
    # Any other value leaves the order as it is.
    action, _, number = rest.pop("do").partition("-")
    places = sorted(at for at, step in steps.items() if step.get("kind"))
    order = [steps[at] for at in places]
    at = sum(place < int(number) for place in places) if number.isdecimal() else 0
    if action == "insert":
        if len(order) >= MOST_STEPS:
            raise RunSheetError(Message("A run sheet holds {most} steps.", most=MOST_STEPS))
        at = min(at + 1, len(order))
        # A new step has no referee if the step of play before it had none.
        played = [it for it in order[:at] if it["kind"] in ("practice", "play")]
        decides = played[-1].get("decides", "") if played else ""
        order.insert(
            at, {"kind": "play", "minutes": "5", "fixed": "yes", "decides": decides, "was": ""}
        )
    elif action in ("up", "down") and at < len(order):
        step, at = order.pop(at), max(0, at - 1) if action == "up" else min(at + 1, len(order))
        order.insert(at, step)
    for place, step in enumerate(order):
        rest |= {f"{name}-{place}": value for name, value in step.items()}
    return rest, at


def run_sheet_of(fields: Mapping[str, str], choices: Mapping[str, Rules]) -> RunSheet:
    """Make a run sheet, less steps with no kind and empty questions. Raises RunSheetError."""
    steps = [_step(fields, at, choices) for at in range(MOST_STEPS) if fields.get(f"kind-{at}")]
    played = [step for step in steps if step.played]
    if not played:
        raise RunSheetError("The run sheet needs at least one step of play.")
    if played[0].silent:
        raise RunSheetError("The first step of play cannot be silent: nothing comes before it.")
    questions = (
        Question(text, bool(fields.get(f"answered-{at}")))
        for at in range(MOST_QUESTIONS)
        if (
            text := text_in(
                fields, f"question-{at}", 200, Message("Question {number}", number=at + 1)
            )
        )
    )
    title = text_in(fields, "title", 80, Message("The title")) or "Playing 99"
    theme: Theme = next((it for it in get_args(Theme) if it == fields.get("theme")), "change")
    _check_the_secret_holds(played, theme)
    return RunSheet(title, tuple(steps), tuple(questions), theme)


def _check_the_secret_holds(played: list[Step], theme: Theme) -> None:
    """Raise RunSheetError if the steps could not keep the tables' different rules secret."""
    if theme == "merger" and not played[0].others:
        raise RunSheetError(
            Message(
                "Merger needs its first step of play, “{title}”, to teach tables different "
                "rules. Give it a set under Rules, and the others under “Teach tables "
                "different rules”.",
                title=played[0].title,
            )
        )
    is_secret = False
    for step in played:
        if is_secret and step.silent and step.rules:
            raise RunSheetError(
                Message(
                    "“{title}” cannot change the rules silently while tables have different ones.",
                    title=step.title,
                )
            )
        if step.rules and not step.tables:
            is_secret = bool(step.others)


def step_after_editing(fields: Mapping[str, str], old: RunSheet, current: int) -> int:
    """The `current` step's index after an edit. Raises RunSheetError if it is dropped."""
    fields = with_origins(fields)
    kept = [at for at in range(MOST_STEPS) if fields.get(f"kind-{at}")]
    for place, at in enumerate(kept):
        if (fields[f"was-{at}"], fields[f"kind-{at}"]) == (str(current), old.steps[current].kind):
            return place
    raise RunSheetError(
        Message(
            "“{title}” is under way. Move on before you drop it.", title=old.steps[current].title
        )
    )


def origins_of_steps(fields: Mapping[str, str], old: RunSheet) -> list[int | None]:
    """For each step of the edited sheet, its index in `old`, or None if it is new."""
    fields, known = with_origins(fields), {str(at): at for at in range(len(old.steps))}
    return [known.get(fields[f"was-{at}"]) for at in range(MOST_STEPS) if fields.get(f"kind-{at}")]


def places_of_questions(
    fields: Mapping[str, str], old: RunSheet, new: RunSheet, answered: Container[int]
) -> tuple[int | None, ...]:
    """The new index of each old question, or None if it is dropped.

    A question is known by its text, or else as what its box now holds. Raises RunSheetError if one
    of the `answered` is dropped.
    """
    unclaimed = dict(enumerate(question.text for question in new.questions))

    def claim(text: str) -> int | None:
        place = next((at for at, it in unclaimed.items() if it == text), None)
        return place if place is not None and unclaimed.pop(place) else None

    places = [claim(question.text) for question in old.questions]
    for at, question in enumerate(old.questions):
        if places[at] is None:
            places[at] = claim(tidy(fields.get(f"question-{at}", "")))
        if places[at] is None and at in answered:
            raise RunSheetError(
                Message(
                    "People have answered “{question}”, so it cannot be dropped.",
                    question=question.text,
                )
            )
    return tuple(places)


def text_in(
    fields: Mapping[str, str], name: str, longest: int, label: Message, *, paragraphs: bool = False
) -> str:
    text = (tidy_lines if paragraphs else tidy)(fields.get(name, ""))
    if len(text) > longest:
        raise RunSheetError(
            Message("{label} is longer than {longest} characters.", label=label, longest=longest)
        )
    return text


def _step(fields: Mapping[str, str], at: int, choices: Mapping[str, Rules]) -> Step:
    number = at + 1
    kind = next((it for it in KINDS if it == fields[f"kind-{at}"]), None)
    minutes = fields.get(f"minutes-{at}", "").strip().replace(",", ".") or "0"
    rules, tables = fields.get(f"rules-{at}", ""), fields.get(f"tables-{at}", "")
    if kind is None or (rules and rules not in choices):
        raise RunSheetError(
            Message("Step {number}: choose its kind and its rules from the lists.", number=number)
        )
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,3})?", minutes) or float(minutes) > 240:
        raise RunSheetError(
            Message("Step {number}: minutes must be a number from 0 to 240.", number=number)
        )
    if not re.fullmatch(r"[\s,;]*([1-9][0-9]{0,2}([\s,;]+|$))*", tables):
        raise RunSheetError(
            Message(
                "Step {number}: give tables as numbers, such as 1, 3, 5, or none for all.",
                number=number,
            )
        )
    title = (
        text_in(fields, f"title-{at}", 60, Message("Step {number}: the title", number=number))
        or KINDS[kind]
    )
    fixed = bool(fields.get(f"fixed-{at}"))
    if kind not in ("practice", "play"):
        return Step(kind=kind, title=title, minutes=float(minutes), fixed=fixed)
    others = list(filter(None, (fields.get(f"other{n}-{at}") for n in range(MOST_OTHERS))))
    if not choices.keys() >= set(others):
        raise RunSheetError(
            Message("Step {number}: choose the other tables' rules from the lists.", number=number)
        )
    step = Step(
        kind=kind,
        title=title,
        minutes=float(minutes),
        fixed=fixed,
        rules=choices.get(rules),
        silent=bool(fields.get(f"silent-{at}")),
        tables=tuple(sorted(set(map(int, re.findall(r"[0-9]+", tables))))),
        others=tuple(choices[name] for name in others),
        table_decides=bool(others or fields.get(f"decides-{at}")),
        together=bool(fields.get(f"together-{at}")),
        quiet=bool(fields.get(f"quiet-{at}")),
    )
    _check_secret_rules(step, number)
    return step


def _check_secret_rules(step: Step, number: int) -> None:
    if not step.others:
        return
    if step.rules is None or step.tables or step.silent:
        raise RunSheetError(
            Message(
                "Step {number}: to teach tables different rules, choose the first table's "
                "under Rules, and leave “For tables” and “Silent change” empty.",
                number=number,
            )
        )
    for rules in step.others:
        if not rules.differs_only_in_counts(step.rules):
            raise RunSheetError(
                Message(
                    "Step {number}: “{other}” and “{first}” cannot share a table. They may differ"
                    " only in what cards do to the count.",
                    number=number,
                    other=rules.title,
                    first=step.rules.title,
                )
            )
