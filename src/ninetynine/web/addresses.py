"""The address at which other devices are likeliest to reach this machine."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from ninetynine.web.config import Config

_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|cni|lx[cd]|podman|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw|bridge|gpd|cscotun)"
    r"|docker|vmnet|vmware|vbox|virtualbox|hyper-v|wsl|vpn|tailscale|wireguard|zerotier|wintun"
    r"|tunnel|anyconnect|fortinet|pangp|bluetooth",
    re.IGNORECASE,
)
_PHYSICAL = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet|802\.11", re.IGNORECASE)
# Homes and schools use the first two; containers take the third, and VPNs the last.
_RANGES = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_CARRIER = IPv4Network("100.64.0.0/10")
_EVERYWHERE = ("0.0.0.0", "::", "")


class Address(NamedTuple):
    ip: str
    adapter: str


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    def doubt(address: Address) -> tuple[bool, bool, bool, int]:
        ip = IPv4Address(address.ip)
        return (
            ip.is_link_local,
            bool(_VIRTUAL.search(address.adapter)) or ip in _CARRIER,
            not _PHYSICAL.search(address.adapter),
            next((rank for rank, net in enumerate(_RANGES) if ip in net), len(_RANGES)),
        )

    return sorted((it for it in addresses if not IPv4Address(it.ip).is_loopback), key=doubt)


def _of_interfaces() -> list[Address]:
    return [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


class Addresses:
    """Interfaces are read afresh each time, because a laptop changes networks while it runs."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self.picked: str | None = None

    def choices(self) -> list[Address]:
        if self._config.public_url or self._config.host not in _EVERYWHERE:
            return []
        return likeliest_first(_of_interfaces())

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
        return bool(re.match(r"https?://(127\.|localhost|\[::1\])", self.for_players()))

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self._config.port}"
