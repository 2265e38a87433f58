"""Putting together the name in each row of a class list, with the given name first.

A list may have whole names in one column, or given and family names in several. A preferred name,
where a row has one, takes the place of the official one.
"""

import re

from ninetynine.rosters import limits
from ninetynine.rosters.capitals import is_turkish, recased
from ninetynine.rosters.columns import NAMING, Columns, Use, cell_of
from ninetynine.rosters.limits import RosterError, UnclearColumnsError
from ninetynine.rosters.listing import Listing
from ninetynine.rosters.name_order import given_first, is_east_asian, join_name
from ninetynine.rosters.names import name_key
from ninetynine.rosters.rows import Row
from ninetynine.rosters.spelling import bare, is_name, looks_like_name, plain
from ninetynine.rosters.vocabulary import words
from ninetynine.words.messages import Message

_PREFERRED = (Use.PREFERRED, Use.PREFERRED_GIVEN, Use.PREFERRED_FAMILY)
_NO_VALUE = ("NA", "N/A", "n/a", "NULL", "null", "None", "none")


def names_in(rows: list[Row], listing: Listing, columns: Columns) -> list[tuple[Row, str]]:
    """Each row with its name. A row of several people comes once for each.

    A row with nobody in it has an empty name. Raises `RosterError` if the columns conflict, a row
    is ambiguous, or there are too many names.
    """
    whole = [column for column, use in columns.items() if use in (Use.NAME, Use.FAMILY_FIRST)]
    turkish = is_turkish([" ".join(listing.headers)]) or is_turkish(_as_listed(rows, columns))
    if not whole:
        return list(zip(rows, _from_parts(rows, columns, turkish), strict=True))
    if sum(use in NAMING for use in columns.values()) > len(whole):
        raise UnclearColumnsError("Choose either whole names, or given and family names: not both.")
    cells = [(row, bare(cell)) for row in rows for cell in _name_cells(row, listing, whole)]
    if len(cells) > limits.MOST_ROWS:
        raise RosterError(limits.TOO_MANY_ROWS)
    meaning = listing.meanings.get(whole[0])
    turned = iter(
        given_first(
            [cell for _, cell in cells if cell],
            family_first=Use.FAMILY_FIRST in columns.values(),
            surnames=meaning.surnames if meaning else None,
            turkish=turkish,
        )
    )
    rows = [row for row, _ in cells]
    names = [next(turned) if cell else "" for _, cell in cells]
    preferred_name, preferred_given, preferred_family = (
        _name_parts(rows, columns, use, turkish) for use in _PREFERRED
    )
    parts = [
        _given_and_family(name, written=cell) for name, (_, cell) in zip(names, cells, strict=True)
    ]
    are_whole = [" " in name for name in preferred_name]
    if any("," in cell for _, cell in cells):
        are_whole = _are_whole(preferred_name, [family for _, family in parts])
    return [
        (
            row,
            preferred_name[at]
            if are_whole[at]
            else _as_preferred(
                *parts[at], preferred_given[at] or preferred_name[at], preferred_family[at]
            ),
        )
        for at, row in enumerate(rows)
    ]


def _as_listed(rows: list[Row], columns: Columns) -> list[str]:
    return [cell_of(row, columns, *NAMING) for row in rows]


def _name_parts(rows: list[Row], columns: Columns, use: Use, turkish: bool) -> list[str]:
    """One part of the name from each row, such as the family name, with ordinary capitals."""
    if use not in columns.values():
        return [""] * len(rows)
    cells = [bare(cell_of(row, columns, use)) for row in rows]
    if use in (*_PREFERRED, Use.PARTICLE):
        cells = [cell if is_name(cell) and cell not in _NO_VALUE else "" for cell in cells]
    if use is Use.PARTICLE:
        return [cell.lower() if cell.isupper() else cell for cell in cells]
    if use is Use.PREFERRED:
        cells = [" ".join(reversed(cell.split(", ", 1))) for cell in cells]
    # A lone "AJ" is no sign of a list in capitals.
    beside = _as_listed(rows, columns) if use in (Use.PREFERRED, Use.PREFERRED_GIVEN) else []
    is_family = use in (Use.FAMILY, Use.PREFERRED_FAMILY)
    return recased(cells + beside, turkish=turkish, family=is_family)[: len(cells)]


def _from_parts(rows: list[Row], columns: Columns, turkish: bool) -> list[str]:
    """The name in each row, for a list that has given and family names in separate columns."""
    uses = (Use.GIVEN, Use.PARTICLE, Use.FAMILY, *_PREFERRED)
    parts = {use: _name_parts(rows, columns, use, turkish) for use in uses}
    # Japanese has a space after the family name. Chinese and Korean, with shorter ones, have none.
    lengths = [len(family) for family in parts[Use.FAMILY] if is_east_asian(family)]
    has_kana = re.search("[ぁ-ヿ]", "".join(parts[Use.GIVEN]))
    gap = "" if lengths.count(1) * 2 > len(lengths) and not has_kana else " "
    are_whole = _are_whole(parts[Use.PREFERRED], parts[Use.FAMILY])
    names = []
    for given, particle, family, preferred_name, preferred_given, preferred_family, is_whole in zip(
        *parts.values(), are_whole, strict=True
    ):
        if preferred_family and name_key(preferred_family) != name_key(family):
            family = preferred_family
        elif particle and not name_key(family).startswith(name_key(particle) + " "):
            family = f"{particle} {family}".strip()
        if is_whole and not preferred_given:
            names.append(preferred_name)
        else:
            names.append(
                join_name(preferred_given or preferred_name or given, family, east_asian_gap=gap)
            )
    # Apart, “BO” and “LI” were too short to tell from initials.
    return recased(names, turkish=False)


def _are_whole(preferred: list[str], families: list[str]) -> list[bool]:
    """Whether each preferred name is a whole name, and not only a given name.

    It is whole if it ends with the row's family name, or has several words in a list where most do.
    """
    ends = [
        " " in preferred_name
        and name_key(preferred_name).split()[-1:] == name_key(family).split()[-1:]
        for preferred_name, family in zip(preferred, families, strict=True)
    ]
    are_most = sum(ends) * 2 >= sum(map(bool, preferred))
    return [
        ends_with_family or (are_most and " " in preferred_name)
        for ends_with_family, preferred_name in zip(ends, preferred, strict=True)
    ]


def _given_and_family(name: str, *, written: str) -> tuple[str, str]:
    """A name's given and family parts. With no comma in `written`, the first word is the given."""
    before_comma, has_comma, _ = written.partition(",")
    at = name.casefold().rfind(f" {before_comma.casefold()}") if has_comma else -1
    if is_east_asian(name):
        return name, ""
    return (name[:at], name[at + 1 :]) if at > 0 else name.partition(" ")[::2]


def _as_preferred(given: str, family: str, preferred_given: str, preferred_family: str) -> str:
    """The whole name, with any preferred parts in place of the official ones."""
    if preferred_given:
        # James Robert Smith, who is called Robert.
        given, family = preferred_given, f" {family}".rpartition(f" {preferred_given} ")[2].strip()
    return f"{given} {preferred_family or family}".strip()


def _name_cells(row: Row, listing: Listing, whole: list[int]) -> list[str]:
    """The whole names in one row. `whole` lists the columns that hold such names."""
    if len(whole) > 1:
        cells = [row.at(column) for column in whole if row.at(column)]
        before_last = re.compile(f"(?:^| )(?:{'|'.join(words('and'))}) ", re.IGNORECASE)
        return cells[:-1] + [
            name for last in cells[-1:] for name in before_last.split(last) if name
        ]
    [column] = whole
    if 0 < len(listing.headers) < len(row.cells) and looks_like_name(row.at(column + 1)):
        if len(listing.headers) == 1:
            return [", ".join(row.filled)]
        if " " not in row.at(column):
            raise RosterError(
                Message(
                    "Row {row} has more cells than the header. If “{one}, {other}” is one name, "
                    "put it in quotation marks.",
                    row=row.number,
                    one=plain(row.at(column)),
                    other=plain(row.at(column + 1)),
                )
            )
    return [row.at(column)]
