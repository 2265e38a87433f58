"""Keeps the laptop and its screen from sleeping while a room is in use."""

import contextlib
import threading

from wakepy import keep


class StayingAwake:
    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def set(self, wanted: bool) -> None:
        """Start or stop keeping awake. It never blocks, and does nothing if unsupported."""
        if wanted and self._release is None:
            self._release = threading.Event()
            # The system may take seconds to answer, and wakepy must enter and exit on one thread.
            threading.Thread(target=_hold, args=(self._release,), name="awake", daemon=True).start()
        elif not wanted and self._release is not None:
            self._release.set()
            self._release = None


def _hold(release: threading.Event) -> None:
    # The screen stays on too, since it feeds the projector. `on_fail` does not cover the exit.
    with contextlib.suppress(Exception), keep.presenting(on_fail="pass"):
        release.wait()
