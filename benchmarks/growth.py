"""What operations cost on a bus with ten times the agents, waiters and thread length."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from statistics import median
from typing import Any

import aiohttp

from benchmarks.rig import Rig, client_of
from benchmarks.rows import in_turns, ratio, row
from disco_bus import AsyncClient, UnknownAgent

# Of each: present agents, closed children, parked reads and messages in one thread. A full `status` has 500 agents.
SMALL, LARGE = 500, 5000
READS_ON_A_SOCKET = 100
CALLS = 40
# The answers do not grow, so neither should the cost. This much is noise.
ALLOWANCE = 1.5
Operation = Callable[[], Awaitable[Any]]


async def _bus_of(rig: Rig, stack: AsyncExitStack, size: int) -> dict[str, Operation]:
    watcher = rig.watcher(agents={"a": {}, "b": {"expose": True}, "c": {}})
    a, b, operator = [await stack.enter_async_context(client_of(watcher, name)) for name in ("a", "b", "operator")]
    headers = {"Authorization": f"Bearer {watcher.token('a')}"}
    http = await stack.enter_async_context(aiohttp.ClientSession(watcher.url, headers=headers, raise_for_status=True))
    numbers = itertools.count()

    async def post(path: str, request: dict[str, Any]) -> Any:
        async with http.post(path, json=request) as answer:
            return await answer.json()

    async def come_and_go() -> None:
        await operator.remove_agent((await post("/v1/children", {"name": f"child-{next(numbers)}"}))["name"])

    async def mistype() -> None:
        with suppress(UnknownAgent):
            await a.ping("member-00017x", "s")

    async def send_and_read() -> None:
        await a.ping("a", "s", kind="note")
        await a.ping_read(limit=1, kinds=["note"])

    async def get_task() -> None:
        answer = await post(
            "/a2a/b", {"jsonrpc": "2.0", "id": 1, "method": "GetTask", "params": {"id": first.tracking_id}}
        )
        if "result" not in answer:
            raise RuntimeError(f"GetTask failed: {answer}")

    parked: list[asyncio.Task[Any]] = []
    for start in range(0, size, READS_ON_A_SOCKET):
        names = [f"member-{number:05}" for number in range(start, start + READS_ON_A_SOCKET)]
        added = await asyncio.gather(*map(operator.add_agent, names))
        await asyncio.gather(*(come_and_go() for _ in names))
        reader = await stack.enter_async_context(AsyncClient(url=watcher.url, token=added[0].token))
        parked += [asyncio.create_task(reader.ping_read(wait=3600)) for _ in names]
    for task in parked:
        stack.callback(task.cancel)
    first = await a.ping("b", "a long thread")
    for _ in range(0, size, SMALL):
        await a.pings([{"reply_to": first.id, "kind": "note"}] * SMALL)
    await b.ping("c", "delegated", reply_to=first.id)
    if any(task.done() for task in parked):
        raise RuntimeError("Some reads are not parked.")
    return {
        "A send and its read": send_and_read,
        "A send to a mistyped name": mistype,
        "Spawning and closing a child": come_and_go,
        "describe": lambda: b.describe(description=f"Version {next(numbers)}."),
        "me": a.me,
        "agents, by a rare skill": lambda: a.agents(skill="rare"),
        "status": operator.status,
        "inbox": lambda: b.inbox(limit=20),
        "why": lambda: a.why(first),
        "task": lambda: a.task(first),
        "A page of a thread": lambda: _get(http, f"/v1/messages/{first.id}/thread?limit=20"),
        "A2A GetTask": get_task,
    }


async def _get(http: aiohttp.ClientSession, path: str) -> None:
    async with http.get(path) as answer:
        await answer.read()


async def _milliseconds(operation: Operation) -> float:
    took = []
    for _ in range(CALLS):
        started = time.perf_counter()
        await operation()
        took.append(time.perf_counter() - started)
    return 1000 * median(took)


@row
async def growth(rig: Rig) -> list[str]:
    """Each operation with 5,000 agents, closed children, waiters and messages in its thread, against 500."""
    figures = []
    async with AsyncExitStack() as stack:
        large, small = await _bus_of(rig, stack, LARGE), await _bus_of(rig, stack, SMALL)
        for name in large:
            more, fewer = await in_turns(rig, *(partial(_milliseconds, bus[name]) for bus in (large, small)))
            figures.append(ratio(f"{name}, at ten times the size", more, fewer, "ms", most=ALLOWANCE))
    return figures
