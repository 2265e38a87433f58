"""Merges the form that edits a workshop's plan, its run sheet, with a sheet that may have changed.

It is a three-way merge, as `edits.py` describes, of the fields that were `sent`, those that the
form had `shown` when it was opened, and those `stored` now. A step's fields end in its index, as in
`minutes-2`, and `was-2` holds the index that the step had when the form was opened. Steps are
merged field by field, unless either side has moved them. They are then merged as a whole.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ninetynine.game.rules import Rules
from ninetynine.insight.workshop.run_sheets import THEMES
from ninetynine.rooms.run_sheet import RunSheet
from ninetynine.web.forms.edits import (
    Clash,
    FieldGroup,
    Fields,
    field,
    have_moved,
    merge,
    original_values_field,
    shown_in,
)
from ninetynine.web.forms.run_sheet_form import (
    KINDS,
    MOST_OTHERS,
    MOST_QUESTIONS,
    MOST_STEPS,
    fields_of,
    with_origins,
)

_SWITCHES = {
    "silent": "silent change",
    "decides": "the table decides",
    "together": "one goal for the table",
    "quiet": "no talking",
    "fixed": "keep these minutes",
}
"""The labels of a step's checkboxes, by field. `Step` says what each means."""
_RULES = {"rules": "rules"} | {f"other{n}": f"rules, set {n + 2}" for n in range(MOST_OTHERS)}
"""The labels of a step's rule sets. A step has several if it teaches tables different rules."""
_OF_A_STEP = (
    {"title": "title", "kind": "kind", "minutes": "minutes", "tables": "for tables"}
    | _RULES
    | _SWITCHES
)
_OF_A_QUESTION = ("question", "answered")
"""A debrief question's fields: its text, and whether people answer it on their phones."""


def stored_fields(sheet: RunSheet) -> dict[str, str]:
    return with_origins(fields_of(sheet))


def saved_name(sheet: RunSheet) -> str:
    """The name under which a host's sheet is saved.

    The ready-made sheets of all themes share one title, so the name adds the theme, unless that is
    the default one.
    """
    return sheet.title if sheet.theme == "change" else f"{sheet.title} ({THEMES[sheet.theme].name})"


def whole_clash(theirs: RunSheet, mine: RunSheet, choices: Mapping[str, Rules]) -> Clash:
    """A clash that asks the host to choose between two whole run sheets."""
    whole = _whole_sheet({name: rules.title for name, rules in choices.items()})
    return Clash(whole.label, whole.describe(fields_of(theirs)), whole.describe(fields_of(mine)))


def merged(sent: Fields, sheet: RunSheet, choices: Mapping[str, Rules]) -> dict[str, str]:
    """The form as if its user had made her changes to `sheet`. Raises ChangedMeanwhileError."""
    stored, sent = stored_fields(sheet), with_origins(sent)
    shown = shown_in(sent)
    # A form that was filled from another sheet names it in `from`. Its rows match none of ours.
    is_from_another_sheet = "from" in sent
    # The page ticks the checkbox of each empty question, ready for use. That is no edit.
    sent |= {f"answered-{n}": "" for n in range(MOST_QUESTIONS) if not sent.get(f"question-{n}")}
    titles = {name: rules.title for name, rules in choices.items()}
    # Each list is merged as one part, unless its rows can still be matched one to one.
    steps = [_all_steps(titles)]
    questions = [_questions("The questions", range(MOST_QUESTIONS))]
    if have_moved(_step_rows(shown), _step_rows(stored)):
        # Someone else has moved the steps, so the form's `was-N` indexes are brought up to date.
        places = _new_places(_step_rows(shown), _step_rows(stored))
        sent = _with_places(sent, places) | original_values_field(_with_places(shown, places))
    elif not is_from_another_sheet and not _is_rearranged(sent):
        steps = list(_fields_of_steps(titles))
    if not is_from_another_sheet and not have_moved(_question_rows(shown), _question_rows(stored)):
        questions = [_questions(f"Question {at + 1}", [at]) for at in range(MOST_QUESTIONS)]
    parts = [field("title", "The workshop’s title"), *steps, *questions]
    if shown.get("theme") != sheet.theme:
        parts = [_whole_sheet(titles)]
    return merge(sent, stored, parts)


def _places_of_steps(fields: Fields) -> list[int]:
    return [at for at in range(MOST_STEPS) if fields.get(f"kind-{at}")]


def _step_rows(fields: Fields) -> list[list[str]]:
    return [[fields.get(f"{it}-{at}", "") for it in _OF_A_STEP] for at in _places_of_steps(fields)]


def _question_rows(fields: Fields) -> list[list[str]]:
    return [[text] for at in range(MOST_QUESTIONS) if (text := fields.get(f"question-{at}"))]


def _is_rearranged(sent: Fields) -> bool:
    return any(sent[f"was-{at}"] != str(at) for at in _places_of_steps(sent))


def _new_places(shown: list[list[str]], stored: list[list[str]]) -> dict[str, str]:
    """Where each step that the form showed now stands, going by its title and kind."""
    unmatched, places = dict(enumerate(stored)), {}
    for was, row in enumerate(shown):
        now = next((at for at, it in unmatched.items() if it[:2] == row[:2]), None)
        if now is not None:
            places[str(was)] = str(now)
            del unmatched[now]
    return places


def _with_places(fields: Fields, places: Mapping[str, str]) -> dict[str, str]:
    return {k: places.get(it, "") if k.startswith("was-") else it for k, it in fields.items()}


def _fields_of_steps(titles: Mapping[str, str]) -> Iterator[FieldGroup]:
    words: dict[str, Mapping[str, str]] = {"kind": {str(k): it for k, it in KINDS.items()}}
    words |= dict.fromkeys(_RULES, titles) | {it: {"": "Off", "yes": "On"} for it in _SWITCHES}
    for at in range(MOST_STEPS):
        for name, label in _OF_A_STEP.items():
            yield field(f"{name}-{at}", f"Step {at + 1}: {label}", words.get(name))


def _all_steps(titles: Mapping[str, str]) -> FieldGroup:
    def describe(fields: Fields) -> str:
        return "\n".join(map(partial(_step_in_words, titles), _step_rows(fields)))

    names = [f"{it}-{at}" for at in range(MOST_STEPS) for it in ("was", *_OF_A_STEP)]
    return FieldGroup("The steps", names, describe)


def _step_in_words(titles: Mapping[str, str], row: list[str]) -> str:
    step = dict(zip(_OF_A_STEP, row, strict=True))
    details = (
        step["title"] or next((it for kind, it in KINDS.items() if kind == step["kind"]), ""),
        f"{step['minutes'] or 0} min",
        *(titles.get(step[name], step[name]) for name in _RULES),
        step["tables"] and f"tables {step['tables']}",
        *(label for name, label in _SWITCHES.items() if step[name]),
    )
    return " · ".join(filter(None, details))


def _questions(label: str, places: Sequence[int]) -> FieldGroup:
    def describe(fields: Fields) -> str:
        return "\n".join(
            text if fields.get(f"answered-{at}") else f"{text} (not answered on phones)"
            for at in places
            if (text := fields.get(f"question-{at}"))
        )

    return FieldGroup(label, [f"{it}-{at}" for at in places for it in _OF_A_QUESTION], describe)


def _whole_sheet(titles: Mapping[str, str]) -> FieldGroup:
    """The whole sheet as one part, for sheets of different themes, which have nothing to merge."""
    parts = field("title", ""), _all_steps(titles), _questions("", range(MOST_QUESTIONS))
    return FieldGroup(
        "The run sheet",
        ["theme", *(name for part in parts for name in part.names)],
        lambda fields: "\n".join(part.describe(fields) for part in parts),
    )
