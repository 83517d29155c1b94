"""The mirror: two followers of the event log, one for #alerts and one for #dispatch.

Each has its own cursor and outbox, so a broken channel holds up only itself. The log is the queue: a follower keeps
one page of it in memory, however far behind it is.
"""

import asyncio
import logging
import random
from contextlib import suppress

from disco_bus import feed
from disco_bus.bus import services
from disco_bus.bus.core import Bus
from disco_bus.bus.followers import Leader
from disco_bus.bus.log import count, follow
from disco_bus.config import DiscordConfig
from disco_bus.discord.channels import Channels, label
from disco_bus.discord.markdown import POST_SIZE, render, render_bare, size
from disco_bus.discord.outbox import Outbox, Post
from disco_bus.discord.trouble import Trouble
from disco_bus.model import wire

log = logging.getLogger(__name__)

DISPATCH = "discord.dispatch"
ALERTS = "discord.alerts"

# The bus can outrun a channel for ever. Past this backlog, #dispatch gets counts instead. Alerts never do.
DIGEST_OVER = 1000
_PARK_SECONDS = 60
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30
_GIVE_WAY_SECONDS = 10
# A cursor that has passed nothing to post is stored only now and then, to spare commits.
_UNSAVED_EVENTS = 10_000
_BETWEEN_ENTRIES = "\n\n"
_WITHHELD = "Discord refused the full text. To see it: disco-bus show TRACKING-ID"


async def mirror(bus: Bus, config: DiscordConfig, channels: Channels, leader: Leader) -> None:
    alerts = _Follower(bus, channels, leader, ALERTS, config.alerts_channel, payload=False)
    dispatch = _Follower(bus, channels, leader, DISPATCH, config.dispatch_channel, config.payload, behind=alerts)
    async with services.running({"The feed to #alerts": alerts.run, "The feed to #dispatch": dispatch.run}):
        await asyncio.Event().wait()


class _Follower:
    def __init__(
        self,
        bus: Bus,
        channels: Channels,
        leader: Leader,
        name: str,
        channel: str,
        payload: bool,
        behind: "_Follower | None" = None,
    ) -> None:
        self._bus = bus
        self._channels = channels
        self._leader = leader
        self._name = name
        self._channel = channel
        self._payload = payload
        self._behind = behind
        self._alerting = name == ALERTS
        self._types = feed.ALERT_TYPES if self._alerting else feed.FEED_TYPES - feed.ALERT_TYPES
        self._outbox = Outbox(name, channel, not self._alerting, channels, leader, bus.clock)
        # Set while there is nothing that this follower can post: it has caught up, or is pausing after a failure.
        self._resting = asyncio.Event()
        self._pause: asyncio.Task[None] | None = None

    async def run(self) -> None:
        if post := await self._outbox.unconfirmed():
            await self._deliver(post)
        cursor = saved = await self._leader.cursor(self._name)
        while True:
            # Reading only once there is room lets the entries that queued up meanwhile share a post.
            await self._channels.room(self._channel)
            texts, cursor = await self._compose(cursor, await self._next_page(cursor))
            if texts:
                saved = cursor
                await self._deliver(await self._outbox.freeze(texts, cursor))
            elif cursor - saved > _UNSAVED_EVENTS:
                saved = cursor
                await self._leader.save(cursors={self._name: cursor})

    async def go_first(self, hurry: bool) -> None:
        """Return when this follower has posted all that it can. With `hurry`, it cuts short a pause to try now."""
        if hurry and self._pause and self._pause.cancel():
            self._resting.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_GIVE_WAY_SECONDS):
                await self._resting.wait()

    async def _next_page(self, cursor: int) -> wire.Events:
        page = await follow(self._bus, cursor, types=self._types)
        if not page["events"] and not page["more"]:
            self._resting.set()
            page = await follow(self._bus, page["next"], types=self._types, wait=_PARK_SECONDS)
        if page["events"]:
            self._resting.clear()
        return page

    async def _compose(self, cursor: int, page: wire.Events) -> tuple[list[str], int]:
        """The next post's texts, if there is anything to post, and the cursor that follows it."""
        if page["more"] and not self._alerting:
            waiting = await count(self._bus, cursor, self._types)
            if feed.entries_among(waiting.by_type) > DIGEST_OVER:
                return [feed.digest(waiting.by_type, cursor + 1, waiting.last_seq)], waiting.last_seq
        full: list[str] = []
        bare: list[str] = []
        cursor = page["next"]
        for event in page["events"]:
            if entry := feed.entry_for(event):
                text = render(entry, self._payload)
                if full and size(_BETWEEN_ENTRIES.join([*full, text])) > POST_SIZE:
                    cursor = event["seq"] - 1
                    break
                full.append(text)
                bare.append(render_bare(entry))
        return [_BETWEEN_ENTRIES.join(texts) for texts in (full, [*bare, _WITHHELD]) if full], cursor

    async def _deliver(self, post: Post) -> None:
        """Try until Discord has the post, telling the operator once about each kind of trouble."""
        pause = _FIRST_PAUSE_SECONDS
        told: set[str] = set()
        while True:
            if self._behind:
                # After an outage, whichever follower wakes first, the alerts are the first to be posted.
                await self._behind.go_first(hurry=bool(told))
            try:
                await self._outbox.send(post)
                break
            except Trouble as trouble:
                if trouble.detail not in told:
                    told.add(trouble.detail)
                    log.warning("Posts to %s are waiting: %s. Mail is not affected.", self._label, trouble.detail)
                # A try during a 429's wait costs nothing: `Rest` refuses it without calling Discord.
                await self._rest(pause * random.uniform(0.75, 1))
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
        if told:
            log.info("Posting to %s again.", self._label)

    async def _rest(self, seconds: float) -> None:
        self._pause = asyncio.create_task(self._bus.clock.sleep(seconds))
        self._resting.set()
        try:
            await asyncio.wait([self._pause])
        finally:
            self._pause.cancel()
            self._resting.clear()

    @property
    def _label(self) -> str:
        return label(self._channel)
