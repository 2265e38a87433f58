"""Deciding which columns of a class list are read, and as what. All the others are discarded.

The headers decide if they are known, and otherwise the cells do. If neither is clear, an
`UnclearColumnsError` asks the teacher to choose.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import get_args

from ninetynine.rosters.headers import Formality, Holds, header_strength, is_surely_header
from ninetynine.rosters.limits import RosterError, UnclearColumnsError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.name_order import is_east_asian
from ninetynine.rosters.names import name_key
from ninetynine.rosters.rows import Row
from ninetynine.rosters.some_of import some_of
from ninetynine.rosters.spelling import bare, begins_like_family_name, looks_like_name, plain
from ninetynine.rosters.vocabulary import word_key
from ninetynine.words.messages import Message


class Use(StrEnum):
    """What a column is read as."""

    NAME = "name"
    """A whole name. Where several columns have this use, each cell is another person."""
    FAMILY_FIRST = "family-first"
    GIVEN = "given"
    FAMILY = "family"
    SCHOOL_ID = "id"
    CLASS = "class"
    PARTICLE = "particle"
    """The "de" or "van der" of the family name."""
    PREFERRED = "preferred"
    """A preferred whole or given name. Every preferred name wins in the rows that have one."""
    PREFERRED_GIVEN = "preferred-given"
    PREFERRED_FAMILY = "preferred-family"


Columns = Mapping[int, Use]
"""The use of each column that is read, by its number from 0."""
NAMING = (Use.NAME, Use.FAMILY_FIRST, Use.GIVEN, Use.FAMILY)

_SAMPLE = 200
_USUAL_AND_PREFERRED = (
    (Use.FAMILY, Use.PREFERRED_FAMILY),
    (Use.GIVEN, Use.PREFERRED_GIVEN),
    (Use.GIVEN, Use.PREFERRED),
)


def cell_of(row: Row, columns: Columns, *uses: Use) -> str:
    """The text that a row has in the columns with these uses, joined by spaces."""
    cells = [plain(row.at(column)) for column, use in columns.items() if use in uses]
    return " ".join(filter(None, cells))


def find_column(listing: Listing, wanted: str) -> int:
    """The column with this header, or this number counting from 1. Raises `RosterError`."""
    for column in range(listing.width):
        if word_key(wanted) in (word_key(listing.label(column)), str(column + 1)):
            return column
    known = _labels(listing, list(range(listing.width)))
    raise RosterError(
        Message(
            "There is no column “{wanted}”. The columns are {known}.",
            wanted=plain(wanted),
            known=known,
        )
    )


def guess_names(listing: Listing) -> dict[int, Use]:
    """The columns that hold names. Raises `UnclearColumnsError` rather than guess blindly."""
    return _by_header(listing) or _by_content(listing)


def guess_extras(listing: Listing) -> dict[int, Use]:
    """The columns of the school id and the class, which only a header can vouch for."""
    ids = [
        column for column in listing.columns_with(Holds.SCHOOL_ID) if _identifies(listing, column)
    ]
    classes = _naming_the_class(listing, listing.columns_with(Holds.CLASS))
    return dict.fromkeys(ids[:1], Use.SCHOOL_ID) | dict.fromkeys(classes, Use.CLASS)


def _naming_the_class(listing: Listing, columns: list[int]) -> list[int]:
    """The best column for the class, with the year's too if every year has a class "1" or "A"."""
    if len(columns) < 2:
        return columns
    classes = {row.at(columns[0]) for row in listing.rows}
    pairs = {(row.at(columns[0]), row.at(columns[-1])) for row in listing.rows}
    are_bare = all(re.fullmatch(r"\d{0,2}[班組]?|\w", name) for name in classes)
    return (
        sorted((columns[0], columns[-1])) if are_bare and len(pairs) > len(classes) else columns[:1]
    )


def _identifies(listing: Listing, column: int) -> bool:
    """Whether a column of ids identifies pupils.

    The school's own id does not, nor do email addresses, nor row numbers, which the next export
    will shift.
    """
    values = [row.at(column) for row in listing.rows if row.at(column)]
    if values == [str(number + 1) for number in range(len(values))]:
        return False
    if word_key(listing.label(column)) == "schoolid":
        return len(set(values)) == len(values) > 1
    return not any("@" in value for value in values)


def _by_header(listing: Listing) -> dict[int, Use]:
    """The columns of names that the headers show, or none if the headers are unknown."""
    uses: dict[Use, int] = {}
    for holds, usual, preferred in (
        (Holds.FAMILY_FIRST, Use.FAMILY_FIRST, Use.PREFERRED),
        (Holds.NAME, Use.NAME, Use.PREFERRED),
        (Holds.GIVEN, Use.GIVEN, Use.PREFERRED_GIVEN),
        (Holds.FAMILY, Use.FAMILY, Use.PREFERRED_FAMILY),
    ):
        # Beside "Legal surname", a plain "Surname" is the preferred one.
        chosen, ordinary, legal = (
            _best_column(listing, holds, formality) for formality in get_args(Formality)
        )
        if best := [*chosen, *ordinary, *legal][:2]:
            uses |= dict(zip((usual, preferred), reversed(best), strict=False))
        if best and best == chosen:
            uses[preferred] = uses.pop(usual)
    _settle_whole_name(listing, uses)
    # A preferred name that has no other to fall back on is simply the name.
    for usual, preferred in _USUAL_AND_PREFERRED:
        if preferred in uses and not uses.keys() & {usual, Use.NAME, Use.FAMILY_FIRST}:
            uses[usual] = uses.pop(preferred)
    # With no family name beside it, "Имя" or "Preferred name" may head whole names.
    if uses.keys() == {Use.GIVEN} and _has_spaces(listing, uses[Use.GIVEN]):
        return {uses[Use.GIVEN]: Use.NAME}
    columns = {column: use for use, column in uses.items()}
    if Use.FAMILY in uses:
        if Use.GIVEN not in uses:
            raise UnclearColumnsError(
                Message(
                    "“{column}” holds family names, but no column is headed as given names.",
                    column=listing.label(uses[Use.FAMILY]),
                )
            )
        columns |= dict.fromkeys(listing.columns_with(Holds.SECOND_FAMILY)[:1], Use.FAMILY)
        columns |= dict.fromkeys(listing.columns_with(Holds.PARTICLE)[:1], Use.PARTICLE)
    if not columns and header_strength(listing.headers):
        raise UnclearColumnsError("The column that is headed as names is empty.")
    return columns


def _settle_whole_name(listing: Listing, uses: dict[Use, int]) -> None:
    """Change `uses` so that it has either one column of whole names or the parts, but not both."""
    whole, turned = uses.pop(Use.NAME, None), uses.pop(Use.FAMILY_FIRST, None)
    given, family = uses.get(Use.GIVEN), uses.get(Use.FAMILY)
    if given is not None and family is not None:
        return  # Beside both parts, "name" may be a login.
    if whole is not None and not listing.meanings[whole].is_full:
        # "Name" is the family name beside "Vorname", as "Nombre" is the given beside "Apellidos".
        if given is None and family is None and not _has_spaces(listing, whole):
            given = uses.get(Use.PREFERRED_GIVEN)
            unlike = [
                given is not None and row.at(given) not in ("", row.at(whole))
                for row in listing.rows
            ]
            if sum(unlike) * 2 <= len(unlike):
                given = None
        for part, lacking in ((given, Use.FAMILY), (family, Use.GIVEN)):
            if part is not None and not _includes(listing, whole, part):
                uses[lacking] = whole
                return
    for use, column in ((Use.NAME, whole), (Use.FAMILY_FIRST, turned)):
        if column is not None:
            uses.pop(Use.GIVEN, None)
            uses.pop(Use.FAMILY, None)
            uses[use] = column
            return


def _best_column(listing: Listing, holds: Holds, formality: Formality) -> list[int]:
    """A list of the one best such column, or an empty list.

    Raises `UnclearColumnsError` if two are equally good and their cells differ.
    """
    meanings = listing.meanings
    columns = [
        column for column in listing.columns_with(holds) if meanings[column].formality == formality
    ]
    best = [column for column in columns if meanings[column].rank == meanings[columns[0]].rank]
    if any(row.at(other) != row.at(best[0]) for other in best[1:] for row in listing.rows):
        raise UnclearColumnsError(
            Message(
                "It is unclear which of the columns {columns} holds the names.",
                columns=_labels(listing, best),
            )
        )
    return best[:1]


def _has_spaces(listing: Listing, column: int) -> bool:
    """Whether most of the column's cells have more than one word."""
    cells = [bare(row.at(column)) for row in listing.rows[:_SAMPLE] if row.at(column)]
    return sum(" " in cell for cell in cells) * 2 > len(cells)


def _includes(listing: Listing, whole: int, part: int) -> bool:
    """Whether, in most rows, the cell in column `whole` contains the cell in column `part`."""

    def words(cell: str) -> set[str]:
        return set(name_key(plain(cell)).replace(",", " ").split())

    def is_within(short: str, long: str) -> bool:
        return words(short) < words(long) or (is_east_asian(long) and short in long != short)

    rows = [row for row in listing.rows[:_SAMPLE] if row.at(part)]
    return sum(is_within(row.at(part), row.at(whole)) for row in rows) * 2 > len(rows)


def _by_content(listing: Listing) -> dict[int, Use]:
    """The columns of names, going by their cells. Raises `UnclearColumnsError`."""
    cells = {
        column: [row.at(column) for row in listing.rows[:_SAMPLE] if row.at(column)]
        for column in range(listing.width)
        if column >= len(listing.headers) or not is_surely_header(listing.headers[column])
    }
    filled = [column for column in cells if cells[column]]
    if len(filled) == 1 and not listing.headers:
        return {filled[0]: Use.NAME}
    name_like = [column for column in filled if _are_names(cells[column])]
    if len(listing.rows) == 1 and not listing.headers:
        return _on_one_line(listing, filled, name_like)
    if not name_like:
        raise UnclearColumnsError("No column is headed as names, or looks like names.")
    if len(name_like) == 1:
        return {name_like[0]: Use.NAME}
    if len(name_like) > 2 or listing.headers:
        raise UnclearColumnsError(
            Message(
                "It is unclear which of the columns {columns} hold the names. A header such as "
                "“Name”, or “First name” and “Last name”, would settle it.",
                columns=_labels(listing, name_like),
            )
        )
    one, other = name_like
    all_whole = all(" " in bare(cell) for cell in cells[one] + cells[other])
    if listing.typed_commas and not all_whole:
        return {one: Use.FAMILY, other: Use.GIVEN}
    families = [column for column in name_like if _are_family_names(cells[column])]
    if len(families) == 1 and not all_whole:
        return {column: Use.FAMILY if column in families else Use.GIVEN for column in name_like}
    row = next((row for row in listing.rows if row.at(one) and row.at(other)), listing.rows[0])
    raise UnclearColumnsError(
        Message(
            "The list has no header, so it is unclear whether “{one}” or “{other}” in row "
            "{row} is the given name, or they are two people.",
            one=bare(row.at(one)),
            other=bare(row.at(other)),
            row=row.number,
        )
    )


def _on_one_line(listing: Listing, filled: list[int], name_like: list[int]) -> dict[int, Use]:
    """The columns of names in a list of one row, such as "Ana, Ben, Cy"."""
    if len(name_like) == 1:
        return {name_like[0]: Use.NAME}
    cells = [bare(listing.rows[0].at(column)) for column in filled]
    whole = all(" " in cell for cell in cells) and not begins_like_family_name(cells[0])
    if len(name_like) == 2 and not whole:
        raise UnclearColumnsError(
            Message(
                "It is unclear whether “{cells}” is one person or two. Put each person on a line "
                "of their own, given name first.",
                cells=", ".join(cells[:3]),
            )
        )
    return dict.fromkeys(filled, Use.NAME)


def _are_names(cells: list[str]) -> bool:
    codes = all(len(cell) == 1 and cell.isascii() for cell in cells) and len(cells) > 1
    constant = len(cells) > 3 and len(set(cells)) == 1
    return not codes and not constant and sum(map(looks_like_name, cells)) * 2 > len(cells)


def _are_family_names(cells: list[str]) -> bool:
    return any(map(begins_like_family_name, cells)) or "".join(cells).isupper()


def _labels(listing: Listing, columns: list[int]) -> Message | str:
    """The columns' numbers and headers, as an error lists them."""
    labels = (
        f"{column + 1} (“{listing.label(column)}”)" if listing.headers else str(column + 1)
        for column in columns
    )
    return some_of(labels, most=20)
