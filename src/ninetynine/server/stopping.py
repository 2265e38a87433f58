"""Turns a signal, a closed window or the owner's Stop button into an orderly stop.

Uvicorn handles Ctrl-C itself. However the server stops, it must close its database first.
"""

import os
import signal
import sys
import threading
import time

from ninetynine.live.logs import log

_LAST_PAGE_SECONDS = 1.5


class StopRequest:
    """A flag that the server polls. Setting it twice is harmless, as a closing terminal does."""

    def __init__(self) -> None:
        # No `threading.Event`, whose lock a second signal could find held by the first.
        self.made = False
        self.is_coming = False

    def make(self, *_: object) -> None:
        self.made = True

    def make_in_a_moment(self) -> None:
        """Stop after a short delay, so that the page which says so can still fetch its styles."""
        self.is_coming = True
        timer = threading.Timer(_LAST_PAGE_SECONDS, self.make)
        timer.daemon = True
        timer.start()

    def make_when_the_window_closes(self) -> None:
        if sys.platform == "win32":
            from ninetynine.server.windows import call_before_being_ended

            call_before_being_ended(self.make)
        elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` has it ignored.
            signal.signal(signal.SIGHUP, self.make)

    def make_when_terminated(self) -> None:
        """Handle the fatal signals, which uvicorn raises again once it has stopped."""
        signal.signal(signal.SIGTERM, self.make)
        if sys.platform == "win32":
            signal.signal(signal.SIGBREAK, self.make)


def exit_after(seconds: float) -> None:
    """End the process after this long, even if a thread is still waiting for PostgreSQL.

    Such a thread cannot be stopped, and has nothing to save.
    """

    def leave() -> None:
        log.error("stopped without waiting any longer for the database")
        # Let the queued console write that line out.
        time.sleep(0.2)
        os._exit(1)

    timer = threading.Timer(seconds, leave)
    timer.daemon = True
    timer.start()
