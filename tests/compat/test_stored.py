"""What version 1 stored opens whole. If one of these fails, mend the code: the files in v1/ never change."""

import hashlib
import json
import re
import socket
import sqlite3
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from functools import partial
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from disco_bus.model.errors import Unauthorized
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.core import followers
from disco_bus.server.discord.api import channels
from disco_bus.server.discord.mirror import entries
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store import migrations
from tests.compat import stalling
from tests.compat.answers import KEYED, V1, answers
from tests.server.discord.conftest import discord  # noqa: F401
from tests.support.discord import standin
from tests.support.watcher import call

DAY = 86400
EXPIRING, LEASED, DEFERRED = 28, 30, 31


def as_far_as_known(now, then):
    """`now` without the fields that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_far_as_known(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as_known, now, then))
    return now


@pytest.fixture
def place(database, monkeypatch):
    """An empty database. Sockets reach only it and the watcher, never an address that the files hold."""
    config = database()
    allowed = {urlsplit(config.get("database_url", "")).port}
    connect, listen = socket.socket.connect, socket.socket.listen

    def noting(self, *backlog):
        listen(self, *backlog)
        allowed.add(self.getsockname()[1])

    def guarded(self, address):
        if address[0] != "127.0.0.1" or address[1] not in allowed:
            raise ConnectionRefusedError
        connect(self, address)

    monkeypatch.setattr(socket.socket, "listen", noting)
    monkeypatch.setattr(socket.socket, "connect", guarded)
    return config


async def load_dump(engine, place, home):
    script = (V1 / f"{engine}.sql").read_text(encoding="utf-8")
    if engine == "sqlite":
        home.mkdir(mode=0o700)
        with closing(sqlite3.connect(home / "bus.sqlite")) as db:
            db.executescript(script)
    else:
        import asyncpg

        db = await asyncpg.connect(place["database_url"])
        await db.execute(script)
        await db.close()


@pytest.fixture
def open_old(engine, place, serve, home, new_watcher, monkeypatch):
    """Gives a bus on what version 1 left, at the moment when it stopped, and what that bus said then."""

    async def open_from(source, **config):
        expected = defaultdict(list)
        for line in (V1 / f"{'sqlite' if source == 'export' else engine}.expected.jsonl").read_bytes().splitlines():
            kind, row = json.loads(line)
            expected[kind].append(row)
        (given,) = expected.pop("given")
        monkeypatch.setattr(Clock, "now", lambda _: given["now"])
        monkeypatch.setattr(Clock, "steady", lambda _: 0)
        if source != "export":
            await load_dump(engine, place, home)
            (home / "tokens").mkdir(parents=True)
            for name, token in given["tokens"].items():
                (home / "tokens" / name).write_text(f"{token}\n")
        if source == "killed migration":
            await kill_in_mid_migration(engine, place, new_watcher)
        bus = await serve(place | config)
        if source == "export":
            async with bus.request(
                "operator", "POST", "/v1/import", data=(V1 / "export.jsonl").read_bytes()
            ) as response:
                assert (await response.json()).get("warnings") == [], await response.text()
        return bus, given, expected

    return open_from


async def kill_in_mid_migration(engine, place, new_watcher):
    async with AsyncExitStack() as stack:
        if engine == "postgres":
            import asyncpg

            db = await asyncpg.connect(place["database_url"])
            stack.push_async_callback(db.close)
            await db.execute(f"SELECT pg_advisory_lock({stalling.LOCK})")
        watcher = new_watcher(place, command=[sys.executable, stalling.__file__]).launch()
        watcher.wait_for_output(stalling.stalling_step(engine))
        watcher.kill()
    assert "from schema version 1 to" in watcher.output()
    assert "Migrated" not in watcher.output()


@pytest.mark.parametrize("source", ["dump", "export", "killed migration"])
async def test_a_bus_of_version_1_opens_whole_and_carries_on(source, open_old):
    bus, given, expected = await open_old(source)
    await bus.watcher.poll()

    assert await bus.is_consistent()
    found = await answers(bus)
    since = found["events"][len(expected["events"]) :]
    assert [event for event in since if event["message_id"]] == []  # Only presence may have been announced.
    del found["events"][len(expected["events"]) :]
    for kind, rows in expected.items():
        assert as_far_as_known(found[kind], rows) == rows

    using = partial(call, bus.session, bus.url)
    for name, token in given["tokens"].items():
        assert (await using(token, "me"))["name"] == name
        assert source == "export" or bus.token(name) == token
    assert (await using(given["session"], "show", id=1))["id"] == 1
    with pytest.raises(Unauthorized):
        await using(given["revoked"], "me")
    invitation = {"Authorization": f"Bearer {given['invitation']}"}
    async with bus.session.post(bus.url + OPERATIONS["join"].path, json={}, headers=invitation) as joined:
        assert (await joined.json())["name"] == "invited"

    a, b = (partial(using, given["tokens"][name]) for name in "ab")
    old = await a("ping", **KEYED)
    assert old["duplicate"]
    new = await a("ping", to="b", subject="crème anglaise")
    assert new["id"] == len(expected["messages"]) + 1
    for asked in (old, new):
        await b("ping", reply_to=asked["id"], body="yes")
        assert (await a("wait", id=asked["id"]))["reply"]["body"] == "yes"
    assert {old["id"], new["id"]} <= {each["id"] for each in (await a("search", q="creme"))["messages"]}
    assert 6 in [each["id"] for each in (await bus.call("operator", "search", q="translat"))["messages"]]
    assert len((await a("publish", channel="build.again", subject="s"))["receipts"]) == 2
    assert (await bus.call("operator", "resume", name="resting"))["messages"] == 1
    assert await bus.is_consistent()


@pytest.mark.parametrize("source", ["dump", "export"])
async def test_leases_and_deferrals_of_version_1_run_on_and_end_in_their_time(source, open_old):
    bus, given, _ = await open_old(source)
    a, b = (partial(call, bus.session, bus.url, given["tokens"][name]) for name in "ab")

    async def states():
        return [(await a("show", id=id))["state"] for id in (EXPIRING, LEASED, DEFERRED)]

    assert [each["id"] for each in (await b("ping_read", id=LEASED, lease=DAY, key="read"))["messages"]] == [LEASED]
    await bus.advance(DAY - 60)
    assert await states() == ["DELIVERED", "PICKED_UP", "SENT"]
    await bus.advance(120)
    await bus.advance(600)  # The pause before another attempt.
    assert (await states())[0] == "FAILED"
    for id, attempt in [(LEASED, 2), (DEFERRED, 1)]:
        assert [each["attempt"] for each in (await b("ping_read", id=id))["messages"]] == [attempt]
        await b("ping", reply_to=id, attempt=attempt, body="at last")
        assert (await a("wait", id=id, timeout=0))["reply"]["body"] == "at last"
    assert await bus.is_consistent()


async def test_the_discord_feed_of_version_1_goes_on_from_its_cursor(open_old, discord, monkeypatch):  # noqa: F811
    monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
    monkeypatch.setattr(channels, "_WINDOW_SECONDS", 0)
    for name, seconds in {"LEASE_SECONDS": 1.5, "BEAT_SECONDS": 0.25, "SAFE_SECONDS": 1.0}.items():
        monkeypatch.setattr(followers, name, seconds)  # The old watcher's lease must run out first.
    monkeypatch.setattr(entries, "DIGEST_OVER", 500)
    monkeypatch.setattr(standin, "shell_hints", lambda *_: [])  # Version 1 left an unconfirmed post that has one.
    _, _, expected = await open_old("dump", discord=discord.config())

    def shown():
        return [int(id) for entry in discord.entries("dispatch") for id in re.findall(r"Tracking: bus-(\d+)", entry)]

    await discord.until(lambda: LEASED in shown())
    records = {each["key"]: each["value"] for each in expected["records"]}
    assert shown()[0] == records["discord.dispatch.outbox"]["about"]["messages"][0]
    assert not {1, 2, 3, 4} & set(shown())  # Version 1 posted these.
    assert {8, 9, 10, 19, 20, EXPIRING} <= set(shown())


def test_released_migrations_and_the_files_of_version_1_never_change():
    """A change to the schema is a new migration. When it is released, its checksum is a new line of frozen.sha256."""
    frozen = dict(line.split()[::-1] for line in (V1.parent / "frozen.sha256").read_text().splitlines())
    present = [*(file for file in files(migrations).iterdir() if file.name.startswith("0001_")), *V1.glob("[!.]*")]
    texts = {file.name: file.read_text(encoding="utf-8") for file in present}
    assert {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()} == frozen
