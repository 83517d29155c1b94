"""What schedules and chains cost the mail that does not use them."""

import asyncio
import time
from statistics import median

import psutil

from benchmarks.rig import Rig, client_of
from benchmarks.rows import Turn, in_turns, ratio, row
from benchmarks.sending import catch_up, posting
from benchmarks.texts import BODIES
from tests.support.watcher import WatcherProcess

SCHEDULES, STEPS, CHAIN = 10_000, 100_000, 1000
BATCH, STEPS_A_ROOT = 1000, 100
AGENTS: dict[str, dict[str, int]] = {"a": {}, "b": {}, "planner": {}, "worker": {"stale_seconds": 0}}
PAUSE_SECONDS = 0.005
MOST_CHAINS = 2


async def _fill(watcher: WatcherProcess) -> None:
    """The steps go from and to the agents whose sends are measured."""
    async with client_of(watcher, "operator") as operator, client_of(watcher, "a") as planner:
        for first in range(0, SCHEDULES, 100):
            names = (f"job-{number}" for number in range(first, first + 100))
            await asyncio.gather(*(operator.add_schedule(name, "b", "s", cron="@yearly") for name in names))
        roots = await planner.pings([{"to": "worker", "subject": "root"}] * (STEPS // STEPS_A_ROOT))
        inputs = [root.id for root in roots for _ in range(STEPS_A_ROOT)]
        for first in range(0, STEPS, BATCH):
            await planner.pings([{"to": "b", "subject": "step", "after": [n]} for n in inputs[first : first + BATCH]])
    await catch_up(watcher)


def _costed(rig: Rig, watcher: WatcherProcess, costs: list[float]) -> Turn:
    """Sends a second. It also notes the watcher's processor time for each, in µs, which a busy machine sways less."""
    sending, process = posting(rig, watcher), psutil.Process(watcher.process.pid)

    async def turn() -> float:
        started, used = time.perf_counter(), sum(process.cpu_times()[:2])
        rate = await sending()
        costs.append(1e6 * (sum(process.cpu_times()[:2]) - used) / (rate * (time.perf_counter() - started)))
        return rate

    return turn


async def _failing_chain(watcher: WatcherProcess) -> tuple[float, float, float]:
    """A bystander's slowest send in ms while the chain fails, and in as long a quiet time after; and that time."""
    async with client_of(watcher, "planner") as planner, client_of(watcher, "a") as bystander:

        async def slowest_send(until: asyncio.Future[object]) -> float:
            slowest = 0.0
            while not until.done():
                started = time.perf_counter()
                await bystander.ping("b", "bystander", BODIES[0], kind="note")
                slowest = max(slowest, time.perf_counter() - started)
                await asyncio.sleep(PAUSE_SECONDS)
            return 1000 * slowest

        async def fail() -> None:
            await planner.cancel(root.id)
            if (state := (await planner.wait(last.id, timeout=600)).message.state) != "FAILED":
                raise RuntimeError(f"The chain's last step is {state}.")

        root = last = await planner.ping("worker", "root")
        for _ in range(CHAIN):
            last = await planner.ping("worker", "step", after=[last.id])
        await catch_up(watcher)
        started = time.perf_counter()
        meanwhile = await slowest_send(failing := asyncio.create_task(fail()))
        await failing
        seconds = time.perf_counter() - started
        return meanwhile, await slowest_send(asyncio.create_task(asyncio.sleep(seconds))), seconds


@row
async def idle_jobs(rig: Rig) -> list[str]:
    """Plain sends beside 10,000 idle schedules and 100,000 waiting steps, and beside a chain that fails."""
    # They poll twice a turn, so that whatever a poll costs is in every figure.
    full, empty = (rig.watcher(agents=AGENTS, poll_interval_seconds=rig.seconds / 2) for _ in range(2))
    await _fill(full)
    costs: tuple[list[float], list[float]] = [], []
    beside, alone = await in_turns(rig, _costed(rig, full, costs[0]), _costed(rig, empty, costs[1]))
    meanwhile, quiet, seconds = map(
        list, zip(*[await _failing_chain(full) for _ in range(min(rig.rounds, MOST_CHAINS))], strict=True)
    )
    return [
        ratio(
            f"Sends beside {SCHEDULES:,} schedules and {STEPS:,} steps, against none", beside, alone, "/s", least=0.9
        ),
        ratio("The watcher's processor time for each", costs[0][1:], costs[1][1:], "µs"),
        ratio(f"A bystander's slowest send while {CHAIN:,} steps fail, against a quiet time", meanwhile, quiet, "ms"),
        f"A chain of {CHAIN:,} steps fails in {median(seconds):.1f} s",
    ]
