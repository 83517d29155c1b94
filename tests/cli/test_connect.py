import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from string import Template

import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from disco_bus import Client

SERVERS, SETTINGS, CODEX = Path(".mcp.json"), Path(".claude/settings.local.json"), Path(".codex/config.toml")


@pytest.fixture(autouse=True)
def project(home, tmp_path, monkeypatch):
    (folder := tmp_path / "my project").mkdir()
    monkeypatch.chdir(folder)


@pytest.fixture
def known(home):
    """An agent whose token is on file needs no running bus."""
    (home / "tokens").mkdir(parents=True)
    for name in ("bob", "carol"):
        (home / "tokens" / name).write_text("token")


def put(file, text):
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(text.encode())


def files():
    return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}


async def test_what_connect_writes_works_with_no_environment_and_takes_another_name(watcher, cli):
    cli("connect", "claude", "--as", "coder")
    Client("alice").pings([{"to": "coder", "subject": "s"}, {"to": "bob", "subject": "s"}])
    hooks = json.loads(SETTINGS.read_text())["hooks"]
    server = json.loads(SERVERS.read_text())["mcpServers"]["disco-bus"]

    def run(hook, **env):
        return subprocess.run(hook["command"], shell=True, input="", capture_output=True, text=True, env=env)

    assert "for coder: 1 unread" in run(hooks["SessionStart"][0]["hooks"][0]).stdout
    waker = hooks["Stop"][0]["hooks"][1]
    woken = run(waker, DISCO_BUS_AGENT="bob")
    assert hooks["StopFailure"] == [{"hooks": [waker]}]
    assert (waker["asyncRewake"], woken.returncode) == (True, 2)
    assert "for bob: 1 unread" in woken.stderr
    started = mcp.StdioServerParameters(command=server["command"], args=server["args"], env={"DISCO_BUS_AGENT": "bob"})
    async with mcp.Client(started) as client:
        assert "You are bob." in (await client.list_tools()).tools[0].description
    assert Path(server["command"]).is_absolute()
    assert not any(watcher.token("coder").encode() in content for content in files().values())


def test_the_users_claude_settings_survive_connecting_twice_renaming_and_removing(known, cli):
    theirs = {"model": "é", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint"}]}]}}
    put(SETTINGS, "\ufeff" + json.dumps(theirs, indent=4).replace("\n", "\r\n"))
    SETTINGS.chmod(0o640)

    cli("connect", "claude", "--as", "bob")
    once = files()
    assert "unchanged" in cli("connect", "claude", "--as", "bob").out
    assert files() == once
    cli("connect", "claude", "--as", "carol", "--no-wake")
    assert [SETTINGS.read_text().count(word) for word in ("as bob", "as carol", "--wake", "make lint")] == [0, 3, 0, 1]
    cli("connect", "claude", "--remove")

    assert list(files()) == [SETTINGS]
    assert json.loads(SETTINGS.read_text()) == theirs
    assert SETTINGS.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "theirs",
    [
        '# Mine.\r\nmodel  = "x"  # why\r\n',
        '[mcp_servers.a]\ncommand = "a"\n\n[tui]\nx = 1\n\n[mcp_servers.b]\ncommand = "b" # kept\n',
        'mcp_servers = {a = {command = "a"}}  # inline\n',
        'mcp_servers.a.command = "a"\nmodel = "x"\n',
        '[mcp_servers.a]\ncommand = "a"\n\n# Off until the audit.\n[features]\nweb = false\n# The end.\n',
        'notes = """\n[mcp_servers.disco-bus]\n# it\'s "text" [\n"""\n"a=b" = [ # ]\n  [1],\n]\n[[rules]]\nx = 1\n',
    ],
)
def test_the_users_codex_text_is_kept(known, cli, theirs):
    put(CODEX, theirs)

    cli("connect", "codex", "--as", "bob")
    assert "unchanged" in cli("connect", "codex", "--as", "bob").out
    assert "inline" in theirs or CODEX.read_bytes().decode().startswith(theirs)
    settings = tomllib.loads(CODEX.read_text())
    ours = settings["mcp_servers"].pop("disco-bus")
    assert settings == {"mcp_servers": {}} | tomllib.loads(theirs)
    assert "bob" in ours["args"] and "DISCO_BUS_AGENT" in ours["env_vars"]
    cli("connect", "codex", "--remove")

    assert CODEX.read_bytes().decode() == theirs


def test_comments_in_and_around_our_codex_entry_outlive_every_change(known, cli):
    below = "\n# Off until the audit.\n[features]\nweb = false\n"
    ours = '[mcp_servers."disco-bus"] # one\n# two\ncommand = "x" # three\nargs = [\n  "a#b", # four\n]\n'
    put(CODEX, f"# zero\n{ours}tool_timeout_sec = 90\n\n[mcp_servers.disco-bus.env]\nA = '1' # five\n{below}")

    for words in (["--as", "bob"], ["--url", "https://bus.example"], ["--as", "carol"], ["--remove"]):
        cli("connect", "codex", *words)
        text = CODEX.read_text()
        assert re.findall(r"# (\w+)", text) == ["zero", "one", "two", "three", "four", "five", "Off"]
        assert text.endswith(below)
        assert ("tool_timeout_sec = 90" in text) == (words != ["--remove"])
    assert tomllib.loads(text) == {"features": {"web": False}}


@pytest.mark.parametrize("ending", ["", "/", "/mcp"])
def test_a_url_entry_replaces_a_local_one_and_names_the_tokens_variable(known, cli, ending):
    for assistant in ("claude", "codex"):
        cli("connect", assistant, "--as", "bob")
        cli("connect", assistant, "--url", f"https://bus.example/fleet{ending}", DISCO_BUS_TOKEN="secret")

    url, headers = "https://bus.example/fleet/mcp", {"Authorization": "Bearer ${DISCO_BUS_TOKEN}"}
    assert json.loads(SERVERS.read_text())["mcpServers"]["disco-bus"] == {
        "type": "http",
        "url": url,
        "headers": headers,
    }
    codex = tomllib.loads(CODEX.read_text())["mcp_servers"]["disco-bus"]
    assert codex == {"url": url, "bearer_token_env_var": "DISCO_BUS_TOKEN"}
    assert not any(b"secret" in content or b"bob" in content for content in files().values())
    for assistant in ("claude", "codex"):
        cli("connect", assistant, "--remove")
    assert files() == {}


async def test_what_connect_url_writes_works_with_only_a_token(watcher, cli, tmp_path):
    cli("connect", "claude", "--url", watcher.url, DISCO_BUS_HOME=str(tmp_path / "elsewhere"))
    Client("alice").ping("bob", "s")
    env = {"DISCO_BUS_TOKEN": watcher.token("bob"), "DISCO_BUS_AGENT": "alice"}
    server = json.loads(SERVERS.read_text())["mcpServers"]["disco-bus"]
    hook = json.loads(SETTINGS.read_text())["hooks"]["SessionStart"][0]["hooks"][0]["command"]

    assert "for bob: 1" in subprocess.run(hook, shell=True, input="", capture_output=True, text=True, env=env).stdout
    headers = {name: Template(value).substitute(env) for name, value in server["headers"].items()}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=30, trust_env=False) as http,
        mcp.Client(streamable_http_client(server["url"], http_client=http)) as client,
    ):
        assert "You are bob." in (await client.list_tools()).tools[0].description


def test_plain_http_to_a_public_host_is_written_only_with_consent(cli):
    assert "--allow-http" in cli("connect", "claude", "--url", "http://bus.example.com", code=1).err
    assert files() == {}
    cli("connect", "claude", "--url", "http://bus.example.com", "--allow-http")
    assert "--allow-http" in SETTINGS.read_text()


def test_print_changes_nothing_and_needs_no_bus(cli, home):
    printed = cli("connect", "codex", "--as", "new", "--print").out

    assert os.fspath(home) in tomllib.loads(printed)["mcp_servers"]["disco-bus"]["args"]
    assert files() == {}
    assert not home.exists()


@pytest.mark.parametrize(
    ("assistant", "file", "text"),
    [
        ("claude", SETTINGS, '{"model": 1,}'),
        ("claude", SETTINGS, '{"hooks": []}'),
        ("codex", CODEX, "model = "),
        ("codex", CODEX, 'mcp_servers.disco-bus.command = "a"\nmodel = "x"\n'),
    ],
)
def test_a_file_that_cannot_be_edited_safely_is_named_and_nothing_is_written(known, cli, assistant, file, text):
    put(file, text)

    assert str(file) in cli("connect", assistant, "--as", "bob", code=1).err
    assert files() == {file: text.encode()}


def test_a_slip_in_a_json_file_is_called_by_its_name(known, cli):
    put(SERVERS, "// Mine.\n{}")

    assert "line 1, column 1: a comment" in cli("connect", "claude", "--as", "bob", code=1).err


def test_an_assistant_cannot_be_the_operator(cli):
    assert "built in" in cli("connect", "claude", "--as", "Operator", code=2).err


def test_approvals_are_refused_where_the_assistant_could_answer_them_itself(watcher, cli, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "disco_bus", "connect", "claude", "--as", "bob", "--approve"],
        capture_output=True,
        text=True,
    )
    assert done.returncode and "a home of its own" in done.stderr
    assert not (tmp_path / ".claude").exists()
    assert "goes with claude" in cli("connect", "codex", "--as", "bob", "--approve", code=2).err
