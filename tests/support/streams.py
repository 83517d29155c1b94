"""Following a watcher's log as server-sent events, and counting what that costs it."""

import asyncio
import json
from collections import Counter
from contextlib import asynccontextmanager

from disco_bus.server.store.reader import Reader
from disco_bus.server.store.turns import CUSTOMER
from disco_bus.server.store.watches import Watch
from tests.support.watcher import PATIENCE


@asynccontextmanager
async def following(bus, agent, /, **only):
    headers = {"Accept": "text/event-stream"}
    async with bus.request(agent, "GET", "/v1/events", headers, params={"tail": 0, **only}) as stream:
        assert await stream.content.readuntil(b"\n\n") == b": nothing new\n\n"
        yield stream


async def next_event(stream):
    async with asyncio.timeout(PATIENCE):
        while not (line := await stream.content.readline()).startswith(b"data: "):
            assert line, "The stream ended."
    return json.loads(line.removeprefix(b"data: "))


def watches_of(bus):
    return set().union(*bus.bus._store.watches._by_mark.values())


def work_of(monkeypatch):
    """Counts, from now on, the wake-ups of streams and the queries of the log that are made for an agent."""
    work, stir, events = Counter(), Watch.stir, Reader.events

    def counted_stir(watch, *stretch):
        work["wake-ups"] += 1
        stir(watch, *stretch)

    def counted_events(reader, only, types, *, after, upto, **more):
        if CUSTOMER.get():
            work.update({"queries": 1, "events scanned": upto - after})
        return events(reader, only, types, after=after, upto=upto, **more)

    monkeypatch.setattr(Watch, "stir", counted_stir)
    monkeypatch.setattr(Reader, "events", counted_events)
    return work
