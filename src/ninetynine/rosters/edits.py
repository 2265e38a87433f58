"""What a teacher changes in the preview of a list, since no reader knows every layout."""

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


class Mend(msgspec.Struct, frozen=True):
    read: str
    """Other columns or another alphabet may give another name, which this does not mend."""
    name: str


class Edits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each person is known by their place in the list."""

    unticked: frozenset[str] = frozenset()
    mended: dict[str, Mend] = {}
    turned: bool = False
    """A mended name stays as it was typed."""


class PreviewRow(NamedTuple):
    place: str
    read: ListedPerson
    name: str
    ticked: bool


def entries_of(reading: Reading, edits: Edits) -> list[PreviewRow]:
    entries = []
    for place, person in zip(reading.places, reading.people, strict=True):
        name = turned_round(person.name) if edits.turned else person.name
        if (mend := edits.mended.get(place)) and mend.read == person.name:
            name = mend.name
        entries.append(PreviewRow(place, person, name, place not in edits.unticked))
    return entries


def ticked_people(entries: Iterable[PreviewRow]) -> dict[str, ListedPerson]:
    """By place. Raises `RosterError` if there are none, or a mended name cannot be kept."""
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
