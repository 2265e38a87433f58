"""The real server, with a clock that a test can set while it runs."""

import math
import runpy
import sys
import time
from pathlib import Path

DAY = 86_400
_OFFSET = "clock-offset"


def command():
    return sys.executable, "-P", __file__


def set_clock(server, seconds_ahead):
    new = server.folder / f"new-{_OFFSET}"
    new.write_text(str(seconds_ahead))
    new.replace(server.folder / _OFFSET)


def sleep_until(server, seconds_ahead):
    """The time really passes, as it does for a laptop whose lid is shut."""
    set_clock(server, f"{seconds_ahead} asleep")


def _read(offset):
    seconds, _, how = (offset.read_text() if offset.exists() else "0").partition(" ")
    return int(seconds), how == "asleep"


if __name__ == "__main__":
    from ninetynine.live import clock

    real, steady, offset = time.time_ns, clock.SYSTEM_CLOCK.uptime_ms, Path(_OFFSET)
    time.time_ns = lambda: real() + _read(offset)[0] * 10**9
    clock.SYSTEM_CLOCK = clock.Clock(
        clock.wall_ms, time.monotonic, lambda: steady() + math.prod(_read(offset)) * 1000
    )
    runpy.run_module("ninetynine", run_name="__main__")
