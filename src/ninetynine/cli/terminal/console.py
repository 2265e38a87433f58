"""A console that prints users' text as it is, whatever the terminal can encode."""

import codecs
import io
import sys

from rich.console import Console

_PLAIN = dict(zip("♣♦♥♠−→↓↑▸●○█▌▮·╭╮╰╯─│", "CDHS->v^>*.###-++++-|", strict=True))


def open_console(stderr: bool = False) -> Console:
    codecs.register_error("ninety-nine-plain", _plainly)
    for stream, errors in (sys.stdout, "ninety-nine-plain"), (sys.stdin, "replace"):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """Stand-ins for a pipe on Windows, whose code page has no suits and no minus sign."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unknown = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char, "?") for char in unknown), error.end
