"""Which columns of a list are read, and as what. All the others are discarded."""

from collections.abc import Mapping
from enum import StrEnum

from ninetynine.rosters.headers import Holds, header, header_strength, word_key
from ninetynine.rosters.limits import RosterError, UnclearColumnsError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.names import name_key
from ninetynine.rosters.spelling import bare, begins_like_family_name, looks_like_name, plain


class Use(StrEnum):
    NAME = "name"
    """A whole name. Where several columns have this use, each cell is another person."""
    FAMILY_FIRST = "family-first"
    GIVEN = "given"
    FAMILY = "family"
    SCHOOL_ID = "id"
    CLASS = "class"


Columns = Mapping[int, Use]
NAMING = (Use.NAME, Use.FAMILY_FIRST, Use.GIVEN, Use.FAMILY)

_SAMPLE = 200


def find_column(listing: Listing, wanted: str) -> int:
    """The column with this header, or this number counting from 1. Raises `RosterError`."""
    for column in range(listing.width):
        if word_key(wanted) in (word_key(listing.label(column)), str(column + 1)):
            return column
    known = _labels(listing, list(range(listing.width)))
    raise RosterError(f"There is no column “{plain(wanted)}”. The columns are {known}.")


def guess_names(listing: Listing) -> dict[int, Use]:
    """The columns that hold names. Raises `UnclearColumnsError` sooner than guess blindly."""
    return _by_header(listing) or _by_content(listing)


def guess_extras(listing: Listing) -> dict[int, Use]:
    """The columns of the school id and the class, which only a header can vouch for."""
    ids = [
        column for column in listing.columns_with(Holds.SCHOOL_ID) if _identifies(listing, column)
    ]
    classes = listing.columns_with(Holds.CLASS)
    return dict.fromkeys(ids[:1], Use.SCHOOL_ID) | dict.fromkeys(classes[:1], Use.CLASS)


def _identifies(listing: Listing, column: int) -> bool:
    """Not so for the school's own id, or for row numbers, which the next export will shift."""
    values = [row.at(column) for row in listing.rows if row.at(column)]
    if values == [str(number + 1) for number in range(len(values))]:
        return False
    if word_key(listing.label(column)) == "schoolid":
        return len(set(values)) == len(values) > 1
    return not any("@" in value for value in values)


def _by_header(listing: Listing) -> dict[int, Use]:
    given, family = _only(listing, Holds.GIVEN), _only(listing, Holds.FAMILY)
    second = dict.fromkeys(listing.columns_with(Holds.SECOND_FAMILY)[:1], Use.FAMILY)
    if given is not None and family is not None:
        return {given: Use.GIVEN, family: Use.FAMILY} | second
    whole = _only(listing, Holds.NAME)
    if whole is not None:
        # "Name" is the family name beside "Vorname", as "Nombre" is the given beside "Apellidos".
        if given is not None and not _includes(listing, whole, given):
            return {given: Use.GIVEN, whole: Use.FAMILY}
        if family is not None and not _includes(listing, whole, family):
            return {whole: Use.GIVEN, family: Use.FAMILY} | second
        return {whole: Use.NAME}
    if (turned := _only(listing, Holds.FAMILY_FIRST)) is not None:
        return {turned: Use.FAMILY_FIRST}
    if given is not None:
        return {given: Use.GIVEN}
    if family is not None:
        raise UnclearColumnsError(
            f"“{listing.label(family)}” holds family names, but no column is headed as given names."
        )
    if header_strength(listing.headers):
        raise UnclearColumnsError("The column that is headed as names is empty.")
    return {}


def _only(listing: Listing, holds: Holds) -> int | None:
    columns = listing.columns_with(holds)
    meanings = {column: header(listing.headers[column]) for column in columns}
    best = [column for column in columns if meanings[column] == meanings[columns[0]]]
    if any(row.at(other) != row.at(best[0]) for other in best[1:] for row in listing.rows):
        raise UnclearColumnsError(
            f"It is unclear which of the columns {_labels(listing, best)} holds the names."
        )
    return best[0] if best else None


def _includes(listing: Listing, whole: int, part: int) -> bool:
    def words(cell: str) -> set[str]:
        return set(name_key(plain(cell)).replace(",", " ").split())

    rows = [row for row in listing.rows[:_SAMPLE] if row.at(part)]
    return sum(words(row.at(part)) < words(row.at(whole)) for row in rows) * 2 > len(rows)


def _by_content(listing: Listing) -> dict[int, Use]:
    cells = {
        column: [row.at(column) for row in listing.rows[:_SAMPLE] if row.at(column)]
        for column in range(listing.width)
        if column >= len(listing.headers) or not header(listing.headers[column])
    }
    filled = [column for column in cells if cells[column]]
    if len(filled) == 1 and not listing.headers:
        return {filled[0]: Use.NAME}
    wordy = [column for column in filled if _are_names(cells[column])]
    if len(listing.rows) == 1 and not listing.headers:
        return _on_one_line(listing, filled, wordy)
    if not wordy:
        raise UnclearColumnsError("No column is headed as names, or looks like names.")
    if len(wordy) == 1:
        return {wordy[0]: Use.NAME}
    if len(wordy) > 2 or listing.headers:
        raise UnclearColumnsError(
            f"It is unclear which of the columns {_labels(listing, wordy)} hold the names. "
            "A header such as “Name”, or “First name” and “Last name”, would settle it."
        )
    one, other = wordy
    all_whole = all(" " in bare(cell) for cell in cells[one] + cells[other])
    if listing.typed_commas and not all_whole:
        return {one: Use.FAMILY, other: Use.GIVEN}
    families = [column for column in wordy if _are_family_names(cells[column])]
    if len(families) == 1 and not all_whole:
        return {column: Use.FAMILY if column in families else Use.GIVEN for column in wordy}
    row = next((row for row in listing.rows if row.at(one) and row.at(other)), listing.rows[0])
    raise UnclearColumnsError(
        f"The list has no header, so it is unclear whether “{bare(row.at(one))}” or "
        f"“{bare(row.at(other))}” in row {row.number} is the given name, or they are two people."
    )


def _on_one_line(listing: Listing, filled: list[int], wordy: list[int]) -> dict[int, Use]:
    if len(wordy) == 1:
        return {wordy[0]: Use.NAME}
    cells = [bare(listing.rows[0].at(column)) for column in filled]
    whole = all(" " in cell for cell in cells) and not begins_like_family_name(cells[0])
    if len(wordy) == 2 and not whole:
        raise UnclearColumnsError(
            f"It is unclear whether “{', '.join(cells[:3])}” is one person or two. "
            "Put each person on a line of their own, given name first."
        )
    return dict.fromkeys(filled, Use.NAME)


def _are_names(cells: list[str]) -> bool:
    codes = all(len(cell) == 1 and cell.isascii() for cell in cells) and len(cells) > 1
    constant = len(cells) > 3 and len(set(cells)) == 1
    return not codes and not constant and sum(map(looks_like_name, cells)) * 2 > len(cells)


def _are_family_names(cells: list[str]) -> bool:
    return any(map(begins_like_family_name, cells)) or "".join(cells).isupper()


def _labels(listing: Listing, columns: list[int]) -> str:
    named = [
        f"{column + 1} (“{listing.label(column)}”)" if listing.headers else str(column + 1)
        for column in columns[:20]
    ]
    return ", ".join(named) + (" and more" if len(columns) > 20 else "")
