"""The languages on offer, each read from its gettext catalogue: a `.po` file in this folder.

Python code and templates translate with `translations`. The browser's scripts translate on the
device, with the words that `for_scripts` gives them.
"""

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
"""The catalogue's comment on each phrase that scripts need. A page is sent no other phrases."""
FOR_SHARED_SCREENS = "for shared screens"
"""The comment in its place if only the projector or a table's device needs the phrase, which keeps
it out of a player's first load.
"""

ScriptWords = dict[str, str | dict[str, str]]
"""Translations by English phrase. A plural has one for each category of `Intl.PluralRules`."""


class _Translations(gettext.GNUTranslations):
    def gettext(self, message: str) -> str:
        """Translate the text, unless it is empty.

        A catalogue keeps its header under the empty phrase, and a user's text may be empty.
        """
        return message and super().gettext(message)


def _is_translated(language: str) -> bool:
    return language != "en" and language in LANGUAGES


def source_of(language: str) -> bytes:
    """The bytes of a language's `.po` file."""
    return (files(__package__) / f"{language}.po").read_bytes()


def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po  # Slow to import, and English needs none of it.

    return read_po(io.BytesIO(source_of(language)), locale=language)


@cache
def translations(language: str) -> gettext.NullTranslations:
    """A language's catalogue, compiled in memory. Any phrase that it lacks stays in English."""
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
def for_scripts(language: str, part: str = FOR_SCRIPTS) -> ScriptWords:
    """The translations that a page's scripts need, or none for English.

    A page may not run a catalogue's formula for plurals, so it is given each category's form.
    """
    if not _is_translated(language):
        return {}
    from babel import Locale

    category_of, compiled = Locale(language).plural_form, translations(language)
    examples = {category_of(number): number for number in range(200)}
    words: ScriptWords = {}
    for message in catalogue(language):
        if part not in message.auto_comments:
            continue
        if not isinstance(message.id, str):
            one, many = message.id
            words[one] = {
                kind: compiled.ngettext(one, many, number) for kind, number in examples.items()
            }
        else:
            words[message.id] = compiled.gettext(message.id)
    return words
