"""A publication's cost, against the pings that it replaces and among many subscriptions."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sized

from benchmarks.rig import Rig, client_of
from benchmarks.rows import Turn, in_turns, ratio, row
from benchmarks.texts import BODIES
from disco_bus import AsyncClient, Receipt

SUBSCRIBERS = [f"s{number}" for number in range(100)]
UNRELATED = 10_000
CALLS = 20
BODY = BODIES[0]


async def _publisher(rig: Rig, unrelated: int) -> AsyncClient:
    watcher = rig.watcher(agents={name: {} for name in ("a", "b", *SUBSCRIBERS)})
    for name in SUBSCRIBERS:
        async with client_of(watcher, name) as subscriber:
            await subscriber.subscribe("event.*.done")
    async with client_of(watcher, "b") as other:
        for start in range(0, unrelated, 500):
            await asyncio.gather(*(other.subscribe(f"event.job{n}.*") for n in range(start, start + 500)))
    return client_of(watcher, "a")


def _milliseconds(send: Callable[[], Awaitable[Sized]]) -> Turn:
    async def turn() -> float:
        started = time.perf_counter()
        for _ in range(CALLS):
            if len(await send()) != len(SUBSCRIBERS):
                raise RuntimeError("Some subscribers got no copy.")
        return (time.perf_counter() - started) * 1000 / CALLS

    return turn


def _publishing(publisher: AsyncClient) -> Turn:
    async def send() -> list[Receipt]:
        return (await publisher.publish("event.build.done", "built", BODY)).receipts

    return _milliseconds(send)


@row
async def channels(rig: Rig) -> list[str]:
    """A publication to 100, against a batch of pings and among 10,000 subscriptions."""
    batch = [{"to": name, "subject": "built", "body": BODY, "kind": "note"} for name in SUBSCRIBERS]
    async with await _publisher(rig, 0) as plain:
        published, pinged = await in_turns(rig, _publishing(plain), _milliseconds(lambda: plain.pings(batch)))
    async with await _publisher(rig, 0) as plain, await _publisher(rig, UNRELATED) as crowded:
        among, alone = await in_turns(rig, _publishing(crowded), _publishing(plain))
    return [
        ratio("A publication to 100 subscribers, against a batch of 100 pings", published, pinged, "ms", most=1),
        ratio("A publication among 10,000 unrelated subscriptions, against none", among, alone, "ms", most=1.5),
    ]
