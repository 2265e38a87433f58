"""A teacher's corrections in the preview of an imported class list.

No program reads every layout rightly, so she can untick people, retype names, and swap given and
family names before anything is kept.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import msgspec

from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.name_order import turned_round
from ninetynine.rosters.names import LONGEST_NAME, BadNameError, clean_name
from ninetynine.rosters.people import ListedPerson
from ninetynine.rosters.reading import Reading
from ninetynine.words.messages import Message


class RetypedName(msgspec.Struct, frozen=True):
    """A name that the teacher has retyped."""

    read: str
    """The name as it had been read.

    If other columns or another alphabet change it, the retyped name no longer applies.
    """
    name: str


class Edits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All the teacher's corrections. Each person is identified by their place in the list."""

    unticked: frozenset[str] = frozenset()
    mended: dict[str, RetypedName] = {}
    turned: bool = False
    """True to move each family name from the front to the end. A retyped name stays as typed."""


class PreviewRow(NamedTuple):
    """One person in the preview: as read from the list, and with the name as corrected."""

    place: str
    read: ListedPerson
    name: str
    ticked: bool


def entries_of(reading: Reading, edits: Edits) -> list[PreviewRow]:
    """The rows of the preview, with the teacher's corrections applied."""
    entries = []
    for place, person in zip(reading.places, reading.people, strict=True):
        name = turned_round(person.name) if edits.turned else person.name
        if (mend := edits.mended.get(place)) and mend.read == person.name:
            name = mend.name
        entries.append(PreviewRow(place, person, name, place not in edits.unticked))
    return entries


def ticked_people(entries: Iterable[PreviewRow]) -> dict[str, ListedPerson]:
    """The ticked people, by their place in the list.

    Raises `RosterError` if there are none, or if a retyped name is empty or too long.
    """
    people = {}
    for entry in entries:
        try:
            if entry.ticked:
                people[entry.place] = replace(entry.read, name=clean_name(entry.name))
        except BadNameError:
            raise RosterError(
                Message(
                    "“{name}” needs a name of 1 to {longest} characters. Type one, or untick it.",
                    name=entry.read.name,
                    longest=LONGEST_NAME,
                )
            ) from None
    if not people:
        raise RosterError("Nobody is ticked.")
    return people
