"""The routes of exposed agents. The SDK is large, so it loads only when the first of them is called."""

import asyncio
import logging
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from aiohttp import web

from disco_bus.model.errors import NotFound, Unavailable
from disco_bus.model.names import ANONYMOUS
from disco_bus.schema.card import public_card
from disco_bus.server.api import browsers
from disco_bus.server.api.exchange import Route, answer, caller_of
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.agent import Agent

if TYPE_CHECKING:
    from disco_bus.server.a2a.inbound.rpc import Dispatcher

log = logging.getLogger(__name__)
NEEDS_EXTRA = "`expose` needs the extra 'a2a': in the checkout, `pip install '.[a2a]'`."


class Gateway:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._dispatcher: Dispatcher | None = None
        self._complained = False

    def routes(self) -> list[tuple[str, str, Route]]:
        return [
            ("GET", "/a2a/{agent}/.well-known/agent-card.json", browsers.readable(self._bus, self._card)),
            ("POST", "/a2a/{agent}", self._call),
            ("POST", "/a2a/{agent}/", self._call),
        ]

    def check(self) -> None:
        """Tell the operator, once, if an agent is exposed and cannot be served."""
        if (
            not self._complained
            and any(agent.settings.expose for agent in self._bus.directory)
            and not find_spec("a2a")
        ):
            self._complained = True
            log.error(NEEDS_EXTRA)

    async def _card(self, request: web.Request) -> web.Response:
        browsers.refuse_a_rebound_name(self._bus, request)
        agent = await self._exposed(request)
        card = public_card(agent.name, agent.described, agent.card, self._bus.url)
        return answer((self._dispatcher or await self._load()).in_both_dialects(card))

    async def _call(self, request: web.Request) -> web.StreamResponse:
        agent = await self._exposed(request)
        if agent.settings.anonymous and "Authorization" not in request.headers:
            browsers.admit_post(self._bus, request)
            caller = Caller(ANONYMOUS, ANONYMOUS)
        else:
            caller = await caller_of(self._bus, request)
        return await (self._dispatcher or await self._load()).serve(request, caller, agent.name)

    async def _exposed(self, request: web.Request) -> Agent:
        bus, name = self._bus, request.match_info["agent"]
        agent = bus.directory.find(name)
        if not (agent and agent.settings.expose) and bus.store.engine.shared:  # Another watcher may have just done it.
            await bus.store.refresh_directory()
            agent = bus.directory.find(name)
        if not (agent and agent.settings.expose):
            raise NotFound('No agent of that name is exposed. The operator can give one `"expose": true`.')
        return agent

    async def _load(self) -> "Dispatcher":
        try:
            rpc = await asyncio.to_thread(
                import_module, "disco_bus.server.a2a.inbound.rpc"
            )  # Mail must not wait for the import.
        except ModuleNotFoundError:
            raise Unavailable(NEEDS_EXTRA) from None
        self._dispatcher = self._dispatcher or rpc.Dispatcher(self._bus)
        return self._dispatcher
