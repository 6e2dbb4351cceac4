"""Which part of the network an address is in, and where a crawl may go from there."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

_CARRIES_IPV4 = (IPv6Network("64:ff9b::/96"), IPv6Network("::ffff:0:0/96"), IPv6Network("::/96"))


class Zone(StrEnum):
    PUBLIC = "public"
    PRIVATE = "private"
    LINK_LOCAL = "link-local"
    LOOPBACK = "loopback"


def may_reach(seed: Zone, target: Zone) -> bool:
    return target is seed or (target is Zone.PUBLIC and seed is not Zone.LOOPBACK)


@lru_cache(maxsize=4_096)
def zone_without_lookup(host: str) -> Zone | None:
    """The zone of an address or of `localhost`; None for any other name."""
    if host == "localhost" or host.endswith(".localhost"):
        return Zone.LOOPBACK
    try:
        address = _unwrapped(ip_address(host.strip("[]")))
    except ValueError:
        return None
    if address.is_loopback or address.is_unspecified:  # 0.0.0.0 reaches this machine too.
        return Zone.LOOPBACK
    if address.is_link_local:
        return Zone.LINK_LOCAL
    is_site_local = isinstance(address, IPv6Address) and address.is_site_local
    is_public = address.is_global and not address.is_multicast and not is_site_local
    return Zone.PUBLIC if is_public else Zone.PRIVATE


def outermost(addresses: Sequence[str]) -> tuple[Zone | None, list[str]]:
    """The most public zone in a DNS answer, with the addresses that are in it."""
    for zone in Zone:
        if inside := [address for address in addresses if zone_without_lookup(address) is zone]:
            return zone, inside
    return None, []


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv4Address) or int(address) <= 1:
        return address
    if any(address in network for network in _CARRIES_IPV4):
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.sixtofour or address
