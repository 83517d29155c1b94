"""How much one caller, within the default limits, can slow another's sends."""

import asyncio
import sys
import time
from statistics import median, quantiles

from benchmarks.neighbours import AGENTS, NEIGHBOURS
from benchmarks.rig import Rig, client_of
from benchmarks.rows import ratio, row
from benchmarks.texts import BODIES
from disco_bus import AsyncClient

PAUSE_SECONDS = 0.005
SETTLE_SECONDS = 1
TURNS = 4  # A hundredth of fewer sends is too few to measure.


async def _slowest_hundredth(bystander: AsyncClient, seconds: float) -> float:
    """The 99th percentile of one send after another, in milliseconds. The pauses spread them over the stalls."""
    took: list[float] = []
    until = time.perf_counter() + seconds
    while (started := time.perf_counter()) < until or len(took) < 2:
        await bystander.ping("b", "bystander", BODIES[0], kind="note")
        took.append(time.perf_counter() - started)
        await asyncio.sleep(PAUSE_SECONDS)
    return 1000 * quantiles(took, n=100, method="inclusive")[-1]


async def beside(rig: Rig, kind: str) -> tuple[float, float]:
    """With this neighbour and just before it, on a new watcher."""
    watcher = rig.watcher(agents={"a": {}, "b": {}, **AGENTS}, limits={})
    async with client_of(watcher, "a") as bystander:
        await _slowest_hundredth(bystander, SETTLE_SECONDS / 4)
        quiet = await _slowest_hundredth(bystander, TURNS * rig.seconds)
        neighbour = rig.spawn(
            sys.executable, "-m", "benchmarks.neighbours", kind, watcher.url, watcher.token("neighbour")
        )
        async with client_of(watcher, "operator") as operator:
            while not any(agent.name == "neighbour" and agent.online for agent in await operator.agents()):
                if neighbour.poll() is not None:
                    break
                await asyncio.sleep(0.05)
        crowded = await _slowest_hundredth(bystander, TURNS * rig.seconds)
        if neighbour.poll() is not None:
            raise RuntimeError(f"The neighbour with {kind} stopped.")
    rig.close()
    return crowded, quiet


@row
async def fairness(rig: Rig) -> list[str]:
    """A bystander's 99th-percentile send beside each costly neighbour, against its quiet time."""
    figures = {}
    for kind in NEIGHBOURS:
        crowded, quiet = zip(*[await beside(rig, kind) for _ in range(rig.rounds)], strict=True)
        figures[kind] = list(crowded), list(quiet)
    worst = max(figures, key=lambda kind: median(a / b for a, b in zip(*figures[kind], strict=True)))
    return [
        *(ratio(f"A bystander's p99 beside {kind}", *both, "ms") for kind, both in figures.items()),
        ratio(f"A bystander's p99 beside the worst neighbour ({worst})", *figures[worst], "ms", most=5),
    ]
