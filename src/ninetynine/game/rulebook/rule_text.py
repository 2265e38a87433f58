"""Reading and writing the TOML text of a rule file.

Teachers type these files by hand, so reading forgives a word processor's curly quotes and dashes,
and explains a syntax error in plain words. `keys.py` turns the parsed keys into rules.
"""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import tomli_w

from ninetynine.game.rulebook.values import RulesError
from ninetynine.game.saved_text import (
    DEEPEST_NESTING,
    OnEncoding,
    encoding_of,
    printable,
    quoted,
    too_deep,
)
from ninetynine.words.messages import Message

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 1000

_CODE_PAGES = ("cp1252",)
"""The only encoding tried besides Unicode, which Notepad calls “ANSI”.

A rule file has too few accents to tell one code page from another, and a file that opened once must
always open.
"""
_TOO_DEEP = Message("lists and tables are nested more than {depth} deep.", depth=DEEPEST_NESTING)
# Strings and comments come first, so that what is inside them is left alone.
_TYPED_BY_HAND = re.compile(
    r"""(?P<kept> "(?:[^"\\\n]|\\.)*" | '[^'\n]*' | \#.* )
      | [“”„‘] (?P<curly> [^“”"\n]*? ) (?:[“”"] | ’(?!\w))
      | (?P<switch> \b(?:true|false)\b )
      | (?P<minus> [−–] )
      | (?P<space> [^\S\n] | [\ufeff\u200b\x1a] | ^```\w*$ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def parse(data: bytes, on_encoding: OnEncoding | None = None) -> dict[str, Any]:
    """The keys in a rule file. Raises RulesError."""
    if len(data) > LARGEST_FILE:
        raise RulesError(
            Message("a rule file may be at most {largest} KiB.", largest=LARGEST_FILE // 1024)
        )
    encoding = encoding_of(data, code_pages=_CODE_PAGES)
    try:
        text = re.sub(r"\r+\n?", "\n", data.decode(encoding))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise RulesError("this is not a plain text file. Save it from a text editor, as UTF-8.")
    if on_encoding is not None:
        on_encoding(encoding)
    lines = text.split("\n")
    for position, line in enumerate(lines, 1):
        # The parser's work grows with the square of a dotted key's length.
        if len(line) > LONGEST_LINE:
            raise RulesError(
                Message(
                    "line {position} is longer than {longest:,} characters.",
                    position=position,
                    longest=LONGEST_LINE,
                )
            )
    try:
        try:
            keys = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            keys = tomllib.loads(_TYPED_BY_HAND.sub(_as_toml, text) + "\n")
    except tomllib.TOMLDecodeError as error:
        raise RulesError(_explained(str(error), lines)) from None
    except RecursionError:
        raise RulesError(_TOO_DEEP) from None
    if too_deep(keys):
        raise RulesError(_TOO_DEEP)
    return keys


def write(keys: Mapping[str, Any]) -> str:
    """The text of a rule file with these keys, and one line for each rank or single card."""
    settings = {key: value for key, value in keys.items() if key != "cards"}
    lines = [tomli_w.dumps(settings), "[cards]"]
    for rank, effect in keys["cards"].items():
        parts = ", ".join(f"{key} = {str(value).lower()}" for key, value in effect.items())
        lines.append(f"{rank} = {{ {parts} }}")
    return "\n".join(lines) + "\n"


def _as_toml(typed: re.Match[str]) -> str:
    """The valid TOML for something that `_TYPED_BY_HAND` has matched."""
    match typed.lastgroup:
        case "curly":
            return f'"{typed["curly"]}"'
        case "switch":
            return typed[0].lower()
        case "minus":
            return "-"
        case "space":
            return " "
        case _:
            return typed[0]


def _explained(complaint: str, lines: list[str]) -> Message:
    """The TOML parser's complaint, in words that tell a teacher what to change."""
    place = re.search(r" \(at line (\d+), column \d+\)$", complaint)
    if place is None or int(place[1]) > len(lines):
        return Message("this is not valid TOML: {cause}.", cause=printable(complaint[-200:]))
    line = lines[int(place[1]) - 1].strip()
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = Message("It gives a key for the second time.")
    elif bare := re.fullmatch(r"(\w{1,20})\s*=\s*([^\W\d][\w -]{0,40})", line):
        cause = Message('Words need quotes: {key} = "{words}"', key=bare[1], words=bare[2])
    elif re.match(r"[^=\"'#]*([♣♦♥♠]| of )[^=]*=", line):
        cause = Message("Name one card by its rank and the capital of its suit, as in AS or 10H.")
    elif "=" not in line and not line.startswith("["):
        cause = Message("Write each setting as key = value, and begin a note with #.")
    else:
        cause = Message("{complaint}.", complaint=printable(complaint[: place.start()][:200]))
    return Message(
        "line {number} ({line}) cannot be read. {cause}",
        number=place[1],
        line=quoted(line),
        cause=cause,
    )
