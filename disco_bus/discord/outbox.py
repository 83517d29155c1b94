"""Getting one post into one channel once, through outages, lost answers and kills.

A post is stored, frozen, in the commit that moves the cursor past its events, and is dropped only when Discord has
confirmed it. One that may already be up is sent again under the same nonce while Discord still remembers that, and
after that only if the channel's history does not show it.
"""

import logging
import re
import secrets
from datetime import UTC, datetime
from typing import TypedDict

from discord.utils import time_snowflake

from disco_bus.bus.followers import Leader
from disco_bus.discord.channels import Channels, label
from disco_bus.discord.trouble import Refused, Trouble
from disco_bus.model.clock import Clock

log = logging.getLogger(__name__)

# Discord says only that it remembers a nonce for "a few minutes".
_NONCE_MILLISECONDS = 60_000
_CLOCK_ERROR_SECONDS = 600


class Post(TypedDict):
    """`texts` holds the content, then what to post instead if Discord refuses it."""

    texts: list[str]
    key: str
    frozen_at: int


class Outbox:
    def __init__(self, name: str, channel: str, silent: bool, channels: Channels, leader: Leader, clock: Clock) -> None:
        self._name = name
        self._post_key = f"{name}.outbox"
        self._last_key = f"{name}.last_post"
        self._channel = channel
        self._silent = silent
        self._channels = channels
        self._leader = leader
        self._clock = clock
        self._history_checked = False

    async def unconfirmed(self) -> Post | None:
        post: Post | None = await self._leader.recall(self._post_key)
        return post

    async def freeze(self, texts: list[str], cursor: int) -> Post:
        post = Post(texts=texts, key=secrets.token_hex(16), frozen_at=self._clock.now())
        await self._leader.save(cursors={self._name: cursor}, put={self._post_key: post})
        return post

    async def send(self, post: Post) -> None:
        """One try. Raises Trouble, and then the post is still unconfirmed."""
        nonce_forgotten = self._clock.now() - post["frozen_at"] > _NONCE_MILLISECONDS
        post_id = (await self._find(post) if nonce_forgotten else None) or await self._post(post)
        await self._leader.save(put={self._last_key: post_id} if post_id else {}, delete=[self._post_key])
        if post_id and not self._history_checked:
            await self._check_history(post_id)

    async def _post(self, post: Post) -> int | None:
        for text in post["texts"]:
            try:
                return await self._channels.post(
                    self._channel, text, key=post["key"], silent=self._silent, check=self._leader.check
                )
            except Refused as refusal:
                log.warning("%s.", refusal.detail)
        log.error("Left out of %s, so that the rest can follow:\n%s", label(self._channel), post["texts"][-1])
        return None

    async def _find(self, post: Post) -> int | None:
        frozen = datetime.fromtimestamp(post["frozen_at"] / 1000 - _CLOCK_ERROR_SECONDS, UTC)
        # An earlier post can have the same text: a message may fail, be retried and fail again.
        after = max(await self._leader.recall(self._last_key) or 0, time_snowflake(frozen))
        wanted = {_letters(text) for text in post["texts"]}
        posted = await self._channels.own_posts(self._channel, after)
        return next((post_id for post_id, text in posted.items() if _letters(text) in wanted), None)

    async def _check_history(self, post_id: int) -> None:
        """Discord hides history without an error, so the way to know is to look for a post that is there."""
        try:
            readable = await self._channels.own_posts(self._channel, post_id - 1, most=1)
        except Trouble:
            return
        self._history_checked = True
        if not readable:
            log.warning(
                "Give the bot Read Message History in %s; without it, a post can be repeated after an outage.",
                label(self._channel),
            )


def _letters(text: str) -> str:
    """What is sure to survive posting, since Discord may strip odd characters."""
    return re.sub("[^A-Za-z0-9]", "", text)
