"""The routes for a caller that has no token yet."""

from aiohttp import web

from disco_bus.schema import requests, wire
from disco_bus.server.api.exchange import bearer_of
from disco_bus.server.core.agents import invites
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.version import __version__


async def join(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> wire.Token:
    """Exchange an invitation's code, sent as the bearer token, for a token."""
    return await invites.join(bus, bearer_of(http))


async def health(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> dict[str, str]:
    """Whether the watcher is serving, and has its database."""
    await bus.database.check()
    return {"status": "ok", "version": __version__}
