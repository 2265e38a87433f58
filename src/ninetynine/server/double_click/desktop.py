"""Shows things to a teacher who has no terminal, by a message box or by opening her browser."""

import ctypes
import sys
import webbrowser

from ninetynine.words.messages import MessageError

_WARNING_IN_FRONT = 0x30 | 0x10000
"""The message box's flags, MB_ICONWARNING and MB_SETFOREGROUND."""


class CannotStartError(MessageError):
    """The program cannot start. The message tells a teacher what to do, with nothing to type."""


def show_message(message: str) -> None:
    """Show a message box on Windows and wait until it is closed. Elsewhere, print the message."""
    if sys.platform == "win32":
        ctypes.WinDLL("user32").MessageBoxW(None, message, "Ninety-Nine", _WARNING_IN_FRONT)
    else:
        print(message, file=sys.__stderr__)


def open_browser(host_link: str) -> None:
    if not webbrowser.open(host_link):
        show_message(
            f"Ninety-Nine is running, but no browser opened. Open one, and go to:\n\n{host_link}"
        )
