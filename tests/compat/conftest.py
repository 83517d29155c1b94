"""Opening what an earlier version stored, at the moment when it stopped."""

import json
import socket
import sqlite3
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest

from disco_bus.server.core import followers
from disco_bus.server.discord.api import channels
from disco_bus.server.entities.clock import Clock
from tests.compat import stalling
from tests.compat.answers import ELSEWHERE, HERE
from tests.support.assistants import install
from tests.support.discord.world import Post
from tests.support.watcher import Served, call


@dataclass
class Old:
    bus: Served
    given: dict  # What its maker noted beside the database.
    expected: dict  # What the bus said then.

    def call(self, agent, operation, /, **arguments):
        """With the token that it had then."""
        return call(self.bus.session, self.bus.url, self.given["tokens"][agent], operation, **arguments)

    def message(self, subject):
        """As it was then."""
        return min((each for each in self.expected["messages"] if each["subject"] == subject), key=lambda m: m["id"])

    def show(self, subject):
        return self.call("operator", "show", id=self.message(subject)["id"])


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


async def load_dump(engine, script, place, home):
    home.mkdir(mode=0o700)
    if engine == "sqlite":
        with closing(sqlite3.connect(home / "bus.sqlite")) as db:
            db.executescript(script)
    else:
        import asyncpg

        db = await asyncpg.connect(place["database_url"])
        await db.execute(script)
        await db.close()


def load_home(given, home, outbox):
    tokens = {f"tokens/{name}": f"{token}\n" for name, token in given["tokens"].items()}
    for name, text in (tokens | given.get("home", {})).items():
        if outbox or not name.startswith("outbox/"):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text, encoding="utf-8")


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


@pytest.fixture
def open_old(engine, place, serve, home, new_watcher, monkeypatch, tmp_path):
    """An export goes to a new home. A dump has its own, whose outbox would send at once and so must be asked for."""

    def read(version, name):
        return (HERE / f"v{version}" / name).read_text(encoding="utf-8").replace(ELSEWHERE, str(tmp_path))

    async def open_from(version, source, outbox=False, discord=None):
        expected, config = defaultdict(list), {}
        for line in read(version, f"{'sqlite' if source == 'export' else engine}.expected.jsonl").split("\n")[:-1]:
            kind, row = json.loads(line)
            expected[kind].append(row)
        (given,) = expected.pop("given")
        monkeypatch.setattr(Clock, "now", lambda _: given["now"])
        monkeypatch.setattr(Clock, "steady", lambda _: 0)
        monkeypatch.setattr(followers, "LEASE_SECONDS", 0)  # The old watcher's roles need not be waited for.
        if source != "export":
            await load_dump(engine, read(version, f"{engine}.sql"), place, home)
            load_home(given, home, outbox)
            install(tmp_path / "bin")
            (tmp_path / "repo").mkdir()
            config |= given.get("config", {})
        if discord:
            monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
            monkeypatch.setattr(channels, "_WINDOW_SECONDS", 0)
            discord.channel("alerts").posts += [Post(**each) for each in given.get("posts", [])]
            config["discord"] = discord.config(**given.get("discord", {}))
        if source == "killed migration":
            await kill_in_mid_migration(engine, place, new_watcher)
        bus = await serve(place | config)
        if source == "export":
            async with bus.request("operator", "POST", "/v1/import", data=read(version, "export.jsonl")) as response:
                assert (await response.json()).get("warnings") == [], await response.text()
        return Old(bus, given, expected)

    return open_from
