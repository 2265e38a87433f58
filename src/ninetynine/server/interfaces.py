"""Finds this machine's network addresses, and ranks them by how likely players can reach them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from ninetynine.web.addresses import Address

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
# A hotspot that Windows itself offers: only the devices that have joined it can use its address.
_HOTSPOT = re.compile(r"wi-?fi direct|hosted network", re.IGNORECASE)
_HOTSPOT_IP = "192.168.137.1"


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    """Sort addresses so that real Wi-Fi and cables come before hotspots, VPNs and containers."""

    def unlikeliness(address: Address) -> tuple[bool, bool, bool, bool, int]:
        ip = IPv4Address(address.ip)
        return (
            ip.is_link_local,
            bool(_VIRTUAL.search(address.adapter)) or ip in _CARRIER,
            bool(_HOTSPOT.search(address.adapter)) or address.ip == _HOTSPOT_IP,
            not _PHYSICAL.search(address.adapter),
            next((rank for rank, net in enumerate(_RANGES) if ip in net), len(_RANGES)),
        )

    return sorted((it for it in addresses if not IPv4Address(it.ip).is_loopback), key=unlikeliness)


def own_addresses() -> list[Address]:
    return likeliest_first(
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
