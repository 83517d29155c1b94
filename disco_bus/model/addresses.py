"""Judging and comparing addresses as they are written. Nothing is looked up, since an answer could change."""

import os
import re
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

ALLOW_HTTP = "DISCO_BUS_ALLOW_HTTP"
_PRIVATE_NETWORKS = (
    *("127.0.0.0/8", "::1/128", "0.0.0.0/32", "::/128"),  # This machine.
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7", "169.254.0.0/16", "fe80::/10"),
    "100.64.0.0/10",  # Tailscale.
)
_PRIVATE_SUFFIXES = (".localhost", ".local", ".lan", ".internal", ".home.arpa", ".ts.net")
# A resolver reads one number, such as 134744072 or 0x8080808, as an IPv4 address.
_ONE_LABEL = r"(?!(\d+|0x[0-9a-f]*)$)[a-z0-9_-]+"


def allows_http() -> bool:
    return os.environ.get(ALLOW_HTTP, "").strip().lower() in ("1", "true", "yes", "on")


def is_exposed(url: str) -> bool:
    """Whether this is plain http to a host that may be across the internet."""
    parts = urlsplit(url)
    return parts.scheme == "http" and not is_private(parts.hostname or "")


def is_private(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return bool(re.fullmatch(_ONE_LABEL, host)) or host.removesuffix(".").endswith(_PRIVATE_SUFFIXES)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in ip_network(network) for network in _PRIVATE_NETWORKS)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_loopback_url(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def with_host(url: str, host: str) -> str:
    """The same scheme, port and path at this host, with no credentials and no default port. Raises ValueError."""
    parts = urlsplit(url)
    port = "" if parts.port in (None, 443 if parts.scheme == "https" else 80) else f":{parts.port}"
    host = f"[{ip_address(host)}]" if ":" in host else host.lower()
    return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}"


def canonical(url: str) -> str:
    """One spelling for comparing. The path counts, since a proxy may serve two buses. Raises ValueError."""
    return with_host(url, urlsplit(url).hostname or "")


def spellings(url: str) -> list[str]:
    """The canonical addresses that reach the same socket. 127.0.0.1 and ::1 are two sockets. Raises ValueError."""
    host = urlsplit(canonical(url)).hostname or ""
    same = {"127.0.0.1": ["localhost"], "::1": ["localhost"], "localhost": ["127.0.0.1", "::1"]}.get(host, [])
    return [with_host(url, each) for each in (host, *same)]
