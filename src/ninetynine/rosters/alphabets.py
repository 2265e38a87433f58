"""How the names of a list that is not Unicode read in each alphabet, for a person to pick one.

The bytes cannot tell: the same ones are `Muñoz` in Western Europe and `Muńoz` in Poland.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ninetynine.game.saved_text import CODE_PAGES, encoding_of
from ninetynine.rosters.names import tidy
from ninetynine.rosters.reading import Choices, read_roster
from ninetynine.rosters.rows import HEADER_WITHIN
from ninetynine.rosters.workbooks import ParseWorkbook

_OFFERED = [it for it in CODE_PAGES if it != "hp-roman8"]
_OFTEN_REALLY = {
    "cp1250": {"cp1252"},
    "cp949": {"gb18030", "big5hkscs"},
    "big5hkscs": {"gb18030"},
    "gb18030": {"big5hkscs"},
}
"""The guesses that chardet often gets wrong for a list of names, with what the list may be in."""
_MOST_NAMES = 5
_LONGEST_LINE = 4_000
_ASCII = frozenset(range(128))
_WORD = re.compile(r"[^\s!-@\[-`{-~’‘–·・、，]{1,40}")


class Alphabet(NamedTuple):
    encoding: str
    title: str
    names: list[str]
    """A few that another alphabet would spell differently."""
    is_likely: bool


def alphabets_of(data: bytes, parse_workbook: ParseWorkbook) -> list[Alphabet]:
    """Each alphabet in which the file is text, the likely ones first.

    Alphabets that give the same text are offered as one, under the commonest.
    """
    sample = _telling_lines(data)
    same_text: dict[int, list[str]] = {}
    for encoding in _OFFERED:
        with suppress(UnicodeError):
            same_text.setdefault(hash(data.decode(encoding)), []).append(encoding)
    names = {
        first: _names_in(sample.decode(first, "ignore"), parse_workbook)
        for first, *_ in same_text.values()
    }
    spelt_so = Counter(name for spelt in names.values() for name in spelt)
    found = [
        Alphabet(
            first,
            " or ".join(CODE_PAGES[it] for it in (first, *others)),
            _one_for_each_letter(sorted(names[first], key=spelt_so.__getitem__)),
            is_likely=2 * sum(map(_could_be_a_name, names[first])) > len(names[first]),
        )
        for first, *others in same_text.values()
    ]
    return sorted(found, key=lambda it: not it.is_likely)


def evident_encoding(data: bytes, alphabets: list[Alphabet]) -> str | None:
    """The encoding that a command may go on with unasked, or None if the names are in doubt."""
    likely = {data.decode(it.encoding): it.encoding for it in alphabets if it.is_likely}
    if len(likely) == 1:
        return next(iter(likely.values()))
    guess = encoding_of(data)
    found = likely.get(data.decode(guess, "replace"))
    return found if _OFTEN_REALLY.get(found or "", set()).isdisjoint(likely.values()) else None


def _telling_lines(data: bytes) -> bytes:
    """The top of the file and each later line with a new byte, since a whole school is slow."""
    seen, kept = set(_ASCII), list[bytes]()
    for line in filter(None, data.splitlines()):
        if len(kept) < 2 * HEADER_WITHIN or not seen.issuperset(line):
            kept.append(line[:_LONGEST_LINE])
            seen.update(line)
    return b"\n".join(kept)


def _names_in(text: str, parse_workbook: ParseWorkbook) -> list[str]:
    """The names that are not ASCII or, if none can be read, any such words."""
    people = read_roster(text, Choices(previewed=True), parse_workbook).people
    names = [it.name for it in people if not it.name.isascii()]
    words = (tidy(it) for it in _WORD.findall(text) if not it.isascii())
    return list(dict.fromkeys(names or words))


def _one_for_each_letter(names: Iterable[str]) -> list[str]:
    holders: dict[str, str] = {}
    for name in names:
        holders |= {it: name for it in name if not it.isascii() and it not in holders}
    return list(dict.fromkeys(holders.values()))[:_MOST_NAMES]


def _could_be_a_name(name: str) -> bool:
    return all(_could_be_a_word(it) for it in _WORD.findall(name) if not it.isascii())


def _could_be_a_word(word: str) -> bool:
    """False for what a wrong alphabet makes, such as `Mu±oz`, `MuÒoz`, `Muсoz` and `Èâàí`."""
    others = [it for it in word if not it.isascii()]
    is_latin = len(others) < len(word)
    return (
        all(unicodedata.category(it)[0] in "LM" for it in others)
        and (len(word) == 1 or all(is_latin == _is_latin(it) for it in others))
        and not any(one.islower() and it.isupper() and it in others for one, it in pairwise(word))
    )


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")
