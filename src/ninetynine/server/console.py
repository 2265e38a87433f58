"""Queues the server's output, so that a terminal which stops reading cannot freeze the game.

Windows' console stops reading when someone clicks in it, and any terminal may be closed.
"""

import contextlib
import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import TextIO

_MOST_WAITING_BYTES = 256 * 1024
_FLUSH_SECONDS = 1
_RETRY_SECONDS = 0.1


@contextlib.contextmanager
def queued_console() -> Iterator[None]:
    """Within the block, nothing printed or logged waits for the terminal or fails with it."""
    with (
        _QueuedStream(sys.stdout) as output,
        _QueuedStream(sys.stderr) as errors,
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        yield


class _QueuedStream(io.TextIOBase):
    """A text stream that a thread writes out. If too much waits, lines are dropped and counted."""

    def __init__(self, stream: TextIO | None) -> None:
        """`stream` is None in a program that was started without it."""
        self._encoding = stream.encoding if stream else "utf-8"
        self._errors = (stream and stream.errors) or "replace"
        # A thread that is stuck inside the stream's own buffer would keep Python from exiting.
        self._file = open(  # noqa: SIM115
            stream.fileno() if stream else os.devnull, "wb", buffering=0, closefd=not stream
        )
        self._waiting = bytearray()
        self._dropped_lines = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._pass_on, name="console", daemon=True).start()

    def write(self, text: str) -> int:
        data = text.replace("\n", os.linesep).encode(self._encoding, self._errors)
        with self._changed:
            if len(self._waiting) + len(data) > _MOST_WAITING_BYTES:
                self._dropped_lines += text.count("\n")
            else:
                self._waiting += data
                self._changed.notify_all()
        return len(text)

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, _FLUSH_SECONDS)

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                data = bytes(self._waiting)
            try:
                written = self._file.write(data)
            except OSError:
                written = len(data)
            if written is None:
                # Another program has made the console non-blocking, and it is full.
                time.sleep(_RETRY_SECONDS)
                continue
            with self._changed:
                del self._waiting[:written]
                if self._dropped_lines and not self._waiting:
                    dropped, self._dropped_lines = self._dropped_lines, 0
                    self.write(f"{dropped} lines were left out while the console did not read.\n")
                self._changed.notify_all()
