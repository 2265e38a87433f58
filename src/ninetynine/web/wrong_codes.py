"""Rate limits on wrong room and card codes, so that they cannot be found by guessing.

Each limit allows a burst, and then refills at so many an hour.
"""

from collections.abc import Hashable
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from ninetynine.live.allowance import Allowance
from ninetynine.live.clock import Clock
from ninetynine.live.logs import log

FROM_AN_ADDRESS = 300
"""The burst for one IP address. A whole school is one address, and its children mistype."""
FROM_AN_ADDRESS_AN_HOUR = 600
FROM_A_CIRCLE = 30
FROM_A_CIRCLE_AN_HOUR = 60
"""A circle is the devices that were in one earlier room. Each has a reserve, which it uses once
someone else has used up the address's limit.
"""
FROM_A_DEVICE = 15
FROM_A_DEVICE_AN_HOUR = 120
"""A device's limit is far below its address's, so that one child who guesses holds up nobody else.
"""

_MOST_KEPT = 10_000
_LOG_EVERY_SECONDS = 60


class Guesser(NamedTuple):
    address: str
    device: str | None
    """None if the request brought no cookie."""
    circle: Hashable | None
    """The room that the device was last in, or its host. None if it has never been here."""


class _Allowances:
    def __init__(self, clock: Clock, *, at_once: int, an_hour: int) -> None:
        self._clock = clock
        self._at_once, self._an_hour = at_once, an_hour
        self._kept: dict[Hashable, Allowance] = {}

    def is_used_up(self, who: Hashable) -> bool:
        return who in self._kept and self._kept[who].is_used_up

    def take(self, who: Hashable) -> None:
        allowance = self._kept.pop(who, None) or Allowance(
            self._an_hour / 3600, self._at_once, self._clock
        )
        allowance.take()
        self._kept[who] = allowance
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]


class WrongCodes:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._addresses = _Allowances(
            clock, at_once=FROM_AN_ADDRESS, an_hour=FROM_AN_ADDRESS_AN_HOUR
        )
        self._circles = _Allowances(clock, at_once=FROM_A_CIRCLE, an_hour=FROM_A_CIRCLE_AN_HOUR)
        self._devices = _Allowances(clock, at_once=FROM_A_DEVICE, an_hour=FROM_A_DEVICE_AN_HOUR)
        self._logged: set[str] = set()
        self._logged_since = 0.0

    def may_try(self, guesser: Guesser, *, is_wrong: bool) -> bool:
        """Count a try, and say if it is allowed.

        Once a limit is reached, right codes are refused too, or they would stand out.
        """
        network = _network_of(guesser.address)
        tries: tuple[_Allowances, Hashable] = self._addresses, network
        if self._addresses.is_used_up(network):
            self._log(f"too many wrong codes from {network}: typed codes are being refused")
            if guesser.circle is None or self._circles.is_used_up(guesser.circle):
                return False
            tries = self._circles, guesser.circle
        if guesser.device is not None and self._devices.is_used_up(guesser.device):
            self._log(f"too many wrong codes from one device at {network}")
            return False
        if is_wrong:
            allowances, who = tries
            allowances.take(who)
            if guesser.device is not None:
                self._devices.take(guesser.device)
        return True

    def _log(self, line: str) -> None:
        if self._clock.monotonic() - self._logged_since > _LOG_EVERY_SECONDS:
            self._logged, self._logged_since = set(), self._clock.monotonic()
        if line not in self._logged:
            self._logged.add(line)
            log.warning("%s", line)


def _network_of(address: str) -> str:
    """One IPv6 machine can use any address in its /64."""
    try:
        six = IPv6Address(address)
    except ValueError:
        return address
    return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
