"""The fields of the forms on a class's page, as they are stored."""

from ninetynine.game.rules import Rules
from ninetynine.learning.levels import LEVEL_TITLES
from ninetynine.rooms.creatures import CREATURES
from ninetynine.rooms.pupils import Pupil
from ninetynine.store.classes import ClassRecord
from ninetynine.web.forms.edits import SWITCH, field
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
CLASS_LEVEL = [field("level", "The class’s level", LEVEL_WORDS)]
PERSON = [field("name", "Name"), field("school_id", "School id")]
SUPPORTS = [
    field("level", "Level", LEVEL_WORDS | _OF_THE_CLASS),
    field("language", "Language", {**LANGUAGES, **_OF_THE_CLASS}),
    field("creature", "Creature", {**CREATURES, "": "None yet"}),
    *(field(name, label, SWITCH) for name, label in _SWITCHES.items()),
]


def level_fields(klass: ClassRecord, next_rules: Rules | None) -> dict[str, str]:
    """While the class plays other rules, setting even its own level is a change."""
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
