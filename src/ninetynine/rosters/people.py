"""The people in a list: a name and perhaps a school id for each, and nothing else."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ninetynine.rosters import limits
from ninetynine.rosters.columns import NAMING, Columns, Use
from ninetynine.rosters.headers import Holds, word_key
from ninetynine.rosters.limits import RosterError, UnclearColumnsError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.names import LONGEST_NAME, clean_name, is_visible, name_key
from ninetynine.rosters.rows import Row
from ninetynine.rosters.spelling import (
    bare,
    given_first,
    join_name,
    looks_like_name,
    plain,
    recased,
    without_date,
)

# Rows that gradebooks put among their pupils.
_NOT_PEOPLE = re.compile(
    "pointspossible|teststudent|studenttest|date|points|(class)?average|totals?|maxpoints"
    "|fecha|puntos|puntosposibles|estudiantedeprueba|pointspossibles|datum|punkte|moglichepunkte"
)
_PUPILS = re.compile("student|pupil|learner|alumn[oa]|estudiante|eleve|etudiante?|schue?ler(in)?")
_ADULTS = re.compile(
    r"\w*(teacher|administrator)|admin|aide|guardian|parent|relative|proctor|staff|principal"
    r"|counselor|instructor|ta|observer|profesora?|docente|maestr[oa]|enseignante?|professeure?"
    r"|lehr(er|erin|kraft)|eltern"
)
_GONE = re.compile("tobedeleted|deleted|inactive|withdrawn|left|baja|inactivo|inactif|inaktiv")
_LAST_OF_SEVERAL = re.compile(r"(?:^| )(?:and|und|et|&) ", re.IGNORECASE)
_MOST_NOTES = 5


@dataclass(frozen=True, slots=True)
class ListedPerson:
    name: str
    school_id: str | None = None


@dataclass(frozen=True, slots=True)
class Roster:
    people: list[ListedPerson]
    notes: list[str]
    """Sentences on what was left out or changed."""


def classes_in(listing: Listing, columns: Columns) -> dict[str, int]:
    """The classes that a list names, with the number of rows in each."""
    rows = _pupil_rows(listing, columns, [])
    found = Counter(filter(None, (_class_of(row, columns) for row in rows)))
    return {name: found[name] for name in sorted(found, key=_in_natural_order)}


def _in_natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), name.casefold())


def _class_of(row: Row, columns: Columns) -> str:
    return _joined(row, columns, Use.CLASS)


def people_in(
    listing: Listing, columns: Columns, only_class: str | None = None, *, shorten: bool = False
) -> Roster:
    """Raises `RosterError` if there is nobody, or a name is too long and may not be shortened."""
    if not any(use in NAMING for use in columns.values()):
        raise UnclearColumnsError("No column is chosen for the names.")
    notes = [
        f"Row {row.number} (“{plain(row.filled[0])[:60]}”) was taken for a title and left out."
        for row in listing.titles[:_MOST_NOTES]
    ]
    rows = _pupil_rows(listing, columns, notes)
    if only_class is not None:
        rows = _of_class(rows, listing, columns, only_class)
    attendance = bool(listing.columns_with(Holds.ATTENDANCE))
    emails = listing.columns_with(Holds.EMAIL)[:1]
    people: dict[object, ListedPerson] = {}
    nameless = []
    for row, written in _names(rows, listing, columns):
        if not _is_name(written):
            nameless.append(str(row.number))
            continue
        if attendance:
            written = re.sub(r"(?<=\S) \(.*\)$", "", written)
        person = ListedPerson(
            _fitted(without_date(written), row, shorten, notes), _school_id(row, columns)
        )
        # A name may be shared. Only an id, or joining a meeting again, shows one person twice.
        same: object = len(people)
        if person.school_id or attendance:
            also = person.school_id or "".join(row.at(column).casefold() for column in emails)
            same = (name_key(person.name), also)
        people.setdefault(same, person)
    if not people:
        raise RosterError("There are no names in the list.")
    if nameless:
        more = " and more" if len(nameless) > _MOST_NOTES else ""
        notes.append(f"Left out for having no name: row {', '.join(nameless[:_MOST_NOTES])}{more}.")
    return Roster(_without_shared_ids(list(people.values()), notes), notes)


def _is_name(written: str) -> bool:
    return is_visible(written) and not re.fullmatch(r"[\d\s.,/:%?–—-]*", written)


def _pupil_rows(listing: Listing, columns: Columns, notes: list[str]) -> list[Row]:
    rows = [
        row
        for row in listing.rows
        if not _NOT_PEOPLE.fullmatch(word_key(_joined(row, columns, *NAMING)))
    ]
    before = len(rows)
    for role in listing.columns_with(Holds.ROLE)[:1]:
        # With no pupils in it, a list of teachers is a workshop's.
        if any(_PUPILS.fullmatch(word_key(row.at(role))) for row in rows):
            rows = [row for row in rows if not _ADULTS.fullmatch(word_key(row.at(role)))]
    for status in listing.columns_with(Holds.STATUS)[:1]:
        rows = [row for row in rows if not _GONE.fullmatch(word_key(row.at(status)))]
    if len(rows) < before:
        notes.append(f"Left out as staff, parents or former pupils: {before - len(rows)}.")
    return rows


def _of_class(rows: list[Row], listing: Listing, columns: Columns, wanted: str) -> list[Row]:
    known = classes_in(listing, columns)
    names = {wanted} & known.keys() or {
        name for name in known if word_key(name) == word_key(wanted)
    }
    if not names:
        has = f"It has: {', '.join(list(known)[:40])}." if known else "It has no class column."
        raise RosterError(f"The list has no class “{plain(wanted)}”. {has}")
    return [row for row in rows if _class_of(row, columns) in names]


def _joined(row: Row, columns: Columns, *uses: Use) -> str:
    cells = [plain(row.at(column)) for column, use in columns.items() if use in uses]
    return " ".join(filter(None, cells))


def _names(rows: list[Row], listing: Listing, columns: Columns) -> list[tuple[Row, str]]:
    whole = [column for column, use in columns.items() if use in (Use.NAME, Use.FAMILY_FIRST)]
    if not whole:
        given = recased([bare(_joined(row, columns, Use.GIVEN)) for row in rows])
        family = recased([bare(_joined(row, columns, Use.FAMILY)) for row in rows], family=True)
        return [(row, join_name(a, b)) for row, a, b in zip(rows, given, family, strict=True)]
    if sum(use in NAMING for use in columns.values()) > len(whole):
        raise UnclearColumnsError("Choose either whole names, or given and family names: not both.")
    cells = [(row, bare(cell)) for row in rows for cell in _name_cells(row, listing, whole)]
    if len(cells) > limits.MOST_ROWS:
        raise RosterError(limits.TOO_MANY_ROWS)
    turned = given_first(
        [cell for _, cell in cells if cell], family_first=Use.FAMILY_FIRST in columns.values()
    )
    names = iter(turned)
    return [(row, next(names) if cell else "") for row, cell in cells]


def _name_cells(row: Row, listing: Listing, whole: list[int]) -> list[str]:
    if len(whole) > 1:
        cells = [row.at(column) for column in whole if row.at(column)]
        return cells[:-1] + [
            name for last in cells[-1:] for name in _LAST_OF_SEVERAL.split(last) if name
        ]
    [column] = whole
    if 0 < len(listing.headers) < len(row.cells) and looks_like_name(row.at(column + 1)):
        if len(listing.headers) == 1:
            return [", ".join(row.filled)]
        if " " not in row.at(column):
            raise RosterError(
                f"Row {row.number} has more cells than the header. If “{plain(row.at(column))}, "
                f"{plain(row.at(column + 1))}” is one name, put it in quotation marks."
            )
    return [row.at(column)]


def _fitted(written: str, row: Row, shorten: bool, notes: list[str]) -> str:
    if len(written) <= LONGEST_NAME:
        return clean_name(written)
    if not shorten:
        raise RosterError(
            f"The name in row {row.number} (“{written[:LONGEST_NAME]}…”) is longer than "
            f"{LONGEST_NAME} characters. Shorten it."
        )
    name = written[: LONGEST_NAME + 1].rpartition(" ")[0]
    if not _is_name(name):
        return _fitted(written, row, False, notes)
    notes.append(f"“{written}” is over {LONGEST_NAME} characters and was cut to “{name}”.")
    return clean_name(name)


def _school_id(row: Row, columns: Columns) -> str | None:
    school_id = _joined(row, columns, Use.SCHOOL_ID)
    if len(school_id) > limits.LONGEST_SCHOOL_ID:
        raise RosterError(
            f"The school id in row {row.number} is longer than "
            f"{limits.LONGEST_SCHOOL_ID} characters."
        )
    return None if word_key(school_id) in ("", "0", "na", "null", "none") else school_id


def _without_shared_ids(people: list[ListedPerson], notes: list[str]) -> list[ListedPerson]:
    counts = Counter(person.school_id for person in people if person.school_id)
    shared = {school_id for school_id, count in counts.items() if count > 1}
    if shared:
        notes.append("Some people have the same school id. Those ids are not kept.")
    return [replace(p, school_id=None) if p.school_id in shared else p for p in people]
