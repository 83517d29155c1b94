"""Plain replies to the bot's posts, taken in order from a stored place in each channel.

A new gateway session replays nothing, so each begins by reading the history after that place. The place moves only
once a reply has been applied and confirmed, and the reply's id is its key, so one seen twice is applied once.
"""

import asyncio
import logging
import re
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

import discord

from disco_bus.model.backoff import Backoff
from disco_bus.model.errors import BusError, Forbidden, Invalid, RateLimited, Unavailable
from disco_bus.model.names import OPERATOR
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.followers import Leader
from disco_bus.server.core.rate import RateLimiter
from disco_bus.server.discord.api.channels import Channels, label
from disco_bus.server.discord.api.poster import Extras
from disco_bus.server.discord.api.rest import Rest
from disco_bus.server.discord.api.trouble import BadChannel, Refused, Trouble
from disco_bus.server.discord.console import attachments, conversation, hints, lost, screens
from disco_bus.server.discord.console.listings import Viewer
from disco_bus.server.discord.console.operators import caller_for
from disco_bus.server.discord.console.screens import Screen
from disco_bus.server.discord.mirror import memory
from disco_bus.server.discord.mirror.feed import FOLLOWERS
from disco_bus.server.discord.mirror.outbox import outbox_key

log = logging.getLogger(__name__)

_MOST_WAITING = 200
_HISTORY_PAGE = 100
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1, 300
_CLOCK_SKEW_SECONDS = 60
# Strangers must not be able to use up the channel's posts.
_REFUSALS_PER_MINUTE = 2
_LOOKS, _LOOK_SECONDS = 600, 0.2
_LEADING_MENTION = re.compile(r"\A\s*<@!?\d+>")
_INSTEAD = "Use a button, or /bus ping with reply_to."


class Replies:
    """The replies in one channel, which is named as in the config."""

    def __init__(self, bus: Bus, config: DiscordConfig, rest: Rest, channels: Channels, channel: str) -> None:
        self._bus = bus
        self._config = config
        self._rest = rest
        self._channels = channels
        self._channel = channel
        self._channel_id: int | None = None
        # None stands for a gap, which history must fill.
        self._heard: asyncio.Queue[discord.Message | None] = asyncio.Queue(_MOST_WAITING)
        self._refusals = RateLimiter(_REFUSALS_PER_MINUTE)
        self._record = f"read.{channel}"
        self._place = self._unsaved = 0
        self._taken: deque[int] = deque(maxlen=2 * _MOST_WAITING)  # Events can come out of order, and after history.
        self._unfinished = False  # If `run` fails halfway, its next start fills the gap.

    def is_in(self, channel_id: int) -> bool:
        return self._channel_id == channel_id

    def hear(self, message: discord.Message) -> None:
        if self._channel_id in (None, message.channel.id):
            self._queue(message)

    def look_for_channel(self) -> None:
        """Its name may belong to a new channel by now."""
        self._channels.forget(self._channel)
        self._channel_id = None
        self.catch_up()

    def catch_up(self) -> None:
        self._queue(None)

    def _queue(self, message: discord.Message | None) -> None:
        if self._heard.full():
            while not self._heard.empty():
                self._heard.get_nowait()
            self._heard.put_nowait(None)
        self._heard.put_nowait(message)

    async def run(self, leader: Leader) -> None:
        """Runs until cancelled."""
        self._place = await leader.recall(self._record) or await self._begin(leader)
        while True:
            message, self._unfinished = None if self._unfinished else await self._heard.get(), True
            await self._see_through(leader, message)
            self._unfinished = False

    async def _see_through(self, leader: Leader, message: discord.Message | None) -> None:
        pauses = Backoff(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
        while True:
            try:
                return await (self._take(leader, message) if message else self._read_history(leader))
            except (Trouble, Unavailable, RateLimited) as error:
                log.debug("Replies in %s are waiting: %s", label(self._channel), error)
                await self._bus.clock.sleep(pauses.next(error.retry_after))

    async def _begin(self, leader: Leader) -> int:
        start = datetime.fromtimestamp(self._bus.clock.now() / 1000 - _CLOCK_SKEW_SECONDS, UTC)
        await leader.save(put={self._record: (place := discord.utils.time_snowflake(start))})
        return place

    async def _read_history(self, leader: Leader) -> None:
        self._channel_id = channel_id = await self._channels.id_of(self._channel)
        while True:
            async with self._rest.call(label(self._channel)) as client:
                channel = client.get_partial_messageable(channel_id)
                history = channel.history(after=discord.Object(self._place), limit=_HISTORY_PAGE)
                page = [message async for message in history]
            for message in page:
                await self._take(leader, message)
            if len(page) < _HISTORY_PAGE or not self.is_in(channel_id):
                return

    async def _take(self, leader: Leader, message: discord.Message) -> None:
        if message.channel.id != self._channel_id or message.id in self._taken:
            return
        if said := await self._outcome(message):
            # The reply stands even if its confirmation cannot be posted.
            with suppress(BadChannel, Refused):
                text = screens.fitted(f"{message.author.mention} {said.text}")
                extras = Extras(rows=screens.rows_of(said))
                await self._channels.post(self._channel, text, key=f"confirm {message.id}", silent=True, extras=extras)
        self._unsaved += 1
        if said or self._unsaved >= _HISTORY_PAGE:
            await leader.save(put={self._record: max(self._place, message.id)})
            self._unsaved = 0
        self._place = max(self._place, message.id)
        self._taken.append(message.id)

    async def _outcome(self, message: discord.Message) -> Screen | None:
        """What to tell its author, or None if it was not meant for us."""
        reference = message.reference
        if message.author.bot or message.type is not discord.MessageType.reply or not reference:
            return None
        post_id, post = reference.message_id or 0, reference.resolved
        if isinstance(post, discord.Message):
            async with self._rest.call(label(self._channel)) as client:
                if post.author != client.user:
                    return None
        elif not await memory.messages_in(self._bus, post_id):
            return None
        try:
            caller = caller_for(self._config, message.author)
        except Forbidden as error:
            return None if self._refusals.take("", self._bus.clock.now()) else Screen(hints.refusal(error))
        try:
            if isinstance(post, discord.Message):
                await lost.close_if_lost(self._bus, self._config, self._channels, post)
            return await self._apply(caller, message, post_id)
        except (Unavailable, RateLimited):
            raise
        except BusError as error:
            return Screen(hints.refusal(error))
        except Exception:
            log.exception("A reply from Discord failed.")
            return Screen("⚠️ That failed. The watcher's log says why.")

    async def _apply(self, caller: Caller, message: discord.Message, post_id: int) -> Screen:
        bus, key, text = self._bus, f"discord:{message.id}", _LEADING_MENTION.sub("", message.content).strip()
        if not (text or message.attachments):
            raise Invalid(
                f"Nothing was sent: Discord gave me no text. Reply with words, and leave the @ ping on. {_INSTEAD}"
            )
        numbers = await self._messages_in(post_id)
        to_alert = "incident" in (await bus.records.one(memory.ROLE, f"{memory.POST}{post_id}") or {})
        if to_alert and len(numbers) > 1:
            # An alert is about one agent's trouble. But of several questions, nobody can tell which is answered.
            newest = await bus.messages.one(max(numbers))
            numbers = [newest.id] if newest and newest.recipient != OPERATOR else numbers
        if len(numbers) != 1:
            about = f"is about {len(numbers):,} messages" if numbers else "is not about a message that I know"
            raise Invalid(f"Nothing was sent: that post {about}. {_INSTEAD}")
        viewer = Viewer(bus, caller, self._config.payload)
        attached = (attachments.Attached(each.filename, each.url, each.content_type) for each in message.attachments)
        files = await attachments.take(bus, caller, self._config, attached)
        return await conversation.reply(viewer, numbers[0], text, key, to_alert=to_alert, files=files)

    async def _messages_in(self, post_id: int) -> list[int]:
        """The mirror records a post after making it, and a kill can come between. So its unconfirmed posts go first."""
        unconfirmed = await self._unconfirmed_posts()
        for _ in range(_LOOKS):
            if (numbers := await memory.messages_in(self._bus, post_id)) or not unconfirmed:
                return numbers
            await asyncio.sleep(_LOOK_SECONDS)
            unconfirmed &= await self._unconfirmed_posts()
        return []

    async def _unconfirmed_posts(self) -> set[str]:
        posts = [await self._bus.records.one(memory.ROLE, outbox_key(name)) for name in FOLLOWERS]
        return {post["key"] for post in posts if post}
