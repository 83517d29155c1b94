import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from mcp import Client, StdioServerParameters

from disco_bus import AsyncClient
from disco_bus.mcp import arguments
from disco_bus.mcp.results import BUDGET
from disco_bus.mcp.server import MAX_CALL_SECONDS, server_for

PROGRAM = ["-m", "disco_bus"]


@asynccontextmanager
async def tools_of(name):
    async with AsyncClient(name, retry_for=0) as bus, Client(server_for(bus)) as client:
        yield client


async def use(client, tool, **given):
    result = await client.call_tool(tool, given)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    assert len(result.content[0].text.encode()) <= BUDGET
    return result.structured_content


async def refusal(client, tool, **given):
    result = await client.call_tool(tool, given)
    assert result.is_error
    return result.content[0].text


async def pages(client, tool, **given):
    page = await use(client, tool, **given)
    return page["messages"] + (await pages(client, tool, **given | {"cursor": page["next"]}) if page["next"] else [])


async def whole_body(client, letter):
    text = letter["body"]
    while "next_offset" in letter:
        (letter,) = (await use(client, "ping_read", id=letter["id"], offset=letter["next_offset"]))["messages"]
        text += letter["body"]
    return text


async def printed(*words):
    line = [sys.executable, *PROGRAM, *words]
    return (await asyncio.to_thread(subprocess.run, line, input="", capture_output=True, text=True, check=True)).stdout


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_the_official_client_closes_a_loop_over_stdio(bus, mode):
    asked = await bus.call("a", "ping", to="b", subject="sum", body=[2, 3])
    server = StdioServerParameters(command=sys.executable, args=[*PROGRAM, "mcp", "--as", "b"], env=dict(os.environ))

    async with Client(server, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        (request,) = (await use(client, "ping_read"))["messages"]
        await use(client, "ping", reply_to=request["id"], body={"sum": sum(request["body"])})

    assert list(tools) == ["ping", "ping_read", "inbox", "thread", "search", "wait", "get_file", "schedule"]
    assert "You are b. You can reach: a; c; operator (" in tools["ping"].description
    assert (await bus.call("a", "wait", id=asked["id"]))["reply"]["body"] == {"sum": 5}


async def test_wrong_arguments_are_refused_by_name_and_send_nothing(bus):
    async with tools_of("a") as client:
        assert "Did you mean 'reply_to'" in await refusal(client, "ping", to="b", subject="s", replyTo=1)
        assert "'query'" in await refusal(client, "search", query="x")
        assert "Did you mean 'b'" in await refusal(client, "ping", to="bb", subject="s")
        assert "offset" in await refusal(client, "ping_read", offset=5)
        assert "Did you mean 'wait'" in await refusal(client, "wai")
        assert (await use(client, "search", **{"from": "a"}))["messages"] == []


async def test_a_reply_that_takes_five_minutes_is_waited_for_without_resending(bus, monkeypatch):
    assert arguments.MAX_WAIT_SECONDS < MAX_CALL_SECONDS < 50
    monkeypatch.setattr(arguments, "MAX_WAIT_SECONDS", 0.05)
    async with tools_of("a") as client:
        sent = await use(client, "ping", to="b", subject="slow", wait=300)
        await bus.call("b", "progress", id=(await bus.call("b", "ping_read"))["messages"][0]["id"], text="testing")
        again = await use(client, "wait", id=sent["id"], timeout=300)
        await bus.advance(300)
        await bus.call("b", "ping", reply_to=sent["id"], body="x" * 50_000)
        answered = await use(client, "wait", id=sent["tracking_id"])

        assert (sent["status"], again["status"], again["progress"]) == ("still working", "still working", "testing")
        assert f'wait(id="{sent["tracking_id"]}")' in again["next_step"]
        assert (answered["status"], await whole_body(client, answered["reply"])) == ("done", "x" * 50_000)
    assert (await bus.call("b", "inbox", filter="all"))["total"] == 1


async def test_a_wait_says_how_a_request_ended(bus):
    async with tools_of("a") as client:
        declined, cancelled = [(await use(client, "ping", to="b", subject="s"))["id"] for _ in range(2)]
        await bus.call("b", "ping", reply_to=declined, outcome="declined")
        await bus.call("a", "cancel", id=cancelled)

        assert [(await use(client, "wait", id=id))["status"] for id in (declined, cancelled)] == [
            "declined",
            "cancelled",
        ]


async def test_500_unread_with_one_of_a_megabyte_fit_the_budget_and_all_can_be_reached(bus):
    huge = "".join(f"{number:09}," for number in range(100_000))
    await bus.call("a", "ping", to="b", subject="huge", body=huge)
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "語" * 200, "body": "y" * 900}] * 499)

    briefing = await printed("hook", "--as", "b")
    assert len(briefing) < 3000
    assert "500 unread" in briefing and "inbox lists the rest" in briefing
    async with tools_of("b") as client:
        assert (await use(client, "inbox", limit=500))["total"] == 500
        assert [each["id"] for each in await pages(client, "inbox", limit=500)] == list(range(1, 501))
        mail = await use(client, "ping_read", limit=500)

        assert mail["remaining"] == (await bus.call("b", "inbox"))["total"] == 500 - len(mail["messages"])
        assert await whole_body(client, mail["messages"][0]) == huge


async def test_a_long_thread_is_paged_and_json_bodies_come_back_whole(bus):
    body = {"text": '"\x00語😀' * 3000, "none": None, "big": 2**80}
    first = await bus.call("a", "ping", to="b", subject="s", body=body)
    for _ in range(4):
        await bus.call("a", "ping", to="b", reply_to=first["id"], body=body)

    async with tools_of("a") as client:
        letters = await pages(client, "thread", id=3)

        assert [each["id"] for each in letters] == [1, 2, 3, 4, 5]
        assert json.loads(await whole_body(client, letters[0])) == body


async def test_a_message_with_the_widest_header_still_fits(bus):
    wide = {"subject": "x" + "\x01" * 199, "choices": [f"{n}" + "\x01" * 79 for n in range(5)], "body": "z" * 30_000}
    await bus.call("a", "pings", pings=[{"to": "b", **wide}] * 3)

    async with tools_of("b") as client:
        assert all(each["body"] for each in (await use(client, "ping_read"))["messages"])


async def test_70_expired_messages_count_as_zero_everywhere(bus):
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "old", "expires_in": 60}] * 70)
    await bus.advance(61)

    assert (await bus.call("b", "inbox"))["total"] == 0
    assert await printed("inbox", "--as", "b") == "0 of 0 unread\n"
    assert await printed("hook", "--as", "b") == ""
    async with tools_of("b") as client:
        assert await use(client, "inbox") == {"messages": [], "total": 0, "next": None}
        assert await use(client, "ping_read") == {"messages": [], "remaining": 0}


async def test_a_large_fleet_fits_the_description(serve):
    await serve({"agents": {f"agent-{number}": {"description": "Reviews code."} for number in range(300)}})

    async with tools_of("agent-0") as client:
        description = (await client.list_tools()).tools[0].description

    assert len(description.encode()) < 2000
    assert "300 in all" in description


async def test_a_reply_can_say_what_it_cost(bus):
    asked = await bus.call("a", "ping", to="b", subject="s")

    async with tools_of("b") as client:
        await client.call_tool("ping", {"reply_to": asked["id"], "usage": {"cost_usd": 0.5, "input_tokens": 7}})

    usage = (await bus.call("a", "show", id=asked["id"]))["usage"]
    assert (usage["cost_usd"], usage["input_tokens"]) == (0.5, 7)


async def test_the_tool_list_stays_under_10_kib_with_the_longest_roster(serve):
    await serve({"agents": {f"agent-{number}": {} for number in range(300)}})

    async with tools_of("agent-0") as client:
        listed = await client.list_tools()

    assert len(listed.model_dump_json(by_alias=True, exclude_none=True).encode()) < 10 * 1024


async def test_each_argument_has_a_type_and_no_tool_makes_codex_ask(bus):
    async with tools_of("a") as client:
        tools = (await client.list_tools()).tools

    for tool in tools:
        assert (tool.annotations.destructive_hint, tool.annotations.open_world_hint) == (False, False)
        for schema in tool.input_schema["properties"].values():
            assert all("type" in each for each in schema.get("anyOf", [schema]))
    body = tools[0].input_schema["properties"]["body"]
    assert {each["type"] for each in body["anyOf"]} == {"string", "object", "array", "number", "boolean"}


async def test_arguments_as_models_write_them_mean_what_the_clean_ones_do(bus):
    unset = {"key": "", "reply_to": "", "outcome": " ", "wait": None, "pickup_in": "null", "choices": []}
    async with tools_of("a") as client:
        for priority in ("2", 2.0, " 2.0"):
            await use(client, "ping", to="b", subject=42, priority=priority, expires_in="60", kind="Request", **unset)
        asked = await use(client, "ping", to="operator", subject="s", choices='["yes", 2]', discord_only="False")
        found = (await use(client, "search", to="b", limit="2", since="", cursor=""))["messages"]

        assert [each["subject"] for each in found] == ["42", "42"]
        assert [each["priority"] for each in (await bus.call("b", "inbox"))["messages"]] == [2, 2, 2]
        assert (asked["choices"], asked.get("discord_only")) == (["yes", "2"], None)
        for id in ("1", 1.0):
            assert (await use(client, "thread", id=id, limit=5.0))["messages"][0]["id"] == 1
        assert (await use(client, "thread", id=1, cursor=1))["messages"] == []
        for unclear in (5.5, "5.5", "five", True, "1e999", "0"):
            assert "limit" in await refusal(client, "inbox", limit=unclear)


@pytest.mark.parametrize("body", ["", "5", "null", '{"a": 1}', {"a": ""}, []])
async def test_a_body_is_never_reinterpreted(bus, body):
    async with tools_of("a") as client:
        await use(client, "ping", to="b", subject="s", body=body)

    assert (await bus.call("b", "ping_read"))["messages"][0]["body"] == body


async def test_with_the_bus_down_the_tools_are_listed_and_say_how_to_start_it():
    async with tools_of("a") as client:
        assert len((await client.list_tools()).tools) == 8
        assert "watch" in await refusal(client, "inbox")


def test_without_the_extra_the_command_says_what_to_install():
    script = "import sys; sys.modules['mcp'] = None; from disco_bus.cli import main; main(['mcp', '--as', 'a'])"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert done.returncode == 1
    assert "disco-bus[mcp]" in done.stderr
