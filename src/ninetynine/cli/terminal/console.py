"""The Rich console for `play` and `simulate`.

It prints users' text without reading markup in it, and never fails on a character that the terminal
cannot encode.
"""

import codecs
import io
import sys

from rich.console import Console

_PLAIN = dict(zip("♣♦♥♠−→↓↑▸●○█▌▮·╭╮╰╯─│", "CDHS->v^>*.###-++++-|", strict=True))


def open_console(stderr: bool = False) -> Console:
    codecs.register_error("ninety-nine-plain", _ascii_substitutes)
    for stream, errors in (sys.stdout, "ninety-nine-plain"), (sys.stdin, "replace"):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != errors:
            stream.reconfigure(errors=errors)
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _ascii_substitutes(error: UnicodeError) -> tuple[str, int]:
    """A codec error handler for a pipe on Windows, whose code page has no suits or minus sign."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    unknown = error.object[error.start : error.end]
    return "".join(_PLAIN.get(char, "?") for char in unknown), error.end
