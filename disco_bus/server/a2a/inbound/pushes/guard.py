"""Which addresses a caller's URL may lead to."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Some Python versions count these as public: protocol assignments, and 6to4, which tunnels to any IPv4 address.
_SPECIAL = (ip_network("192.0.0.0/24"), ip_network("2002::/16"))
REFUSAL = "is not a public address, and the operator has not listed it in a2a_push_allow"


def is_allowed(address: str, allowed: Iterable[str] = ()) -> bool:
    """Whether an IP address is public or in an allowed network. Raises ValueError for anything else, such as a name."""
    meant = _unwrapped(ip_address(address))
    return _is_public(meant) or any(meant in ip_network(network) for network in allowed)


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)


def guarded_socket(allowed: Iterable[str], target: AddrInfoType) -> socket.socket:
    """Makes the socket for one connection, so it judges the very address used, however a name led to it."""
    family, kind, protocol, _, address = target
    try:
        permitted = is_allowed(str(address[0]), allowed)
    except ValueError:  # Such as 127.1, which the system would read as an address.
        permitted = False
    if not permitted:
        raise PermissionError(errno.EACCES, REFUSAL)
    return socket.socket(family, kind, protocol)
