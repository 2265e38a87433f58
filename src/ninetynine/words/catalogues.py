"""The languages on offer, each read from its `.po` file."""

from functools import cache
from importlib.resources import files

from ninetynine.words.phrases import Translate

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch", "ar": "العربية"}
RIGHT_TO_LEFT = frozenset({"ar"})


@cache
def catalogue(language: str) -> dict[str, str]:
    """Each English phrase with its translation; empty for English itself."""
    source = files(__package__) / f"{language}.po"
    if language not in LANGUAGES or not source.is_file():
        return {}
    from babel.messages.pofile import read_po  # Slow to import, and English needs none of it.

    with source.open("rb") as file:
        return {
            str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string
        }


def translator(language: str) -> Translate:
    """A function that puts a phrase into `language`, or leaves it in English if it is missing."""
    phrases = catalogue(language)
    return lambda text: phrases.get(text, text)
