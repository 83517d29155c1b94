import asyncio
import subprocess
import sys

import pytest

from disco_bus import AsyncClient
from disco_bus.model.errors import Invalid

THREE_RUNS = """
import asyncio
from disco_bus import AsyncClient

alice = AsyncClient("alice")

async def turn(word):
    await alice.ping("bob", word)  # By the socket.
    child = await alice.spawn_child(word)
    alice.on_ask(lambda ask: word)
    print((await child.ask("alice", "which")).body)
    await child.close()  # By HTTP.

asyncio.run(turn("first"))
asyncio.run(turn("second"))
asyncio.run(alice.close())
"""


def test_an_async_client_works_in_one_asyncio_run_after_another_and_leaks_nothing(watcher):
    done = subprocess.run([sys.executable, "-X", "dev", "-c", THREE_RUNS], capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if not line.startswith("Executing <")]  # Only slow.
    assert (done.stdout.split(), errors) == (["first", "second"], [])


def test_an_async_client_shared_by_two_open_loops_says_so(watcher):
    alice = AsyncClient("alice")
    with asyncio.Runner() as first, asyncio.Runner() as second:
        first.run(alice.me())
        with pytest.raises(Invalid, match="another event loop"):
            second.run(alice.me())
        assert first.run(alice.me()).name == "alice"
        first.run(alice.close())
