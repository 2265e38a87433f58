"""A rate limiter, used for a device's commands and for wrong room codes."""

from ninetynine.live.clock import Clock


class Allowance:
    """A token bucket, which holds at most `most` tokens and gains `a_second` each second."""

    __slots__ = ("_checked", "_clock", "_left", "_most", "_rate")

    def __init__(self, a_second: float, most: float, clock: Clock) -> None:
        self._rate, self._most, self._left = a_second, most, most
        self._clock = clock
        self._checked = self._clock.monotonic()

    @property
    def is_used_up(self) -> bool:
        now = self._clock.monotonic()
        self._left = min(self._most, self._left + (now - self._checked) * self._rate)
        self._checked = now
        return self._left < 1

    def take(self) -> bool:
        """Use up one token. Return False if none is left."""
        if self.is_used_up:
            return False
        self._left -= 1
        return True
