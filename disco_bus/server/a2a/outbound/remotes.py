"""The parts that call remote agents, put together, and the keeping of their cards fresh."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from disco_bus.model.backoff import Backoff
from disco_bus.model.errors import Unauthorized
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.a2a.outbound import translation
from disco_bus.server.a2a.outbound.cards import CARD_SECONDS
from disco_bus.server.a2a.outbound.peers import Peers
from disco_bus.server.a2a.outbound.sender import Sender
from disco_bus.server.a2a.outbound.tokens import Tokens
from disco_bus.server.a2a.outbound.tracker import Tracker
from disco_bus.server.core import services
from disco_bus.server.core.agents import profiles
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent

log = logging.getLogger(__name__)


class Remotes:
    def __init__(self, bus: Bus, tokens: Tokens) -> None:
        self._bus = bus
        self._peers = Peers(tokens, bus.settings.limits)
        self._sender = Sender(bus, self._peers)
        self.push = self._sender.push

    async def close(self) -> None:
        await self._sender.close()
        await self._peers.close()

    async def read_card(self, agent: Agent, seconds: float) -> None:
        profile = translation.profile_from(await self._peers.card(agent, seconds), agent.settings)
        with suppress(Unauthorized):  # It was removed meanwhile.
            await profiles.describe(self._bus, Caller(agent.name, agent.name), profile)

    async def lead(self, leader: Leader) -> None:
        async with services.running({"Reading A2A cards": self._follow_agents}):
            await Tracker(self._bus, self._peers, leader, self._sender.holds).run()

    async def _follow_agents(self) -> None:
        readers: dict[str, tuple[AgentSettings, asyncio.Task[None]]] = {}
        try:
            async for directory in self._bus.directories():
                remote = {a.name: a for a in directory.having("remote") if not a.suspended}
                outdated = [n for n, (was, _) in readers.items() if n not in remote or remote[n].settings != was]
                await services.stop([readers.pop(name)[1] for name in outdated])
                for name in remote.keys() - readers.keys():
                    reading = services.keep_running(f"Reading the card of {name}", partial(self._refresh, remote[name]))
                    readers[name] = (remote[name].settings, asyncio.create_task(reading))
        finally:
            await services.stop(task for _, task in readers.values())

    async def _refresh(self, agent: Agent) -> None:
        pauses = Backoff(2, CARD_SECONDS)
        while True:
            try:
                await self.read_card(agent, agent.settings.timeout_seconds)
                pauses.reset()
                await asyncio.sleep(CARD_SECONDS)
            except PushFailed as failure:
                if not pauses.failures:
                    log.warning("The card of %s could not be read: %r.", agent.name, failure.detail)
                await asyncio.sleep(pauses.next())
