"""One agent's streams, searches and waits cost the others nothing."""

import asyncio
import json
from contextlib import AsyncExitStack

import aiohttp
import pytest

from disco_bus.model.errors import RateLimited, TooLarge
from disco_bus.server.api import streams
from disco_bus.server.core import quotas, revocation
from disco_bus.server.store import turns
from disco_bus.server.store.engine import Query
from disco_bus.server.store.reader import Reader
from tests.support.listeners import eventually
from tests.support.streams import following, next_event, watches_of, work_of
from tests.support.watcher import PATIENCE, call

ENDLESS = Query("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n", {})


async def test_a_commit_wakes_no_stream_or_poll_that_can_see_none_of_it(bus, monkeypatch):
    other = await bus.call("a", "ping", to="b", subject="another thread")
    idle = [("c", {}), ("a", {"thread": other["id"]}), ("a", {"message": other["id"]}), ("a", {"to": "c"})]
    idle += [("operator", {"agent": "c"}), ("operator", {"from": "b"}), ("operator", {"type": "failed"})]
    async with AsyncExitStack() as stack:
        for agent, only in idle:
            await stack.enter_async_context(following(bus, agent, **only))
        poll = asyncio.create_task(bus.call("c", "events", tail=0, wait=PATIENCE))
        seeing = await stack.enter_async_context(following(bus, "b", type="sent"))
        await eventually(lambda: len(watches_of(bus)) == len(idle) + 2)
        work = work_of(monkeypatch)
        for _ in range(5):
            sent = await bus.call("a", "ping", to="b", subject="s")
            assert (await next_event(seeing))["message_id"] == sent["id"]
        assert work["wake-ups"] == 5
        assert work["queries"] <= 6  # The poll's first may come late.

        sent = await bus.call("a", "ping", to="c", subject="s")
        assert {event["message_id"] for event in (await poll)["events"]} == {sent["id"]}


async def test_a_quiet_stream_is_kept_alive_without_a_query_and_skips_what_it_slept_through(bus, monkeypatch):
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.01)
    async with following(bus, "c") as stream:
        work = work_of(monkeypatch)
        await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 50)
        for _ in range(3):
            assert await stream.content.readuntil(b"\n\n") == b": nothing new\n\n"
        assert work["queries"] == 0
        await bus.call("a", "ping", to="c", subject="s")
        await next_event(stream)
        assert (work["queries"], work["events scanned"]) == (1, 2)  # Sent, and delivered.


async def test_streams_miss_nothing_of_a_busy_bus(bus):
    async def seen(stream, count):
        return [(await next_event(stream))["seq"] for _ in range(count)]

    async with following(bus, "b", limit=3) as of_b, following(bus, "c") as of_c:
        await asyncio.gather(*(bus.call("a", "ping", to="bbc"[n % 3], subject="s") for n in range(90)))
        moved = (await bus.call("operator", "search", to="b"))["messages"][0]
        assert sorted(await seen(of_b, 120) + await seen(of_c, 60)) == list(
            range((end := await bus.bus.log.end()) - 179, end + 1)
        )
        await bus.call("operator", "reassign", id=moved["id"], to="c")
        assert (await next_event(of_c))["type"] == "reassigned"


async def test_a_page_of_events_holds_a_bounded_amount_of_output_and_paging_loses_none(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read")
    texts = [f"{number:060000}" for number in range(70)]
    for text in texts:
        await bus.call("b", "progress", id=sent["id"], output=[{"stream": "stdout", "text": text}])
    await bus.call("b", "ping", reply_to=sent["id"], body="done")
    pages = [await bus.call("a", "events", message=sent["id"], limit=500)]
    while pages[-1]["more"]:
        pages.append(await bus.call("a", "events", message=sent["id"], limit=500, after=pages[-1]["next"]))
    events = [event for page in pages for event in page["events"]]
    assert max(len(json.dumps(page)) for page in pages) < 2**21
    assert [event["data"]["output"][0]["text"] for event in events if event["type"] == "output"] == texts
    assert events[-1]["type"] == "replied"


async def test_a_change_to_other_agents_wakes_no_stream(bus):
    awaited = bus.bus._store._awaited
    async with following(bus, "c"):
        (of_the_stream,) = (event for event, holds in awaited.items() if holds.__module__ == revocation.__name__)
        await bus.call("a", "spawn", name="child")
        assert not of_the_stream.is_set()
        await bus.call("operator", "issue_token", name="c", rotate=True)
        assert of_the_stream.is_set()


async def test_an_a2a_stream_sleeps_through_other_threads(serve, monkeypatch):
    bus = await serve({"agents": {"a": {}, "b": {"expose": True}}})
    message = {"messageId": "m", "role": "ROLE_USER", "parts": [{"text": "hello"}]}
    envelope = {"jsonrpc": "2.0", "id": 1, "method": "SendStreamingMessage", "params": {"message": message}}
    async with bus.request("a", "POST", "/a2a/b", json=envelope) as stream:
        await eventually(lambda: watches_of(bus))
        work = work_of(monkeypatch)
        for _ in range(5):
            await bus.call("a", "ping", to="b", subject="s")
        assert work["wake-ups"] == 0
        await bus.call("b", "ping", reply_to=1, body="done")
        assert b"TASK_STATE_COMPLETED" in await stream.read()


@pytest.fixture
def endless(bus, monkeypatch):
    """Makes a search for 'endless' run in the database until it is stopped."""
    scan = Reader._scan

    def diverted(reader, statement):
        return scan(reader, ENDLESS if "endless" in json.dumps(statement.params) else statement)

    monkeypatch.setattr(Reader, "_scan", diverted)
    return lambda agent: asyncio.create_task(bus.call(agent, "search", q="endless"))


async def leave(bus, searches):
    """Hang up, and wait until the database has stopped work on them."""
    for search in searches:
        search.cancel()
    await asyncio.wait(searches)
    store = bus.bus._store
    await eventually(lambda: not store.long_reads._running and not store.long_reads._lines)
    if store.engine.shared:
        active = "SELECT 1 FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'WITH RECURSIVE%'"
        assert await store.engine.read([Query(active, {})]) == [[]]
    else:  # Every connection's thread is free.
        await asyncio.gather(*(store.engine.read([Query("SELECT 1", {})]) for _ in range(turns.READERS)))


async def test_searches_hold_up_no_other_agents_nor_any_quick_read_and_end_with_their_callers(bus, endless):
    sent = await bus.call("a", "ping", to="b", subject="findable")
    lane = bus.bus._store.long_reads
    searches = [endless("a") for _ in range(10)]
    await eventually(lambda: len(lane._lines.get("a", ())) == 9)
    assert len((await bus.call("b", "search", q="findable"))["messages"]) == 1

    searches += [endless("b"), endless("c")]
    await eventually(lambda: lane._running.total() == turns.LONG.places)
    assert (await bus.call("a", "show", id=sent["id"]))["subject"] == "findable"
    assert not any(search.done() for search in searches)
    await leave(bus, searches)


async def test_a_search_is_stopped_at_its_time_limit(bus, endless):
    bus.bus._store.long_reads.lane = turns.LONG._replace(seconds=0.2)
    with pytest.raises(TooLarge, match="Narrow it"):
        await (search := endless("a"))
    await leave(bus, [search])


async def test_a_search_past_the_limit_is_refused_at_once(bus, endless):
    lane = bus.bus._store.long_reads
    lane.lane = turns.LONG._replace(line=2)
    searches = [endless("a") for _ in range(3)]
    await eventually(lambda: len(lane._lines.get("a", ())) == 2)
    with pytest.raises(RateLimited, match="2 searches waiting"):
        await bus.call("a", "search", q="word")
    assert (await bus.call("b", "search", q="word"))["messages"] == []
    await leave(bus, searches)


async def test_waits_streams_and_sockets_are_limited_for_a_whole_tree_and_for_nobody_else(bus):
    limits = bus.bus.quotas
    limits.waits.limit = limits.streams.limit = limits.sockets.limit = 1
    child = (await bus.call("a", "spawn", name="child"))["token"]
    sent = await bus.call("a", "ping", to="b", subject="s")

    def socket_of(token):
        return bus.session.ws_connect(f"{bus.url}/v1/ws", headers={"Authorization": f"Bearer {token}"})

    reading = asyncio.create_task(call(bus.session, bus.url, child, "ping_read", wait=PATIENCE))
    await eventually(lambda: limits.waits.held)
    async with following(bus, "a"), socket_of(child):
        with pytest.raises(RateLimited, match="a and its children may have 1 calls waiting"):
            await bus.call("a", "wait", id=sent["id"], timeout=1)
        with pytest.raises(RateLimited, match="1 streams"):
            await call(bus.session, bus.url, child, "events", wait=1)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await socket_of(bus.token("a"))
        # What does not wait is not counted.
        assert (await bus.call("a", "ping_read"))["messages"] == []
        assert (await bus.call("a", "events"))["events"]
        async with following(bus, "b"), socket_of(bus.token("b")):
            assert (await bus.call("b", "ping_read", wait=1))["messages"]
    reading.cancel()
    await eventually(lambda: not (limits.waits.held or limits.streams.held or limits.sockets.held or watches_of(bus)))


async def test_one_agents_unfinished_uploads_leave_room_for_anothers(serve, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_UPLOADING_BYTES", 500_000)
    bus = await serve({"agents": {"a": {}, "b": {}}})

    async def unfinished():
        yield b" " * 300_000
        await asyncio.Event().wait()

    async def upload():
        async with bus.request("a", "POST", "/v1/ping", data=unfinished()) as response:
            return response.status

    uploads = [asyncio.create_task(upload()) for _ in range(6)]
    assert await next(asyncio.as_completed(uploads)) == 429
    assert (await bus.call("b", "ping", to="a", subject="s", body="." * 450_000))["id"] == 1
    for each in uploads:
        each.cancel()
    await asyncio.wait(uploads)
