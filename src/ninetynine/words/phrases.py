"""How code asks for a sentence in the reader's language.

A phrase is a piece of English text, and is its own key in the catalogues of translations. A
function that writes for players takes a `Translate`, named `_` as gettext's tools expect.
"""

from collections.abc import Callable
from gettext import NullTranslations

Translate = Callable[[str], str]

english_plural = NullTranslations().ngettext


def english(text: str) -> str:
    """Return the text unchanged. This is the `Translate` for English."""
    return text


def phrase(text: str) -> str:
    """Mark text for the catalogues where it is written, to be translated where it is shown."""
    return text
