"""Sentences with values in them, kept apart so that they can be translated when they are shown.

Every error that a user may read derives from `MessageError`, and is raised with a literal string or
a `Message`. tests/words/test_errors.py checks that none is built with an f-string.
"""

from collections.abc import Iterable

from ninetynine.words.phrases import Translate, english


class Message:
    """An English phrase with `{placeholders}`, and the values that fill them.

    `str()` gives the sentence in English. A value may itself be a `Message`. Any other value is
    left untranslated, and braces in it stay as they are, so a user's text is safe as a value.
    """

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values = values

    def translated(self, translate: Translate) -> str:
        values = {
            name: value.translated(translate) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translate(self.text).format_map(values) if values else translate(self.text)

    def __str__(self) -> str:
        return self.translated(english)

    def __repr__(self) -> str:
        return f"Message({self.text!r}, **{self.values!r})"


Reason = Message | str
"""What an error says. A plain string is a whole phrase that has no values."""


def as_message(reason: Reason) -> Message:
    return reason if isinstance(reason, Message) else Message(reason)


def either(options: Iterable[object]) -> object:
    """One or more values joined with "or", as a value for a `Message`."""
    joined, *rest = options
    for other in rest:
        joined = Message("{one} or {other}", one=joined, other=other)
    return joined


class MessageError(Exception):
    """The base of every error that a user may read. `str()` gives its message in English."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(str(reason))
        self.message = as_message(reason)

    def __str__(self) -> str:
        return str(self.message)
