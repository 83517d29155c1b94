"""Which of the watcher's calls go through the proxy that the environment names, and clients that follow that rule.

A2A pushes must never use these: their guard judges the address that is dialled, which would be the proxy's.
"""

import logging
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.request import getproxies_environment

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from disco_bus.model import masking
from disco_bus.model.addresses import is_private

log = logging.getLogger(__name__)

_SCHEMES = {"https": "https", "wss": "https", "http": "http", "ws": "http"}


class Rule:
    """`HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` as they are now. The lower-case form of each wins."""

    def __init__(self) -> None:
        named = {scheme: value.strip() for scheme, value in getproxies_environment().items()}
        self._proxies = {scheme: _parsed(named[scheme]) for scheme in ("https", "http") if named.get(scheme)}
        self._exempt = named.get("no", "").lower().replace(",", " ").split()

    def proxy_for(self, scheme: str, host: str, port: int | None) -> URL | None:
        proxy = self._proxies.get(_SCHEMES.get(scheme, ""))
        if proxy is None or is_private(host) or any(_covers(entry, host, port) for entry in self._exempt):
            return None
        return proxy

    def announce(self) -> None:
        """Say at start-up where calls will go, and keep each proxy's password out of the log."""
        for scheme, proxy in self._proxies.items():
            variable = f"{scheme.upper()}_PROXY"
            if proxy is None:
                log.warning("%s is not the address of an http:// or https:// proxy, so it is ignored.", variable)
                continue
            masking.register(proxy.password, proxy.raw_password)
            log.info(
                "%s: %s calls to Discord, webhooks, the heartbeat and remote agents go through the proxy %s. "
                "Loopback and private addresses, hosts in NO_PROXY and A2A pushes go direct.",
                variable,
                scheme,
                proxy.origin(),
            )


def _parsed(value: str) -> URL | None:
    with suppress(ValueError):
        proxy = URL(value if "://" in value else f"http://{value}")
        if proxy.scheme in ("http", "https") and proxy.host and proxy.port:
            return proxy
    return None


def _covers(entry: str, host: str, port: int | None) -> bool:
    """An entry is `*`, a network, an address, or a domain with its subdomains. The last two may have a port."""
    entry = entry.removesuffix(f":{port}")
    try:
        address = ip_address(host)
    except ValueError:
        return entry == "*" or f".{host.rstrip('.')}".endswith(f".{entry.strip('*.')}")
    with suppress(ValueError):
        return address in ip_network(entry.strip("[]"), strict=False)
    return entry == "*"


class Connector(aiohttp.TCPConnector):
    """It decides for each request, since discord.py has one proxy setting for both the API's host and the gateway's."""

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._rule = Rule()

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        req.update_proxy(self._rule.proxy_for(req.url.scheme, req.url.raw_host or "", req.url.port), None, None)
        return await super().connect(req, *args, **kwargs)


def blame(error: Exception) -> str | None:
    """What the proxy did, if an aiohttp call failed there."""
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered {error.status}"
    return "the proxy took no connection" if isinstance(error, aiohttp.ClientProxyConnectionError) else None
