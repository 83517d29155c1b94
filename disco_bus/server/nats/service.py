"""The bridge as the watcher runs it: connect, serve until the connection is lost, and connect again."""

import asyncio
import logging
from functools import partial

from disco_bus.model.backoff import Backoff
from disco_bus.schema.config import NatsConfig
from disco_bus.server.core import followers, services
from disco_bus.server.core.bus import Bus
from disco_bus.server.nats.inbound import AT_ONCE, Inbound
from disco_bus.server.nats.link import Link, LinkLost, without_credentials
from disco_bus.server.nats.outbound import FOLLOWER, Outbound

log = logging.getLogger(__name__)
FIRST_PAUSE_SECONDS = 0.25
MAX_PAUSE_SECONDS = 5


class NatsService:
    def __init__(self, bus: Bus, config: NatsConfig, url: str) -> None:
        self._bus = bus
        self._config = config
        self._url = url
        self._inbound = Inbound(bus, config)

    async def prepare(self) -> None:
        """Call it before the watcher serves, so that the first event is already behind a cursor."""
        await followers.enrol(self._bus, FOLLOWER)

    async def run(self) -> None:
        async with services.running({f"NATS intake {number}": self._inbound.work for number in range(AT_ONCE)}):
            await self._stay_connected()

    async def _stay_connected(self) -> None:
        place, last_reason = without_credentials(self._url), ""
        pauses = Backoff(FIRST_PAUSE_SECONDS, MAX_PAUSE_SECONDS)
        while True:
            link, reason = Link(), "the connection closed"
            try:
                async with link.opened(self._url):
                    await self._inbound.subscribe(link)
                    await link.confirm()
                    log.info("Connected to NATS at %s.", place)
                    pauses.reset()
                    last_reason = ""
                    # Only a watcher that can reach NATS stands for leader.
                    lead = partial(followers.lead, self._bus, FOLLOWER, Outbound(self._bus, self._config, link).run)
                    async with services.running({"The NATS follower": lead}):
                        await link.lost.wait()
            except LinkLost as error:
                reason = error.message
            if reason != last_reason:
                log.warning("NATS at %s is out of reach (%s). The bridge waits; the bus carries on.", place, reason)
            last_reason = reason
            await asyncio.sleep(pauses.next())
