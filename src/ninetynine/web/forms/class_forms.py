"""The forms on a class's page: their stored values, and the parts in which edits are merged.

`edits.py` does the merging. A `*_fields` function gives what is stored, and a `*_parts` function
gives the labels under which a clash is shown.

A level is a rule set of a certain difficulty. Supports are how a lesson is adapted for one pupil,
and a creature is the picture that goes with her name.
"""

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import LEVEL_TITLES
from ninetynine.rooms.creatures import CREATURES
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes.classes import ClassRecord
from ninetynine.web.forms.edits import SWITCH, FieldGroup, field
from ninetynine.words.catalogues import LANGUAGES

LEVEL_WORDS = {str(level): title for level, title in LEVEL_TITLES.items()}
_OF_THE_CLASS = {"": "The class’s"}
_SWITCHES = {
    "automatic_draws": "Automatic draws",
    "spoken": "Spoken prompts",
    "untimed": "No time limits",
    "own_sums": "Own sums",
}

CLASS_NAME = [field("name", "The class’s name")]


def level_parts(klass: ClassRecord) -> list[FieldGroup]:
    return [field("level", f"The level of {klass.name}", LEVEL_WORDS)]


def person_parts(pupil: Pupil) -> list[FieldGroup]:
    return [field("name", f"{pupil.name}’s name"), field("school_id", f"{pupil.name}’s school id")]


def supports_parts(pupil: Pupil) -> list[FieldGroup]:
    return [
        field("level", f"{pupil.name}’s level", LEVEL_WORDS | _OF_THE_CLASS),
        field("language", f"{pupil.name}’s language", {**LANGUAGES, **_OF_THE_CLASS}),
        field("creature", f"{pupil.name}’s creature", {**CREATURES, "": "None yet"}),
        *(field(name, f"{label} for {pupil.name}", SWITCH) for name, label in _SWITCHES.items()),
    ]


def level_fields(klass: ClassRecord, next_rules: Rules | None) -> dict[str, str]:
    """The level form's stored value. If other rules are played, picking any level is a change."""
    if next_rules is None or next_rules.name == klass.level:
        return {"level": klass.level}
    return {"level": f"“{next_rules.title}”"}


def person_fields(pupil: Pupil) -> dict[str, str]:
    return {"name": pupil.name, "school_id": pupil.school_id or ""}


def supports_fields(pupil: Pupil) -> dict[str, str]:
    return {
        "level": pupil.level or "",
        "language": pupil.supports.language or "",
        "creature": pupil.creature or "",
    } | {name: "on" if getattr(pupil.supports, name) else "" for name in _SWITCHES}
