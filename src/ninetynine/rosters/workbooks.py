"""Spreadsheet files: xlsx, xls and ods."""

import re
import subprocess
import sys
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

import msgspec

from ninetynine.rosters import limits
from ninetynine.rosters.limits import RosterError

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_MOST_SECONDS = 15
_DAMAGED = "The spreadsheet is damaged, or is not xlsx, xls or ods. Save it again, or as CSV."
_REFUSALS = {
    "rows": limits.TOO_MANY_ROWS,
    "columns": limits.TOO_MANY_COLUMNS,
    "size": limits.TOO_MUCH_UNPACKED,
    "password": "The spreadsheet has a password. Save a copy without one, or copy the names.",
    "damaged": _DAMAGED,
}
# A filled cell from row 10,000 or column AAA on. Formatted empty cells close themselves.
_FAR_CELL = re.compile(rb'c r="(?=[A-Z]{3}|[A-Z]{1,2}\d{5})([A-Z]{1,3})(\d{1,10})"[^<>]*(?<!/)>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet. Raises `RosterError` if damaged, locked or too large."""
    if data.startswith(_ZIP):
        _check_archive(data)
    # The parser lays out every cell between the first and the last, and aborts its process when
    # memory runs out. That process must not be the server's.
    script = Path(__file__).with_name("workbook_process.py")
    bounds = (limits.MOST_ROWS, limits.MOST_COLUMNS, limits.MOST_CELLS, limits.MOST_UNPACKED_BYTES)
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(script), *map(str, bounds)],
            input=data,
            capture_output=True,
            timeout=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise RosterError(limits.TOO_MUCH_UNPACKED) from None
    if done.returncode:
        out_of_memory = b"memory" in done.stderr.lower()
        raise RosterError(limits.TOO_MUCH_UNPACKED if out_of_memory else _DAMAGED)
    answer: dict[str, list[list[str]]] | str = msgspec.json.decode(done.stdout)
    if isinstance(answer, str):
        raise RosterError(_REFUSALS[answer])
    return answer


def _check_archive(data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            refusal = _refusal(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        refusal = _DAMAGED
    if refusal:
        raise RosterError(refusal)


def _refusal(archive: zipfile.ZipFile) -> str | None:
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
            return _DAMAGED
        with archive.open(part) as unpacked:
            # Reading no more than the stated size makes a part that lies about it fail its check.
            content = unpacked.read(part.file_size + 1)
        for cell in _FAR_CELL.finditer(content):
            if int(cell[2]) > limits.MOST_ROWS:
                return limits.TOO_MANY_ROWS
            if len(cell[1]) == 3 and cell[1] > b"ALL":  # Column 1,000.
                return limits.TOO_MANY_COLUMNS
    return None
