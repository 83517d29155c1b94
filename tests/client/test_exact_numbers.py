import asyncio
import copy
import json
import pickle
import subprocess
import sys

import pytest

import disco_bus
from disco_bus import Client, Message
from disco_bus.model.numbers import json_value
from disco_bus.schema.body import encode_body, parse_json
from disco_bus.worker.assistants.prompts import prompt_for
from tests.support.listeners import answer_to, handler_of, listening

NUMBERS = ["1.123456789012345678", "1e400", "-1E-400", "1.10", "1e-07", "1e-7", "0.0000001", "1e+16", "0.1"]
BODY = f'{{"n":[{",".join(NUMBERS)}]}}'
PROGRAM = [sys.executable, "-m", "disco_bus"]


def spellings(text):
    return json.loads(text, parse_float=str, parse_constant=pytest.fail)


def printed(*words):
    return subprocess.run([*PROGRAM, *words], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("sent", [BODY, f'["\\ud800",{BODY}]'])
def test_the_bus_stores_each_number_as_it_was_written(sent):
    assert encode_body(parse_json(sent)).json == sent


@pytest.mark.parametrize("padding", ["", "x" * 70_000], ids=["small", "too large for the socket"])
def test_a_body_that_is_sent_on_loses_no_digit(watcher, connect, padding):
    alice, bob = connect("alice"), connect("bob")
    asked = alice.ping("bob", "pay", [json_value(BODY), padding])
    (message,) = bob.ping_read()
    assert message.body[0]["n"] == list(map(float, NUMBERS))
    assert type(message.body[0]["n"][-1]) is float
    bob.reply(message, pickle.loads(pickle.dumps(copy.deepcopy(message.body))))
    assert alice.wait(asked).result().body_json == f'[{BODY},"{padding}"]'


async def test_an_embedded_bus_loses_no_digit():
    async with disco_bus.embedded() as bus:
        a, b = await bus.agent("a"), await bus.agent("b")
        await a.ping("b", "pay", json_value(BODY), expires_in=json_value("60.50"))
        assert (await b.ping_read())[0].body_json == BODY


def test_the_command_line_takes_and_prints_numbers_as_they_were_written(watcher):
    printed("ping", "bob", "pay", BODY, "--json-body", "--as", "alice")
    assert spellings(printed("read", "--json", "--as", "bob"))["messages"][0]["body"] == {"n": NUMBERS}
    with Client("bob") as bob:
        bob.reply(1, bob.show(1).body)
    assert spellings(printed("wait", "1", "--as", "alice")) == {"n": NUMBERS}
    assert BODY in printed("log")


async def test_a_script_gets_numbers_as_they_were_written(bus):
    async with listening(handler_of("script", command="cat")) as asker:
        assert spellings((await answer_to(asker, json_value(BODY))).body)["body"] == {"n": NUMBERS}


def test_an_assistant_gets_numbers_as_they_were_written():
    assert ", ".join(NUMBERS).encode() in prompt_for(Message.from_wire({"body": json_value(BODY)}), "b", "")


async def test_mcp_takes_and_gives_numbers_as_they_were_written(bus):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = await asyncio.create_subprocess_exec(*PROGRAM, "mcp", "--as", "a", **pipes)

    async def call(method, params):
        server.stdin.write(f'{{"jsonrpc":"2.0","id":1,"method":"{method}","params":{params}}}\n'.encode())
        return spellings(await server.stdout.readline())["result"]

    try:
        client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        await call("initialize", json.dumps(client))
        server.stdin.write(b'{"jsonrpc":"2.0","method":"notifications/initialized"}\n')
        await call("tools/call", f'{{"name":"ping","arguments":{{"to":"b","subject":"s","wait":0.00,"body":{BODY}}}}}')
        result = await call("tools/call", '{"name":"thread","arguments":{"id":1}}')
    finally:
        server.stdin.close()
        await server.wait()
    assert result["structuredContent"]["messages"][0]["body"] == {"n": NUMBERS}
    assert spellings(result["content"][0]["text"]) == result["structuredContent"]


async def test_a_setting_may_be_written_with_any_digits(bus):
    settings = b'{"name": "d", "stale_seconds": 90.50, "body_schema": {"maximum": 1.50}}'
    async with bus.request("operator", "POST", "/v1/agents", data=settings) as response:
        assert response.ok, await response.text()
    (added,) = [agent for agent in (await bus.call("operator", "agents"))["agents"] if agent["name"] == "d"]
    assert (added["delivery"]["stale_seconds"], added["delivery"]["body_schema"]) == (90.5, {"maximum": 1.5})
