"""Reading the cells of a class list's spreadsheet with the calamine parser.

The parser lays out every cell between the first and the last, and aborts its process when memory
runs out. So a server runs this module in a child process: see `server/workbook_process.py`.
"""

from io import BytesIO

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ninetynine.rosters import limits
from ninetynine.rosters.limits import RosterError
from ninetynine.rosters.workbooks import DAMAGED, Cells


def parse_workbook(data: bytes) -> Cells:
    """The text of the cells in each visible sheet.

    Raises `RosterError` if the file is damaged, locked or too large.
    """
    try:
        return _visible_sheets(CalamineWorkbook.from_filelike(BytesIO(data)))
    except PasswordError:
        raise RosterError(
            "The spreadsheet has a password. Save a copy without one, or copy the names."
        ) from None
    except CalamineError:
        raise RosterError(DAMAGED) from None


def _visible_sheets(workbook: CalamineWorkbook) -> Cells:
    sheets, cells, letters = {}, 0, 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.end is None:
            continue
        height, width = sheet.end[0] + 1, sheet.end[1] + 1
        cells += height * width
        if height > limits.MOST_ROWS:
            raise RosterError(limits.TOO_MANY_ROWS)
        if width > limits.MOST_COLUMNS:
            raise RosterError(limits.TOO_MANY_COLUMNS)
        if cells > limits.MOST_CELLS:
            raise RosterError(limits.TOO_MUCH_UNPACKED)
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        letters += sum(sum(map(len, row)) for row in rows)
        if letters > limits.MOST_UNPACKED_BYTES:
            raise RosterError(limits.TOO_MUCH_UNPACKED)
        sheets[about.name] = rows
    return sheets


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
