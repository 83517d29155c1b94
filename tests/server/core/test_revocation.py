"""Revoking a token ends every stream that it opened."""

import asyncio
import json

import aiohttp
import pytest

from tests.support.listeners import eventually
from tests.support.watcher import PATIENCE

AGENTS = {"a": {}, "b": {"expose": True, "anonymous": True}}


def a2a(method):
    message = {"messageId": "m", "role": "ROLE_USER", "parts": [{"text": "hello"}]}
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"message": message}}


async def test_a_rotation_cuts_an_export_a_backup_and_the_log(serve, engine):
    bus = await serve({"agents": AGENTS})
    for _ in range(16):  # More than the sockets' buffers hold.
        await bus.call("a", "ping", to="b", subject="s", body="." * 1_000_000)
    paths = ["/v1/export", *(["/v1/backup"] if engine == "sqlite" else [])]
    streams = [await bus.request("operator", "GET", path) for path in paths]
    streams.append(await bus.request("operator", "GET", "/v1/events", {"Accept": "text/event-stream"}))
    await bus.call("operator", "issue_token", name="operator", rotate=True)
    for stream in streams:
        with pytest.raises(aiohttp.ClientPayloadError):
            await asyncio.wait_for(stream.read(), PATIENCE)


async def test_a_rotation_refuses_an_import_that_is_still_arriving(serve):
    bus, begun = await serve(), asyncio.Event()

    async def upload():
        yield b"\n"
        begun.set()
        await asyncio.Event().wait()

    async def send():
        async with bus.request("operator", "POST", "/v1/import", data=upload()) as response:
            return response.status

    sending = asyncio.create_task(send())
    await eventually(lambda: begun.is_set() and "operator" in bus.bus.presence.last_seen)
    await bus.call("operator", "issue_token", name="operator", rotate=True)
    assert await asyncio.wait_for(sending, 10) == 401


@pytest.mark.parametrize(
    ("caller", "method", "cause"),
    [("a", "SendMessage", "suspended"), ("a", "SendStreamingMessage", "suspended"), (None, "SendMessage", "no longer")],
)
async def test_an_a2a_call_ends_with_the_cause_when_its_caller_is_shut_out(serve, caller, method, cause):
    bus = await serve({"agents": AGENTS})
    headers = {"Authorization": f"Bearer {bus.token(caller)}"} if caller else {}

    async def wait():
        async with bus.session.post(f"{bus.url}/a2a/b", json=a2a(method), headers=headers) as response:
            return (await response.text()).strip().splitlines()[-1].removeprefix("data: ")

    waiting = asyncio.create_task(wait())
    await bus.call("b", "ping_read", wait=PATIENCE)
    await bus.edit_config(agents={"b": {"expose": True}})
    await bus.watcher.poll()
    assert cause in json.loads(await asyncio.wait_for(waiting, 10))["error"]["message"]
