"""The languages on offer, each read from its `.po` file."""

import gettext
import io
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from ninetynine.words.phrases import Translate

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = {"en": "English", "es": "Español", "fr": "Français", "de": "Deutsch", "ar": "العربية"}
RIGHT_TO_LEFT = frozenset({"ar"})
FOR_SCRIPTS = "for scripts"
"""The comment on each phrase that a page may have to translate itself. It is sent no others."""

ScriptWords = dict[str, str | dict[str, str]]
"""By its English, each phrase's translation; or one for each category of `Intl.PluralRules`."""


class _Translations(gettext.GNUTranslations):
    def gettext(self, message: str) -> str:
        """A catalogue keeps its header under the empty phrase, which a user's text may be."""
        return message and super().gettext(message)


def _is_translated(language: str) -> bool:
    return language != "en" and language in LANGUAGES


def source_of(language: str) -> bytes:
    return (files(__package__) / f"{language}.po").read_bytes()


def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Slow to import, and English needs none of it.

    return read_po(io.BytesIO(source_of(language)), locale=language)


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Whatever a language lacks stays in English."""
    if not _is_translated(language):
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return _Translations(compiled)


def translator(language: str) -> Translate:
    return translations(language).gettext


@cache
def for_scripts(language: str) -> ScriptWords:
    """A page may not run a catalogue's formula for plurals, so it is given each category's form."""
    if not _is_translated(language):
        return {}
    from babel import Locale

    category_of, found = Locale(language).plural_form, translations(language)
    examples = {category_of(number): number for number in range(200)}
    words: ScriptWords = {}
    for message in catalogue(language):
        if FOR_SCRIPTS not in message.auto_comments:
            continue
        if not isinstance(message.id, str):
            one, many = message.id
            words[one] = {kind: found.ngettext(one, many, it) for kind, it in examples.items()}
        else:
            words[message.id] = found.gettext(message.id)
    return words
