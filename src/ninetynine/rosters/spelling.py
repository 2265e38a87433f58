"""Cleaning one cell of a class list, and judging whether it is a name.

For example, the name in "3. Mia Ng <m@example.org>" is "Mia Ng".
"""

import html
import re

from ninetynine.rosters.formulas import unescape_formulas
from ninetynine.rosters.names import is_visible, tidy

_MARKER = re.compile(r"^(?:\(?\d{1,5}(?:[.):]+|\s[-–])?\s+|\d{1,5}[.)]|[-–*]\s+|[•·◦▪●☐]\s*)")
_ADDRESS = re.compile(r"\s[<(]?[^\s@<(]+@[^\s@]+$")
_DATE = re.compile(r"(?:\s[-–])?\s\(?\d{1,4}[/.-](?:\d{1,2}|[^\W\d]{3})[/.-]\d{1,4}\)?")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&(?:#x?[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
# Far longer than any name, and short enough for every pattern here to be quick.
_LONGEST_CELL = 300


def plain(cell: str) -> str:
    """A cell's text without the HTML entities, colour codes and escapes that exports add."""
    cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell[:_LONGEST_CELL])
    cell = tidy(unescape_formulas(_COLOUR_CODE.sub("", cell)))
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def is_marked(cell: str) -> bool:
    """Whether a cell begins with a list's number or bullet."""
    return bool(_MARKER.match(cell))


def bare(cell: str) -> str:
    """A name without a list's number or bullet before it, or an email address after it."""
    return _ADDRESS.sub("", _MARKER.sub("", plain(cell))).strip(" ,;")


def without_date(name: str) -> str:
    """The name without any date, since a pasted list may have a birth date on the name's line."""
    return _DATE.sub("", name)


def is_name(written: str) -> bool:
    """Whether text from a column of names is more than blanks, digits and punctuation."""
    return is_visible(written) and not re.fullmatch(r"[\d\s.,/:%?–—-]*", written)


def looks_like_name(cell: str) -> bool:
    """Whether a cell from an unknown column has letters, and no digits or signs that names lack."""
    name = bare(cell)
    return any(map(str.isalpha, name)) and not re.search(r"[\d@/:=_]", name)


def begins_like_family_name(cell: str) -> bool:
    first, _, rest = bare(cell).partition(" ")
    return bool(rest) and first.lower() in ("van", "von", "de", "del", "du", "da", "dos", "ter")
