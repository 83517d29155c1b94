"""A lane for each agent that takes pushes: its mail goes in order, and a slow agent delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from disco_bus.schema import wire
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail import pushes
from disco_bus.server.core.mail.pushes import Claim, PushFailed
from disco_bus.server.entities.agent import Agent

log = logging.getLogger(__name__)
PARK_SECONDS = 3600
DRAIN_SECONDS = 5

# One try at one message. It bounds its own time, and raises PushFailed.
Pusher = Callable[[Agent, wire.Message], Awaitable[None]]


class Lanes:
    def __init__(self, bus: Bus, pushers: dict[str, Pusher]) -> None:
        self._bus = bus
        self._pushers = pushers
        self._lanes: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        try:
            async for directory in self._bus.directories():
                for agent in directory.having("pushed"):
                    if agent.name not in self._lanes:
                        work = partial(self._drive, agent.name)
                        self._lanes[agent.name] = asyncio.create_task(
                            services.keep_running(f"Pushing to {agent.name}", work)
                        )
        finally:
            await services.stop(self._lanes.values())

    async def _drive(self, name: str) -> None:
        while not self._bus.closing:
            if claim := await pushes.claim(self._bus, name, PARK_SECONDS):
                await self._see_through(asyncio.create_task(self._try(claim)))

    async def _see_through(self, attempt: asyncio.Task[None]) -> None:
        """At shutdown a try in flight gets a moment to finish, so that it need not be repeated."""
        try:
            await asyncio.shield(attempt)
        except asyncio.CancelledError:
            await asyncio.wait([attempt], timeout=DRAIN_SECONDS)
            await services.stop([attempt])
            raise

    async def _try(self, claim: Claim) -> None:
        method, failure = claim.agent.settings.method, None
        try:
            if method not in self._pushers:
                raise PushFailed(f"this watcher is not set up for {method} delivery")
            await self._pushers[method](claim.agent, claim.message)
        except PushFailed as error:
            failure = error
        except Exception as error:
            log.exception("A push to %s hit a fault.", claim.agent.name)
            failure = PushFailed(f"the watcher hit a fault ({type(error).__name__})")
        await pushes.settle(self._bus, claim, failure)
