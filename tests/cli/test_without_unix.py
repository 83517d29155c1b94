"""What a client's machine needs works without the modules and functions that Windows lacks."""

import json
import os
import signal
import sys

import pytest
from mcp import Client as McpClient
from mcp import StdioServerParameters

from disco_bus import Client
from tests.support.pages import ROOT, run

BOTH_CLIENTS = """
import asyncio
from disco_bus import AsyncClient, Client

async def answer():
    async with AsyncClient("bob") as bob:
        (request,) = await bob.ping_read()
        await bob.reply(request, sum(request.body))

with Client("alice") as alice:
    sent = alice.ping("bob", "sum", [2, 3])
    asyncio.run(answer())
    print(alice.wait(sent).result().body)
"""


@pytest.fixture(autouse=True)
def no_unix(watcher, monkeypatch):
    """For every process that starts after the watcher."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests/support/no_unix"))


def test_the_watcher_cannot_be_imported_so_and_its_command_says_why(cli):
    run(sys.executable, "-c", "import disco_bus.watcher", code=1)
    for command in ("watch", "listen"):
        assert "needs Linux or macOS" in cli(command, code=1).err
    assert "ping" in cli("--help").out  # It loads every command.


def test_both_clients_close_a_loop():
    assert run(sys.executable, "-c", BOTH_CLIENTS) == "5\n"


def test_the_commands_send_look_and_export(cli, tmp_path):
    cli("ping", "bob", "sum", "two and three", "--as", "alice")
    assert "two and three" in cli("read", "--as", "bob").out
    cli("reply", 1, "five", "--as", "bob")
    for words in (["wait", 1], ["thread", 1], ["search", "five"], ["show", 2]):
        assert "five" in cli(*words, "--as", "alice").out
    for words in (["inbox"], ["log"], ["why", 1], ["status"]):
        assert cli(*words, "--as", "alice").out
    cli("export", tmp_path / "bus.jsonl")
    assert "five" in (tmp_path / "bus.jsonl").read_text()
    assert "only a client" in cli("doctor").out


def test_a_machine_joins_and_sends(cli, watcher, tmp_path):
    with Client("operator") as operator:
        code = operator.invite("carol").code
    elsewhere = {"DISCO_BUS_HOME": str(tmp_path / "elsewhere")}
    cli("join", watcher.url, code, **elsewhere)
    cli("ping", "bob", "hello", "--as", "carol", **elsewhere)
    with Client("bob") as bob:
        assert [message.subject for message in bob.ping_read()] == ["hello"]


def test_ctrl_c_withdraws_a_question(spawn):
    asker = spawn("ask", "bob", "ship?", "--require", "yes", "--as", "alice")
    with Client("bob") as bob:
        (question,) = bob.ping_read(wait=40)
        asker.send_signal(signal.SIGINT)
        assert asker.wait(40) == 130
        assert bob.show(question.id).state == "CANCELLED"


@pytest.mark.parametrize(("options", "code"), [([], 0), (["--wake"], 2)])
def test_the_hook_tells_of_mail(cli, options, code):
    with Client("alice") as alice:
        alice.ping("bob", "the-news", None)
    event = json.dumps({"session_id": "one", "hook_event_name": "Stop" if options else "UserPromptSubmit"})
    done = cli("hook", "--as", "bob", *options, stdin=event.encode(), code=code)
    assert "the-news" in done.out + done.err


async def test_the_mcp_server_sends():
    words = ["-m", "disco_bus", "mcp", "--as", "alice"]
    async with McpClient(StdioServerParameters(command=sys.executable, args=words, env=dict(os.environ))) as mcp:
        assert not (await mcp.call_tool("ping", {"to": "bob", "subject": "hello", "body": "there"})).is_error
    with Client("bob") as bob:
        assert [message.body for message in bob.ping_read()] == ["there"]
