"""The script that `workbooks` runs: a spreadsheet in, and its cells or a refusal out as JSON."""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MOST_MEMORY = 512 * 1024 * 1024


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would put the export's other columns on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _read(rows: int, columns: int, cells: int, letters: int) -> dict[str, list[list[str]]] | str:
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets = {}
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        cells -= height * width
        if height > rows:
            return "rows"
        if width > columns:
            return "columns"
        if cells < 0:
            return "size"
        read = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        letters -= sum(sum(map(len, row)) for row in read)
        if letters < 0:
            return "size"
        sheets[about.name] = read
    return sheets


if __name__ == "__main__":
    _confine()
    try:
        answer = _read(*map(int, sys.argv[1:]))
    except PasswordError:
        answer = "password"
    except CalamineError:
        answer = "damaged"
    sys.stdout.write(json.dumps(answer))
