"""What the watcher holds. It loads the SDK only once there is a remote agent."""

import asyncio
import logging
from importlib import import_module
from typing import TYPE_CHECKING

from disco_bus.model.home import Home
from disco_bus.schema import wire
from disco_bus.server.a2a.outbound.tokens import Tokens
from disco_bus.server.core import followers
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent

if TYPE_CHECKING:
    from disco_bus.server.a2a.outbound.remotes import Remotes

log = logging.getLogger(__name__)
ROLE = "a2a-outbound"
# `agent add` waits this long for a card.
MEET_SECONDS = 5


class Outbound:
    def __init__(self, bus: Bus, home: Home) -> None:
        self.tokens = Tokens(home)
        self._bus = bus
        self._remotes: Remotes | None = None

    async def push(self, agent: Agent, message: wire.Message) -> None:
        await (await self._loaded()).push(agent, message)

    async def meet(self, agent: Agent) -> list[str]:
        """Read a new agent's card, and return a warning if that fails."""
        try:
            await (await self._loaded()).read_card(agent, MEET_SECONDS)
        except PushFailed as failure:
            return [f"The card of {agent.name} could not be read or used: {failure.detail}. The watcher keeps trying."]
        return []

    async def run(self) -> None:
        async for directory in self._bus.directories():
            if any(directory.having("remote")):
                try:
                    await followers.lead(self._bus, ROLE, (await self._loaded()).lead)
                except PushFailed as failure:
                    log.error("Remote A2A agents cannot be called: %s.", failure.detail)

    async def close(self) -> None:
        if self._remotes:
            await self._remotes.close()

    async def _loaded(self) -> "Remotes":
        if self._remotes is None:
            try:  # The import is slow, and mail must not wait for it.
                module = await asyncio.to_thread(import_module, "disco_bus.server.a2a.outbound.remotes")
            except ModuleNotFoundError:
                raise PushFailed("the watcher needs the extra 'a2a': in the checkout, `pip install '.[a2a]'`") from None
            self._remotes = self._remotes or module.Remotes(self._bus, self.tokens)
        return self._remotes
