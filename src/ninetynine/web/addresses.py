"""Chooses the server's address for players, in QR codes and links, and the one for its owner."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ninetynine.web.config import Config

# The values of `--host` with which the server listens on every network.
_EVERYWHERE = ("0.0.0.0", "::", "")


class Address(NamedTuple):
    """One IP address of this machine, and the name of its network adapter."""

    ip: str
    adapter: str


class Addresses:
    """Reads the machine's addresses afresh each time, since a laptop changes networks."""

    def __init__(self, config: Config, own_addresses: Callable[[], list[Address]]) -> None:
        self._own_addresses = own_addresses
        self._config = config
        self.picked: str | None = None

    def choices(self) -> list[Address]:
        """The addresses from which the owner may pick. There are none if the options fix one."""
        if self._config.public_url or self._config.host not in _EVERYWHERE:
            return []
        return self._own_addresses()

    def for_players(self) -> str:
        ips = [address.ip for address in self.choices()]
        if not ips:
            return self.for_owner()
        return self._url(self.picked if self.picked in ips else ips[0])

    def for_owner(self) -> str:
        host = self._config.host
        loopback = "::1" if host == "::" else "127.0.0.1"
        return self._config.public_url or self._url(loopback if host in _EVERYWHERE else host)

    def only_this_machine(self) -> bool:
        """True if the players' address is a loopback one, which no other device can reach."""
        return bool(re.match(r"https?://(127\.|localhost|\[::1\])", self.for_players()))

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self._config.port}"
