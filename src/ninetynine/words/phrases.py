"""How code asks for a sentence in the reader's language. The English text is the key."""

from collections.abc import Callable
from gettext import NullTranslations

Translate = Callable[[str], str]

english_plural = NullTranslations().ngettext


def english(text: str) -> str:
    """The translation that changes nothing."""
    return text


def phrase(text: str) -> str:
    """Mark text for the catalogues where it is written, to be translated where it is shown."""
    return text
