import asyncio
import os
import shutil

import pytest

from tests.support.pages import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
LEASE_SECONDS = 6


@pytest.fixture
async def worker(bus):
    settings = {"DISCO_BUS_URL": bus.url, "DISCO_BUS_TOKEN": bus.token("b"), "LEASE_SECONDS": str(LEASE_SECONDS)}
    process = await asyncio.create_subprocess_exec("node", ROOT / "examples/node/worker.mjs", env=os.environ | settings)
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
