"""The last stage of reading a class list: from its rows to people, without repeats.

Only a name and perhaps a school id are kept for each person. Every other column is discarded.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ninetynine.rosters import limits
from ninetynine.rosters.columns import NAMING, Columns, Use, cell_of
from ninetynine.rosters.headers import Holds
from ninetynine.rosters.limits import RosterError, UnclearColumnsError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.names import LONGEST_NAME, clean_name, name_key
from ninetynine.rosters.pupil_rows import Day, pupil_rows, rows_of_class
from ninetynine.rosters.row_names import names_in
from ninetynine.rosters.rows import Row
from ninetynine.rosters.some_of import some_of
from ninetynine.rosters.spelling import is_name, plain, without_date
from ninetynine.rosters.vocabulary import word_key
from ninetynine.words.messages import Message

_MOST_NOTES = 5


@dataclass(frozen=True, slots=True)
class ListedPerson:
    name: str
    school_id: str | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    people: dict[str, ListedPerson]
    """The people by place in the list, which no choice of class, columns or encoding changes."""
    notes: list[str]
    """Sentences on what was left out or changed."""


def people_in(
    listing: Listing, columns: Columns, only_class: str | None, *, shorten: bool, today: Day
) -> Roster:
    """The people in the list, or in one class of it.

    Raises `RosterError` if there is nobody, or if a name is too long and `shorten` is false.
    """
    if not any(use in NAMING for use in columns.values()):
        raise UnclearColumnsError("No column is chosen for the names.")
    notes = [
        f"Row {row.number} (“{plain(', '.join(row.filled))[:60]}”) "
        "was taken for a title and left out."
        for row in listing.titles[:_MOST_NOTES]
    ]
    if odd := listing.odd_first_row:
        notes.append(f"“{plain(odd.filled[0])[:60]}” is unlike the other rows. Is it a title?")
    rows = pupil_rows(listing, columns, notes, today)
    if only_class is not None:
        rows = rows_of_class(rows, columns, only_class)
    attendance = bool(listing.columns_with(Holds.ATTENDANCE))
    identifying = listing.columns_with(Holds.EMAIL)[:1] + listing.columns_with(Holds.BIRTH_DATE)[:1]
    people: dict[str, ListedPerson] = {}
    seen: dict[str, list[set[tuple[int, str]]]] = {}
    in_row: Counter[int] = Counter()
    nameless, repeated = [], []
    for row, written in names_in(rows, listing, columns):
        in_row[row.number] += 1
        if not is_name(written):
            nameless.append(str(row.number))
            continue
        if attendance:
            written = re.sub(r"(?<=\S) \(.{3,}\)$", "", written)
        person = ListedPerson(
            _fitted(without_date(written), row, shorten, notes), _school_id(row, columns)
        )
        # A name may be shared. Only an id, or attending again, shows one person twice.
        facts = {(column, row.at(column).casefold()) for column in identifying if row.at(column)}
        facts = {(-1, person.school_id)} if person.school_id else facts
        namesakes = seen.setdefault(name_key(person.name), [])
        alike = (
            known for known in namesakes if known == facts or (attendance and not (known and facts))
        )
        same = next(alike, None) if attendance or person.school_id else None
        if same is None:
            people[f"{row.number}.{in_row[row.number]}"] = person
            namesakes.append(facts)
            continue
        if not (same and facts):
            repeated.append(person.name)
        same |= facts
    if not people:
        raise RosterError("There are no names in the list.")
    if nameless:
        notes.append(f"Left out for having no name: row {some_of(nameless)}.")
    if repeated:
        notes.append(f"Listed more than once, and taken for one person: {some_of(repeated)}.")
    return Roster(_without_shared_ids(people, notes), notes)


def _fitted(written: str, row: Row, shorten: bool, notes: list[str]) -> str:
    """The name, cut at a space if it is too long and `shorten` allows.

    Raises `RosterError` if not.
    """
    if len(written) <= LONGEST_NAME:
        return clean_name(written)
    if not shorten:
        raise RosterError(
            Message(
                "The name in row {row} (“{name}…”) is longer than {longest} characters. "
                "Shorten it.",
                row=row.number,
                name=written[:LONGEST_NAME],
                longest=LONGEST_NAME,
            )
        )
    name = written[: LONGEST_NAME + 1].rpartition(" ")[0]
    if not is_name(name):
        return _fitted(written, row, False, notes)
    notes.append(f"“{written}” is over {LONGEST_NAME} characters and was cut to “{name}”.")
    return clean_name(name)


def _school_id(row: Row, columns: Columns) -> str | None:
    school_id = cell_of(row, columns, Use.SCHOOL_ID)
    if len(school_id) > limits.LONGEST_SCHOOL_ID:
        raise RosterError(
            Message(
                "The school id in row {row} is longer than {longest} characters.",
                row=row.number,
                longest=limits.LONGEST_SCHOOL_ID,
            )
        )
    return None if word_key(school_id) in ("", "0", "na", "null", "none") else school_id


def _without_shared_ids(
    people: dict[str, ListedPerson], notes: list[str]
) -> dict[str, ListedPerson]:
    counts = Counter(person.school_id for person in people.values() if person.school_id)
    shared = {school_id for school_id, count in counts.items() if count > 1}
    if shared:
        notes.append("Some people have the same school id. Those ids are not kept.")
    return {
        place: replace(person, school_id=None) if person.school_id in shared else person
        for place, person in people.items()
    }
