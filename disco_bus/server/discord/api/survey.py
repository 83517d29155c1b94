"""What a bot can see and do in Discord, for `discord setup` and `discord check`. Calls block, and raise `Trouble`."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import discord

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api.channels import label
from disco_bus.server.discord.api.rest import Rest, configure
from disco_bus.server.discord.api.trouble import BadChannel, BadToken, unlisted
from disco_bus.server.entities.clock import Clock

T = TypeVar("T")

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "read_message_history": "Read Message History",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_TOKEN = re.compile(r"[!-~]{1,500}")


@dataclass(frozen=True)
class Bot:
    name: str
    id: int
    owner_id: int | None
    has_endpoint: bool
    servers: dict[str, str]

    @property
    def invite(self) -> str:
        bits = discord.Permissions(**dict.fromkeys(PERMISSIONS, True)).value
        return (
            f"https://discord.com/oauth2/authorize?client_id={self.id}"
            f"&scope=bot+applications.commands&permissions={bits}"
        )


@dataclass(frozen=True)
class Channel:
    id: int
    name: str
    is_text: bool
    missing: list[str]


def find(channels: list[Channel], wanted: str) -> Channel:
    """The text channel that a config's value means."""
    name = label(wanted)
    found = [
        c for c in channels if name.casefold() in (f"#{c.name}".casefold(), f"channel {c.id}", f"channel <#{c.id}>")
    ]
    match [channel for channel in found if channel.is_text]:
        case [channel]:
            return channel
        case []:
            raise BadChannel(f"{name} is not a text channel") if found else unlisted(name)
        case several:
            raise BadChannel(f"{len(several)} channels are called {name}; give the id of one")


class Survey:
    def __init__(self, config: DiscordConfig, token: str) -> None:
        configure(config)
        self._token = token

    def bot(self) -> Bot:
        async def look(client: discord.Client) -> Bot:
            app = client.application
            assert app and client.user
            owner_id = app.team.owner_id if app.team else app.owner.id
            servers = {str(server["id"]): server["name"] for server in await client.http.get_guilds(200)}
            return Bot(client.user.name, app.id, owner_id, bool(app.interactions_endpoint_url), servers)

        return self._run("the bot", look)

    def channels(self, server_id: str) -> list[Channel]:
        async def look(client: discord.Client) -> list[Channel]:
            assert client.user
            server = await client.fetch_guild(int(server_id), with_counts=False)
            me = await server.fetch_member(client.user.id)
            return [_channel(channel, me) for channel in await server.fetch_channels()]

        return self._run(f"server {server_id}", look)

    def person(self, server_id: str, user_id: str) -> str | None:
        """The name of a member of the server, or None for a stranger or a bot."""

        async def look(client: discord.Client) -> str | None:
            try:
                user = (await client.http.get_member(server_id, user_id))["user"]
            except discord.NotFound:
                return None
            return None if user.get("bot") else user["username"]

        return self._run(f"server {server_id}", look)

    def post(self, channel: Channel, text: str, *, mention: str | None = None) -> None:
        """Silent, unless it mentions someone."""
        allowed = discord.AllowedMentions(users=[discord.Object(mention)] if mention else False)
        content = f"<@{mention}> {text}" if mention else text
        self._run(
            f"#{channel.name}",
            lambda client: client.get_partial_messageable(channel.id).send(
                content, allowed_mentions=allowed, silent=not mention
            ),
        )

    def _run(self, place: str, step: Callable[[discord.Client], Awaitable[T]]) -> T:
        """An event loop for each step, since a person is prompted between them."""
        if not _TOKEN.fullmatch(self._token):
            raise BadToken

        async def run() -> T:
            rest = Rest(self._token, Clock())
            try:
                async with rest.call(place) as client:
                    return await step(client)
            finally:
                await rest.close()

        return asyncio.run(run())


def _channel(channel: discord.abc.GuildChannel, me: discord.Member) -> Channel:
    granted = channel.permissions_for(me)
    missing = [title for name, title in PERMISSIONS.items() if not getattr(granted, name)]
    return Channel(channel.id, channel.name, isinstance(channel, discord.TextChannel), missing)
