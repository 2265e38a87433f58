"""Splitting a class list into rows of cells, which is the first stage of reading it.

The source may be pasted text, CSV with any separator, a spreadsheet, or a web page's table.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from itertools import chain, islice
from typing import NamedTuple

from ninetynine.game.saved_text import CODE_PAGES, encoding_of
from ninetynine.rosters import limits
from ninetynine.rosters.headers import header_strength
from ninetynine.rosters.limits import RosterError, UnclearEncodingError
from ninetynine.rosters.workbooks import ParseWorkbook, is_workbook, read_workbook
from ninetynine.words.messages import Message

HEADER_WITHIN = 50
"""How many rows of titles may stand above the header."""

_SEPARATORS = "\t;|,，、"
_IS_A_PICTURE = "The file is a picture. Copy the names, or use CSV or xlsx."
_REFUSALS_BY_SIGNATURE = {
    b"%PDF": "The file is a PDF. Copy the names, or use CSV or xlsx.",
    b"{\\rtf": "The file is rich text. Copy the names, or use CSV or xlsx.",
    b"\x89PNG": _IS_A_PICTURE,
    b"\xff\xd8\xff": _IS_A_PICTURE,
}
_ADVICE = Message("Use “CSV UTF-8”, xlsx, xls or ods.")
_RULED_LINE = re.compile(r"[-=_*:+|,;.\s]*")
_MOST_TAGS = 400_000
_END = "\x00end"


class Row(NamedTuple):
    """One row of cells, with its number in the source, counting from 1."""

    number: int
    cells: list[str]
    """The cells, trimmed of spaces. The last one is never empty."""

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    """The rows that are not empty."""
    typed_commas: bool = False
    """True if the cells were separated by ", " as a person types, not "," as a program writes."""


def read_sheets(
    source: bytes | str, encoding: str | None, parse_workbook: ParseWorkbook
) -> list[Sheet]:
    """The sheets that are not empty. Text counts as one sheet. Raises `RosterError`."""
    if len(source) > limits.MOST_BYTES:
        raise RosterError(limits.TOO_MANY_BYTES)
    if isinstance(source, str):
        sheets = [_text_sheet(source)]
    elif is_workbook(source):
        workbook = read_workbook(source, parse_workbook)
        sheets = [Sheet(name, _rows(enumerate(rows, 1))) for name, rows in workbook.items()]
    else:
        for signature, refusal in _REFUSALS_BY_SIGNATURE.items():
            if source.startswith(signature):
                raise RosterError(refusal)
        sheets = [_text_sheet(_decoded(source, encoding))]
    if not any(sheet.rows for sheet in sheets):
        raise RosterError("The list is empty: there are no names in it.")
    return [sheet for sheet in sheets if sheet.rows]


def _decoded(data: bytes, named: str | None) -> str:
    """The text of a file. Raises `RosterError` if it cannot be decoded.

    A file that is not Unicode is read only in an encoding that somebody has named.
    """
    encoding = named or encoding_of(data)
    try:
        if named or encoding not in CODE_PAGES:
            return data.decode(encoding)
    except LookupError:
        raise RosterError(
            Message("There is no text encoding called {encoding}.", encoding=repr(encoding))
        ) from None
    except ValueError:
        if named:
            raise RosterError(
                Message(
                    "The file is not {encoding} text. {advice}", encoding=encoding, advice=_ADVICE
                )
            ) from None
    if 0 in data or encoding not in (*CODE_PAGES, "utf-8"):
        raise RosterError(
            Message("The file is not a list of names, or is damaged. {advice}", advice=_ADVICE)
        )
    raise UnclearEncodingError("The file is not Unicode, and does not say which alphabet it is in.")


def _rows(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for number, cells in numbered:
        if not any(cells):
            continue
        trimmed = [cell.strip() for cell in cells]
        while trimmed and not trimmed[-1]:
            trimmed.pop()
        if len(trimmed) > limits.MOST_COLUMNS:
            raise RosterError(limits.TOO_MANY_COLUMNS)
        if not all(map(_RULED_LINE.fullmatch, trimmed)):
            rows.append(Row(number, trimmed))
        if len(rows) > limits.MOST_ROWS:
            raise RosterError(limits.TOO_MANY_ROWS)
    return rows


def _text_sheet(text: str) -> Sheet:
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", re.sub("[\x00\x1a\ufeff]", "", text))
    # Blank lines are no rows, but a file of little else should be refused as quickly.
    if text.count("\n") > 10 * limits.MOST_ROWS:
        raise RosterError(limits.TOO_MANY_ROWS)
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta|head)", text, re.IGNORECASE):
        return Sheet("", _rows(enumerate(_MarkupTable(text).rows, 1)))
    if re.match(r'\s*(\{\s*"|\[\s*[{"])', text):
        raise RosterError("The file is JSON. Copy the names, or use CSV or xlsx.")
    text = re.sub(r'(?im)^(```\w*|"?sep=.{1,9})$', "", text)
    lines = text.split("\n")
    sample = list(islice((line[:20_000] for line in lines if line.strip()), HEADER_WITHIN))
    separator = _separator(sample)
    rows = _rows(_split(lines, separator))
    typed = separator == "," and ", " in text and not re.search(r",[^\W\d]", text)
    return Sheet("", rows, typed)


def _separator(sample: list[str]) -> str:
    """The separator that reveals a header, or else the first that most of these lines have."""

    def evidence(separator: str) -> tuple[int, bool, float]:
        rows = [
            [cell.strip(' "') for cell in line.split(separator, 100)[:100]]
            for line in sample
            if separator in line.strip()
        ]
        # The separator must split some row under the header too.
        strength = max(map(header_strength, rows[:-1]), default=0)
        share = len(rows) / max(len(sample), 1)
        return strength if strength > 1 else 0, share >= 0.5, share if share < 0.5 else 0

    return max(_SEPARATORS, key=evidence)


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number and cells. Raises `RosterError` if a quotation is never closed."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(chain(ended, [_END]), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num <= len(lines):
                yield number, cells
            elif cells != [_END]:
                raise RosterError(
                    Message(
                        'Row {number} opens a quotation mark (") that is never closed.',
                        number=number,
                    )
                )
            number = reader.line_num + 1
    except csv.Error:
        raise RosterError(
            Message(
                'Row {number} is far too long, or opens a quotation mark (") that is never closed.',
                number=number,
            )
        ) from None


class _MarkupTable(HTMLParser):
    """A parser for the rows of an HTML or XML table.

    Many school systems export a web page, or Excel's old XML, under the name of an xls.
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self.rows: list[list[str]] = []
        self._in_cell = False
        if text.count("<") > _MOST_TAGS:
            raise RosterError(limits.TOO_MANY_CELLS)
        try:
            self.feed(text)
        except AssertionError:  # How the parser reports a malformed declaration.
            self.rows = []
        if not self.rows:
            raise RosterError("The file is a web page or XML with no table in it. Use CSV or xlsx.")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("tr", "row"):
            self.rows.append([])
            if len(self.rows) > limits.MOST_ROWS:
                raise RosterError(limits.TOO_MANY_ROWS)
        elif tag in ("td", "th", "cell") and self.rows:
            row = self.rows[-1]
            place = dict(attrs).get("ss:index") or ""
            if re.fullmatch("[0-9]{1,3}", place):
                row.extend([""] * (int(place) - 1 - len(row)))
            row.append("")
            self._in_cell = True
        elif tag == "br":
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "cell", "tr", "row"):
            self._in_cell = False

    def handle_data(self, data: str) -> None:
        if self._in_cell and self.rows[-1] and len(self.rows[-1][-1]) < 1000:
            self.rows[-1][-1] += data
