"""The real server, with a clock that a test can set while it runs."""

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


if __name__ == "__main__":
    real, offset = time.time_ns, Path(_OFFSET)
    time.time_ns = lambda: real() + (int(offset.read_text()) * 10**9 if offset.exists() else 0)
    runpy.run_module("ninetynine", run_name="__main__")
