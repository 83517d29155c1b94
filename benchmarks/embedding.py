"""The bus in the caller's own process, against the same calls to a watcher."""

import asyncio

from benchmarks.rig import Rig, client_of
from benchmarks.rows import in_turns, ratio, row
from benchmarks.sending import answer_for_ever, latency_of, next_body
from disco_bus import embedded


@row
async def embedded_ask(rig: Rig) -> list[str]:
    """A request and its reply, one at a time, in memory against over the socket."""
    watcher = rig.watcher()
    async with (
        embedded(limits={"sends_per_minute": 10**9}) as bus,
        client_of(watcher, "a") as far_asker,
        client_of(watcher, "b") as far_helper,
    ):
        asker, helper = await bus.agent("a"), await bus.agent("b")
        answering = [asyncio.create_task(answer_for_ever(client)) for client in (helper, far_helper)]
        in_memory, over_socket = await in_turns(
            rig,
            latency_of(lambda: asker.ask("b", "benchmark", next_body())),
            latency_of(lambda: far_asker.ask("b", "benchmark", next_body())),
        )
        for task in answering:
            task.cancel()
    return [ratio("an embedded ask in memory, against one over the socket", in_memory, over_socket, "ms", most=1)]
