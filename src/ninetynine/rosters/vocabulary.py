"""The words of class lists in each language, as `vocabulary.tsv` has them."""

import csv
import re
import unicodedata
from functools import cache
from importlib.resources import files

Vocabulary = dict[str, list[str]]
"""The words in each column of the table."""


@cache
def languages() -> list[Vocabulary]:
    lines = files(__package__).joinpath("vocabulary.tsv").read_text(encoding="utf-8").splitlines()
    table = csv.DictReader((it for it in lines if not it.startswith("#")), delimiter="\t")
    return [{kind: cell.split(", ") if cell else [] for kind, cell in it.items()} for it in table]


def words(kind: str) -> list[str]:
    return [word for language in languages() for word in language[kind]]


@cache
def words_of(*kinds: str) -> frozenset[str]:
    return frozenset(word for kind in kinds for word in words(kind))


def folded(text: str) -> str:
    """In small letters, and without accents or the vowel signs of Arabic."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return re.sub("[\u0300-\u036f\u064b-\u065f\u0640ʼ]", "", letters)


def word_key(cell: str) -> str:
    """A cell's letters and digits alone, so that "First_Name" and "first name" are equal."""
    return re.sub(r"[\W_]", "", folded(cell))


@cache
def pattern(kind: str) -> str:
    """Matches any word of a column, in folded text."""
    return "|".join(r"\w*".join(map(word_key, word.split("*"))) for word in words(kind))


def means(cell: str, kind: str) -> bool:
    return bool(re.fullmatch(pattern(kind), word_key(cell[:100])))
