"""Reading the event log: a page at a time in either direction, waiting for more, or counting a stretch of it."""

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
    only, types, after = await _wanted(bus, caller, request)
    if request.before is None:
        page = await _read(bus, only, types, after, request.limit, request.expand)
    else:
        page = await _read_backwards(bus, only, types, after, request.before, request.limit, request.expand)
    caller.agent(bus.directory)  # Its token may have been revoked meanwhile.
    return page


async def pages(
    bus: Bus, caller: Caller, request: requests.Events, seconds: float
) -> AsyncGenerator[wire.Events, None]:
    """Page after page, an empty one after `seconds` of quiet. The first waits only as long as the request says."""
    if request.before is not None:
        raise Invalid("before: earlier events cannot be waited for or streamed. Leave out `before`, or the wait.")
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
    if request.before is not None and request.tail is not None:
        raise Invalid("tail: with `before`, it is `limit` that says how many events.")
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


async def count_by_agent(bus: Bus, after: int, last_seq: int) -> tuple[dict[str, int], dict[str, int]]:
    """For a stretch of the log: how much mail each agent got, read or answered, whichever is most; and its errors."""
    steps: Counter[tuple[str, str]] = Counter()
    errors: Counter[str] = Counter()
    upto = after
    while upto < last_seq:
        start, upto = upto, await _window_end(bus, upto, last_seq)
        for agent, step, number, wrong in await bus._store.reader.count_by_recipient(start, upto):
            steps[agent, step] += number
            errors[agent] += wrong
    return {agent: number for (agent, _), number in reversed(steps.most_common())}, dict(+errors)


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
    found, left_out = await _with_output(bus, found)
    after = left_out.seq - 1 if left_out else after
    more = after < last
    return {
        "events": await _with_messages(bus, found, expand),
        "next": after if more else max(after, end),
        "more": more,
    }


async def _read_backwards(
    bus: Bus, only: Filter, types: Sequence[str] | None, after: int, before: int, limit: int, expand: bool
) -> wire.Events:
    first, last = await bus._store.reader.seqs_within(only)
    upto = min(before - 1, last, await bus.log.end())
    found = await _newest(bus, only, types, max(after, first - 1), upto, limit + 1)
    fitting, left_out = await _with_output(bus, found[:limit])
    left_out = left_out or next(iter(found[limit:]), None)
    return {
        "events": await _with_messages(bus, fitting[::-1], expand),
        "next": left_out.seq + 1 if left_out else min(before, after + 1),
        "more": left_out is not None,
    }


async def _newest(
    bus: Bus, only: Filter, types: Sequence[str] | None, after: int, upto: int, limit: int
) -> list[Event]:
    """The last matching events of a stretch, newest first and without their output."""
    reader = bus._store.reader
    found: list[Event] = []
    while upto > after and len(found) < limit:
        start = after if only.names_its_messages else max(after, upto - WINDOW)
        wanted = limit - len(found)
        found += await reader.events(only, types, after=start, upto=upto, limit=wanted, newest_first=True, lightly=True)
        upto = await reader.last_seq_upto(start) if start > after and len(found) < limit else after
    return found


async def _with_output(bus: Bus, found: list[Event]) -> tuple[list[Event], Event | None]:
    """As many of the events as fit in a page, and the first that does not."""
    outputs, left_out = [event for event in found if event.type == "output"], None
    data: dict[int, str] = {}
    for start in range(0, len(outputs), OUTPUTS_AT_ONCE):
        if sum(map(len, data.values())) >= OUTPUT_BYTES:
            left_out = outputs[start]
            break
        data |= await bus._store.reader.data_of(outputs[start : start + OUTPUTS_AT_ONCE])
    # An output event that has no data now has just been pruned.
    return [
        event._replace(data=data[event.seq]) if event.type == "output" else event
        for event in (found[: found.index(left_out)] if left_out else found)
        if event.type != "output" or event.seq in data
    ], left_out


async def _before_the_last(bus: Bus, only: Filter, types: Sequence[str] | None, wanted: int) -> int:
    """The `seq` that has `wanted` matching events after it."""
    end = await bus.log.end()
    if not wanted:
        return end
    found = await _newest(bus, only, types, 0, end, wanted)
    return found[-1].seq - 1 if len(found) == wanted else 0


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
