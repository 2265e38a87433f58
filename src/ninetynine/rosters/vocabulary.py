"""Looking up the words that class lists use in each language, such as "Surname" or "Nachname".

The words are in `vocabulary.tsv`, which has a row for each language. Its columns are the kinds of
word, and the top of the file explains them.
"""

import csv
import re
import unicodedata
from functools import cache
from importlib.resources import files

Vocabulary = dict[str, list[str]]
"""One language's words, by kind."""


@cache
def languages() -> list[Vocabulary]:
    lines = files(__package__).joinpath("vocabulary.tsv").read_text(encoding="utf-8").splitlines()
    table = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return [{kind: cell.split(", ") if cell else [] for kind, cell in row.items()} for row in table]


def words(kind: str) -> list[str]:
    """The words of one kind, in all languages."""
    return [word for language in languages() for word in language[kind]]


@cache
def words_of(*kinds: str) -> frozenset[str]:
    return frozenset(word for kind in kinds for word in words(kind))


def folded(text: str) -> str:
    """The text in small letters, and without accents or the vowel signs of Arabic."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return re.sub("[\u0300-\u036f\u064b-\u065f\u0640ʼ]", "", letters)


def word_key(cell: str) -> str:
    """A cell's letters and digits alone, so that "First_Name" and "first name" are equal."""
    return re.sub(r"[\W_]", "", folded(cell))


@cache
def pattern(kind: str) -> str:
    """A regular expression that matches any word of this kind in folded text."""
    return "|".join(r"\w*".join(map(word_key, word.split("*"))) for word in words(kind))


def means(cell: str, kind: str) -> bool:
    """Whether the whole cell is a word of this kind, in any language."""
    return bool(re.fullmatch(pattern(kind), word_key(cell[:100])))
