"""Finding a channel, posting and editing there at Discord's pace, and reading back what we posted."""

import asyncio
import hashlib
import io
import re
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

import discord

from disco_bus.server.discord.api.poster import Button, Extras, Upload
from disco_bus.server.discord.api.rest import Rest
from disco_bus.server.discord.api.trouble import BadChannel, Trouble, refusal, unlisted
from disco_bus.server.entities.clock import Clock

_POSTS_PER_WINDOW = 5
_WINDOW_SECONDS = 5
_NONCE_CHARACTERS = 25
_UNKNOWN_MESSAGE = 10008
_ANOTHER_AUTHOR = 50005
_TEXT_AND_ANNOUNCEMENT = (0, 5)
_MOST_SERVERS = 10
_MOST_HISTORY = 1000
_ID = re.compile(r"([0-9]{1,20})|<#([0-9]{1,20})>")


class _Queue:
    """One channel's posts, or its edits, go out one at a time, and at most five in any five seconds."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.turn = asyncio.Lock()
        # A post lands at some moment before its call ends, so counting from the ends is safe.
        self.ended: deque[int] = deque(maxlen=_POSTS_PER_WINDOW)

    async def room(self) -> None:
        if len(self.ended) == _POSTS_PER_WINDOW:
            since = (self._clock.steady() - self.ended[0] - 1) / 1000
            if since < _WINDOW_SECONDS:
                await self._clock.sleep(_WINDOW_SECONDS - max(since, 0))


class Channels:
    """A channel is given as the config gives it: an id, or a name with or without '#'. Methods raise `Trouble`."""

    is_bot = True

    def __init__(self, rest: Rest, clock: Clock, guild_id: str | None) -> None:
        self._rest = rest
        self._clock = clock
        self._guild_id = guild_id
        self._ids: dict[str, int] = {}
        self._queues: defaultdict[int, _Queue] = defaultdict(lambda: _Queue(clock))
        # Discord limits edits apart from posts, so no post waits for an edit.
        self._edits: defaultdict[int, _Queue] = defaultdict(lambda: _Queue(clock))

    async def post(
        self,
        channel: str,
        content: str,
        *,
        key: str,
        silent: bool,
        check: Callable[[], None] = lambda: None,
        extras: Extras | None = None,
        files: Sequence[Upload] = (),
    ) -> int | None:
        """Post, and return the post's id, or None if it was made before and has been deleted.

        For a few minutes, Discord makes one post of all calls with the same `key` and content.
        `check` runs after all waiting, and stops the post by raising.
        """
        channel_id = await self.id_of(channel)
        nonce = hashlib.sha256(f"{key} {channel_id} {content}".encode()).hexdigest()[:_NONCE_CHARACTERS]
        async with self._turn(self._queues[channel_id], channel) as client:
            check()
            target = client.get_partial_messageable(channel_id)
            return await _send(target, label(channel), content, nonce, silent, extras or {}, files)

    async def edit(
        self, channel: str, post_id: int, content: str, *, rows: Sequence[Sequence[Button]], check: Callable[[], None]
    ) -> bool:
        """Replace a post's text and buttons, notifying nobody. False if the post is gone."""
        channel_id = await self.id_of(channel)
        async with self._turn(self._edits[channel_id], channel) as client:
            check()
            post = client.get_partial_messageable(channel_id).get_partial_message(post_id)
            try:
                await post.edit(content=content, view=_components(rows))
            except discord.RateLimited as limit:
                # Old posts have a quota of edits. Left to `Rest`, using it up would stop new posts too.
                raise Trouble("Discord is rate-limiting edits", retry_after=limit.retry_after) from None
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _ANOTHER_AUTHOR):
                    raise
                return False
            return True

    @asynccontextmanager
    async def _turn(self, queue: _Queue, channel: str) -> AsyncIterator[discord.Client]:
        try:
            async with queue.turn:
                await queue.room()
                async with self._rest.call(label(channel)) as client:
                    try:
                        yield client
                    finally:
                        queue.ended.append(self._clock.steady())
        except BadChannel:
            self.forget(channel)
            raise

    def forget(self, channel: str) -> None:
        """The name may belong to another channel by now."""
        self._ids.pop(channel, None)

    async def room(self, channel: str) -> None:
        """Wait until a post need not wait. This asks Discord nothing."""
        if channel in self._ids:
            await self._queues[self._ids[channel]].room()

    async def own_posts(self, channel: str, after: int, most: int = _MOST_HISTORY) -> dict[int, str]:
        """Our posts, by id, among the `most` that follow `after`. Without Read Message History there are none."""
        channel_id = await self.id_of(channel)
        async with self._rest.call(label(channel)) as client:
            history = client.get_partial_messageable(channel_id).history(after=discord.Object(after), limit=most)
            try:
                return {post.id: post.content async for post in history if post.author == client.user}
            except (discord.Forbidden, discord.NotFound):
                return {}

    async def id_of(self, channel: str) -> int:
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
            raise unlisted(name)
        if len(found) > 1:
            raise BadChannel(f"{len(found)} channels are called {name}; give the channel's id, or set discord.guild_id")
        return found[0]


def label(channel: str) -> str:
    channel = channel.strip()
    return f"channel {channel}" if _ID.fullmatch(channel) else f"#{channel.removeprefix('#')}"


async def _send(
    channel: discord.PartialMessageable,
    place: str,
    content: str,
    nonce: str,
    silent: bool,
    extras: Extras,
    files: Sequence[Upload],
) -> int | None:
    users = [discord.Object(user) for user in extras.get("mentions", [])]
    try:
        post = await channel.send(
            content,
            nonce=nonce,
            silent=silent,
            suppress_embeds=True,
            view=_components(extras.get("rows", [])),
            files=[discord.File(io.BytesIO(file.content), file.name) for file in files],
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=users or False),
        )
    except discord.HTTPException as error:
        if error.code == _UNKNOWN_MESSAGE:
            return None
        if refused := refusal(error.status, error.code, place, has_file=bool(files)):
            raise refused from None
        raise
    return post.id


def _components(rows: Sequence[Sequence[Button]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for button in row:
            style = discord.ButtonStyle.primary if button["primary"] else discord.ButtonStyle.secondary
            view.add_item(
                discord.ui.Button(label=button["label"], custom_id=button["custom_id"], style=style, row=number)
            )
    # The library keeps no view that has stopped. Taps are handled by their `custom_id` alone.
    view.stop()
    return view
