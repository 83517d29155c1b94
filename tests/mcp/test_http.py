import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from disco_bus.server.api.mcp import MAX_CALL_BYTES
from tests.support.watcher import PATIENCE

JSON = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
MODES = pytest.mark.parametrize("mode", ["auto", "legacy"])


@asynccontextmanager
async def over_http(bus, name, mode="auto"):
    headers = {"Authorization": f"Bearer {bus.token(name)}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=PATIENCE, trust_env=False) as http,
        Client(streamable_http_client(f"{bus.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def use(client, tool, **given):
    result = await client.call_tool(tool, given)
    assert not result.is_error, result.content
    return result.structured_content


def call(tool, **given):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": given}})


async def post(bus, data, agent="a", **headers):
    async with bus.request(agent, "POST", "/mcp", JSON | headers, data=data) as response:
        return response.status, await response.text()


@MODES
async def test_a_client_over_http_closes_a_loop_with_one_over_stdio(bus, mode):
    line = ["-m", "disco_bus", "mcp", "--as", "b"]
    stdio = StdioServerParameters(command=sys.executable, args=line, env=dict(os.environ))

    async with over_http(bus, "a", mode) as far, Client(stdio, mode=mode) as near:
        asking = asyncio.create_task(use(far, "ping", to="b", subject="sum", body=[2, 3], wait=30))
        (request,) = (await use(near, "ping_read", wait=30))["messages"]
        await use(near, "ping", reply_to=request["id"], body={"sum": sum(request["body"])})
        answered = await asking
        fars, nears = (await far.list_tools()).tools, (await near.list_tools()).tools

    assert (request["from"], answered["status"], answered["reply"]["body"]) == ("a", "done", {"sum": 5})
    assert fars[1:] == nears[1:] and fars[0].input_schema == nears[0].input_schema
    assert "You are a." in fars[0].description


async def test_each_caller_sees_only_what_its_token_may(bus):
    sent = await bus.call("a", "ping", to="b", subject="private")

    async with over_http(bus, "b") as b, over_http(bus, "c") as c:
        own, other = await asyncio.gather(*(each.call_tool("thread", {"id": sent["id"]}) for each in (b, c)))

    assert (own.is_error, other.is_error) == (False, True)


@pytest.mark.parametrize(
    ("headers", "status", "words"),
    [
        ({"Authorization": ""}, 401, "Bearer"),
        ({"Authorization": "Bearer wrong"}, 401, "token"),
        ({"Authorization": "Bearer ${DISCO_BUS_TOKEN}"}, 401, "Set that variable"),
        ({"Origin": "https://elsewhere.example"}, 403, "another site"),
        ({"Origin": "null"}, 403, "another site"),
    ],
)
async def test_a_call_with_no_good_token_or_from_another_site_sends_nothing(bus, headers, status, words):
    ping = call("ping", to="b", subject="s")
    refused, text = await post(bus, ping, **headers)

    assert (refused, words in text) == (status, True)
    assert (await bus.call("b", "inbox"))["total"] == 0
    await post(bus, ping, Origin=bus.url)
    assert (await bus.call("b", "inbox"))["total"] == 1


async def test_what_is_no_call_is_refused_as_the_protocol_says(bus):
    assert (await post(bus, '{"jsonrpc": "2.0", "method": "notifications/initialized"}'))[0] == 202
    for junk in (b"", b"{", b"\xff\xfe{", b"\xff", b"[" * 100_000):
        assert (await post(bus, junk))[0] == 400
    assert (await post(bus, call("ping", to="b", subject="s", body="x" * MAX_CALL_BYTES)))[0] == 413
    async with bus.request("a", "GET", "/mcp") as response:
        assert (response.status, response.headers["Allow"]) == (405, "POST")


async def test_numbers_keep_their_digits(bus):
    body = '{"n":[1.10,1e400,0.1,12345678901234567890123]}'
    await post(bus, call("ping", to="b", subject="s", body="BODY").replace('"BODY"', body))

    assert f'"body":{body}' in (await post(bus, call("ping_read"), "b"))[1]


@MODES
async def test_a_reader_who_has_left_is_handed_no_mail(bus, mode):
    async with over_http(bus, "b", mode) as client:
        reading = asyncio.create_task(use(client, "ping_read", wait=30))
        await bus.parked(1)
        reading.cancel()
    await bus.parked(0)

    assert await bus.history(await bus.call("a", "ping", to="b", subject="s")) == ["sent", "delivered"]


async def test_without_the_extra_the_route_says_what_to_install(bus, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delitem(sys.modules, "disco_bus.mcp.http", raising=False)
        patch.setitem(sys.modules, "mcp.server.streamable_http_manager", None)
        status, text = await post(bus, call("inbox"))

    assert (status, "disco-bus[mcp]" in text) == (501, True)
    assert (await post(bus, call("inbox")))[0] == 200


def test_a_watcher_loads_the_sdk_only_when_an_agent_first_calls(start_watcher):
    watcher = start_watcher({"agents": {"a": {}}}, env={"PYTHONPROFILEIMPORTTIME": "1"})

    def status_for(token):
        headers = JSON | {"Authorization": f"Bearer {token}"}
        with httpx2.Client(headers=headers, timeout=PATIENCE, trust_env=False) as http:
            return http.post(f"{watcher.url}/mcp", content=call("inbox")).status_code

    assert " mcp.server" not in watcher.output()
    assert status_for(watcher.token("a")) == 200
    watcher.wait_for_output(" mcp.server")
