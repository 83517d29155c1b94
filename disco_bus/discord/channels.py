"""Finding a channel, posting to it at Discord's pace, and reading back what we posted."""

import asyncio
import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable

import discord

from disco_bus.discord.rest import Rest
from disco_bus.discord.trouble import BadChannel
from disco_bus.model.clock import Clock

_POSTS_PER_WINDOW = 5
_WINDOW_SECONDS = 5
_NONCE_CHARACTERS = 25
_UNKNOWN_MESSAGE = 10008
_TEXT_AND_ANNOUNCEMENT = (0, 5)
_MOST_SERVERS = 10
_MOST_HISTORY = 1000
_ID = re.compile(r"([0-9]{1,20})|<#([0-9]{1,20})>")


class _Queue:
    """One channel's posts go out one at a time, and at most five in any five seconds."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.turn = asyncio.Lock()
        # A post lands at some moment before its call ends, so counting from the ends is safe.
        self.ended: deque[int] = deque(maxlen=_POSTS_PER_WINDOW)

    async def room(self) -> None:
        if len(self.ended) == _POSTS_PER_WINDOW:
            since = (self._clock.now() - self.ended[0] - 1) / 1000
            if since < _WINDOW_SECONDS:
                await self._clock.sleep(_WINDOW_SECONDS - max(since, 0))


class Channels:
    """A channel is given as the config gives it: an id, or a name with or without '#'. Methods raise `Trouble`."""

    def __init__(self, rest: Rest, clock: Clock, guild_id: str | None) -> None:
        self._rest = rest
        self._clock = clock
        self._guild_id = guild_id
        self._ids: dict[str, int] = {}
        self._queues: defaultdict[int, _Queue] = defaultdict(lambda: _Queue(clock))

    async def post(
        self, channel: str, content: str, *, key: str, silent: bool, check: Callable[[], None] = lambda: None
    ) -> int | None:
        """Post, and return the post's id, or None if it was made before and has been deleted.

        For a few minutes, Discord makes one post of all calls with the same `key` and content.
        `check` runs after all waiting, and stops the post by raising.
        """
        channel_id = await self._id(channel)
        nonce = hashlib.sha256(f"{key} {channel_id} {content}".encode()).hexdigest()[:_NONCE_CHARACTERS]
        queue = self._queues[channel_id]
        try:
            async with queue.turn:
                await queue.room()
                async with self._rest.call(label(channel)) as client:
                    check()
                    try:
                        return await _send(client, channel_id, content, nonce, silent)
                    finally:
                        queue.ended.append(self._clock.now())
        except BadChannel:
            # The name may belong to another channel by now.
            self._ids.pop(channel, None)
            raise

    async def room(self, channel: str) -> None:
        """Wait until a post need not wait. This asks Discord nothing."""
        if channel in self._ids:
            await self._queues[self._ids[channel]].room()

    async def own_posts(self, channel: str, after: int, most: int = _MOST_HISTORY) -> dict[int, str]:
        """Our posts, by id, among the `most` that follow `after`. Without Read Message History there are none."""
        channel_id = await self._id(channel)
        async with self._rest.call(label(channel)) as client:
            history = client.get_partial_messageable(channel_id).history(after=discord.Object(after), limit=most)
            try:
                return {post.id: post.content async for post in history if post.author == client.user}
            except (discord.Forbidden, discord.NotFound):
                return {}

    async def _id(self, channel: str) -> int:
        if channel not in self._ids:
            given = _ID.fullmatch(channel.strip())
            self._ids[channel] = int(given[1] or given[2]) if given else await self._look_up(label(channel))
        return self._ids[channel]

    async def _look_up(self, name: str) -> int:
        async with self._rest.call(name) as client:
            guild_ids = [self._guild_id] if self._guild_id else [g["id"] for g in await client.http.get_guilds(200)]
            if len(guild_ids) > _MOST_SERVERS:
                raise BadChannel(f"the bot is in too many servers to search for {name}; set discord.guild_id")
            found = [
                int(channel["id"])
                for guild_id in guild_ids
                for channel in await client.http.get_all_guild_channels(guild_id)
                if channel["type"] in _TEXT_AND_ANNOUNCEMENT and f"#{channel['name']}".casefold() == name.casefold()
            ]
        if not guild_ids:
            raise BadChannel("the bot is in no server; invite it to yours")
        if not found:
            raise BadChannel(f"there is no text channel {name}; create it, or name another in the config")
        if len(found) > 1:
            raise BadChannel(f"{len(found)} channels are called {name}; give the channel's id, or set discord.guild_id")
        return found[0]


def label(channel: str) -> str:
    channel = channel.strip()
    return f"channel {channel}" if _ID.fullmatch(channel) else f"#{channel.removeprefix('#')}"


async def _send(client: discord.Client, channel_id: int, content: str, nonce: str, silent: bool) -> int | None:
    channel = client.get_partial_messageable(channel_id)
    try:
        return (await channel.send(content, nonce=nonce, silent=silent, suppress_embeds=True)).id
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MESSAGE:
            raise
        return None
