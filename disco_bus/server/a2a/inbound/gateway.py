"""The routes and the pushes of exposed agents. The SDK is large, so it loads only once there is such an agent."""

import asyncio
import hashlib
import json
import logging
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from aiohttp import web

from disco_bus.model.errors import NotFound, Unavailable
from disco_bus.model.names import ANONYMOUS
from disco_bus.schema.card import public_card
from disco_bus.server.api import browsers
from disco_bus.server.api.exchange import Route, answer, caller_of
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.agent import Agent, Directory

if TYPE_CHECKING:
    from disco_bus.server.a2a.inbound.rpc import Dispatcher

log = logging.getLogger(__name__)
CARD_MAX_AGE_SECONDS = 60
NEEDS_EXTRA = "`expose` needs the extra 'a2a': in the checkout, `pip install '.[a2a]'`."


class Gateway:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._dispatcher: Dispatcher | None = None
        self._complained = False

    def routes(self) -> list[tuple[str, str, Route]]:
        return [
            ("GET", "/a2a/{agent}/.well-known/agent-card.json", browsers.readable(self._bus, self._card)),
            ("GET", "/a2a/{agent}/.well-known/agent.json", browsers.readable(self._bus, self._card)),
            ("POST", "/a2a/{agent}", self._call),
            ("POST", "/a2a/{agent}/", self._call),
        ]

    def check(self) -> None:
        """Tell the operator, once, if an agent is exposed and cannot be served."""
        if not self._complained and _any_exposed(self._bus.directory) and not find_spec("a2a"):
            self._complained = True
            log.error(NEEDS_EXTRA)

    async def run(self) -> None:
        """Lead the pushes while, and only while, some agent is exposed."""
        if not await self._bus.until(_any_exposed):
            return
        work: dict[str, services.Work] = {}
        with suppress(Unavailable):  # `check` tells the operator about the missing extra.
            await self._loaded()
            from disco_bus.server.a2a.inbound.pushes.follower import lead

            work["The A2A push follower"] = partial(lead, self._bus)
        async with services.running(work):
            await self._bus.until(lambda directory: not _any_exposed(directory))

    async def _card(self, request: web.Request) -> web.Response:
        browsers.refuse_a_rebound_name(self._bus, request)
        agent = await self._exposed(request)
        card = public_card(agent.name, agent.described, agent.card, self._bus.url)
        shown = (await self._loaded()).in_both_dialects(card)
        # Sorted, since protobuf's maps have no order and every watcher must give the same tag.
        etag = hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:32]
        is_known = any(each.value in (etag, "*") for each in request.if_none_match or ())
        response = web.Response(status=304) if is_known else answer(shown)
        response.etag = etag
        response.headers["Cache-Control"] = f"max-age={CARD_MAX_AGE_SECONDS}"
        return response

    async def _call(self, request: web.Request) -> web.StreamResponse:
        agent = await self._exposed(request)
        if agent.settings.anonymous and "Authorization" not in request.headers:
            browsers.admit_post(self._bus, request)
            caller = self._bus.working_for(Caller(ANONYMOUS, ANONYMOUS))
        else:
            caller = await caller_of(self._bus, request)
        return await (await self._loaded()).serve(request, caller, agent.name)

    async def _exposed(self, request: web.Request) -> Agent:
        name = request.match_info["agent"]
        agent = await self._bus.find_agent(lambda known: a if (a := known.find(name)) and a.settings.expose else None)
        if agent is None:
            raise NotFound('No agent of that name is exposed. The operator can give one `"expose": true`.')
        return agent

    async def _loaded(self) -> "Dispatcher":
        if self._dispatcher is None:
            try:  # Mail must not wait for the import.
                rpc = await asyncio.to_thread(import_module, "disco_bus.server.a2a.inbound.rpc")
            except ModuleNotFoundError:
                raise Unavailable(NEEDS_EXTRA) from None
            self._dispatcher = self._dispatcher or rpc.Dispatcher(self._bus)
        return self._dispatcher


def _any_exposed(directory: Directory) -> bool:
    return any(directory.having("exposed"))
