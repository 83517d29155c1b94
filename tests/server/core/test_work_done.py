"""What a job and a crowd cost the writer, counted in commits, queries and bytes."""

import asyncio
import threading
import tracemalloc
from collections import Counter

import pytest

from disco_bus import AsyncClient, listener
from disco_bus.model.errors import RateLimited, Unavailable
from disco_bus.server.core.mail import sends
from disco_bus.server.entities.message import Message
from disco_bus.server.store import backlog, batch, search_index
from disco_bus.server.store.engine import Query
from disco_bus.server.store.engines.postgres import PostgresEngine
from tests.support.listeners import eventually
from tests.support.watcher import PATIENCE


@pytest.fixture
def work(bus, monkeypatch):
    """Counts the writer's batches, its commits, and its queries of mail."""
    counts, engine = Counter(), bus.bus._store.engine
    begin, write, commit = engine.begin, engine.write, engine.commit

    async def counted_begin():
        counts["batches"] += 1
        await begin()

    async def counted_write(statements):
        counts["queries"] += sum(isinstance(each, Query) and "FROM messages m" in each.sql for each in statements)
        return await write(statements)

    async def counted_commit(*arguments, **options):
        counts["commits"] += 1
        await commit(*arguments, **options)

    for name, counted in (("begin", counted_begin), ("write", counted_write), ("commit", counted_commit)):
        monkeypatch.setattr(engine, name, counted)
    return counts


@pytest.fixture(autouse=True)
def index_only_for_a_search(monkeypatch):
    monkeypatch.setattr(search_index, "LAG_SECONDS", 3600)


def client(bus, name):
    return AsyncClient(url=bus.url, token=bus.token(name))


async def serving(bus, function, **options):
    task = asyncio.create_task(listener(url=bus.url, token=bus.token("b"), **options)(function).serve())
    await bus.parked(1)
    return task


@pytest.mark.parametrize("concurrency", [1, 8])
async def test_a_whole_job_costs_two_commits_and_two_batches(bus, work, concurrency):
    async def double(job):
        return 2 * job.message.body

    worker = await serving(bus, double, concurrency=concurrency)
    async with client(bus, "a") as a:
        await a.me()
        work.clear()
        assert [(await a.ask("b", "double", number)).body for number in range(20)] == list(range(0, 40, 2))
    assert work["commits"] == 40
    assert work["batches"] < 50
    worker.cancel()


async def test_a_plain_function_runs_in_the_same_thread_each_time(bus):
    threads = []
    worker = await serving(bus, lambda job: threads.append(threading.current_thread()))
    async with client(bus, "a") as a:
        for _ in range(5):
            await a.ask("b", "which thread")
    assert len(threads) == 5 and len(set(threads)) == 1
    worker.cancel()


async def test_an_ask_that_is_repeated_sends_once_and_goes_on_waiting(bus):
    ask = {"to": "b", "subject": "s", "body": [1], "key": "k"}
    first = await bus.call("a", "ask", **ask, timeout=0.01)
    assert (first["message"]["state"], first["message"]["body"], first["reply"]) == ("DELIVERED", [1], None)

    again = asyncio.create_task(bus.call("a", "ask", **ask, timeout=PATIENCE))
    await bus.parked(1)
    await bus.call("b", "ping", reply_to=first["message"]["id"], body="done")
    assert [(await again)["reply"][field] for field in ("id", "body", "state")] == [2, "done", "PICKED_UP"]
    assert await bus.is_consistent()


async def test_an_ask_whose_commit_fails_is_refused_and_waits_for_nothing(bus, monkeypatch):
    async def failing(*arguments, **options):
        raise Unavailable("No disk.")

    with monkeypatch.context() as patch:
        patch.setattr(bus.bus._store.engine, "commit", failing)
        with pytest.raises(Unavailable):
            await bus.call("a", "ask", to="b", subject="s", timeout=PATIENCE)
    await bus.parked(0)
    assert (await bus.call("b", "ping_read"))["messages"] == []


async def test_a_new_key_costs_no_query_and_an_old_one_is_still_known(bus, work, monkeypatch):
    monkeypatch.setattr(batch, "present_prefix", lambda: "0123")
    await bus.call("a", "ping", to="b", subject="s", key="0123-5")
    work.clear()
    sent = [await bus.call("a", "ping", to="b", subject="s", key=f"0123-{n}") for n in (6, 7, 8)]
    assert work["queries"] == 0

    monkeypatch.setattr(batch, "present_prefix", lambda: "012")  # It asks the database for the highest again.
    repeated = [await bus.call("a", "ping", to="b", subject="s", key=f"0123-{n}") for n in (8, 6, 1)]
    assert [(each["id"], each["duplicate"]) for each in repeated] == [
        (sent[2]["id"], True),
        (sent[0]["id"], True),
        (sent[2]["id"] + 1, False),
    ]


async def test_a_backlog_is_read_in_order_a_page_to_a_query(bus, work):
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "s", "priority": n % 3} for n in range(60)])
    work.clear()
    read = []
    for turn in range(61):
        if turn == 30:
            urgent = await bus.call("a", "ping", to="b", subject="s", priority=0)
        read += [each["id"] for each in (await bus.call("b", "ping_read", limit=1))["messages"]]
    in_order = sorted(range(1, 61), key=lambda number: ((number - 1) % 3, number))
    assert read == [*in_order[:30], urgent["id"], *in_order[30:]]
    assert work["queries"] <= 5


@pytest.mark.parametrize("one_mailbox", [False, True])
async def test_waking_ten_times_the_readers_is_ten_times_the_work(serve, monkeypatch, one_mailbox):
    looks = []
    is_unread = Message.is_unread.fget
    monkeypatch.setattr(Message, "is_unread", property(lambda message: looks.append(1) or is_unread(message)))
    bus = await serve({"agents": {"a": {}} | {f"r{n}": {} for n in range(60)}})

    async def looks_for(count):
        names = ["r0" if one_mailbox else f"r{n}" for n in range(count)]
        reads = asyncio.gather(*(bus.call(name, "ping_read", limit=1, wait=PATIENCE) for name in names))
        await bus.parked(count)
        looks.clear()
        await bus.call("a", "pings", pings=[{"to": name, "subject": "s"} for name in names])
        assert len({mail["messages"][0]["id"] for mail in await reads}) == count
        return len(looks)

    assert await looks_for(60) <= 11 * await looks_for(6)


async def test_waits_hold_no_body(bus):
    sent = await bus.call("a", "ping", to="b", subject="s", body="x" * 500_000)
    tracemalloc.start()
    try:
        waits = asyncio.gather(*(bus.call("a", "wait", id=sent["id"], timeout=PATIENCE) for _ in range(40)))
        await bus.parked(40)
        assert tracemalloc.get_traced_memory()[0] < 10 * 500_000
    finally:
        tracemalloc.stop()
    await bus.call("b", "ping", reply_to=sent["id"])
    assert {len(ending["message"]["body"]) for ending in await waits} == {500_000}


async def test_mail_is_found_at_once_though_a_send_indexes_nothing(bus):
    await bus.call("a", "pings", pings=[{"to": "b", "subject": f"word{n}"} for n in range(600)])
    assert (await bus.bus._store.reader.counters()).searchable == 0

    await bus.call("operator", "reassign", id=600, to="c")
    assert [each["id"] for each in (await bus.call("c", "search", q="word599"))["messages"]] == [600]
    assert (await bus.bus._store.reader.counters()).searchable >= 600


async def test_the_index_catches_up_by_itself(serve, database, monkeypatch):
    monkeypatch.setattr(search_index, "LAG_SECONDS", 0)
    bus = await serve({"agents": {"a": {}}} | database())
    indexed = asyncio.Event()
    bus.bus._store.listeners.append(lambda commit: commit.counters.searchable and indexed.set())
    await bus.call("a", "ping", to="a", subject="s")
    await asyncio.wait_for(indexed.wait(), PATIENCE)


async def test_pruning_mail_that_was_never_indexed_leaves_the_index_whole(bus):
    await bus.call("a", "ping", to="b", subject="apple", kind="note")
    await bus.call("a", "search", q="apple")
    await bus.call("a", "ping", to="b", subject="apple", kind="note")
    await bus.call("b", "ping_read")
    await bus.advance(7200)
    kept = await bus.call("a", "ping", to="b", subject="apple")
    await bus.call("operator", "prune", before="1h", apply=True)
    assert [each["id"] for each in (await bus.call("a", "search", q="apple"))["messages"]] == [kept["id"]]


async def test_a_full_queue_refuses_its_filler_and_serves_a_bystander_first(bus, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_WEIGHT", 300)
    writer, many = bus.bus._store.writer, [{"to": "b", "subject": "s"}] * 100
    async with writer._turn:  # As if a commit were taking its time.
        flood = [asyncio.create_task(bus.call("a", "pings", pings=many)) for _ in range(4)]
        with pytest.raises(Unavailable, match="overloaded"):
            await next(asyncio.as_completed(flood))
        bystander = asyncio.create_task(bus.call("c", "ping", to="b", subject="s"))
        while writer.queued_weight == 300 and not bystander.done():
            await asyncio.sleep(0)
    assert (await bystander)["id"] == 1
    await asyncio.wait(flood)


async def test_a_light_send_is_answered_before_the_heavy_work_that_waited_with_it(bus):
    writer, batches = bus.bus._store.writer, []
    writer.observers.append(lambda events, *_: batches.append({event.actor for event in events if event.message_id}))
    async with writer._turn:
        calls = [asyncio.create_task(bus.call("a", "ping", to="b", subject="s", body="x" * 30_000))]
        await eventually(lambda: writer.queued_weight)
        calls.append(asyncio.create_task(bus.call("c", "ping", to="b", subject="s")))
        await eventually(lambda: writer.queued_weight == 31)
    await asyncio.gather(*calls)
    assert [actors - {"bus"} for actors in batches if actors] == [{"c"}, {"a"}]


async def test_a_batch_past_the_rate_limit_is_refused_before_any_of_it_is_tried(serve, monkeypatch):
    bus = await serve({"agents": {"a": {}, "b": {}}, "limits": {"sends_per_minute": 10}})
    first = [{"to": "b", "subject": "s", "key": f"k{number}"} for number in range(8)]
    await bus.call("a", "pings", pings=first)
    last = {"to": "b", "subject": "s", "key": "last"}
    assert len((await bus.call("a", "pings", pings=[*first, last, last, last]))["receipts"]) == 11
    monkeypatch.delattr(sends, "send")
    with pytest.raises(RateLimited):
        await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 8)


@pytest.mark.parametrize("engine", ["sqlite"])
async def test_large_mail_does_not_pile_up_for_one_long_checkpoint(bus, home):
    for _ in range(20):
        await bus.call("a", "ping", to="b", subject="s", body="x" * 10**6)
    assert (home / "bus.sqlite-wal").stat().st_size < 6 * 10**6


async def test_a_publication_weighs_what_it_stores(bus, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_WEIGHT", 100)
    await bus.call("b", "subscribe", pattern="news")
    writer = bus.bus._store.writer
    async with writer._turn:
        published = asyncio.create_task(bus.call("a", "publish", channel="news", subject="s", body="x" * 20_000))
        while not writer.queued_weight:
            await asyncio.sleep(0)
        assert writer.queued_weight == 20
    assert len((await published)["receipts"]) == 1


async def test_a_long_batch_lets_the_loop_turn_and_keeps_talking_to_postgresql(bus, monkeypatch):
    monkeypatch.setattr(batch, "BREATH_SECONDS", 0)
    engine, signs, seen = bus.bus._store.engine, [], []
    send, write = sends.send, engine.write

    async def watched_send(*arguments, **options):
        seen.append(len(signs))
        if not isinstance(engine, PostgresEngine):
            asyncio.get_running_loop().call_soon(signs.append, "a turn")
        return await send(*arguments, **options)

    monkeypatch.setattr(sends, "send", watched_send)
    monkeypatch.setattr(engine, "write", lambda statements: signs.append("a statement") or write(statements))
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 5)
    await bus.call("a", "publish", subject="s")
    assert len(set(seen)) == len(seen) == 7
