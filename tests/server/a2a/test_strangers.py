"""Who may not reach an exposed agent: a web page, and a new agent under a removed one's name."""

import json

import pytest

from tests.server.a2a.test_inbound import AGENTS, rpc, said, send

CARD = "/a2a/b/.well-known/agent-card.json"
JSON = {"Content-Type": "application/json"}


async def status_of(bus, path, headers):
    params = {"message": said(), "configuration": {"returnImmediately": True}}
    data = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": params})
    sent = {"method": "POST", "data": data} if path == "/a2a/b" else {"method": "GET"}
    async with bus.session.request(url=bus.url + path, headers=headers, **sent) as response:
        return response.status


async def test_no_web_page_can_drive_a_route_that_needs_no_token(serve):
    bus = await serve({"agents": AGENTS})
    rebound = {"Host": "other.example:7342", "Origin": "http://other.example:7342", "Sec-Fetch-Site": "same-origin"}
    for headers, status in [
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "text/plain; application/json"}, 415),
        (JSON | {"Origin": "https://other.example"}, 403),
        (JSON | {"Origin": "null"}, 403),
        (JSON | rebound, 403),
    ]:
        assert await status_of(bus, "/a2a/b", headers) == status, headers
    assert (await bus.call("b", "inbox"))["messages"] == []
    for path in ("/", "/static/app.js", "/healthz", "/openapi.json", CARD):
        assert await status_of(bus, path, {"Origin": "https://other.example"}) == 403
        assert await status_of(bus, path, {"Origin": bus.url}) == 200
    assert await status_of(bus, CARD, {"Host": "other.example:7342"}) == 403
    assert await status_of(bus, "/healthz", {"Host": "monitor.example"}) == 200


@pytest.mark.parametrize("host", [{}, {"Host": "bus.example"}])
async def test_callers_behind_a_proxy_are_admitted(serve, host):
    bus = await serve({"agents": AGENTS, "public_url": "https://bus.example/"})
    for path in ("/a2a/b", CARD, "/static/app.js"):
        for origin in ({}, {"Origin": "https://bus.example"}):
            assert await status_of(bus, path, {"Content-Type": "application/a2a+json"} | host | origin) == 200


async def test_a_new_agent_finds_no_task_of_the_removed_one_whose_name_it_has(serve):
    bus = await serve({"agents": AGENTS})
    await bus.call("operator", "add_agent", name="temp")
    task = await send(bus, "temp", messageId="same")
    await bus.call("operator", "remove_agent", name="temp")
    await bus.call("operator", "add_agent", name="temp")
    assert await rpc(bus, "temp", "GetTask", id=task["id"]) == -32001
    assert (await rpc(bus, "temp", "ListTasks"))["tasks"] == []
    assert await send(bus, "temp", contextId=task["contextId"]) == -32602
    assert (await send(bus, "temp", messageId="same"))["id"] != task["id"]
