"""Where a remote agent's card leads: which of its interfaces the bus can speak to, and may."""

import re
from contextlib import suppress
from ipaddress import ip_address

import httpx
from a2a.types import AgentInterface

from disco_bus.model.addresses import is_loopback
from disco_bus.server.core.mail.pushes import PushFailed

_VERSION = re.compile(r"v?([0-9]{1,4})(?:\.([0-9]{1,4}))?")


def usable(offered: list[AgentInterface], card_url: httpx.URL, has_secret: bool) -> list[AgentInterface]:
    """The card says where calls go, so it could lead a token away, or lead the watcher into its own network."""
    if not (offered := [each for each in offered if each.url]):
        raise PushFailed("the A2A server's card gives no address to call: it needs `supportedInterfaces` or `url`")
    spoken = [each for each in offered if re.sub("[-_]", "", each.protocol_binding).upper() in ("JSONRPC", "")]
    if not spoken:
        others = ", ".join(sorted({each.protocol_binding for each in offered}))
        raise PushFailed(f"the A2A server's card offers no JSON-RPC interface, only {others[:100]!r}")
    known = [
        AgentInterface(
            url=str(_address(each.url, card_url)), protocol_binding="JSONRPC", protocol_version=its, tenant=each.tenant
        )
        for each in spoken
        if (its := _dialect(each.protocol_version))
    ]
    if not known:
        version = spoken[0].protocol_version[:40]
        raise PushFailed(f"the A2A server's card says that it speaks A2A {version!r}, and the bus speaks 0.2 to 1.x")
    safe = [each for each in known if _origin(httpx.URL(each.url)) == _origin(card_url)]
    if not safe and not has_secret:
        safe = [each for each in known if _may_follow(card_url, httpx.URL(each.url))]
    if not safe:
        raise PushFailed(
            f"the A2A server's card leads to another origin, {_origin(httpx.URL(known[0].url))[:100]}; "
            "if you trust that one, make it the agent's url"
        )
    return safe


def release(version: str) -> tuple[int, int] | None:
    found = _VERSION.match(version.strip() or "1.0")
    return (int(found[1]), int(found[2] or 0)) if found else None


def _dialect(version: str) -> str | None:
    """0.2 has the methods and shapes of 0.3. Before it, even the methods were different."""
    found = release(version)
    if found is None or not (0, 2) <= found < (2, 0):
        return None
    return "0.3" if found < (1, 0) else "1.0"


def _address(given: str, card_url: httpx.URL) -> httpx.URL:
    """A server often advertises the address that it listens on, which means nothing outside its own machine."""
    home = httpx.URL(_origin(card_url))
    url = home.join(given if "://" in given or given.startswith("/") else f"//{given}")
    if not (_is_wildcard(url.host) or (is_loopback(url.host) and not _is_this_machine(card_url.host))):
        return url
    # On another port it stands behind a proxy, which may have put it under a path.
    prefix, found, _ = card_url.raw_path.partition(b"/.well-known/")
    is_moved = found and url.port != card_url.port and not (url.raw_path + b"/").startswith(prefix + b"/")
    return home.copy_with(raw_path=prefix + url.raw_path if is_moved else url.raw_path)


def _is_wildcard(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_unspecified
    return False


def _is_this_machine(host: str) -> bool:
    return is_loopback(host) or _is_wildcard(host)


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _may_follow(configured: httpx.URL, offered: httpx.URL) -> bool:
    return offered.scheme == "https" or (is_loopback(configured.host) and is_loopback(offered.host))
