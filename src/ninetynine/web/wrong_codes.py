"""Slows down whoever guesses at codes and links."""

import asyncio

from ninetynine.live.allowance import Allowance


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
