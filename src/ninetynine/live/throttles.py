"""Limits on how fast things may be asked."""

import asyncio
import time


class Allowance:
    """So many a second, with some saved up."""

    __slots__ = ("_checked", "_left", "_most", "_rate")

    def __init__(self, a_second: float, most: float) -> None:
        self._rate, self._most, self._left = a_second, most, most
        self._checked = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._checked) * self._rate)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class WrongCodes:
    """A whole school is one address, so a right code is never held up: only wrong ones are slow."""

    DELAY_SECONDS = 2
    _MOST_ADDRESSES = 10_000

    def __init__(self) -> None:
        self._allowances: dict[str, Allowance] = {}

    async def slow_down(self, address: str) -> None:
        if address not in self._allowances:
            if len(self._allowances) >= self._MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[address] = Allowance(0.5, 30)
        if not self._allowances[address].take():
            await asyncio.sleep(self.DELAY_SECONDS)
