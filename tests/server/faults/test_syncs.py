"""An answer waits for the disk. A kill cannot show that, since it leaves writes with the operating system."""

import asyncio
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from functools import partial

import aiohttp
import psutil
import pytest

from disco_bus.model.errors import Unavailable
from disco_bus.server.entities.file import CHUNK_BYTES
from tests.support.bad_disk import BadDisk, need_strace
from tests.support.postgres import Postgres
from tests.support.watcher import PATIENCE, call

STALL = 0.4
FAILS, STALLS = "error=EIO", f"delay_enter={round(STALL * 1000)}ms"
AGENTS = {"agents": {"a": {}, "b": {}}}
SMALL, LARGE = b"small", b"x" * (CHUNK_BYTES + 1)
# Where a small commit runs depends on how quick the disk has been, so each test settles what counts as quick.
LAUNCH = """
from disco_bus.server.store.engines import sqlite
from disco_bus.watcher import main
assert sqlite.QUICK_COMMIT_SECONDS
sqlite.QUICK_COMMIT_SECONDS = {quick}
main()
"""
ON_BOTH_THREADS = pytest.mark.parametrize("on_the_loop", [True, False], ids=["on the loop", "on the thread"])


class Sender:
    """Plain HTTP, so that no retry hides a refusal."""

    def __init__(self, session, watcher):
        self.session, self.watcher = session, watcher

    def call(self, agent, operation, **arguments):
        return call(self.session, self.watcher.url, self.watcher.token(agent), operation, **arguments)

    def send(self, key):
        return self.call("a", "ping", to="b", subject=key, key=key)

    def _files(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.watcher.token('a')}"}
        return self.session.request(method, f"{self.watcher.url}/v1/files{path}", headers=headers, **options)

    async def upload(self, content):
        async with self._files("POST", "?name=file", data=content) as response:
            if response.status == 503:
                raise Unavailable(await response.text())
            response.raise_for_status()
            return (await response.json())["id"]

    async def is_refused(self, key):
        for attempt in (partial(self.send, key), partial(self.upload, SMALL), partial(self.upload, LARGE)):
            for _ in range(2):  # A repeat must not be answered from what the first try left in memory.
                with pytest.raises(Unavailable):
                    await attempt()

    async def waits_out_the_stall(self):
        """A slow machine only lengthens these times."""
        for attempt in (partial(self.send, "stalled"), partial(self.upload, SMALL)):
            started = time.monotonic()
            await attempt()
            assert time.monotonic() - started >= STALL

    async def has_once_each(self, *keys):
        ids = {key: (await self.send(key))["id"] for key in keys}
        found = (await self.call("operator", "search", from_="a"))["messages"]
        assert sorted((each["subject"], each["id"]) for each in found) == sorted(ids.items())
        for content in (SMALL, LARGE):
            async with self._files("GET", f"/{await self.upload(content)}") as response:
                assert await response.read() == content
        assert (await self.call("operator", "verify"))["differences"] == []


@pytest.fixture
async def session():
    need_strace()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as opened:
        yield opened


def traced(watcher):
    return psutil.Process(watcher.process.pid).children()


def kill(watcher):
    """strace ends with its child, which would outlive strace."""
    if watcher.process.poll() is None:
        for process in traced(watcher) or [watcher.process]:
            process.kill()
    watcher.exit_code()


@pytest.fixture
def on_sqlite(session, new_watcher, tmp_path):
    (folder := tmp_path / "disk").mkdir()
    watcher = new_watcher(AGENTS | {"db_path": str(folder / "bus.sqlite")}, command=[sys.executable])

    def start(fault, on_the_loop):
        disk = BadDisk(folder, ["bus.sqlite", "bus.sqlite-wal"], fault)
        watcher.command = [*disk.command, sys.executable, "-c", LAUNCH.format(quick=3600 * on_the_loop)]
        return disk, watcher.start(), Sender(session, watcher)

    yield start
    kill(watcher)


@ON_BOTH_THREADS
async def test_nothing_is_acknowledged_while_syncs_fail_and_a_key_still_makes_one_message(
    on_sqlite, on_the_loop, tmp_path
):
    disk, watcher, sender = on_sqlite(FAILS, on_the_loop)
    before = await sender.send("before")
    with disk.faulty():
        await sender.is_refused("refused")
        assert (await sender.call("a", "show", id=before["id"]))["subject"] == "before"
    assert (traced(watcher)[0].pid in disk.threads_hit()) == on_the_loop
    await sender.has_once_each("before", "refused")

    # A commit whose sync failed is whole in the WAL, where the next start finds it, and may never reach the disk.
    with disk.faulty():
        with pytest.raises(Unavailable):
            await sender.send("in doubt")
        kill(watcher)
    watcher.command, watcher.forked = None, True
    watcher.start()
    with closing(sqlite3.connect(shutil.copy(tmp_path / "disk/bus.sqlite", "without its wal"))) as rewritten:
        safe = {key for (key,) in rewritten.execute("SELECT key FROM messages")}
    assert (await sender.send("in doubt")).get("duplicate", False) == ("in doubt" in safe)
    assert {"before", "refused"} <= safe
    await sender.has_once_each("before", "refused", "in doubt")


@ON_BOTH_THREADS
async def test_an_answer_waits_for_a_sync_that_stalls(on_sqlite, on_the_loop):
    disk, watcher, sender = on_sqlite(STALLS, on_the_loop)
    await sender.send("before")
    with disk.faulty():
        await sender.waits_out_the_stall()
    assert (traced(watcher)[0].pid in disk.threads_hit()) == on_the_loop
    await sender.has_once_each("before", "stalled")


@pytest.mark.skipif(not Postgres.installed(), reason="PostgreSQL is not installed")
@pytest.mark.parametrize("fault", [FAILS, STALLS], ids=["fails", "stalls"])
async def test_postgres_syncs_before_an_answer_even_if_its_default_is_not_to(session, start_watcher, fault):
    with Postgres(durable=True) as cluster:
        cluster.sql("ALTER SYSTEM SET synchronous_commit = off")
        cluster.sql("ALTER SYSTEM SET restart_after_crash = off")
        cluster.kill()
        disk = BadDisk(cluster.folder / "data/pg_wal", [f"{1:08X}{segment:016X}" for segment in (1, 2)], fault)
        cluster.start(under=disk.command)
        sender = Sender(session, start_watcher(AGENTS | {"database_url": cluster.url("postgres")}))
        await sender.send("before")
        with disk.faulty():
            await (sender.is_refused("stalled") if fault == FAILS else sender.waits_out_the_stall())
        assert disk.threads_hit()
        if fault == FAILS:  # PostgreSQL stops when a sync fails.
            cluster._process.wait(PATIENCE)
            cluster.start()
        async with asyncio.timeout(PATIENCE):
            while True:
                with suppress(Unavailable):
                    return await sender.has_once_each("before", "stalled")
                await asyncio.sleep(0.05)
