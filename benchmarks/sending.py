"""How fast mail is sent durably, against peers on the same machine."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median
from typing import Any

from nats.aio.client import Client as Nats
from nats.aio.msg import Msg

from benchmarks.peers import connected, nats_server
from benchmarks.rig import SENDERS, Missing, Rig, client_of
from benchmarks.rows import Turn, in_turns, ratio, row
from benchmarks.texts import BODIES
from disco_bus import AsyncClient
from disco_bus.client.calls import new_key
from tests.support.postgres import Postgres
from tests.support.watcher import WatcherProcess

PING = '{"to": "b", "subject": "benchmark", "key": "%s", "body": "%s"}'
BATCH = 100
next_body = itertools.cycle(BODIES).__next__
Call = Callable[[], Awaitable[Any]]


def posting(rig: Rig, watcher: WatcherProcess) -> Turn:
    return indexed(watcher, partial(rig.wrk, f"{watcher.url}/v1/ping", watcher.token("a"), PING, BODIES))


async def catch_up(watcher: WatcherProcess) -> None:
    async with client_of(watcher, "operator") as operator:
        await operator.search("nothing-has-this-word")


def indexed(watcher: WatcherProcess, rate: Turn) -> Turn:
    """The rate that can be kept up: the turn is not over until all that it sent is in the search index."""

    async def turn() -> float:
        started = time.perf_counter()
        acknowledged = await rate() * (time.perf_counter() - started)
        await catch_up(watcher)
        return acknowledged / (time.perf_counter() - started)

    return turn


def rate_of(rig: Rig, send: Call, senders: int = SENDERS, messages: int = 1) -> Turn:
    """Messages a second, from senders that each wait for one acknowledgement before they send again."""

    async def sender(until: float) -> int:
        calls = 0
        while time.perf_counter() < until:
            await send()
            calls += 1
        return calls

    async def turn() -> float:
        started = time.perf_counter()
        calls = await asyncio.gather(*(sender(started + rig.seconds) for _ in range(senders)))
        return messages * sum(calls) / (time.perf_counter() - started)

    return turn


def latency_of(call: Call, times: int = 200) -> Turn:
    """The median milliseconds of one call at a time."""

    async def turn() -> float:
        took = []
        for _ in range(times):
            started = time.perf_counter()
            await call()
            took.append(time.perf_counter() - started)
        return 1000 * median(took)

    return turn


def then(turn: Turn, tidy: Call) -> Turn:
    """So that what a turn leaves to do does not slow the next contender."""

    async def both() -> float:
        figure = await turn()
        await tidy()
        return figure

    return both


def pinging(client: AsyncClient) -> Call:
    return lambda: client.ping("b", "benchmark", next_body())


def batching(client: AsyncClient) -> Call:
    return lambda: client.pings([{"to": "b", "subject": "benchmark", "body": next_body()} for _ in range(BATCH)])


def publishing(connection: Nats, subject: str = "mail.b") -> Call:
    stream = connection.jetstream()
    return lambda: stream.publish(subject, next_body().encode(), headers={"Nats-Msg-Id": new_key()})


async def busy_watcher(rig: Rig, **config: Any) -> WatcherProcess:
    """A watcher that already has 100,000 open requests, each with its deadline."""
    watcher = rig.watcher(**config)
    async with client_of(watcher, "a") as client:
        for _ in range(min(100, rig.messages // 1000)):
            await client.pings([{"to": "b", "subject": "open", "body": next_body()} for _ in range(1000)])
    await catch_up(watcher)
    return watcher


@row
async def sends(rig: Rig) -> list[str]:
    """Single sends and batches, against an aiohttp echo and JetStream."""
    synced, unsynced, watcher = nats_server(rig, sync=True), nats_server(rig, sync=False), await busy_watcher(rig)
    async with client_of(watcher, "a") as client, connected(synced) as durable, connected(unsynced) as default:
        single, with_sync, without_sync, batched, posted, echoed = await in_turns(
            rig,
            indexed(watcher, rate_of(rig, pinging(client))),
            rate_of(rig, publishing(durable)),
            rate_of(rig, publishing(default)),
            indexed(watcher, rate_of(rig, batching(client), senders=8, messages=BATCH)),
            posting(rig, watcher),
            partial(rig.wrk, rig.echo(), "none", PING, BODIES),
        )
    return [
        ratio("AsyncClient.ping, against JetStream with sync", single, with_sync, "a second", least=1.5),
        ratio("AsyncClient.ping, against JetStream at its default", single, without_sync, "a second"),
        ratio("Batches of 100, against JetStream at its default", batched, without_sync, "a second", least=1),
        ratio("POST /v1/ping, against an echo", posted, echoed, "a second", least=0.5),
    ]


async def answer_for_ever(client: AsyncClient) -> None:
    while True:
        for message in await client.ping_read(wait=60):
            await client.reply(message, next_body())


@row
async def ask(rig: Rig) -> list[str]:
    """A request and its reply, one at a time, against JetStream with sync and core NATS."""
    url, watcher = nats_server(rig, sync=True), rig.watcher()
    async with (
        client_of(watcher, "a") as a,
        client_of(watcher, "b") as b,
        connected(url) as asker,
        connected(url) as helper,
    ):
        request, reply = publishing(asker, "mail.request"), publishing(helper, "mail.reply")

        async def answer(message: Msg) -> None:
            await reply()
            await message.ack()

        async def answer_unstored(message: Msg) -> None:
            await message.respond(next_body().encode())

        await helper.jetstream().subscribe("mail.request", durable="helper", cb=answer, manual_ack=True)
        await helper.subscribe("core", cb=answer_unstored)
        replies = await asker.jetstream().subscribe("mail.reply", durable="asker")

        async def through_jetstream() -> None:
            await request()
            await (await replies.next_msg(timeout=10)).ack()

        answering = asyncio.create_task(answer_for_ever(b))
        ours, durable, core = await in_turns(
            rig,
            then(latency_of(lambda: a.ask("b", "benchmark", next_body())), partial(catch_up, watcher)),
            latency_of(through_jetstream),
            latency_of(lambda: asker.request("core", next_body().encode(), timeout=10)),
        )
        answering.cancel()
    return [
        ratio("ask, against JetStream with sync", ours, durable, "ms", most=2.5),
        ratio("ask, against core NATS", ours, core, "ms"),
    ]


@row
async def postgres(rig: Rig) -> list[str]:
    """Sends through one watcher on PostgreSQL, against SQLite."""
    if not Postgres.installed():
        raise Missing("PostgreSQL")
    cluster = rig.enter_context(Postgres(rig.folder(), durable=True))
    on_postgres, on_sqlite = await busy_watcher(rig, database_url=cluster.new_database()), await busy_watcher(rig)
    ours, theirs = await in_turns(rig, posting(rig, on_postgres), posting(rig, on_sqlite))
    return [ratio("POST /v1/ping on PostgreSQL, against SQLite", ours, theirs, "a second", least=0.5)]
