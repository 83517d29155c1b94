"""Takes the gateway's events to the parts of the console, and owns the tasks that they start."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.discord.api.channels import Channels
from disco_bus.server.discord.api.gateway import stay_connected
from disco_bus.server.discord.api.rest import Rest
from disco_bus.server.discord.api.trouble import BadChannel, Refused, Trouble
from disco_bus.server.discord.console import lost, table
from disco_bus.server.discord.console.interactions import Interactions, is_ours
from disco_bus.server.discord.console.operators import READ_ONLY
from disco_bus.server.discord.console.replies import Replies

log = logging.getLogger(__name__)

_MOST_AT_ONCE = 200
_MOST_SERVERS = 10
_REGISTER_AGAIN_SECONDS = 60


class Console:
    def __init__(self, bus: Bus, config: DiscordConfig, rest: Rest, channels: Channels) -> None:
        self._bus = bus
        self._config = config
        self._rest = rest
        self._channels = channels
        self._interactions = Interactions(bus, config)
        names = dict.fromkeys((config.alerts_channel, config.dispatch_channel))
        self._replies = {name: Replies(bus, config, rest, channels, name) for name in names}
        self._handling: set[asyncio.Task[None]] = set()
        self._unregistered = asyncio.Event()

    async def run(self, token: str, leader: Leader) -> None:
        """Runs until cancelled."""
        if not self._config.operators:
            log.warning("%s Add your Discord user id there to answer and steer from Discord.", READ_ONLY)
        work: dict[str, services.Work] = {
            f"Reading replies in {name}": partial(replies.run, leader) for name, replies in self._replies.items()
        }
        try:
            async with services.running({**work, "Registering /bus": self._keep_registered}):
                await stay_connected(self._config, token, self._bus.clock, self._listen_to)
        finally:
            await services.stop(self._handling)

    def _listen_to(self, client: discord.Client) -> None:
        @client.event
        async def on_connect() -> None:
            self._unregistered.set()
            for replies in self._replies.values():
                replies.catch_up()

        @client.event
        async def on_guild_join(_: discord.Guild) -> None:
            self._unregistered.set()

        @client.event
        async def on_message(message: discord.Message) -> None:
            is_astray = self._is_astray(message, client)
            for replies in self._replies.values():
                if is_astray:
                    replies.look_for_channel()
                replies.hear(message)

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            if is_ours(interaction) and len(self._handling) < _MOST_AT_ONCE:
                self._handling.add(task := asyncio.create_task(self._handle(interaction)))
                task.add_done_callback(self._handling.discard)

    def _is_astray(self, message: discord.Message, client: discord.Client) -> bool:
        """An operator's reply to us, in a channel that is not known as ours: one may have been made anew."""
        post = message.reference and message.reference.resolved
        return (
            isinstance(post, discord.Message)
            and post.author == client.user
            and message.author.id in map(int, self._config.operators)
            and not any(replies.is_in(message.channel.id) for replies in self._replies.values())
        )

    async def _handle(self, interaction: discord.Interaction) -> None:
        try:
            await self._interactions.handle(interaction)
            if interaction.message and interaction.user.id in map(int, self._config.operators):
                await lost.close_if_lost(self._bus, self._config, self._channels, interaction.message)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # The error's own text may hold the address, and so the interaction's token.
            cause = f"code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
            log.warning("Discord did not take the answer to a command or a tap (%s).", cause)
        except Exception:
            log.exception("A command or a tap could not be handled.")

    async def _keep_registered(self) -> None:
        while await self._unregistered.wait():
            self._unregistered.clear()
            try:
                await self._register()
            except (BadChannel, Refused):
                log.warning("Discord refused /bus. Invite the bot again with the applications.commands scope.")
            except Trouble as trouble:
                log.debug("/bus is not registered yet: %s", trouble.detail)
                await self._bus.clock.sleep(_REGISTER_AGAIN_SECONDS)
                self._unregistered.set()

    async def _register(self) -> None:
        """In each server rather than globally, since that applies at once."""
        async with self._rest.call("the server") as client:
            assert client.application_id is not None
            chosen = self._config.guild_id
            for guild in [chosen] if chosen else [each["id"] for each in await client.http.get_guilds(_MOST_SERVERS)]:
                # Not the bulk call, which would delete the commands of other programs that share the application.
                await client.http.upsert_guild_command(client.application_id, guild, table.definition())
