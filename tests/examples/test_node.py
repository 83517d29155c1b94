import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.pages import ROOT, run

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
WORKER = ROOT / "examples/node/worker.mjs"
LEASE_SECONDS = 6


@pytest.fixture
async def worker(bus):
    settings = {"DISCO_BUS_URL": bus.url, "DISCO_BUS_TOKEN": bus.token("b"), "LEASE_SECONDS": str(LEASE_SECONDS)}
    process = await asyncio.create_subprocess_exec("node", WORKER, env=os.environ | settings)
    yield
    process.kill()
    await process.wait()


async def ask(bus, body):
    reply = (await bus.call("a", "ask", to="b", subject="count", body=body, timeout=40))["reply"]
    return reply["outcome"], reply["body"]


async def test_it_answers_and_a_bad_request_gets_an_error(bus, worker):
    assert (await ask(bus, {"no": "text"}))[0] == "error"
    assert await ask(bus, {"text": "one two  três"}) == ("done", {"words": 3})


async def test_it_renews_its_lease_until_the_request_is_cancelled(bus, worker):
    slow = await bus.call("a", "ping", to="b", subject="count", body={"text": "x", "seconds": 3600})
    leases = set()
    async with asyncio.timeout(40):
        while len(leases - {None}) < 2:
            shown = await bus.call("a", "show", id=slow["id"])
            leases.add(shown.get("lease_until"))
            await asyncio.sleep(0.05)
    assert shown["attempt"] == 1

    await bus.call("a", "cancel", id=slow["id"])
    assert await ask(bus, {"text": "free again"}) == ("done", {"words": 2})


def test_it_outlasts_a_restart_of_the_bus(start_watcher):
    watcher = start_watcher({"agents": {"a": {}, "b": {}}})
    settings = {"DISCO_BUS_URL": watcher.url, "DISCO_BUS_TOKEN": watcher.token("b")}
    asking = sys.executable, "-m", "disco_bus", "ask", "b", "count", "one two three", "--as", "a"
    with subprocess.Popen(["node", WORKER], env=os.environ | settings) as process:
        try:
            assert '"words": 3' in run(*asking)
            watcher.kill()
            watcher.start()
            assert '"words": 3' in run(*asking)
        finally:
            process.kill()
