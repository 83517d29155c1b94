"""Getting one post into one channel once, through outages, lost answers and kills.

A post is stored, frozen, in the commit that moves the cursor past its events, and is dropped only when Discord has
confirmed it. One that may already be up is sent again under the same nonce while Discord still remembers that, and
after that only if the channel's history does not show it.
"""

import asyncio
import hashlib
import json
import logging
import re
import secrets
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, NotRequired, TypedDict

from discord.utils import time_snowflake
from msgspec import Meta

from disco_bus.model.names import FILE_ID
from disco_bus.model.text import encoded
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.discord.api.channels import label
from disco_bus.server.discord.api.poster import Button, Extras, Poster, Upload
from disco_bus.server.discord.api.trouble import Refused, TooSlow, Trouble
from disco_bus.server.discord.mirror import files
from disco_bus.server.discord.mirror.memory import CARD, POST, About

log = logging.getLogger(__name__)

# Each outbox remembers what this many of its latest posts are about.
REMEMBERED_POSTS = 5000
# Discord says only that it remembers a nonce for "a few minutes".
_NONCE_MILLISECONDS = 60_000
_CLOCK_ERROR_SECONDS = 600
# A line that is too slow for a post's files must not hold up that post, and all behind it, for ever.
_SLOW_TRIES = 2


@dataclass(frozen=True)
class Setting:
    """What the outboxes and their users share for one term as leader."""

    bus: Bus
    config: DiscordConfig
    poster: Poster
    leader: Leader
    # Wakes the editor, which sleeps while no post can change.
    card_posted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def has_buttons(self) -> bool:
        return self.poster.is_bot and bool(self.config.operators)


class Stage(TypedDict):
    """How far a message had got when its post was written. If `stage` changes, the post is out of date."""

    message_id: int
    stage: str
    is_final: bool


class Shown(Stage):
    post_id: int


class Draft(TypedDict):
    """`texts` holds the content, then what to post instead if Discord refuses it."""

    texts: list[str]
    silent: bool
    extras: Extras
    about: About
    follows: NotRequired[Stage]
    rows_if_cut: NotRequired[list[list[Button]]]  # Its buttons if it goes without its first text or its body's file.
    files: NotRequired[list[Annotated[str, Meta(pattern=rf"^{FILE_ID}\Z")]]]


class Post(Draft):
    key: str
    frozen_at: int


class Card(TypedDict):
    """A post that can still change. `shown` is the fingerprint of what it shows."""

    post_id: int
    about: About
    shown: str


def fingerprint(text: str, rows: list[list[Button]]) -> str:
    return hashlib.sha256(json.dumps([text, rows]).encode()).hexdigest()[:16]


def outbox_key(name: str) -> str:
    return f"{name}.outbox"


def shown_key(name: str, message_id: int | str) -> str:
    return f"{name}.shown.{message_id}"


class Outbox:
    def __init__(self, setting: Setting, name: str, channel: str) -> None:
        self.key = outbox_key(name)
        self._name = name
        self._last_key = f"{name}.last_post"
        self._channel = channel
        self._setting = setting
        self._poster = setting.poster
        self._leader = setting.leader
        self._clock = setting.bus.clock
        # A webhook has no history to be denied.
        self._history_checked = not setting.poster.is_bot
        # Of the post in hand: its files once they are loaded, and how often sending them has timed out.
        self._uploads: list[Upload] | None = None
        self._slow_tries = 0

    async def unconfirmed(self) -> Post | None:
        post: Post | None = await self._leader.recall(self.key)
        return post

    async def last_post(self) -> int | None:
        post_id: int | None = await self._leader.recall(self._last_key)
        return post_id

    def freeze(self, draft: Draft) -> Post:
        """The caller stores the result under `key` before sending it."""
        return {**draft, "key": secrets.token_hex(16), "frozen_at": self._clock.now()}

    async def send(self, post: Post) -> None:
        """One try. Raises Trouble, and then the post is still unconfirmed."""
        nonce_forgotten = not 0 <= self._clock.now() - post["frozen_at"] <= _NONCE_MILLISECONDS
        post_id = (await self._find(post) if nonce_forgotten else None) or await self._post(post)
        self._uploads, self._slow_tries = None, 0
        if post_id is None:
            await self._leader.save(delete=[self.key])
            return
        await self._remember(post, post_id)
        if not self._history_checked:
            await self._check_history(post_id)

    async def _remember(self, post: Post, post_id: int) -> None:
        """Posts take turns in a ring of slots, and each pushes out the one that had its slot."""
        turn_key, about = f"{self._name}.turn", post["about"]
        turn = ((await self._leader.recall(turn_key) or 0) + 1) % REMEMBERED_POSTS
        slot = f"{self._name}.slot.{turn}"
        pushed_out = await self._leader.recall(slot)
        put: dict[str, Any] = {self._last_key: post_id, turn_key: turn, slot: post_id, f"{POST}{post_id}": about}
        if "incident" in about or "question" in about:
            shown = fingerprint(post["texts"][0], post["extras"].get("rows", []))
            put[f"{CARD}{post_id}"] = Card(post_id=post_id, about=about, shown=shown)
        delete, follows = [self.key], f"{self._name}.follows.{turn}"
        if pushed_out:
            delete += [f"{POST}{pushed_out}", follows, shown_key(self._name, await self._leader.recall(follows) or 0)]
        if stage := post.get("follows"):
            put[follows] = stage["message_id"]
            put[shown_key(self._name, stage["message_id"])] = Shown(**stage, post_id=post_id)
        await self._leader.save(put=put, delete=delete)
        if f"{CARD}{post_id}" in put:
            self._setting.card_posted.set()

    async def _post(self, post: Post) -> int | None:
        def attempt(text: str, uploads: Sequence[Upload] = ()) -> Awaitable[int | None]:
            key, silent, extras = post["key"], post["silent"], post["extras"]
            if "rows_if_cut" in post and (not text.startswith(post["texts"][0]) or ("file" in extras and not uploads)):
                extras = {**extras, "rows": post["rows_if_cut"]}
            return self._poster.post(
                self._channel, text, key=key, silent=silent, check=self._leader.check, extras=extras, files=uploads
            )

        if self._uploads is None:
            self._uploads = await files.load(self._setting.bus, post.get("files", ()))
        body = [Upload(file["name"], encoded(file["text"]))] if (file := post["extras"].get("file")) else []
        if (body or self._uploads) and self._slow_tries < _SLOW_TRIES:
            try:
                return await attempt(_texts(post, has_files=bool(self._uploads))[0], [*body, *self._uploads])
            except Refused as refusal:
                log.warning("%s.", refusal.detail)
            except TooSlow:
                self._slow_tries += 1
                raise
        for text in _texts(post, has_files=False):
            try:
                return await attempt(text)
            except Refused as refusal:
                log.warning("%s.", refusal.detail)
        log.error("Left out of %s, so that the rest can follow:\n%s", label(self._channel), post["texts"][-1])
        return None

    async def _find(self, post: Post) -> int | None:
        frozen = datetime.fromtimestamp(post["frozen_at"] / 1000 - _CLOCK_ERROR_SECONDS, UTC)
        # An earlier post can have the same text: a message may fail, be retried and fail again.
        after = max(await self.last_post() or 0, time_snowflake(frozen))
        whole = {_letters(text) for text in post["texts"]}
        wanted = whole | {_letters(text) for text in files.as_posted(post["texts"], {"files_left_off": True})}
        posted = await self._poster.own_posts(self._channel, after)
        found = next((post_id for post_id, text in posted.items() if _letters(text) in wanted), None)
        if found and "files" in post:
            post["about"]["files_left_off"] = _letters(posted[found]) not in whole
        return found

    async def _check_history(self, post_id: int) -> None:
        """Discord hides history without an error, so the way to know is to look for a post that is there."""
        try:
            readable = await self._poster.own_posts(self._channel, post_id - 1, most=1)
        except Trouble:
            return
        self._history_checked = True
        if not readable:
            log.warning(
                "Give the bot Read Message History in %s; without it, a post can be repeated after an outage.",
                label(self._channel),
            )


def _texts(post: Post, has_files: bool) -> list[str]:
    """It notes on the post whether that goes with its files, which its edits must know."""
    if "files" in post:
        post["about"]["files_left_off"] = not has_files
    return files.as_posted(post["texts"], post["about"])


def _letters(text: str) -> str:
    """What is sure to survive posting, since Discord may strip odd characters."""
    return re.sub("[^A-Za-z0-9]", "", text)
