"""A clock that a test can set, and an event loop that skips its idle time on that clock."""

import asyncio
import selectors
import time

from ninetynine.live.clock import Clock

HOUR, DAY = 3_600, 86_400
"""In seconds."""


class SettableClock:
    """Runs as the machine's clock does, but can be moved. The app is given `readings`."""

    def __init__(self):
        self._skipped = self._slept = self._wrong_by = 0
        self.readings = Clock(self.wall_ms, self.monotonic, self._uptime_ms)

    def wall_ms(self):
        return round(1000 * (time.time() + self._skipped + self._slept + self._wrong_by))

    def monotonic(self):
        return time.monotonic() + self._skipped

    def _uptime_ms(self):
        return round(1000 * (self.monotonic() + self._slept))

    def skip(self, seconds):
        """Pass time while the machine is awake. A test calls `App.wait`, which runs the timers."""
        self._skipped += seconds

    def sleep(self, seconds):
        """Pass time as it does for a laptop whose lid is shut: no timer runs meanwhile."""
        self._slept += seconds

    def set_wrong(self, seconds):
        """Set the date that far ahead of the true one, or behind it. No time passes."""
        self._wrong_by = seconds


class SkippingLoop(asyncio.SelectorEventLoop):
    """While a test waits for it and it has nothing to do, it skips to its next timer."""

    def __init__(self, clock):
        self._clock = clock
        self._tests_waiting = self._threads_working = 0
        super().__init__(_SkippingSelector(self._try_to_skip))

    def time(self):
        return self._clock.monotonic()

    async def waited_for(self, coroutine):
        """Run a coroutine for whose result a test is waiting."""
        self._tests_waiting += 1
        try:
            return await coroutine
        finally:
            self._tests_waiting -= 1

    def run_in_executor(self, executor, func, *args):
        """Count the work on other threads, such as queries, since no time is skipped during it."""
        future = super().run_in_executor(executor, func, *args)
        self._threads_working += 1
        future.add_done_callback(self._thread_finished)
        return future

    def _thread_finished(self, _):
        self._threads_working -= 1

    def _try_to_skip(self, seconds):
        may_skip = self._tests_waiting and not self._threads_working
        if may_skip:
            self._clock.skip(seconds)
        return may_skip


class _SkippingSelector(selectors.DefaultSelector):
    def __init__(self, try_to_skip):
        super().__init__()
        self._try_to_skip = try_to_skip

    def select(self, timeout=None):
        """The event loop sleeps here, and `timeout` is the time until its next timer."""
        ready = super().select(0)
        if ready or timeout == 0 or (timeout and self._try_to_skip(timeout)):
            return ready
        return super().select(timeout)
