"""Parses an uploaded spreadsheet in a child process, with limits on its memory and time.

A damaged or hostile file then cannot crash or stall the server.
"""

import subprocess
import sys
from contextlib import suppress

import msgspec

from ninetynine.rosters.limits import TOO_MUCH_UNPACKED, RosterError
from ninetynine.rosters.workbooks import DAMAGED, Cells

_MOST_MEMORY = 512 * 1024 * 1024
_MOST_SECONDS = 15
_NO_PARSER = (
    "The part of Ninety-Nine that reads spreadsheets is missing or blocked. "
    "Install it again, save the list as CSV, or copy the names."
)


def parse_workbook_in_subprocess(data: bytes) -> Cells:
    """Return the workbook's cells. Raises RosterError if it is damaged, locked or too large."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            capture_output=True,
            timeout=_MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise RosterError(TOO_MUCH_UNPACKED) from None
    if done.returncode:
        out_of_memory = b"memory" in done.stderr.lower()
        raise RosterError(TOO_MUCH_UNPACKED if out_of_memory else DAMAGED)
    result: Cells | str = msgspec.json.decode(done.stdout)
    if isinstance(result, str):
        raise RosterError(result)
    return result


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        # A core dump would put the export's other columns on the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))


def _main() -> None:
    """Read a spreadsheet from standard input, and write its cells or an error's text as JSON."""
    result: Cells | str
    try:
        from ninetynine.rosters.workbook_cells import parse_workbook  # The server never loads it.

        _confine()
        result = parse_workbook(sys.stdin.buffer.read())
    except ImportError:
        result = _NO_PARSER
    except RosterError as error:
        result = str(error)
    sys.stdout.buffer.write(msgspec.json.encode(result))


if __name__ == "__main__":
    _main()
