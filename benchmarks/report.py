"""What the morning report costs beside a long history."""

import asyncio
import time
from datetime import UTC, datetime
from functools import partial

from benchmarks.rig import Rig, client_of
from benchmarks.rows import in_turns, ratio, row
from benchmarks.scale import PAIRS, with_history
from benchmarks.sending import latency_of
from tests.support.watcher import WatcherProcess

REQUESTS_A_PAIR = 200
USAGE = {"cost_usd": 0.01, "input_tokens": 1000, "output_tokens": 100}


async def _a_day(watcher: WatcherProcess) -> datetime:
    """The same paid work on top of either history. The report's period begins where the history ends."""
    began = datetime.now(UTC)
    for pair in range(PAIRS):
        async with client_of(watcher, f"a{pair}") as asker, client_of(watcher, f"b{pair}") as helper:
            sent = await asker.pings([{"to": f"b{pair}", "subject": "task"}] * REQUESTS_A_PAIR)
            await helper.pings([{"reply_to": receipt.id, "usage": USAGE} for receipt in sent])
    return began


@row
async def report(rig: Rig) -> list[str]:
    """A report on a day of 2,000 paid requests after a large history, against a tenth of that history."""
    large, small = await with_history(rig, rig.messages), await with_history(rig, rig.messages // 10)
    async with client_of(large, "operator") as at_large, client_of(small, "operator") as at_small:
        days = [partial(at_large.report, await _a_day(large)), partial(at_small.report, await _a_day(small))]
        if {(await day()).totals.requests for day in days} != {PAIRS * REQUESTS_A_PAIR}:
            raise RuntimeError("A report does not cover exactly its day.")
        times = await in_turns(rig, *(latency_of(day, 5) for day in days))
        async with client_of(large, "a") as bystander:
            await bystander.me()
            started, slowest = time.perf_counter(), 0.0
            whole = asyncio.create_task(at_large.report("2000-01-01"))
            while not whole.done():
                asked = time.perf_counter()
                await bystander.me()
                slowest = max(slowest, time.perf_counter() - asked)
                await asyncio.sleep(0.005)
            seconds = time.perf_counter() - started
    return [
        ratio(f"A day's report after {rig.messages:,} messages, against a tenth of them", *times, "ms", most=2),
        f"A report on all {whole.result().totals.requests:,} requests: {seconds:.1f} s, "
        f"and a bystander's slowest call meanwhile {1000 * slowest:.0f} ms",
    ]
