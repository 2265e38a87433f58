"""Text as editors save it, and how a piece of it is quoted back in an error."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from ninetynine.words.messages import Message

DEEPEST_NESTING = 16

_UNICODE = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le",
    "utf-32-be",
)  # fmt: skip
_DOS_END_OF_FILE = b"\x1a"
CODE_PAGES = {
    "cp1252": "Western",
    "mac-roman": "Western, from a Mac",
    "cp850": "Western, from DOS",
    # Few files are in this one, but as a candidate it turns some of chardet's near ties to cp1252.
    "hp-roman8": "Western, from HP",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp949": "Korean",
}
"""What a file that is not Unicode may be in, with each alphabet's name."""

# It has the same letters, and chardet knows more Turkish lists by it than by cp1254 alone.
_WITHIN = {"iso8859-9": "cp1254"}

OnEncoding = Callable[[str], None]
"""Told the encoding in which a file is read."""


def encoding_of(
    data: bytes, *, code_pages: Iterable[str] = CODE_PAGES, within: int | None = None
) -> str:
    """A guess, if it is a code page. `within` is how many bytes to go by, if not all."""
    import chardet  # Slow to import, and most commands read no file.

    pages = set(code_pages)
    found = chardet.detect(
        data.removesuffix(_DOS_END_OF_FILE),
        max_bytes=within or max(1, len(data)),
        include_encodings=(*_UNICODE, *pages, *(it for it in _WITHIN if _WITHIN[it] in pages)),
        compat_names=False,
    )["encoding"]
    # It gives none for text that begins as a picture does, such as a list headed by “BM Smith”.
    return "utf-8" if found in (None, "ascii") else _WITHIN.get(str(found), str(found))


def note_on_guess(encoding: str) -> str | None:
    """What to tell whoever brought a file that is not Unicode."""
    if encoding not in CODE_PAGES:
        return None
    return f"The file is not Unicode, and was read as {encoding} ({CODE_PAGES[encoding]})."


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


def quoted(value: object) -> Message | str:
    """A user's value, short and harmless, for an error."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return Message("a list") if isinstance(value, list) else Message("a table")
    text = str(value)
    text = printable(text if len(text) <= 40 else text[:40] + "…")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: str, known: Iterable[str]) -> Message:
    """A sentence that names what was probably meant, or else all that could have been."""
    choices = list(known)
    word = word[:40]
    close = get_close_matches(word, choices, n=1) or [
        choice for choice in choices if len(word) > 2 and word in choice
    ]
    if close:
        return Message('Did you mean "{word}"?', word=close[0])
    return Message("Choose from: {words}.", words=", ".join(choices))
