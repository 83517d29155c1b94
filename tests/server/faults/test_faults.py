"""A full disk, a locked database, overload and stalled connections: a clear refusal, then recovery with no restart."""

import asyncio
import json
import resource
import socket
import sqlite3
import sys
from contextlib import closing

import aiohttp
import asyncpg
import pytest

from disco_bus.model.errors import Unavailable
from disco_bus.server.api import exchange, server
from disco_bus.server.store.engines import postgres as postgres_engine
from disco_bus.server.store.engines import sqlite
from tests.support.watcher import call

PAIR = {"agents": {"a": {}, "b": {}}, "limits": {"sends_per_minute": 0}}
UPGRADE = f"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}=="


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
async def test_a_full_disk_refuses_sends_keeps_reads_and_loses_nothing(start_watcher):
    watcher = start_watcher(PAIR)
    unlimited = resource.prlimit(watcher.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(watcher.process.pid, resource.RLIMIT_FSIZE, (2**20, unlimited[1]))
    async with aiohttp.ClientSession() as session:

        def as_agent(agent, operation, **arguments):
            return call(session, watcher.url, watcher.token(agent), operation, **arguments)

        acknowledged = 0
        with pytest.raises(Unavailable):
            for _ in range(100):
                await as_agent("a", "ping", to="b", subject="s", body="x" * 100_000)
                acknowledged += 1
        assert 0 < acknowledged == (await as_agent("b", "inbox"))["total"]
        resource.prlimit(watcher.process.pid, resource.RLIMIT_FSIZE, unlimited)
        assert (await as_agent("a", "ping", to="b", subject="s", body="x" * 100_000))["id"] == acknowledged + 1
        assert (await as_agent("operator", "verify"))["differences"] == []


async def test_a_postgres_that_cannot_write_refuses_sends_and_then_recovers(serve, postgres):
    url = postgres.new_database()
    bus = await serve(PAIR | {"database_url": url})
    postgres.sql(
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
        "CREATE TRIGGER no_room BEFORE INSERT ON bodies EXECUTE FUNCTION no_room()",
        url,
    )
    with pytest.raises(Unavailable):
        await bus.call("a", "ping", to="b", subject="s")
    postgres.sql("DROP TRIGGER no_room ON bodies", url)
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 1
    assert await bus.is_consistent()


async def test_a_locked_database_refuses_sends_keeps_reads_and_recovers(serve, database, home, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr(postgres_engine, "_WRITER_SETUP", "SET lock_timeout = 50")
    config = database()
    bus = await serve(PAIR | config)

    async def is_refused():
        with pytest.raises(Unavailable):
            await bus.call("a", "ping", to="b", subject="s")
        return (await bus.call("b", "inbox"))["total"] == 0

    if config:
        other = await asyncpg.connect(config["database_url"])
        await other.execute("BEGIN; SELECT FROM counters FOR UPDATE")
        assert await is_refused()
        await other.close()
    else:
        with closing(sqlite3.connect(home / "bus.sqlite", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert await is_refused()
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 1


async def test_ten_times_what_the_queue_holds_is_refused_not_queued(serve, database, monkeypatch):
    monkeypatch.setattr("disco_bus.server.store.backlog.MAX_WEIGHT", 30)
    bus = await serve(PAIR | database())
    the_writer = bus.bus._store.writer
    async with the_writer._turn:  # As if a commit were taking its time.
        sends = [asyncio.create_task(bus.call("a", "ping", to="b", subject="s")) for _ in range(300)]
        for answered, send in enumerate(asyncio.as_completed(sends), 1):
            with pytest.raises(Unavailable, match="overloaded"):
                await send
            if answered == 270:
                break
        assert the_writer.queued_weight == 30
    await asyncio.wait(sends)
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 31


async def connect(bus, request):
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", int(bus.url.rpartition(":")[2])))
    reader, stream = await asyncio.open_connection(sock=raw, limit=4096)
    stream.write(request.replace("TOKEN", f"Host: bus\r\nAuthorization: Bearer {bus.token('b')}").encode())
    return reader, stream


async def test_a_connection_that_stalls_in_its_headers_or_body_is_ended(serve, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr(exchange, "BODY_SECONDS", 0.1)
    bus = await serve(PAIR)
    in_headers, first = await connect(bus, "POST /v1/ping HTTP/1.1\r\nHo")
    in_body, second = await connect(bus, "POST /v1/ping HTTP/1.1\r\nTOKEN\r\nContent-Length: 99\r\n\r\n{")
    assert await in_headers.read() == b""
    assert b" 503 " in await in_body.readline()
    first.close()
    second.close()


@pytest.mark.parametrize(
    ("route", "header"),
    [
        ("GET /v1/ws", UPGRADE),
        ("GET /v1/export", "Accept: */*"),
        ("GET /v1/status", "Accept: */*"),
        ("POST /v1/ping", "Content-Length: 9"),
        ("POST /v1/ping", "Content-Length: 9\r\nExpect: 100-continue"),
    ],
    ids=["socket", "stream", "answer", "body", "continue"],
)
async def test_a_caller_that_hangs_up_at_once_is_not_logged_as_a_fault(serve, caplog, route, header):
    bus = await serve(PAIR)
    request = f"{route} HTTP/1.1\r\nHost: bus\r\nAuthorization: Bearer {bus.token('operator')}\r\n{header}\r\n\r\n"
    # Blocking calls, so that the request and its end are both waiting, as when a frozen watcher thaws.
    with socket.create_connection(("127.0.0.1", int(bus.url.rpartition(":")[2]))) as caller:
        caller.sendall(request.encode())
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 1
    assert [record.exc_info[1] for record in caplog.records if record.exc_info] == []


async def test_unfinished_uploads_share_a_budget(serve, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_UPLOADING_BYTES", 0)
    bus = await serve(PAIR)
    upload = "POST /v1/ping HTTP/1.1\r\nTOKEN\r\nContent-Length: 3000000\r\n\r\n" + " " * 2_900_000
    connections = [await connect(bus, upload) for _ in range(4)]
    answers = [asyncio.create_task(reader.readline()) for reader, _ in connections]
    assert b" 503 " in await next(asyncio.as_completed(answers))
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 1
    for answer, (_, stream) in zip(answers, connections, strict=True):
        answer.cancel()
        stream.close()


@pytest.mark.parametrize("way", ["http", "socket"])
async def test_a_reader_that_takes_nothing_holds_up_nobody_and_is_dropped(serve, monkeypatch, way):
    monkeypatch.setattr(server, "STALLED_SECONDS", 0.5)
    bus = await serve(PAIR)
    for _ in range(8):
        await bus.call("a", "ping", to="b", subject="s", body="x" * 1_000_000)
    if way == "http":
        reader, stream = await connect(bus, "POST /v1/ping_read HTTP/1.1\r\nTOKEN\r\nContent-Length: 0\r\n\r\n")
    else:
        reader, stream = await connect(bus, f"GET /v1/ws HTTP/1.1\r\nTOKEN\r\n{UPGRADE}\r\n\r\n")
        await reader.readuntil(b"\r\n\r\n")
        frame = json.dumps({"id": 1, "op": "ping_read"}).encode()
        stream.write(bytes([0x81, 0x80 | len(frame), 0, 0, 0, 0]) + frame)
    await bus.until({"id": 8}, "picked_up")
    assert (await bus.call("a", "ping", to="a", subject="unhindered"))["id"] == 9

    # Writing is the only way to learn of the cut without reading.
    with pytest.raises(ConnectionError):
        while True:
            stream.write(b"\r\n" if way == "http" else bytes([0x8A, 0x80, 0, 0, 0, 0]))
            await stream.drain()
            await asyncio.sleep(0.05)
    stream.close()
