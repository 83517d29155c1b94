"""The feed in the watcher's own log, for a bus with no Discord."""

import asyncio
import logging
from contextlib import suppress

from disco_bus.model import feed
from disco_bus.model.errors import Unavailable
from disco_bus.schema import wire
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.history import log as event_log

log = logging.getLogger("disco_bus.feed")
# Past this many events in one pass a digest stands in for the entries, so that printing never slows the mail.
MAX_EVENTS = 400
MAX_ALERTS = 20  # Shown in full beside a digest.
PAUSE_SECONDS = 0.25
# A long pass is followed by a long pause, so that steady traffic too fast to read also comes as digests.
SECONDS_AN_EVENT = 0.005


class LogFeed:
    def __init__(self, bus: Bus, payload: bool) -> None:
        self._bus = bus
        self._payload = payload
        self._after = 0

    async def prepare(self) -> None:
        self._after = await self._bus.log.end()

    async def run(self) -> None:
        try:
            while True:
                await self._bus.log.beyond(self._after, 3600)
                before = self._after
                await self._catch_up()
                await asyncio.sleep(max(PAUSE_SECONDS, SECONDS_AN_EVENT * min(self._after - before, MAX_EVENTS)))
        except asyncio.CancelledError:
            with suppress(Unavailable):  # Or a watcher that has lost its database could never stop.
                await self._catch_up()
            raise

    async def _catch_up(self) -> None:
        end = await self._bus.log.end()
        self._after = max(self._after, self._bus.imported_to)
        if end - self._after > MAX_EVENTS:
            alerts = await event_log.alerts(self._bus, self._after, feed.MAIL_ALERT_TYPES, MAX_ALERTS)
            counts = await event_log.count(self._bus, self._after, feed.FEED_TYPES)
            about_bus = await event_log.follow(self._bus, self._after, types=feed.BUS_ALERT_TYPES, limit=MAX_ALERTS)
            self._print(about_bus["events"], upto=counts.last_seq)
            self._print(alerts["events"], upto=counts.last_seq)
            entries = feed.entries_among(counts.by_type)
            if entries > counts.by_type.get("published", 0) or entries > MAX_ALERTS:
                log.info("%s\n", feed.digest(counts.by_type, self._after + 1, counts.last_seq))
            else:  # A wide publication is many events, but one entry.
                page = await event_log.follow(self._bus, self._after, types=["published"], limit=MAX_EVENTS)
                self._print(page["events"], upto=counts.last_seq)
            self._after = counts.last_seq
        elif end > self._after:
            page = await event_log.follow(self._bus, self._after, types=feed.FEED_TYPES, limit=MAX_EVENTS)
            for event in page["events"]:
                self._print([event], upto=page["next"])
                self._after = event["seq"]
                await asyncio.sleep(0)
            self._after = page["next"]

    def _print(self, events: list[wire.Event], upto: int) -> None:
        for entry in filter(None, (feed.entry_for(event) for event in events if event["seq"] <= upto)):
            log.log(logging.WARNING if entry.alert else logging.INFO, "%s\n", feed.plain(entry, self._payload))
