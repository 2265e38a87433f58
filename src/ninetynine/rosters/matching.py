"""Recognising a class's pupils when its list is imported again, so that they keep their results."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Generic, TypeVar

from ninetynine.rosters.names import name_key, without_accents
from ninetynine.rosters.people import ListedPerson

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class Matching(Generic[K]):
    """The result of comparing an import with a class's pupils, who are identified by keys `K`."""

    pupils: list[K | None]
    """For each person of the import, the pupil that they already are, or None if they are new."""
    missing: list[K]
    """The pupils whom the import does not list."""


def match_pupils(pupils: Mapping[K, ListedPerson], people: Sequence[ListedPerson]) -> Matching[K]:
    """Match by school id, then by name, then by a change of name that only one pupil fits.

    A wrong match gives one child another's results, while a missed one only adds a pupil, so
    anything uncertain is left unmatched.
    """
    matched: list[K | None] = [None] * len(people)
    unmatched = dict(pupils)

    def match_by(key: Callable[[ListedPerson], str | None], *, despite_ids: bool = False) -> None:
        waiting: dict[str | None, list[K]] = defaultdict(list)
        for pupil, known in unmatched.items():
            waiting[key(known)].append(pupil)
        waiting.pop(None, None)
        for at, person in enumerate(people):
            for pupil in waiting.get(key(person), []) if matched[at] is None else []:
                if pupil in unmatched and (
                    despite_ids or not _ids_differ(unmatched[pupil], person)
                ):
                    matched[at] = pupil
                    del unmatched[pupil]
                    break

    # Another system's export numbers the same children differently, and then ids prove nothing.
    renumbered = _renumbered(list(pupils.values()), people)
    if not renumbered:
        match_by(_id)
    match_by(lambda person: name_key(person.name), despite_ids=renumbered)
    match_by(lambda person: " ".join(sorted(_words(person))), despite_ids=renumbered)

    words = {pupil: _words(known) for pupil, known in unmatched.items()}
    new = {at: _words(person) for at, person in enumerate(people) if matched[at] is None}
    fits = [
        (at, pupil)
        for at in new
        for pupil in unmatched
        if _is_renaming(words[pupil], new[at])
        and (renumbered or not _ids_differ(unmatched[pupil], people[at]))
    ]
    of_person, of_pupil = Counter(at for at, _ in fits), Counter(pupil for _, pupil in fits)
    for at, pupil in fits:
        if of_person[at] == of_pupil[pupil] == 1:
            matched[at] = pupil
            del unmatched[pupil]
    return Matching(matched, list(unmatched))


def _id(person: ListedPerson) -> str | None:
    # A spreadsheet drops the zeros from 0012.
    return person.school_id.casefold().lstrip("0") if person.school_id else None


def same_school_id(one: ListedPerson, other: ListedPerson) -> bool:
    return bool(one.school_id) and _id(one) == _id(other)


def _ids_differ(one: ListedPerson, other: ListedPerson) -> bool:
    return bool(one.school_id and other.school_id) and _id(one) != _id(other)


def _renumbered(pupils: Sequence[ListedPerson], people: Sequence[ListedPerson]) -> bool:
    """Whether most of the people who kept their name have another school id."""
    ids: dict[str, set[str | None]] = defaultdict(set)
    for pupil in pupils:
        if pupil.school_id:
            ids[name_key(pupil.name)].add(_id(pupil))
    changed = [
        _id(person) not in ids[name_key(person.name)]
        for person in people
        if person.school_id and name_key(person.name) in ids
    ]
    return sum(changed) > max(1, len(changed) / 2)


def _words(person: ListedPerson) -> list[str]:
    name = without_accents(name_key(person.name)).replace("'", "").replace("ı", "i")
    return [word for word in re.split(r"[ .,-]+", name) if word] or [name]


def _is_renaming(old: list[str], new: list[str]) -> bool:
    """Whether two names, as lists of words, may be one person's.

    One may be a fuller form of the other ("Mia N." and "Mia Ng-Li"), or correct its spelling.
    """
    short, full = sorted((old, new), key=lambda words: (len(words), len("".join(words))))
    if short[0] == full[0]:
        rest = iter(full[1:])
        if all(any(word in (other, other[0]) for other in rest) for word in short[1:]):
            return True
    if len(old) != len(new) or len(old) == 1:
        return False
    changed = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    # "Mia" and "Mila" may be sisters: only longer words are near enough to be one misspelt.
    return (
        len(changed) == 1
        and min(map(len, changed[0])) >= 5
        and SequenceMatcher(None, *changed[0]).ratio() >= 0.8
    )
