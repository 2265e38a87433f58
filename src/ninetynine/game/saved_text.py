"""Reading text that users' editors have saved, and quoting pieces of it safely in errors.

Rule files, records and class lists all use this module to guess a file's encoding.
"""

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
"""The encodings that a file may be in if it is not Unicode, each with its alphabet's name."""

# iso8859-9 has cp1254's letters, and chardet recognises more Turkish lists if it may guess either.
_READ_AS = {"iso8859-9": "cp1254"}

OnEncoding = Callable[[str], None]
"""A callback that is told the encoding in which a file is read."""


def encoding_of(
    data: bytes, *, code_pages: Iterable[str] = CODE_PAGES, within: int | None = None
) -> str:
    """The encoding of a file's bytes. Unicode is recognised, but a code page is only a guess.

    `within` limits how many bytes are examined.
    """
    import chardet  # Slow to import, and most commands read no file.

    pages = set(code_pages)
    guess = chardet.detect(
        data.removesuffix(_DOS_END_OF_FILE),
        max_bytes=within or max(1, len(data)),
        include_encodings=(
            *_UNICODE,
            *pages,
            *(alias for alias in _READ_AS if _READ_AS[alias] in pages),
        ),
        compat_names=False,
    )["encoding"]
    # chardet gives None for text that begins as a picture does, such as a list headed “BM Smith”.
    return "utf-8" if guess in (None, "ascii") else _READ_AS.get(str(guess), str(guess))


def note_on_guess(encoding: str) -> str | None:
    """A sentence that tells the user which encoding was guessed, or None for Unicode."""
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
    """The text with every character that could steer a terminal written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> Message | str:
    """A user's value, made short and harmless, to be a value in an error's message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | dict):
        return Message("a list") if isinstance(value, list) else Message("a table")
    text = str(value)
    text = printable(text if len(text) <= 40 else text[:40] + "…")
    return f'"{text}"' if isinstance(value, str) else text


def suggestion(word: str, known: Iterable[str]) -> Message:
    """A sentence that names the known word that was probably meant, or else lists them all."""
    choices = list(known)
    word = word[:40]
    close = get_close_matches(word, choices, n=1) or [
        choice for choice in choices if len(word) > 2 and word in choice
    ]
    if close:
        return Message('Did you mean "{word}"?', word=close[0])
    return Message("Choose from: {words}.", words=", ".join(choices))
