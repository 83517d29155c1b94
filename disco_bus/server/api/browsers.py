"""Keeping other sites' pages away from the routes that need no token.

A page cannot add `Authorization` without the bus's consent, which is never given, so other routes need none of this.
MCP demands the check of `Origin` all the same.
"""

import ipaddress
from contextlib import suppress

from aiohttp import web
from yarl import URL

from disco_bus.model.addresses import is_exposed
from disco_bus.model.errors import Forbidden, Invalid
from disco_bus.server.api.exchange import Route
from disco_bus.server.core.bus import Bus

_FOREIGN = "A page from another site may not call this bus. If that address is the bus's own, set public_url to it."


class _NotJson(Invalid):
    status = 415


def readable(bus: Bus, route: Route) -> Route:
    """For a GET that changes nothing, and that people reach under any name."""

    async def handle(request: web.Request) -> web.StreamResponse:
        origin = request.headers.get("Origin")
        same_site = request.headers.get("Sec-Fetch-Site") == "same-origin"  # A proxy may have rewritten the Host.
        if origin and not (same_site or origin.partition("://")[2] == request.host or _is_own(bus, origin)):
            raise Forbidden(_FOREIGN)
        return await route(request)

    return handle


def refuse_a_foreign_origin(bus: Bus, request: web.Request) -> None:
    """A browser names the page in every POST. The Host proves nothing, since a site can point its name at the bus."""
    if "Origin" in request.headers and not _is_own(bus, request.headers["Origin"]):
        raise Forbidden(_FOREIGN)


def admit_post(bus: Bus, request: web.Request) -> None:
    refuse_a_foreign_origin(bus, request)
    if request.content_type != "application/json" and not request.content_type.endswith("+json"):
        raise _NotJson("A call without a token needs `Content-Type: application/json`.")


def refuse_a_rebound_name(bus: Bus, request: web.Request) -> None:
    """A page reads from its own site with no Origin, so what is private to this machine must check the Host."""
    if bus.settings.public_url or request.secure or not _came_by_loopback(request):
        return
    with suppress(ValueError):
        if not is_exposed(f"http://{request.host}"):
            return
    raise Forbidden("This bus is not known by that name. If a proxy serves it there, set public_url.")


def _came_by_loopback(request: web.Request) -> bool:
    address = request.get_extra_info("sockname")
    return bool(address) and ipaddress.ip_address(address[0]).is_loopback


def _is_own(bus: Bus, origin: str) -> bool:
    with suppress(ValueError):
        given, own = URL(origin), URL(bus.url)
        return (given.scheme, given.host, given.port) == (own.scheme, own.host, own.port)
    return False
