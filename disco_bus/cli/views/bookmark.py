"""A place in the event log that can tell when the log is no longer the one that it was taken in."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from disco_bus.client.blocking import Client
from disco_bus.client.results import Events


class Bookmark(NamedTuple):
    """Every event up to `seq` had happened before `at`, on the bus's clock. A restore may give a `seq` out again."""

    seq: int
    at: datetime

    @classmethod
    def after(cls, page: Events, bus: Client, previous: "Bookmark | None" = None) -> Self:
        now = bus.me().last_seen or datetime.now(UTC)  # This very call is when it was last seen.
        at = max([now, *(event.at for event in page)]) + timedelta(milliseconds=1)
        return cls(page.next, max(at, previous.at) if previous else at)

    def is_lost(self, bus: Client) -> bool:
        """Whether the log now ends before this place, or has a later event at or before it."""
        first = bus.events(since=self.at, limit=1)
        return first.events[0].seq <= self.seq if first.events else first.next < self.seq
