"""Reading a roster from start to finish: pasted text or a file's bytes in, people out."""

from collections.abc import Sequence
from dataclasses import dataclass

from ninetynine.rosters.columns import NAMING, Columns, Use, find_column, guess_extras, guess_names
from ninetynine.rosters.headers import header_strength
from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.listing import Listing, find_listing
from ninetynine.rosters.names import name_key
from ninetynine.rosters.people import Roster, classes_in, people_in
from ninetynine.rosters.rows import HEADER_WITHIN, Sheet, read_sheets
from ninetynine.rosters.spelling import plain


@dataclass(frozen=True, slots=True)
class Choices:
    """What the reader is told, where it would otherwise work it out."""

    columns: Sequence[tuple[str, Use]] = ()
    """Each by its header, or by its number from 1."""
    only_class: str | None = None
    sheet: str | None = None
    encoding: str | None = None


def read_roster(source: bytes | str, choices: Choices | None = None) -> Roster:
    """Raises `RosterError`, whose message names the cause."""
    choices = choices or Choices()
    sheets = read_sheets(source, choices.encoding)
    sheet = pick_sheet(sheets, choices.sheet)
    listing = listing_of(sheet)
    columns = _columns(listing, choices)
    roster = people_in(listing, columns, choices.only_class)
    notes = list(roster.notes)
    if len(sheets) > 1 and choices.sheet is None:
        notes.append(f"Only the sheet “{plain(sheet.name)}” was read, of: {_names(sheets)}.")
    if choices.only_class is None and len(classes := classes_in(listing, columns)) > 1:
        notes.append(f"All {len(classes)} classes were read: {', '.join(list(classes)[:40])}.")
    return Roster(roster.people, notes)


def pick_sheet(sheets: Sequence[Sheet], wanted: str | None) -> Sheet:
    """The sheet of that name; or, with no name, the first that has a header for names."""
    if wanted is None:
        return max(
            sheets,
            key=lambda sheet: any(header_strength(row.cells) for row in sheet.rows[:HEADER_WITHIN]),
        )
    for sheet in sheets:
        if name_key(sheet.name) == name_key(wanted):
            return sheet
    raise RosterError(f"There is no sheet “{plain(wanted)}”. The file has: {_names(sheets)}.")


def listing_of(sheet: Sheet) -> Listing:
    listing = find_listing(sheet)
    if not listing.rows:
        raise RosterError("The list has a header but no names under it.")
    return listing


def _names(sheets: Sequence[Sheet]) -> str:
    return ", ".join(plain(sheet.name) for sheet in sheets[:40]) or "no sheets"


def _columns(listing: Listing, choices: Choices) -> Columns:
    chosen = {find_column(listing, column): use for column, use in choices.columns}
    guessed = {at: use for at, use in guess_extras(listing).items() if use not in chosen.values()}
    if not any(use in NAMING for use in chosen.values()):
        guessed |= guess_names(listing)
    return guessed | chosen
