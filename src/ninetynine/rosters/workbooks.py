"""Recognising a spreadsheet (xlsx, xls or ods), and checking that it is safe to parse.

A small zip archive can unpack to a huge one, or name a cell so far away that the parser runs out of
memory. The parser itself is passed in, so that a server can run it in another process.
"""

import re
import zipfile
import zlib
from collections.abc import Callable
from io import BytesIO

from ninetynine.rosters import limits
from ninetynine.rosters.limits import RosterError
from ninetynine.words.messages import Reason

Cells = dict[str, list[list[str]]]
"""The rows of each visible sheet, by its name."""
ParseWorkbook = Callable[[bytes], Cells]

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
DAMAGED = "The spreadsheet is damaged, or is not xlsx, xls or ods. Save it again, or as CSV."
# A filled cell from row 10,000 or column AAA on. Formatted empty cells close themselves.
_FAR_CELL = re.compile(rb'c r="(?=[A-Z]{3}|[A-Z]{1,2}\d{5})([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, parse: ParseWorkbook) -> Cells:
    """Check the spreadsheet and parse it.

    Raises `RosterError` if it is damaged, locked or too big.
    """
    if data.startswith(_ZIP):
        _check_archive(data)
    return parse(data)


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            refusal = _refusal(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        refusal = DAMAGED
    if refusal:
        raise RosterError(refusal)


def _refusal(archive: zipfile.ZipFile) -> Reason | None:
    """The reason to refuse this archive, or None if it may be parsed."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.MOST_UNPACKED_BYTES:
        return limits.TOO_MUCH_UNPACKED
    if _WORKBOOK_PARTS.isdisjoint(archive.namelist()):
        return (
            "The file is a zip archive or a document, not an xlsx, xls or ods spreadsheet. "
            "Unpack it, export it as CSV, or copy the names."
        )
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return DAMAGED
        with archive.open(part) as unpacked:
            # Reading no more than the stated size makes a part that lies about it fail its check.
            content = unpacked.read(part.file_size + 1)
        for cell in _FAR_CELL.finditer(content):
            if int(cell[2]) > limits.MOST_ROWS:
                return limits.TOO_MANY_ROWS
            if len(cell[1]) == 3 and cell[1] > b"ALL":  # Column 1,000.
                return limits.TOO_MANY_COLUMNS
    return None
