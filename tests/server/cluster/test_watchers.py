"""Several watchers on one PostgreSQL database."""

import asyncio
import signal

import pytest

from disco_bus import AsyncClient, Client
from disco_bus.model.errors import Unauthorized, Unavailable
from disco_bus.server.store.engine import Query
from disco_bus.server.store.peers import Peers
from tests.support.discord import DiscordStandIn
from tests.support.postgres import Postgres
from tests.support.streams import following, next_event, work_of
from tests.support.watcher import call

PAIR = {"agents": {"a": {}, "b": {}}}


@pytest.fixture
def shared(postgres):
    return {"database_url": postgres.new_database(), **PAIR}


@pytest.fixture
def serve_two(serve, shared, tmp_path):
    async def start(**config):
        return [await serve(shared | config, home=tmp_path / name) for name in ("one", "two")]

    return start


@pytest.mark.parametrize("news", ["heard", "lost"])
async def test_a_commit_on_one_watcher_wakes_every_kind_of_waiter_on_another(serve_two, monkeypatch, news):
    if news == "lost":
        monkeypatch.setattr(Peers, "_hear", lambda self, news: None)
    else:
        monkeypatch.setattr("disco_bus.server.store.peers.LOOK_SECONDS", 3600)
    one, two = await serve_two()
    async with asyncio.timeout(30):
        reading = asyncio.create_task(two.call("b", "ping_read", wait=60))
        following = asyncio.create_task(two.call("operator", "events", wait=60))
        await two.parked(1)
        sent = await one.call("a", "ping", to="b", subject="s")
        assert (await reading)["messages"][0]["id"] == (await following)["events"][0]["message_id"] == sent["id"]
        waiting = asyncio.create_task(one.call("a", "wait", id=sent["id"], timeout=60))
        await one.parked(1)
        await two.call("b", "ping", reply_to=sent["id"], body="answer")
        assert (await waiting)["reply"]["body"] == "answer"


async def test_each_push_is_made_by_one_watcher(serve_two, hook):
    one, two = await serve_two(agents={"a": {}, "b": hook.agent()})
    sent = await asyncio.gather(*(bus.call("a", "ping", to="b", subject="s") for bus in [one, two] * 15))
    for message in sent:
        await one.until(message, "delivered")
    assert sorted(received.message["id"] for received in hook.received) == list(range(1, 31))


async def test_a_watcher_that_joins_keeps_the_others_agents_and_tokens(serve, shared, tmp_path):
    one = await serve(shared)
    two = await serve(shared | {"agents": {"a": {}, "c": {}}}, home=tmp_path / "two")
    await two.edit_config(agents={"c": {}})
    for bus in (two, one, two):
        await bus.watcher.poll()
    assert (await call(one.session, two.url, one.token("a"), "ping", to="b", subject="s"))["id"] == 1
    assert (await call(one.session, one.url, two.token("c"), "ping", to="a", subject="s"))["id"] == 2


async def test_a_token_works_everywhere_at_once_and_its_revocation_reaches_every_socket(serve_two):
    one, two = await serve_two()
    token = (await one.call("operator", "add_agent", name="new"))["token"]
    async with two.session.ws_connect(f"{two.url}/v1/ws", headers={"Authorization": f"Bearer {token}"}) as socket:
        await one.call("operator", "remove_agent", name="new")
        assert (await socket.receive()).data == 1008
    with pytest.raises(Unauthorized):
        await call(two.session, two.url, token, "me")


def test_watchers_that_start_together_migrate_once(new_watcher, shared, postgres, tmp_path):
    watchers = [new_watcher(shared, home=tmp_path / f"home-{number}").launch() for number in range(3)]
    for watcher in watchers:
        with Client(url=watcher.until_serving().url, token=watchers[0].token("a")) as a:
            a.ping("b", "s")
    assert postgres.sql("SELECT count(*), max(message_id) FROM counters", shared["database_url"]) == "1|3"


def test_each_event_is_posted_once_and_a_client_carries_on_when_its_watcher_is_killed(start_watcher, shared):
    with DiscordStandIn() as discord:
        one = start_watcher(shared | {"discord": discord.config()}, env=discord.env)
        with Client("a") as a:
            sent = [a.ping("b", "before the second watcher")]
        discord.wait_for_entries("dispatch", 1)
        two = start_watcher(shared | {"discord": discord.config()}, env=discord.env)
        with Client("a", url=f"{one.url},{two.url}") as a, Client("b", url=two.url) as b:
            sent.append(b.ping("a", "through the second"))
            discord.wait_for_entries("dispatch", 2)
            sent.append(a.ping("b", "through the first"))
            one.kill()
            sent.append(a.ping("b", "after the kill"))
        entries = discord.wait_for_entries("dispatch", 4)
    assert [entry.split("Tracking: ")[1].split()[0] for entry in entries] == [receipt.tracking_id for receipt in sent]


async def test_a_watcher_frozen_in_mid_batch_loses_the_write_lock(start_watcher, shared, postgres):
    one, two = start_watcher(shared), start_watcher(shared)
    in_mid_batch = (
        "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL"
    )
    async with AsyncClient("a", url=one.url, retry_for=60) as busy, AsyncClient("b", url=two.url) as other:

        async def keep_sending():
            while True:
                await busy.pings([{"to": "b", "subject": "s"}] * 5)

        sending = asyncio.create_task(keep_sending())
        while True:
            await asyncio.sleep(0.01)
            one.process.send_signal(signal.SIGSTOP)
            if postgres.sql(in_mid_batch) != "0":
                break
            one.process.send_signal(signal.SIGCONT)
        sending.cancel()
        assert (await other.ping("a", "past the frozen one")).state == "DELIVERED"
        one.process.send_signal(signal.SIGCONT)
        assert (await busy.ping_read())[0].subject == "past the frozen one"
    with Client("operator") as operator:
        assert operator.verify().different == 0


async def test_a_database_restart_gives_503_and_then_recovery(serve, postgres):
    with Postgres() as own:
        bus = await serve({"database_url": own.new_database(), **PAIR})
        await bus.call("a", "ping", to="b", subject="before")
        own.kill()
        for operation, arguments in [("ping", {"to": "b", "subject": "during"}), ("inbox", {})]:
            with pytest.raises(Unavailable):
                await bus.call("a", operation, **arguments)
        async with bus.session.get(f"{bus.url}/healthz") as response:
            assert (response.status, response.headers["Retry-After"]) == (503, "1")
        await asyncio.to_thread(own.start)
        async with AsyncClient("a") as a, AsyncClient("b") as b:
            await a.ping("b", "after")
            assert [message.subject for message in await b.ping_read()] == ["before", "after"]


async def test_export_and_import_move_a_bus_from_sqlite(serve, shared, tmp_path):
    old = await serve(PAIR)
    await old.call("a", "ping", to="b", subject="naïve", body={"nul": "\0"})
    await old.call("b", "ping", reply_to=1)
    new = await serve(shared, home=tmp_path / "new")
    async with old.request("operator", "GET", "/v1/export") as export:
        await new.request("operator", "POST", "/v1/import", data=await export.read())
    assert await new.call("a", "show", id=1) == await old.call("a", "show", id=1)
    assert len((await call(new.session, new.url, old.token("b"), "search", q="naive"))["messages"]) == 2
    assert await new.is_consistent()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE messages (text text)", "not a Disco-Bus database"),
        ("CREATE TABLE disco_bus_schema AS SELECT 99 AS version", "Upgrade Disco-Bus"),
    ],
)
def test_a_database_that_is_not_ours_or_is_newer_is_refused_and_untouched(new_watcher, shared, postgres, script, cause):
    postgres.sql(script, shared["database_url"])
    watcher = new_watcher(shared).launch()
    assert watcher.exit_code() == 1
    assert cause in watcher.output()
    assert postgres.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'", shared["database_url"]) == "1"


@pytest.mark.parametrize("address", ["bus:hun/ter2@{host}/bus", "bus:hunter2@{host}/bus?hunter2"])
def test_a_refusal_to_start_never_shows_the_password(new_watcher, dead_url, address):
    watcher = new_watcher({"database_url": "postgresql://" + address.format(host=dead_url.split("/")[2])}).launch()
    assert watcher.exit_code() == 1
    (line,) = watcher.output().splitlines()
    assert "database_url" in line
    assert "hun" not in line


async def test_the_writers_statements_are_never_compiled(serve, shared):
    """With scans turned off, the planner's costs are high enough to start a compiler that takes 50 ms each time."""
    bus = await serve(shared)
    async with bus.bus._store.writer.alone("a test"):
        assert (await bus.bus._store.engine.write([Query("SHOW jit", {})]))[0][0][0] == "off"


@pytest.mark.parametrize("news", ["heard", "lost"])
async def test_a_commit_too_wide_for_its_news_wakes_only_the_streams_that_it_concerns(serve_two, monkeypatch, news):
    if news == "lost":
        monkeypatch.setattr(Peers, "_hear", lambda self, news: None)
    crowd = [f"reader-{number:050}" for number in range(150)]
    one, two = await serve_two(agents={name: {} for name in ("a", "b", "c", *crowd)})
    async with following(two, "b") as seeing, following(two, "c"):
        work = work_of(monkeypatch)
        await one.call("a", "pings", pings=[{"to": name, "subject": "s"} for name in (*crowd, "b")])
        assert (await next_event(seeing))["type"] == "sent"
        assert (work["wake-ups"], work["queries"]) == (1, 1)
