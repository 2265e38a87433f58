"""People's names: cleaned so that they are safe to keep, and shortened for children's screens."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from ninetynine.words.messages import MessageError
from ninetynine.words.phrases import phrase

K = TypeVar("K")

LONGEST_NAME = 40

# Persian and Indic spelling, and many emoji, need the two joiners.
_JOINERS = "\u200c\u200d"
# Unicode files these as letters, symbols or marks, yet they draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\u034f\u17b4\u17b5\ufffe\uffff"


class BadNameError(MessageError, ValueError):
    """A name cannot be used. The message is a phrase that a child can act on."""


def tidy(text: str) -> str:
    """Compose accents, make all spacing single spaces, and drop what cannot be seen."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = "".join(char for char in text if _is_kept(char))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def tidy_lines(text: str) -> str:
    """Tidy each line of a text, and drop the empty ones, so that a line is a paragraph."""
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def _is_kept(char: str) -> bool:
    if char.isspace() or char in _JOINERS:
        return True
    return char not in _BLANKS and unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def clean_name(text: str) -> str:
    """The name as it is kept. Raises `BadNameError` if it is invisible or too long."""
    name = " ".join(word for word in tidy(text).split() if word.strip(_JOINERS))
    if not is_visible(name):
        raise BadNameError(phrase("Please type your name."))
    if len(name) > LONGEST_NAME:
        raise BadNameError(phrase("That name is too long. Use 40 letters or fewer."))
    return name


def is_visible(text: str) -> bool:
    return any(unicodedata.category(char)[0] not in "MZ" for char in _unjoined(tidy(text)))


def _unjoined(text: str) -> str:
    return re.sub(f"[{_JOINERS}]", "", text)


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in letter case or in what cannot be seen."""
    return _unjoined(tidy(name)).casefold().replace("’", "'")


def without_accents(text: str) -> str:
    """Drop the accents of Latin letters. Marks in other scripts make different letters."""
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def short_names(names: Mapping[K, str]) -> dict[K, str]:
    """First names, with just enough added to tell them apart: "Mia N." and "Mia O.".

    People with the very same name are numbered in the mapping's order: "Mia", "Mia 2".
    """
    forms = {name: _forms(name) for name in names.values()}
    different = {name_key(name): each for name, each in forms.items()}
    fits = Counter(key for each in different.values() for key in {_likeness(form) for form in each})
    shortest = {
        name: next((form for form in each if fits[_likeness(form)] <= 1), each[-1])
        for name, each in forms.items()
    }
    return told_apart({person: shortest[name] for person, name in names.items()})


def with_initial(name: str, short: str) -> str:
    """A short name that is more than a first name: "Ben C." if `short` is just "Ben"."""
    return short if " " in short or " " not in name else _forms(name)[1]


def told_apart(names: Mapping[K, str]) -> dict[K, str]:
    """The names as they are, but with a number after each repeat."""
    taken = set(map(name_key, names.values()))
    numbers: Counter[str] = Counter()
    shown = {}
    for person, name in names.items():
        numbers[key := name_key(name)] += 1
        if name and numbers[key] > 1:
            while f"{key} {numbers[key]}" in taken:
                numbers[key] += 1
            taken.add(f"{key} {numbers[key]}")
            shown[person] = f"{name} {numbers[key]}"
        else:
            shown[person] = name
    return shown


def _likeness(form: str) -> str:
    """A key that is equal for short names that a child would confuse."""
    # A young reader would not tell "Zoe" from "Zoë", or "Mia Ng" from "Mia Ng.".
    return without_accents(name_key(form)).removesuffix(".")


def _forms(name: str) -> list[str]:
    """Ever longer beginnings of a name, from its first word to the whole, each with any number."""
    stem, _, number = name.rpartition(" ")
    if stem and number.isdigit():
        return [f"{form} {number}" for form in _forms(stem)]
    first, _, rest = name.partition(" ")
    forms = [first]
    for end in range(1, len(rest)):
        # Never part a letter from its marks, or cut a number short.
        after = rest[end]
        if after == " ":
            forms.append(f"{first} {rest[:end]}")
        elif rest[end - 1] not in " -'’." and after.isalpha():
            forms.append(f"{first} {rest[:end]}.")
    return [*forms, name]
