"""Warns the server when Windows is about to end it, at a closed window, logoff or shutdown."""

import ctypes
import sys
import threading
from collections.abc import Callable
from ctypes import wintypes

assert sys.platform == "win32"

_CLOSE_LOGOFF_SHUTDOWN = (2, 5, 6)
_WM_ENDSESSION = 0x16

_ConsoleHandler = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)
_MESSAGE = (wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM)
_WindowProcedure = ctypes.WINFUNCTYPE(wintypes.LPARAM, *_MESSAGE)


class _WindowClass(ctypes.Structure):
    _fields_ = (
        ("style", wintypes.UINT),
        ("procedure", _WindowProcedure),
        ("class_extra", ctypes.c_int),
        ("window_extra", ctypes.c_int),
        ("instance", wintypes.HINSTANCE),
        ("icon", wintypes.HICON),
        ("cursor", wintypes.HANDLE),
        ("background", wintypes.HBRUSH),
        ("menu", wintypes.LPCWSTR),
        ("name", wintypes.LPCWSTR),
    )


_handlers: list[object] = []
"""The callbacks given to Windows, kept here so that Python does not free them."""


def call_before_being_ended(stop: Callable[[], None]) -> None:
    """Have `stop` called then, on another thread. The process has five seconds to exit."""

    def stop_and_wait() -> None:
        stop()
        # Windows ends the process as soon as a handler returns, so none does.
        threading.Event().wait()

    def on_console_event(event: int) -> bool:
        if event in _CLOSE_LOGOFF_SHUTDOWN:
            stop_and_wait()
        return False

    handler = _ConsoleHandler(on_console_event)
    _handlers.append(handler)
    ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(handler, True)
    threading.Thread(
        target=_watch_the_session, args=(stop_and_wait,), name="session", daemon=True
    ).start()


def _watch_the_session(on_ending: Callable[[], None]) -> None:
    """Open a hidden window, and call `on_ending` when it is told of a logoff or shutdown.

    A process that has loaded user32.dll, as importing ctypes does, is told only through a window.
    """
    user32 = ctypes.WinDLL("user32")
    user32.DefWindowProcW.argtypes = _MESSAGE
    user32.DefWindowProcW.restype = wintypes.LPARAM

    def on_message(window: int, message: int, is_ending: int, detail: int) -> int:
        if message == _WM_ENDSESSION and is_ending:
            on_ending()
        return int(user32.DefWindowProcW(window, message, is_ending, detail))

    kind = _WindowClass(procedure=_WindowProcedure(on_message), name="Ninety-Nine")
    user32.RegisterClassW(ctypes.byref(kind))
    user32.CreateWindowExW(0, kind.name, kind.name, 0, 0, 0, 0, 0, None, None, None, None)
    message = wintypes.MSG()
    while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
        user32.DispatchMessageW(ctypes.byref(message))
