"""What the watcher runs when it has webhooks and no bot: the mirror alone."""

import asyncio

import aiohttp

from disco_bus.bus.core import Bus
from disco_bus.bus.followers import enrol, lead
from disco_bus.config import DiscordConfig
from disco_bus.discord.alarm import Alarm
from disco_bus.discord.memory import ROLE
from disco_bus.discord.mirror import FOLLOWERS, mirror
from disco_bus.discord.webhook import Webhooks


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
