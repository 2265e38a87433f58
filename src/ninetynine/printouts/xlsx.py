"""Writes an Excel workbook in pieces, so that it can be sent while it is written.

The libraries for this hold a whole workbook in memory, or in temporary files that a killed process
would leave behind with children's names in them.
"""

import io
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from string import ascii_uppercase
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from ninetynine.printouts.lesson.spreadsheets import Cell, Rows

MOST_ROWS = 1_048_576
"""Excel's limit for a sheet."""
MOST_SHEET_BYTES = 2_000_000_000
"""The largest sheet. From 2 GiB it would need Zip64, which not every spreadsheet program reads."""

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml"

# The second font, and the second format, are the header's.
_STYLES = (
    f'<styleSheet xmlns="{_MAIN}"><fonts count="2">'
    '<font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1" applyAlignment="1">'
    '<alignment vertical="top" wrapText="1"/></xf></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)
_HEADER_STYLE = ' s="1"'
_SHEET_END = b"</sheetData></worksheet>"
# What XML cannot hold is written as _x0001_, so text that looks like that must be marked too.
_NEEDS_A_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _OutputBuffer(io.RawIOBase):
    """Collects the zip's bytes.

    It cannot seek, so `zipfile` puts each part's size after the part.
    """

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, bytearray()
        return bytes(taken)


class _Sheets:
    """Fills one sheet after another, each under the same header."""

    def __init__(self, archive: ZipFile, header: Sequence[str]) -> None:
        self._archive = archive
        self._header = header
        self._columns = list(islice(_column_names(), len(header)))
        self.count = 0
        self._begin()

    def _begin(self) -> None:
        self.count += 1
        self._part = self._archive.open(f"xl/{_sheet_path(self.count)}", "w")
        self._rows = 1
        header = self._row(1, [_HEADER_STYLE + _cell(title) for title in self._header])
        self._bytes = self._part.write(_sheet_start(len(self._header)).encode() + header)

    def _row(self, number: int, cells: Sequence[str]) -> bytes:
        at = str(number)
        named = zip(self._columns, cells, strict=True)
        written = "".join([f'<c r="{column}{at}"{cell}' for column, cell in named if cell])
        return f'<row r="{at}">{written}</row>'.encode()

    def add(self, rows: Rows) -> None:
        # The cache lasts only for these rows, so that it neither grows nor outlasts an erasure.
        cell_of = cache(_cell)
        written = bytearray()
        for row in rows:
            if self._rows == MOST_ROWS or self._bytes >= MOST_SHEET_BYTES:
                self._part.write(written)
                written.clear()
                self.close()
                self._begin()
            self._rows += 1
            line = self._row(self._rows, list(map(cell_of, row)))
            self._bytes += len(line)
            written += line
        self._part.write(written)

    def close(self) -> None:
        self._part.write(_SHEET_END)
        self._part.close()


def to_xlsx(header: Sequence[str], slices: Iterable[Rows]) -> Generator[bytes]:
    """Yield one piece for each slice of rows, and a last piece that completes the workbook."""
    output = _OutputBuffer()
    with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=4) as archive:
        sheets = _Sheets(archive, header)
        try:
            for rows in slices:
                sheets.add(rows)
                yield output.take()
        finally:
            sheets.close()
        for path, content in _other_parts(sheets.count).items():
            with archive.open(path, "w") as part:
                part.write((_XML + content).encode())
    yield output.take()


def _column_names() -> Iterator[str]:
    for letters in (1, 2, 3):
        yield from map("".join, product(ascii_uppercase, repeat=letters))


def _cell(value: Cell) -> str:
    """The XML that follows a cell's address.

    Text is an inline string, never taken for a formula.
    """
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"><v>{value}</v></c>"
    text = escape(_NEEDS_A_CODE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
    spaces = "" if text == text.strip() else ' xml:space="preserve"'
    return f' t="inlineStr"><is><t{spaces}>{text}</t></is></c>'


def _sheet_path(number: int) -> str:
    return f"worksheets/sheet{number}.xml"


def _sheet_start(columns: int) -> str:
    """The XML before a sheet's rows, which freezes the header and the column of names."""
    return (
        f'{_XML}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
        "</sheetView></sheetViews>"
        '<cols><col min="1" max="1" width="26.7" customWidth="1"/>'
        f'<col min="2" max="{columns + 1}" width="14.7" customWidth="1"/></cols><sheetData>'
    )


def _other_parts(sheets: int) -> dict[str, str]:
    """The workbook's other files, by path. They are written last, since they list the sheets."""
    numbers = range(1, sheets + 1)
    listed = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="rId{n}"/>' for n in numbers)
    kinds = {_sheet_path(number): "worksheet" for number in numbers} | {"styles.xml": "styles"}
    return {
        "xl/styles.xml": _STYLES,
        "xl/workbook.xml": (
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONS}">'
            f"<bookViews><workbookView/></bookViews><sheets>{listed}</sheets></workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _relations(kinds),
        "_rels/.rels": _relations({"xl/workbook.xml": "officeDocument"}),
        "[Content_Types].xml": _content_types(kinds | {"workbook.xml": "sheet.main"}),
    }


def _relations(kinds: dict[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _content_types(kinds: dict[str, str]) -> str:
    listed = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPES}.{kind}+xml"/>'
        for path, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{listed}</Types>'
    )
