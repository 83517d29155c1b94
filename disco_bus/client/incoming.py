"""Incoming mail as a stream that picks up one message at a time, when its consumer asks."""

import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from disco_bus.client.calls import MAX_PAGE, deadline_in
from disco_bus.client.history import Looking
from disco_bus.client.mail import Mailing
from disco_bus.client.results import Message, Summary
from disco_bus.client.session import MAX_POLL_SECONDS
from disco_bus.model.channel import check_filter, check_pattern, patterns_matching
from disco_bus.model.errors import Conflict, Invalid, NotFound
from disco_bus.model.names import DEFAULT_RANK

Wanted = Callable[[Summary], object]
FIRST_PAGE = 20


class Incoming(Mailing, Looking):
    async def messages(
        self, filter: str | Wanted | None = None, *, wait: float = math.inf, lease: float | None = None
    ) -> AsyncIterator[Message]:
        """Iterate over incoming mail, picking each message up only when it is asked for.

        `filter` is a channel pattern, `from:NAME`, `id:RANK`, or a function of a message's Summary. Other mail stays
        unread. It ends when nothing has come for `wait` seconds. `lease` is as for `ping_read`.
        """
        if filter is None:
            while mail := await self.ping_read(limit=1, wait=wait, lease=lease):
                yield mail[0]
            return
        wanted = _test_for(filter) if isinstance(filter, str) else filter
        until, name = deadline_in(wait), (await self.me()).name
        # Taken before the first look, so that mail which comes during a look ends the wait after it.
        seen = (await self.events(tail=0)).next
        while True:
            if message := await self._first_wanted(wanted, lease):
                yield message
                until = deadline_in(wait)
            elif (left := until - time.monotonic()) > 0:
                seen = await self._next_change(name, seen, min(left, MAX_POLL_SECONDS))
            else:
                return

    async def _next_change(self, name: str, seen: int, pause: float) -> int:
        """Wait for an event in the mailbox. A refusal, or silence, may mean a restored log that ends before `seen`."""
        with suppress(Conflict):
            if page := await self.events(after=seen, to=name, limit=MAX_PAGE, wait=pause):
                return page.next
        return (await self.events(tail=0)).next

    async def _first_wanted(self, wanted: Wanted, lease: float | None) -> Message | None:
        page = await self.inbox(limit=FIRST_PAGE)
        while True:
            for summary in filter(wanted, page):
                # Since it was listed it may have been reassigned, cancelled, or taken by another reader.
                with suppress(NotFound):
                    if (message := await self.ping_read(summary, lease=lease)).first_read:
                        return message
            if page.next is None:
                return None
            page = await self.inbox(limit=MAX_PAGE, cursor=page.next)


def _test_for(filter: str) -> Wanted:
    try:
        filter = check_filter(filter) if ":" in filter else check_pattern(filter)
    except ValueError as error:
        raise Invalid(f"filter: {error}.") from None
    if filter.startswith("id:"):
        return lambda message: f"id:{DEFAULT_RANK if message.rank is None else message.rank}" == filter
    if filter.startswith("from:"):
        return lambda message: f"from:{message.sender}".lower() == filter.lower()
    return lambda message: message.channel and filter in patterns_matching(message.channel)
