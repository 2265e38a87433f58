"""Reading a roster, or class list, from start to finish: text or a file's bytes in, people out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ninetynine.rosters.columns import NAMING, Columns, Use, find_column, guess_extras, guess_names
from ninetynine.rosters.headers import header_strength
from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.listing import Listing, find_listing
from ninetynine.rosters.names import name_key
from ninetynine.rosters.people import ListedPerson, people_in
from ninetynine.rosters.pupil_rows import Day, classes_in, pupil_rows
from ninetynine.rosters.rows import HEADER_WITHIN, Sheet, read_sheets
from ninetynine.rosters.spelling import plain
from ninetynine.rosters.workbooks import ParseWorkbook
from ninetynine.words.messages import Message

_MOST_LISTED = 40


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has chosen about a list. Whatever is left unset is worked out."""

    columns: Sequence[tuple[str, Use]] = ()
    """The uses of some columns, each named by its header or its number from 1."""
    every_column: Columns | None = None
    """The use of every column to read, by its number from 0. It replaces `columns`."""
    only_class: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    today: Day = (9999, 12, 31)
    """Today's date. A pupil whose leaving date is later is still on the roll."""
    previewed: bool = False
    """True if somebody will see the result before it is kept.

    A name that is too long is then cut, and a class that was chosen for another sheet is ignored.
    """


@dataclass(slots=True)
class Reading:
    """As much of a roster as could be read, with what was chosen or worked out on the way."""

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    listing: Listing | None = None
    columns: dict[int, Use] = field(default_factory=dict)
    classes: dict[str, int] = field(default_factory=dict)
    """The classes that the list names, with the number of rows in each."""
    only_class: str | None = None
    people: list[ListedPerson] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    """Each person's place in the list: "4.1" is the first name in row 4."""
    notes: list[str] = field(default_factory=list)
    """Sentences on the rows that were left out or changed."""
    fault: RosterError | None = None
    """The error that stopped the reading, if one did. There are then no people."""


def read_roster(source: bytes | str, choices: Choices, parse_workbook: ParseWorkbook) -> Reading:
    """Read a class list. A `RosterError` is not raised, but returned in `Reading.fault`."""
    reading = Reading()
    try:
        listing = _read_listing(reading, source, choices, parse_workbook)
        _read_columns(reading, listing, choices)
        _read_people(reading, listing, choices)
    except RosterError as error:
        reading.fault = error
    return reading


def notes_on_the_rest(reading: Reading, choices: Choices) -> list[str]:
    """Notes that there were sheets or classes to choose from, for use without a preview."""
    notes = []
    if len(reading.sheets) > 1 and choices.sheet is None:
        sheets = _listed(reading.sheets)
        notes.append(f"Only the sheet “{plain(reading.sheet)}” was read, of: {sheets}.")
    if len(reading.classes) > 1 and choices.only_class is None:
        notes.append(f"All {len(reading.classes)} classes were read: {_listed(reading.classes)}.")
    return notes


def _read_listing(
    reading: Reading, source: bytes | str, choices: Choices, parse_workbook: ParseWorkbook
) -> Listing:
    sheets = read_sheets(source, choices.encoding, parse_workbook)
    sheet = _pick_sheet(sheets, choices.sheet)
    reading.sheets = [each.name for each in sheets]
    reading.sheet = sheet.name
    listing = find_listing(sheet)
    if not listing.rows:
        raise RosterError("The list has a header but no names under it.")
    reading.listing = listing
    return listing


def _read_columns(reading: Reading, listing: Listing, choices: Choices) -> None:
    if choices.every_column is not None:
        width = listing.width
        reading.columns = {at: use for at, use in choices.every_column.items() if at < width}
        return
    chosen = {find_column(listing, column): use for column, use in choices.columns}
    extras = guess_extras(listing)
    reading.columns = {at: use for at, use in extras.items() if use not in chosen.values()}
    if not any(use in NAMING for use in chosen.values()):
        reading.columns |= guess_names(listing)
    reading.columns |= chosen


def _read_people(reading: Reading, listing: Listing, choices: Choices) -> None:
    reading.classes = classes_in(
        pupil_rows(listing, reading.columns, [], choices.today), reading.columns
    )
    if not choices.previewed or choices.only_class in reading.classes:
        reading.only_class = choices.only_class
    roster = people_in(
        listing, reading.columns, reading.only_class, shorten=choices.previewed, today=choices.today
    )
    reading.people, reading.places = list(roster.people.values()), list(roster.people)
    reading.notes = roster.notes


def _pick_sheet(sheets: Sequence[Sheet], wanted: str | None) -> Sheet:
    """The sheet of that name; or, with no name, the first that has a header for names."""
    if wanted is None:
        return max(
            sheets,
            key=lambda sheet: any(header_strength(row.cells) for row in sheet.rows[:HEADER_WITHIN]),
        )
    for sheet in sheets:
        if name_key(sheet.name) == name_key(wanted):
            return sheet
    names = _listed(sheet.name for sheet in sheets)
    if not names:
        raise RosterError(
            Message("There is no sheet “{wanted}”. The file has: no sheets.", wanted=plain(wanted))
        )
    raise RosterError(
        Message(
            "There is no sheet “{wanted}”. The file has: {names}.",
            wanted=plain(wanted),
            names=names,
        )
    )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(plain, islice(names, _MOST_LISTED)))
