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
from ninetynine.words.messages import Message

_PREFERRED = (Use.PREFERRED, Use.PREFERRED_GIVEN, Use.PREFERRED_FAMILY)
_NO_VALUE = ("NA", "N/A", "n/a", "NULL", "null", "None", "none")


def names_in(rows: list[Row], listing: Listing, columns: Columns) -> list[tuple[Row, str]]:
    """A row with several people comes once for each, and one with nobody has an empty name."""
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
    liked, liked_given, liked_family = (_part(rows, columns, it, turkish) for it in _PREFERRED)
    parts = [_in_two(name, written=cell) for name, (_, cell) in zip(names, cells, strict=True)]
    are_whole = [" " in it for it in liked]
    if any("," in cell for _, cell in cells):
        are_whole = _are_whole(liked, [family for _, family in parts])
    return [
        (
            row,
            liked[at]
            if are_whole[at]
            else _as_preferred(*parts[at], liked_given[at] or liked[at], liked_family[at]),
        )
        for at, row in enumerate(rows)
    ]


def _as_listed(rows: list[Row], columns: Columns) -> list[str]:
    return [cell_of(row, columns, *NAMING) for row in rows]


def _part(rows: list[Row], columns: Columns, use: Use, turkish: bool) -> list[str]:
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
    uses = (Use.GIVEN, Use.PARTICLE, Use.FAMILY, *_PREFERRED)
    parts = {use: _part(rows, columns, use, turkish) for use in uses}
    # Japanese has a space after the family name. Chinese and Korean, with shorter ones, have none.
    lengths = [len(family) for family in parts[Use.FAMILY] if is_east_asian(family)]
    has_kana = re.search("[ぁ-ヿ]", "".join(parts[Use.GIVEN]))
    gap = "" if lengths.count(1) * 2 > len(lengths) and not has_kana else " "
    are_whole = _are_whole(parts[Use.PREFERRED], parts[Use.FAMILY])
    names = []
    for given, particle, family, liked, liked_given, liked_family, is_whole in zip(
        *parts.values(), are_whole, strict=True
    ):
        if liked_family and name_key(liked_family) != name_key(family):
            family = liked_family
        elif particle and not name_key(family).startswith(name_key(particle) + " "):
            family = f"{particle} {family}".strip()
        if is_whole and not liked_given:
            names.append(liked)
        else:
            names.append(join_name(liked_given or liked or given, family, east_asian_gap=gap))
    # Apart, “BO” and “LI” were too short to tell from initials.
    return recased(names, turkish=False)


def _are_whole(preferred: list[str], families: list[str]) -> list[bool]:
    """Whether each is more than a given name, by its own family name or else by most rows."""
    ends = [
        " " in liked and name_key(liked).split()[-1:] == name_key(family).split()[-1:]
        for liked, family in zip(preferred, families, strict=True)
    ]
    are_most = sum(ends) * 2 >= sum(map(bool, preferred))
    return [it or (are_most and " " in liked) for it, liked in zip(ends, preferred, strict=True)]


def _in_two(name: str, *, written: str) -> tuple[str, str]:
    """Its given and family parts. With no comma to go by, the first word is the given name."""
    before_comma, has_comma, _ = written.partition(",")
    at = name.casefold().rfind(f" {before_comma.casefold()}") if has_comma else -1
    if is_east_asian(name):
        return name, ""
    return (name[:at], name[at + 1 :]) if at > 0 else name.partition(" ")[::2]


def _as_preferred(given: str, family: str, liked_given: str, liked_family: str) -> str:
    if liked_given:
        # James Robert Smith, who is called Robert.
        given, family = liked_given, f" {family}".rpartition(f" {liked_given} ")[2].strip()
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
                Message(
                    "Row {row} has more cells than the header. If “{one}, {other}” is one name, "
                    "put it in quotation marks.",
                    row=row.number,
                    one=plain(row.at(column)),
                    other=plain(row.at(column + 1)),
                )
            )
    return [row.at(column)]
