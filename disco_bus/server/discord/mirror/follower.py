"""What the mirror's followers share: a stored cursor, an outbox, and trying until Discord has each post.

The log is the queue: a follower keeps one page of it in memory, however far behind it is.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from disco_bus.model.backoff import Backoff
from disco_bus.schema import wire
from disco_bus.server.discord.api.channels import label
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.mirror.outbox import Draft, Outbox, Post, Setting

log = logging.getLogger(__name__)

_PARK_SECONDS = 60.0
# On a busy bus, a follower with nothing to post need not look at every commit.
_BREATH_SECONDS = 0.05
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30
_GIVE_WAY_SECONDS = 10
# A cursor that has passed nothing to post is stored only now and then, to spare commits.
_UNSAVED_EVENTS = 10_000


class Step(NamedTuple):
    """What comes of a page of the log. All of it is stored in one commit."""

    cursor: int
    draft: Draft | None = None
    put: Mapping[str, Any] = {}
    delete: Sequence[str] = ()


class Follower(ABC):
    def __init__(self, setting: Setting, name: str, channel: str, behind: Sequence["Follower"] = ()) -> None:
        self._setting = setting
        self._bus = setting.bus
        self._leader = setting.leader
        self._name = name
        self._channel = channel
        self._behind = behind
        self._outbox = Outbox(setting, name, channel)
        # Set while there is nothing that this follower can post: it has caught up, or is pausing after a failure.
        self._resting = asyncio.Event()
        self._pause: asyncio.Task[None] | None = None
        self._has_posted = False

    @abstractmethod
    async def read(self, cursor: int) -> wire.Events:
        """The next page of the events that it follows, without waiting."""

    @abstractmethod
    async def step(self, cursor: int, page: wire.Events) -> Step:
        """What to do about a page, which may be empty."""

    def park_seconds(self) -> float:
        """The longest that it may wait for an event."""
        return _PARK_SECONDS

    def on_stored(self) -> None:  # noqa: B027
        """Called once the records of a step are in the database."""

    async def run(self) -> None:
        if post := await self._outbox.unconfirmed():
            await self._deliver(post)
        cursor = saved = await self._leader.cursor(self._name)
        while True:
            self._leader.reached(self._name, cursor)
            # Reading only once there is room lets the entries that queued up meanwhile share a post.
            await self._setting.poster.room(self._channel)
            page = await self.read(cursor)
            if page["next"] > cursor and await self._leader.was_overtaken(self._name, cursor):
                self._setting.card_posted.set()
                return  # It is started again, from what the import stored.
            if page["events"]:
                self._resting.clear()
            cursor, draft, put, delete = await self.step(cursor, page)
            if draft or put or delete or cursor - saved > _UNSAVED_EVENTS:
                saved = cursor
                post = draft and self._outbox.freeze(draft)
                frozen = {self._outbox.key: post} if post else {}
                await self._leader.save(cursors={self._name: cursor}, put={**put, **frozen}, delete=delete)
                if put:
                    self.on_stored()
                if post:
                    await self._deliver(post)
                    continue
            if not page["events"] and not page["more"]:
                self._leader.reached(self._name, cursor)
                self._resting.set()
                await asyncio.sleep(_BREATH_SECONDS)
                await self._bus.log.beyond(cursor, self.park_seconds())

    async def go_first(self, hurry: bool) -> None:
        """Return when this follower has posted all that it can. With `hurry`, it cuts short a pause to try now."""
        if hurry and self._pause and self._pause.cancel():
            self._resting.clear()
        await self._resting.wait()

    async def _deliver(self, post: Post) -> None:
        """Try until Discord has the post, telling the operator once about each kind of trouble."""
        pauses, where = Backoff(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS), label(self._channel)
        told: set[str] = set()
        while True:
            if told or not self._has_posted:
                await self._give_way(hurry=bool(told))
            try:
                await self._outbox.send(post)
                break
            except Trouble as trouble:
                if trouble.detail not in told:
                    told.add(trouble.detail)
                    log.warning("Posts to %s are waiting: %s. Mail is not affected.", where, trouble.detail)
                # A try during a 429's wait costs nothing: `Rest` refuses it without calling Discord.
                await self._rest(pauses.next())
        self._has_posted = True
        if told:
            log.info("Posting to %s again.", where)

    async def _give_way(self, hurry: bool) -> None:
        """After an outage, whichever follower wakes first, what needs a person is the first to be posted."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_GIVE_WAY_SECONDS):
                for follower in self._behind:
                    await follower.go_first(hurry)

    async def _rest(self, seconds: float) -> None:
        self._pause = asyncio.create_task(self._bus.clock.sleep(seconds))
        self._resting.set()
        try:
            await asyncio.wait([self._pause])
        finally:
            self._pause.cancel()
            self._resting.clear()
