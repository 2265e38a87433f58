"""The time of day, as the log stores it."""

import time

DAY_MS = 86_400_000


def wall_ms() -> int:
    return time.time_ns() // 1_000_000
