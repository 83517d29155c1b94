"""A whole job (send, claim, answer, result) against Python's job queues. Every write is synced before it counts."""

import asyncio
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib.util import find_spec
from typing import NamedTuple

from benchmarks.job_workers import ANSWER, ASKERS, POLL_SECONDS
from benchmarks.rig import Missing, Rig, client_of, program
from benchmarks.rows import Turn, in_turns, ratio, row
from benchmarks.sending import Call, catch_up, indexed, latency_of, next_body, rate_of, then
from tests.support.postgres import Postgres
from tests.support.watcher import WatcherProcess

# SAQ's wait misses a job that ends just before it, so it is repeated. Under load, DBOS polls no more often.
RECHECK_SECONDS = 0.02


class Contender(NamedTuple):
    alone: Call
    in_a_crowd: Call
    worker: subprocess.Popen[bytes]
    watcher: WatcherProcess | None = None

    def time(self) -> Turn:
        turn = latency_of(self.alone)
        return then(turn, partial(catch_up, self.watcher)) if self.watcher else turn

    def rate(self, rig: Rig) -> Turn:
        turn = rate_of(rig, self.in_a_crowd, ASKERS)
        return indexed(self.watcher, turn) if self.watcher else turn


def worker(rig: Rig, kind: str, argument: str, **env: str) -> subprocess.Popen[bytes]:
    process = rig.spawn(sys.executable, "-m", "benchmarks.job_workers", kind, argument, env=env)
    rig.callback(process.kill)
    return process


@asynccontextmanager
async def ours(rig: Rig, style: str, **config: str) -> AsyncIterator[Contender]:
    watcher = rig.watcher(**config)
    place = {"DISCO_BUS_URL": watcher.url, "DISCO_BUS_TOKEN": watcher.token("b"), "HOME": str(rig.folder())}
    async with client_of(watcher, "a") as client:

        async def job() -> None:
            assert (await client.ask("b", "benchmark", next_body())).body == ANSWER

        yield Contender(job, job, worker(rig, "disco-bus", style, **place), watcher)


@asynccontextmanager
async def saq(rig: Rig, url: str) -> AsyncIterator[Contender]:
    from saq import Queue

    async def job() -> None:
        sent = await queue.enqueue("answer", body=next_body())
        while not sent.completed:
            with suppress(TimeoutError):
                await sent.refresh(RECHECK_SECONDS)
        assert sent.result == ANSWER

    await (queue := Queue.from_url(url)).connect()
    try:
        process = worker(rig, "saq", url)
        with suppress(AssertionError):  # A job that is sent while its worker starts sometimes ends with no result.
            await job()
        yield Contender(job, job, process)
    finally:
        await queue.disconnect()


@asynccontextmanager
async def dbos(rig: Rig, url: str) -> AsyncIterator[Contender]:
    from dbos import DBOSClient

    async def job(poll: float) -> None:
        sent = await client.enqueue_async({"workflow_name": "answer", "queue_name": "jobs"}, next_body())
        assert await sent.get_result(polling_interval_sec=poll) == ANSWER

    process, client = worker(rig, "dbos", url), DBOSClient(system_database_url=url)
    try:
        for _ in range(100):  # Its worker makes the tables.
            with suppress(Exception):
                await job(RECHECK_SECONDS)
                break
            await asyncio.sleep(0.2)
        yield Contender(lambda: job(POLL_SECONDS), lambda: job(RECHECK_SECONDS), process)
    finally:
        client.destroy()


def with_only(awake: Contender, everyone: list[Contender], turn: Turn) -> Turn:
    """The other workers are stopped meanwhile, since one that polls would slow every contender."""

    async def alone() -> float:
        for each in everyone:
            each.worker.send_signal(signal.SIGCONT if each is awake else signal.SIGSTOP)
        await awake.alone()
        return await turn()

    return alone


async def compare(rig: Rig, starts: dict[str, AsyncIterator[Contender]], pairs: list[tuple[str, str]]) -> list[str]:
    """The first pair has the targets."""
    async with AsyncExitStack() as stack:
        everyone = [await stack.enter_async_context(start) for start in starts.values()]
        for each in everyone:
            await each.alone()
        times = await in_turns(rig, *(with_only(each, everyone, each.time()) for each in everyone))
        rates = await in_turns(rig, *(with_only(each, everyone, each.rate(rig)) for each in everyone))
    time, rate, lines = dict(zip(starts, times, strict=True)), dict(zip(starts, rates, strict=True)), []
    for one, other in pairs:
        most, least = ({"most": 1}, {"least": 2}) if not lines else ({}, {})
        lines.append(ratio(f"One job, {one}, against {other}", time[one], time[other], "ms", **most))
        lines.append(ratio(f"{ASKERS} askers, {one}, against {other}", rate[one], rate[other], "a second", **least))
    return lines


def need_peers() -> None:
    if not (find_spec("saq") and find_spec("dbos")):
        raise Missing("the extra `peers`")


@row
async def jobs(rig: Rig) -> list[str]:
    """Whole jobs through a real listener, against SAQ on Redis."""
    need_peers()
    synced = "--dir", str(rig.folder()), "--appendonly", "yes", "--appendfsync", "always", "--save", ""
    port = rig.server(program("redis-server"), *synced, "--bind", "127.0.0.1", "--port")
    starts = {
        "an async function": ours(rig, "async"),
        "a plain function": ours(rig, "plain"),
        "SAQ on Redis": saq(rig, f"redis://127.0.0.1:{port}"),
    }
    return await compare(rig, starts, [("an async function", "SAQ on Redis"), ("a plain function", "SAQ on Redis")])


@row
async def postgres_jobs(rig: Rig) -> list[str]:
    """The same with the bus, SAQ and DBOS all on PostgreSQL."""
    need_peers()
    if not Postgres.installed():
        raise Missing("PostgreSQL")
    cluster = rig.enter_context(Postgres(rig.folder(), durable=True))
    starts = {
        "on PostgreSQL": ours(rig, "async", database_url=cluster.new_database()),
        "SAQ": saq(rig, cluster.new_database().replace("postgresql:", "postgres:")),
        "DBOS": dbos(rig, cluster.new_database()),
    }
    return await compare(rig, starts, [("on PostgreSQL", "SAQ"), ("on PostgreSQL", "DBOS")])
