"""Showing how a class list that is not Unicode reads in each encoding, so that a person can pick.

The bytes cannot tell: the same ones are `Muñoz` in Western Europe and `Muńoz` in Poland. Teachers
are shown an encoding as an "alphabet".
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

_OFFERED = [encoding for encoding in CODE_PAGES if encoding != "hp-roman8"]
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
    """One encoding on offer, with a sample of the list as it reads in that encoding."""

    encoding: str
    title: str
    names: list[str]
    """A few names that another encoding would spell differently."""
    is_likely: bool
    """True if most of the names look like real ones in this encoding."""


def alphabets_of(data: bytes, parse_workbook: ParseWorkbook) -> list[Alphabet]:
    """Each alphabet in which the file is text, the likely ones first.

    Alphabets that give the same text are offered as one, under the commonest.
    """
    sample = _sample_lines(data)
    same_text: dict[int, list[str]] = {}
    for encoding in _OFFERED:
        with suppress(UnicodeError):
            same_text.setdefault(hash(data.decode(encoding)), []).append(encoding)
    names = {
        first: _names_in(sample.decode(first, "ignore"), parse_workbook)
        for first, *_ in same_text.values()
    }
    spelt_so = Counter(name for spelt in names.values() for name in spelt)
    alphabets = [
        Alphabet(
            first,
            " or ".join(CODE_PAGES[encoding] for encoding in (first, *others)),
            _one_for_each_letter(sorted(names[first], key=spelt_so.__getitem__)),
            is_likely=2 * sum(map(_could_be_a_name, names[first])) > len(names[first]),
        )
        for first, *others in same_text.values()
    ]
    return sorted(alphabets, key=lambda alphabet: not alphabet.is_likely)


def evident_encoding(data: bytes, alphabets: list[Alphabet]) -> str | None:
    """The encoding that a command may use without asking, or None if several are plausible."""
    likely = {
        data.decode(alphabet.encoding): alphabet.encoding
        for alphabet in alphabets
        if alphabet.is_likely
    }
    if len(likely) == 1:
        return next(iter(likely.values()))
    guess = encoding_of(data)
    guessed = likely.get(data.decode(guess, "replace"))
    return guessed if _OFTEN_REALLY.get(guessed or "", set()).isdisjoint(likely.values()) else None


def _sample_lines(data: bytes) -> bytes:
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
    names = [person.name for person in people if not person.name.isascii()]
    words = (tidy(word) for word in _WORD.findall(text) if not word.isascii())
    return list(dict.fromkeys(names or words))


def _one_for_each_letter(names: Iterable[str]) -> list[str]:
    """A few of the names, chosen so that each shows another letter that is not ASCII."""
    holders: dict[str, str] = {}
    for name in names:
        holders |= {
            letter: name for letter in name if not letter.isascii() and letter not in holders
        }
    return list(dict.fromkeys(holders.values()))[:_MOST_NAMES]


def _could_be_a_name(name: str) -> bool:
    return all(_could_be_a_word(word) for word in _WORD.findall(name) if not word.isascii())


def _could_be_a_word(word: str) -> bool:
    """Whether a word is plausible. A wrong encoding makes `Mu±oz`, `MuÒoz`, `Muсoz` or `Èâàí`."""
    others = [letter for letter in word if not letter.isascii()]
    is_latin = len(others) < len(word)
    return (
        all(unicodedata.category(letter)[0] in "LM" for letter in others)
        and (len(word) == 1 or all(is_latin == _is_latin(letter) for letter in others))
        and not any(
            previous.islower() and letter.isupper() and letter in others
            for previous, letter in pairwise(word)
        )
    )


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith("LATIN")
