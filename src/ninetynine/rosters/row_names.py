"""The name in each row of a list, put together from the columns that hold its parts."""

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

_PREFERRED = (Use.PREFERRED, Use.PREFERRED_GIVEN, Use.PREFERRED_FAMILY)
_NO_VALUE = ("NA", "N/A", "n/a", "NULL", "null", "None", "none")


def names_in(rows: list[Row], listing: Listing, columns: Columns) -> list[tuple[Row, str]]:
    """A row with several people comes once for each, and one with nobody has an empty name."""
    whole = [column for column, use in columns.items() if use in (Use.NAME, Use.FAMILY_FIRST)]
    if not whole:
        return list(zip(rows, _from_parts(rows, columns), strict=True))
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
        )
    )
    rows = [row for row, _ in cells]
    names = [next(turned) if cell else "" for _, cell in cells]
    preferred = zip(*(_part(rows, columns, use) for use in _PREFERRED), strict=True)
    return [
        (row, _as_preferred(name, *liked))
        for row, name, liked in zip(rows, names, preferred, strict=True)
    ]


def _part(rows: list[Row], columns: Columns, use: Use) -> list[str]:
    if use not in columns.values():
        return [""] * len(rows)
    cells = [bare(cell_of(row, columns, use)) for row in rows]
    if use in (*_PREFERRED, Use.PARTICLE):
        cells = [cell if is_name(cell) and cell not in _NO_VALUE else "" for cell in cells]
    if use is Use.PARTICLE:
        return [cell.lower() if cell.isupper() else cell for cell in cells]
    if use is Use.PREFERRED:
        cells = [" ".join(reversed(cell.split(", ", 1))) for cell in cells]
    turkish = is_turkish([cell_of(row, columns, *NAMING) for row in rows])
    return recased(cells, turkish=turkish, family=use in (Use.FAMILY, Use.PREFERRED_FAMILY))


def _from_parts(rows: list[Row], columns: Columns) -> list[str]:
    uses = (Use.GIVEN, Use.PARTICLE, Use.FAMILY, *_PREFERRED)
    parts = {use: _part(rows, columns, use) for use in uses}
    # Japanese has a space after the family name. Chinese and Korean, with shorter ones, have none.
    lengths = [len(family) for family in parts[Use.FAMILY] if is_east_asian(family)]
    has_kana = re.search("[ぁ-ヿ]", "".join(parts[Use.GIVEN]))
    gap = "" if lengths.count(1) * 2 > len(lengths) and not has_kana else " "
    # "Mary Jo" may be a given name or a whole one, and the rest of the column shows which.
    are_whole = any(map(_ends_with, parts[Use.PREFERRED], parts[Use.FAMILY]))
    names = []
    for given, particle, family, liked, liked_given, liked_family in zip(
        *parts.values(), strict=True
    ):
        if liked_family and name_key(liked_family) != name_key(family):
            family = liked_family
        elif particle and not name_key(family).startswith(name_key(particle) + " "):
            family = f"{particle} {family}".strip()
        if " " in liked and not liked_given and are_whole:
            names.append(liked)
        else:
            names.append(join_name(liked_given or liked or given, family, east_asian_gap=gap))
    # Apart, “BO” and “LI” were too short to tell from initials.
    return recased(names, turkish=False)


def _ends_with(name: str, family: str) -> bool:
    return bool(family) and name_key(name).endswith(" " + name_key(family))


def _as_preferred(name: str, liked: str, liked_given: str, liked_family: str) -> str:
    """In a whole name, the first word is taken to be the given name."""
    if " " in liked or is_east_asian(liked):
        return liked
    given, _, family = name.partition(" ")
    if is_east_asian(name):
        return liked_given or liked or name
    given = liked_given or liked or given
    # James Robert Smith, who is called Robert.
    family = f" {family}".rpartition(f" {given} ")[2].strip()
    return f"{given} {liked_family or family}".strip()


def _name_cells(row: Row, listing: Listing, whole: list[int]) -> list[str]:
    if len(whole) > 1:
        cells = [row.at(column) for column in whole if row.at(column)]
        before_last = re.compile(f"(?:^| )(?:{'|'.join(words('and'))}) ", re.IGNORECASE)
        return cells[:-1] + [it for last in cells[-1:] for it in before_last.split(last) if it]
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
