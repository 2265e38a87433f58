"""Text as editors save it, and how a piece of it is quoted back in an error."""

import codecs
import re
from collections.abc import Iterable
from difflib import get_close_matches

DEEPEST_NESTING = 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def encoding_of(start: bytes) -> str:
    """The encoding of a file that starts with these bytes, the first character being ASCII."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if b"\0" in start[:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a small file, with plain line ends. Raises UnicodeDecodeError if it is none."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        text = data.decode("cp1252")  # Notepad's "ANSI".
    return re.sub(r"\r+\n?", "\n", text)


def too_deep(value: object, depth: int = DEEPEST_NESTING) -> bool:
    """Whether lists and tables lie more than `depth` inside one another."""
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return depth == 0 or any(
        too_deep(part, depth - 1) for part in value if isinstance(part, list | dict)
    )


def printable(text: str) -> str:
    """Text with whatever could steer a terminal written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """A user's value, short and harmless, for an error."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = str(value)
    text = printable(text if len(text) <= 40 else text[:40] + "…")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that names what was probably meant, or else all that could have been."""
    choices = list(known)
    word = word[:40]
    close = get_close_matches(word, choices, n=1) or [
        choice for choice in choices if len(word) > 2 and word in choice
    ]
    return f'Did you mean "{close[0]}"?' if close else f"Choose from: {', '.join(choices)}."
