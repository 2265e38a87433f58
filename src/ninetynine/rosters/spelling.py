"""From names as lists write them ("3. NG, MIA") to names as people do ("Mia Ng")."""

import html
import re
from collections.abc import Sequence

from ninetynine.rosters.names import tidy

_PARTICLES = {
    *("van", "von", "der", "den", "ter", "ten", "zu", "de", "del", "della", "la", "las", "los"),
    *("du", "da", "das", "dos", "di", "y", "bin", "binti"),
}
_MARKER = re.compile(r"^(?:\(?\d{1,5}(?:[.):]+|\s[-–])?\s+|\d{1,5}[.)]|[-–*]\s+|[•·◦▪●☐]\s*)")
_ADDRESS = re.compile(r"\s[<(]?[^\s@<(]+@[^\s@]+$")
_DATE = re.compile(r"(?:\s[-–])?\s\(?\d{1,4}[/.-](?:\d{1,2}|[^\W\d]{3})[/.-]\d{1,4}\)?")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|phd)\.?", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&(?:#x?[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
# Far longer than any name, and short enough for every pattern here to be quick.
_LONGEST_CELL = 300


def plain(cell: str) -> str:
    """A cell without what exports wrap round its text."""
    cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell[:_LONGEST_CELL])
    cell = tidy(_COLOUR_CODE.sub("", cell))
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def is_marked(cell: str) -> bool:
    """Whether a cell begins with a list's number or bullet."""
    return bool(_MARKER.match(cell))


def bare(cell: str) -> str:
    """A name without a list's number or bullet before it, or an email address after it."""
    return _ADDRESS.sub("", _MARKER.sub("", plain(cell))).strip(" ,;")


def without_date(name: str) -> str:
    """A pasted list may have a birth date on the name's line."""
    return _DATE.sub("", name)


def looks_like_name(cell: str) -> bool:
    name = bare(cell)
    return any(map(str.isalpha, name)) and not re.search(r"[\d@/:=_]", name)


def begins_like_family_name(cell: str) -> bool:
    first, _, rest = bare(cell).partition(" ")
    return bool(rest) and first.lower() in ("van", "von", "de", "del", "du", "da", "dos", "ter")


def join_name(given: str, family: str) -> str:
    parts = (family, given) if _SUFFIX.fullmatch(given) and "." in given else (given, family)
    return " ".join(filter(None, parts))


def given_first(names: Sequence[str], *, family_first: bool = False) -> list[str]:
    """Turn "Ng, Mia" round; and "NG Mia" too, if the whole list is written so."""
    in_capitals = [_split_at_capitals(name) for name in names]
    if all(in_capitals) and any(len(parts[0]) > 2 for parts in in_capitals if parts):
        return [f"{parts[1]} {_recased(parts[0], family=True)}" for parts in in_capitals if parts]
    return recased([_turned(name, family_first) for name in names])


def _split_at_capitals(name: str) -> tuple[str, str] | None:
    words = name.replace(",", " ").split()
    end = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    return (" ".join(words[:end]), " ".join(words[end:])) if end else None


def _turned(name: str, family_first: bool) -> str:
    parts = [part.strip() for part in re.split("[,;]", name) if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    parts = [part for part in parts if part not in suffixes]
    if len(parts) == 1 and family_first:
        parts = parts[0].rsplit(" ", 1)
    return " ".join([*reversed(parts), *suffixes]) if len(parts) <= 2 else name


def recased(names: Sequence[str], *, family: bool = False) -> list[str]:
    """Give capitals to a list that is all in one case. In any other, "AJ" and "bell" are meant."""
    whole = "".join(names).replace("ß", "")
    if whole.isupper() or whole.islower():
        return [_recased(name, family) for name in names]
    return [_recased(name, family) if name.isupper() and len(name) > 3 else name for name in names]


def _recased(name: str, family: bool) -> str:
    words = name.split()
    return " ".join(
        word.lower()
        if word.lower() in _PARTICLES and (family or at > 0) and at < len(words) - 1
        else _capitalised(word)
        for at, word in enumerate(words)
    )


def _capitalised(word: str) -> str:
    if word.upper() in ("II", "III", "IV"):
        return word.upper()
    if re.search(r"[\d=<>@]", word):
        return word
    return re.sub(r"\bMc(\w)", lambda start: f"Mc{start[1].upper()}", word.title())
