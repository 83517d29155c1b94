"""Reading the event log: a page at a time, waiting for more, or counting a stretch of it."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Collection, Sequence
from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import NamedTuple

from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.names import suggestion
from disco_bus.schema import requests, wire
from disco_bus.server.core import access, revocation, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import listings
from disco_bus.server.entities.event import EVENT_TYPES, Event
from disco_bus.server.store.reader import Filter
from disco_bus.server.store.watches import Watch

# One query looks at this many events at most, so that a narrow filter cannot hold a connection for long.
WINDOW = 50_000
# A page ends once it has this much streamed output, which is loaded a few events at a time.
OUTPUT_BYTES = 2**20
OUTPUTS_AT_ONCE = 16


class Counts(NamedTuple):
    by_type: dict[str, int]
    last_seq: int


async def events(bus: Bus, caller: Caller, request: requests.Events) -> wire.Events:
    """The events after a `seq` that the caller may see, in order. Resuming from `next` misses none."""
    if request.wait:
        async with revocation.holding(bus, caller.agent), aclosing(pages(bus, caller, request, request.wait)) as found:
            return await anext(found)
    page = await _read(bus, *await _wanted(bus, caller, request), request.limit, request.expand)
    caller.agent(bus.directory)  # Its token may have been revoked meanwhile.
    return page


async def pages(
    bus: Bus, caller: Caller, request: requests.Events, seconds: float
) -> AsyncGenerator[wire.Events, None]:
    """Page after page, an empty one after `seconds` of quiet. The first waits only as long as the request says."""
    with bus.quotas.streams.holding(bus.payer(caller.name)):
        only, types, after = await _wanted(bus, caller, request)
        with bus._store.watches.watching(only, types) as watch:
            follower, wait = _Follower(bus, watch, only, types, after, request.limit, request.expand), request.wait
            while True:
                page = await follower.next_page(wait)
                caller.agent(bus.directory)
                yield page
                wait = seconds


async def _wanted(bus: Bus, caller: Caller, request: requests.Events) -> tuple[Filter, list[str] | None, int]:
    only = listings.filter_from(bus, caller, request, recipient=request.to, party=request.agent)
    if request.message is not None:
        only = replace(only, message_id=(await access.look_up(bus, caller, request.message)).id)
    if request.thread is not None:
        only = replace(only, thread_id=(await access.look_up(bus, caller, request.thread)).thread_id)
    types = _types_in(request.type) if request.type else None
    after = request.cursor if request.after is None else request.after
    if after is None:
        after = 0 if request.tail is None else await _before_the_last(bus, only, types, request.tail)
    elif after > (end := await bus.log.end()):
        raise Conflict(
            f"The log ends at {end}, so {after} is a place in another bus, or in this one before a restore. "
            "Start again, with `tail` or `after=0`."
        )
    return only, types, after


async def follow(
    bus: Bus, after: int, *, types: Collection[str] | None = None, limit: int = 100, wait: float = 0.0
) -> wire.Events:
    """For the watcher's own followers: everything after `after`, each event with its message."""
    listed = None if types is None else list(types)
    page = await _read(bus, Filter(), listed, after, limit, expand=True)
    if wait and page["next"] == after and await bus.log.beyond(after, wait):
        return await _read(bus, Filter(), listed, after, limit, expand=True)
    return page


async def alerts(bus: Bus, after: int, types: Collection[str], limit: int) -> wire.Events:
    """Like `follow`, but only the events that raise an alert."""
    return await _read(bus, Filter(alerting=True), list(types), after, limit, expand=True)


async def count(bus: Bus, after: int, types: Collection[str]) -> Counts:
    """How many events of each type follow `after`. A reply counts only as 'reply', a publication as 'published'."""
    last_seq = await bus.log.end()
    by_type: Counter[str] = Counter()
    upto = after
    while upto < last_seq:
        start, upto = upto, await _window_end(bus, upto, last_seq)
        for event, kind, number in await bus._store.reader.count_events(start, upto):
            if (event, kind) == ("published", "notice"):
                continue  # Presence has no entry.
            if event in types and not (
                kind in ("reply", "notice", "copy") and event in ("delivered", "picked_up", "replied", "cancelled")
            ):
                by_type["reply" if (event, kind) == ("sent", "reply") else event] += number
    return Counts(dict(by_type), max(after, last_seq))


async def _window_end(bus: Bus, after: int, last: int) -> int:
    return last if last - after <= WINDOW else min(await bus._store.reader.skip_seqs(after) + WINDOW, last)


def _types_in(text: str) -> list[str]:
    types = [name.strip() for name in text.split(",")]
    for name in types:
        if name not in EVENT_TYPES:
            raise Invalid(f"type: no event is called {name!r}.{suggestion(name, EVENT_TYPES)}")
    return types


@dataclass
class _Follower:
    """Reads the log only when its watch says that there may be something to find."""

    bus: Bus
    watch: Watch
    only: Filter
    types: Sequence[str] | None
    after: int
    limit: int
    expand: bool
    caught_up: bool = False

    async def next_page(self, wait: float) -> wire.Events:
        clock = asyncio.get_running_loop().time
        deadline = clock() + wait
        while True:
            if self.caught_up:
                stirred = await self.watch.beyond(self.after, deadline - clock())
                self.after = max(self.after, self.watch.quiet_upto)
                if not stirred:
                    return {"events": [], "next": self.after, "more": False}
            self.watch.reset()
            page = await _read(self.bus, self.only, self.types, self.after, self.limit, self.expand)
            self.after, self.caught_up = page["next"], not page["more"]
            if page["events"] or clock() >= deadline:
                return page


async def _read(
    bus: Bus, only: Filter, types: Sequence[str] | None, after: int, limit: int, expand: bool
) -> wire.Events:
    reader = bus._store.reader
    found: list[Event] = []
    end = await bus.log.end()  # It is read first: every event up to it is then certain to be visible.
    first, last = await reader.seqs_within(only)
    after, last = max(after, min(first - 1, end)), min(last, end)
    while after < last and len(found) < limit:
        upto = last if only.names_its_messages else await _window_end(bus, after, last)
        found += await reader.events(only, types, after=after, upto=upto, limit=limit - len(found), lightly=True)
        after = found[-1].seq if len(found) == limit else upto
    found, cut_at = await _with_output(bus, found)
    after = cut_at or after
    more = after < last
    return {
        "events": await _with_messages(bus, found, expand),
        "next": after if more else max(after, end),
        "more": more,
    }


async def _with_output(bus: Bus, found: list[Event]) -> tuple[list[Event], int | None]:
    """As many of the events as fit in a page, and the `seq` that it ends at if some do not."""
    outputs, cut_at = [event for event in found if event.type == "output"], None
    data: dict[int, str] = {}
    for start in range(0, len(outputs), OUTPUTS_AT_ONCE):
        if sum(map(len, data.values())) >= OUTPUT_BYTES:
            cut_at = outputs[start].seq - 1
            break
        data |= await bus._store.reader.data_of(outputs[start : start + OUTPUTS_AT_ONCE])
    fitting = (event for event in found if cut_at is None or event.seq <= cut_at)
    # An output event that has no data now has just been pruned.
    return [
        event._replace(data=data[event.seq]) if event.type == "output" else event
        for event in fitting
        if event.type != "output" or event.seq in data
    ], cut_at


async def _before_the_last(bus: Bus, only: Filter, types: Sequence[str] | None, wanted: int) -> int:
    """The `seq` that has `wanted` matching events after it."""
    upto = await bus.log.end()
    while wanted and upto:
        after = 0 if only.names_its_messages else max(0, upto - WINDOW)
        found = await bus._store.reader.events(
            only, types, after=after, upto=upto, limit=wanted, newest_first=True, lightly=True
        )
        wanted -= len(found)
        upto = await bus._store.reader.last_seq_upto(after) if wanted else found[-1].seq - 1
    return upto


async def _with_messages(bus: Bus, found: list[Event], expand: bool) -> list[wire.Event]:
    numbers = {event.message_id for event in found if event.message_id}
    messages = await bus.messages.many(numbers) if numbers else {}
    shown = [views.event(event, messages.get(event.message_id or 0)) for event in found]
    if expand:
        summaries = {view["id"]: view for view in await views.summaries(bus._store.reader, list(messages.values()))}
        for view in shown:
            if summary := summaries.get(view["message_id"] or 0):
                view["message"] = summary
    return shown
