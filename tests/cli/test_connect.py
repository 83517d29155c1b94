import json
import os
import subprocess
import tomllib
from pathlib import Path

import mcp
import pytest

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
        'mcp_servers = {a = {command = "a"}}\n',
    ],
)
def test_the_users_codex_text_is_kept(known, cli, theirs):
    put(CODEX, theirs)

    cli("connect", "codex", "--as", "bob")
    assert "unchanged" in cli("connect", "codex", "--as", "bob").out
    settings = tomllib.loads(CODEX.read_text())
    ours = settings["mcp_servers"].pop("disco-bus")
    assert settings == {"mcp_servers": {}} | tomllib.loads(theirs)
    assert "bob" in ours["args"] and "DISCO_BUS_AGENT" in ours["env_vars"]
    cli("connect", "codex", "--remove")

    assert CODEX.read_bytes().decode() == theirs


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
        ("codex", CODEX, 'mcp_servers.a.command = "a"\nmodel = "x"\n'),
    ],
)
def test_a_file_that_cannot_be_edited_safely_is_named_and_nothing_is_written(known, cli, assistant, file, text):
    put(file, text)

    assert str(file) in cli("connect", assistant, "--as", "bob", code=1).err
    assert files() == {file: text.encode()}


def test_an_assistant_cannot_be_the_operator(cli):
    assert "built in" in cli("connect", "claude", "--as", "Operator", code=2).err
