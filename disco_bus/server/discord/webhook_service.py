"""What the watcher runs when it has webhooks and no bot: the mirror alone."""

import asyncio

import aiohttp

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import enrol, lead
from disco_bus.server.discord.api.webhook import Webhooks
from disco_bus.server.discord.mirror.alarm import Alarm
from disco_bus.server.discord.mirror.feed import FOLLOWERS, mirror
from disco_bus.server.discord.mirror.memory import ROLE


class WebhookService:
    def __init__(self, bus: Bus, config: DiscordConfig) -> None:
        assert config.dispatch_webhook
        self._bus = bus
        self._urls = {"dispatch": config.dispatch_webhook, "alerts": config.alerts_webhook or config.dispatch_webhook}
        # The mirror names its channels in the log, so it is given names and never the URLs.
        self._config = config.model_copy(update={"dispatch_channel": "dispatch", "alerts_channel": "alerts"})
        self._alarm = Alarm(bus, self._config.alerts_channel)

    async def prepare(self) -> None:
        for follower in FOLLOWERS:
            await enrol(self._bus, follower)

    async def run(self) -> None:
        """Runs until cancelled."""
        async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as tasks:
            webhooks = Webhooks(self._urls, session, self._bus.clock)
            tasks.create_task(self._alarm.watch(webhooks))
            tasks.create_task(lead(self._bus, ROLE, lambda me: mirror(self._bus, self._config, webhooks, me)))
