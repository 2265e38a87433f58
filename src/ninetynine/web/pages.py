"""The Jinja environment for the web app's pages, which can also use the printouts' templates."""

from functools import cache

from jinja2 import Environment, PackageLoader

from ninetynine.printouts.rendering import environment
from ninetynine.rooms.settings import PRESET_TITLES

_ERASING_REACHES = (
    "This also reaches the copies that Ninety-Nine put aside when restoring, "
    "but not backups that you have saved yourself. "
    "If a restore took something away and you entered it again, the first entry stays in its copy."
)


def erasing_reaches(nightly_backups: int) -> str:
    """What every form that asks before it erases something says about copies."""
    if not nightly_backups:
        return _ERASING_REACHES
    nights = "night" if nightly_backups == 1 else f"{nightly_backups} nights"
    return f"{_ERASING_REACHES} The server’s nightly backups keep it for the next {nights}."


@cache
def templates(language: str) -> Environment:
    found = environment(language, PackageLoader("ninetynine.web"))
    found.globals["PRESET_TITLES"] = PRESET_TITLES
    return found
