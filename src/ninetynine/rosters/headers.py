"""Working out what a column of a class list holds from its header, such as "Legal surname".

A header is split into words that `vocabulary.tsv` knows in one language. Each word has a kind,
which is its column in that file, and the kinds together give the header's meaning.
"""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Literal, NamedTuple

from ninetynine.rosters.vocabulary import languages, word_key, words


class Holds(Enum):
    """What a column can hold. Each value lists the kinds of header word that say so, best first."""

    NAME = ("full_name", "name", "pupil", "other_name", "preferred_name")
    FAMILY_FIRST = ("family_first",)
    GIVEN = ("given", "preferred_given")
    FAMILY = ("family", "preferred_family")
    SECOND_FAMILY = ("second_family",)
    PARTICLE = ("particle",)
    SCHOOL_ID = ("pupil_number", "id")
    CLASS = ("class", "group", "year")
    ROLE = ("role",)
    STATUS = ("status",)
    STATUS_CODE = ("status_code",)
    LEAVING_DATE = ("leaving_date",)
    EMAIL = ("email",)
    ATTENDANCE = ("attendance",)
    BIRTH_DATE = ("birth_date",)
    SOMETHING_ELSE = ("number", "middle", "other")


Formality = Literal["preferred", "plain", "legal"]


class Header(NamedTuple):
    """The meaning of one column's header."""

    holds: Holds
    rank: tuple[int, ...]
    """The order of preference among columns that hold the same thing. Lower is better."""
    formality: Formality
    surnames: int | None
    """How many words a family name has in the header's language."""
    is_full: bool
    """True if the header says that the name is whole, as "Full name" does."""


_HOLDS = {kind: holds for holds in Holds for kind in holds.value}
_NAMING = {Holds.NAME, Holds.FAMILY_FIRST, Holds.GIVEN, Holds.FAMILY}
_LINKS = ("link", "and")
_QUALIFIERS = ("pupil", "preferred", "legal", *_LINKS)
_COMBINATIONS = {
    ("given", "family"): "full_name",
    ("given", "name"): "full_name",
    ("name", "family"): "full_name",
    ("family", "given"): "family_first",
    ("family", "name"): "family_first",
    ("name", "given"): "family_first",
    ("name", "given", "family"): "full_name",
    ("name", "family", "given"): "family_first",
    ("full_name", "family", "given"): "family_first",
    ("class", "name"): "class",
    ("name", "class"): "class",
    ("group", "name"): "group",
}
"""The kind of a header that has several main words, by their kinds in order."""
_LONGEST_HEADER = 60


@cache
def _dictionaries() -> list[tuple[dict[str, str], int | None]]:
    """For each language: the kind of each word, and the number of words in a family name."""
    return [
        (
            {word_key(word): kind for kind in (*_HOLDS, *_QUALIFIERS) for word in language[kind]},
            next(map(int, language["surnames"]), None),
        )
        for language in languages()
    ]


@cache
def _beginnings(letter: str) -> tuple[str, ...]:
    """The known words that begin with this letter. Most cells are no header, and fail this fast."""
    return tuple({key for known, _ in _dictionaries() for key in known if key[:1] == letter})


def _kinds(key: str, known: Mapping[str, str], most: int = 6) -> list[str] | None:
    """The kinds of the words that spell `key`, taking the longest first."""
    if not key:
        return []
    for end in range(len(key) if most else 0, 0, -1):
        if key[:end] in known and (rest := _kinds(key[end:], known, most - 1)) is not None:
            return [known[key[:end]], *rest]
    return None


def _kind_of_whole(kinds: list[str]) -> str | None:
    """The kind of a header whose words have these kinds, or None if they make no header."""
    if kinds[0] in _LINKS or kinds[-1] in _LINKS:
        return None
    main = [kind for kind in kinds if kind not in _QUALIFIERS]
    if len(main) > 1:
        return _COMBINATIONS.get(tuple(kind for kind in main if kind != "middle"))
    if main == ["number"] and "pupil" in kinds:
        return "pupil_number"
    return main[0] if main else "pupil" if "pupil" in kinds else None


def header(cell: str) -> Header | None:
    """The meaning of a cell as a header, or None if it is not one that the vocabulary knows."""
    if not 0 < len(cell) <= _LONGEST_HEADER:
        return None
    cell = cell.replace("#", "no")
    for has_remark, text in enumerate((cell, re.sub("[(（].*[)）]", "", cell))):
        key = word_key(text)
        for known, surnames in _dictionaries() if key.startswith(_beginnings(key[:1])) else []:
            if (kinds := _kinds(key, known)) and (kind := _kind_of_whole(kinds)):
                preferred = any(word_kind.startswith("preferred") for word_kind in kinds)
                formality: Formality = (
                    "preferred" if preferred else "legal" if "legal" in kinds else "plain"
                )
                holds = _HOLDS[kind]
                # "Student name" is better than "Full name", as "Student id" is than "Id".
                place = 0 if kind == "name" and "pupil" in kinds else holds.value.index(kind)
                rank = (place, "pupil" not in kinds, has_remark)
                return Header(holds, rank, formality, surnames, is_full=kind == "full_name")
    return None


def is_surely_header(cell: str) -> bool:
    """Whether a cell is a header and cannot be a person.

    "Adi" is not surely one, since it may be a child as well as the Turkish for "name".
    """
    return header(cell) is not None and cell.capitalize() not in words("also_names")


def header_strength(cells: Sequence[str]) -> int:
    """How surely a row heads a list of names: from 0, not at all, to 3."""
    held = [meaning.holds for meaning in map(header, cells) if meaning]
    naming = _NAMING.intersection(held)
    if not naming or not any(map(is_surely_header, cells)):
        return 0
    return 3 if len(naming) > 1 else min(len(held), 2)
