"""What version 1 stored opens whole. If one of these fails, mend the code: the files in v1/ never change."""

import hashlib
import json
import socket
import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import partial
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from disco_bus.model.errors import Unauthorized
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store import migrations
from tests.compat.answers import KEYED, V1, answers
from tests.support.watcher import call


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


@pytest.mark.parametrize("source", ["dump", "export"])
async def test_a_bus_of_version_1_opens_whole_and_carries_on(source, engine, place, serve, home, monkeypatch):
    expected = defaultdict(list)
    for line in (V1 / f"{engine if source == 'dump' else 'sqlite'}.expected.jsonl").read_bytes().splitlines():
        kind, row = json.loads(line)
        expected[kind].append(row)
    (given,) = expected.pop("given")
    monkeypatch.setattr(Clock, "now", lambda _: given["now"])
    monkeypatch.setattr(Clock, "steady", lambda _: 0)
    if source == "dump":
        await load_dump(engine, place, home)
    bus = await serve(place)
    if source == "export":
        async with bus.request("operator", "POST", "/v1/import", data=(V1 / "export.jsonl").read_bytes()) as response:
            assert (await response.json()).get("warnings") == [], await response.text()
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


def test_released_migrations_and_the_files_of_version_1_never_change():
    """A change to the schema is a new migration. When it is released, its checksum is a new line of frozen.sha256."""
    frozen = dict(line.split()[::-1] for line in (V1.parent / "frozen.sha256").read_text().splitlines())
    present = [*(file for file in files(migrations).iterdir() if file.name.startswith("0001_")), *V1.glob("[!.]*")]
    texts = {file.name: file.read_text(encoding="utf-8") for file in present}
    assert {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()} == frozen
