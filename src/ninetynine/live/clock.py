"""The clocks that a running server reads. They are passed in, so that a test can give its own."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

DAY_MS = 86_400_000


def wall_ms() -> int:
    """Return the machine's date and time, in milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def _uptime_ms() -> int:
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        seconds = time.monotonic()
    return round(seconds * 1000)


@dataclass(frozen=True, slots=True)
class Clock:
    """Three ways to tell the time."""

    wall_ms: Callable[[], int]
    """The date and time, as they are stored. A person or the network may set this clock."""
    monotonic: Callable[[], float]
    """The seconds by which the event loop times its waits. They may stop during sleep."""
    uptime_ms: Callable[[], int]
    """A time that nobody can set, and that goes on while the machine sleeps."""


SYSTEM_CLOCK = Clock(wall_ms, time.monotonic, _uptime_ms)
