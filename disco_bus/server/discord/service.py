"""What the watcher sees of Discord: a service to run, and a way to push mail to a channel."""

import asyncio

from disco_bus.schema import wire
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader, enrol, lead
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.discord.api.channels import Channels
from disco_bus.server.discord.api.rest import Rest, configure
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.api.webhook import Webhooks, new_session
from disco_bus.server.discord.console.listener import Console
from disco_bus.server.discord.mirror.alarm import Alarm
from disco_bus.server.discord.mirror.feed import FOLLOWERS, mirror
from disco_bus.server.discord.mirror.memory import ROLE
from disco_bus.server.discord.push import push_to_channel
from disco_bus.server.entities.agent import Agent

# A slow database must drop no taps, nor cause a sign-in every 86 s, at which rate Discord resets a token.
_GATEWAY_PATIENCE_SECONDS = 120


async def prepare(bus: Bus) -> None:
    """Start new cursors at the log's end: no old history is posted, and nothing from now on is missed."""
    await enrol(bus, *FOLLOWERS)


class DiscordService:
    def __init__(self, bus: Bus, config: DiscordConfig, token: str) -> None:
        configure(config)
        self._bus = bus
        self._config = config
        self._token = token
        self._rest = Rest(token, bus.clock)
        self._channels = Channels(self._rest, bus.clock, config.guild_id)
        self._alarm = Alarm(bus, config.alerts_channel)

    async def run(self) -> None:
        """Runs until cancelled."""
        bus, config = self._bus, self._config
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._alarm.watch(self._channels))
                # Two roles, so that restarting the mirror does not spend one of the day's gateway sign-ins.
                tasks.create_task(lead(bus, ROLE, lambda me: mirror(bus, config, self._channels, me)))
                tasks.create_task(lead(bus, "discord.gateway", self._console, _GATEWAY_PATIENCE_SECONDS))
        finally:
            await self._rest.close()

    async def _console(self, leader: Leader) -> None:
        await Console(self._bus, self._config, self._rest, self._channels).run(self._token, leader)

    async def push(self, agent: Agent, message: wire.Message) -> None:
        """One try at telling a `discord` agent of a message, within its `timeout_seconds`. Raises PushFailed."""
        assert agent.settings.channel is not None
        try:
            async with asyncio.timeout(agent.settings.timeout_seconds):
                await push_to_channel(self._channels, agent.settings.channel, message, self._config.payload)
        except TimeoutError:
            raise PushFailed(f"Discord did not take the post within {agent.settings.timeout_seconds:g}s") from None
        except Trouble as trouble:
            raise PushFailed(trouble.detail, retry_after=trouble.retry_after) from None


class WebhookService:
    """For webhooks and no bot: the mirror alone."""

    def __init__(self, bus: Bus, config: DiscordConfig) -> None:
        assert config.dispatch_webhook
        self._bus = bus
        self._urls = {"dispatch": config.dispatch_webhook, "alerts": config.alerts_webhook or config.dispatch_webhook}
        # The mirror names its channels in the log, so it is given names and never the URLs.
        self._config = config.model_copy(update={"dispatch_channel": "dispatch", "alerts_channel": "alerts"})
        self._alarm = Alarm(bus, self._config.alerts_channel)

    async def run(self) -> None:
        """Runs until cancelled."""
        async with new_session() as session, asyncio.TaskGroup() as tasks:
            webhooks = Webhooks(self._urls, session, self._bus.clock)
            tasks.create_task(self._alarm.watch(webhooks))
            tasks.create_task(lead(self._bus, ROLE, lambda me: mirror(self._bus, self._config, webhooks, me)))
