import json
import re
import socket
from pathlib import Path

import pytest

import disco_bus
from disco_bus import Client
from disco_bus.cli import COMMANDS


def close_a_loop(subject="styles"):
    with Client("alice") as alice, Client("bob") as bob:
        alice.ping("bob", subject, "Find three")
        bob.reply(bob.ping_read()[0], "Done")


def test_log_plays_back_an_exchange_as_three_entries(watcher, cli):
    close_a_loop()
    statuses = ["DELIVERED — awaiting pickup", "PICKED UP", "LOOP CLOSED ✅"]
    assert re.findall("Status: (.*)", cli("log", "--since", "1h").out) == statuses
    assert cli("log", "--until", "2020-01-01").out == ""
    assert "  sent  " in cli("log", "--all").out
    assert json.loads(cli("log", "--json", "--message", 1).out)["events"][0]["type"] == "sent"
    assert "styles" in cli("search", "three", "--state", "replied", "--from", "alice").out
    assert "No messages match" in cli("search", "three", "--state", "picked up").out
    assert "an age" in cli("log", "--since", "yesterday", code=2).err


def test_log_follows_through_a_restart_and_ends_quietly_when_its_pipe_closes(watcher, spawn):
    following = spawn("log", "--follow", "--json", "--type", "picked_up")
    for subject in ("before", "after"):
        close_a_loop(subject)
        assert json.loads(following.stdout.readline())["message"]["subject"] == subject
        if subject == "before":
            watcher.kill()
            watcher.start()

    following.stdout.close()
    close_a_loop()
    assert following.wait() == 141
    assert "Error" not in following.stderr.read()


def test_an_agent_can_be_added_used_rotated_and_removed(watcher, cli):
    token = cli("agent", "add", "carol", "--description", "Draws maps").out.strip()
    cli("ping", "bob", "by name", "--as", "carol")
    assert "Draws maps" in cli("agent", "list").out
    assert json.loads(cli("agent", "card", "carol").out)["description"] == "Draws maps"
    assert "by name" in cli("search", DISCO_BUS_TOKEN=token).out
    assert "by name" not in cli("search", "--as", "alice", DISCO_BUS_TOKEN=token).out

    rotated = cli("agent", "token", "carol", "--rotate").out.strip()
    cli("inbox", DISCO_BUS_TOKEN=token, code=1)
    with Client(token=rotated) as carol:
        assert carol.me().name == "carol"
        cli("agent", "remove", "carol")
        with pytest.raises(disco_bus.Unauthorized):
            carol.me()


def test_a_failure_exits_4_and_the_feeds_hint_retries_it(watcher, cli, follow_hint):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        cli("agent", "add", "hook", "--url", f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        assert cli("agent", "token", "hook", "--webhook").out.startswith("whsec_")
        rotated = cli("agent", "token", "hook", "--webhook", "--rotate", "--overlap", "2h")
        ended = follow_hint(rotated.err, "To end that now: ")
        assert (ended.out, ended.err) == (rotated.out, "")
        assert "failed" in cli("ask", "hook", "anyone", "--as", "alice", code=4).err
        assert "Retrying" in follow_hint(cli("log").out, "To clear it: ").out
        cli("wait", 1, "--as", "alice", code=4)
        assert "1 message" in cli("retry", "--to", "hook").out
    cli("retry", code=2)


def test_replay_sends_nothing_until_applied(watcher, cli, follow_hint):
    with Client("alice") as alice, Client("bob") as bob:
        alice.ping("bob", "it's --odd")
        assert "is still open" in cli("replay", "--since", "1h").err
        bob.reply(1, outcome="error")
        dry = cli("replay", "--search", "it's", "--outcome", "error", "--since", "1h").out
        assert bob.inbox().total == 0
        follow_hint(dry, "To send: ")
        assert [each.replay_of for each in bob.inbox()] == [1]


def test_an_export_restores_into_an_empty_bus(watcher, start_watcher, cli, tmp_path):
    close_a_loop()
    before = cli("show", 1, "--json").out
    cli("export", tmp_path / "bus.jsonl")
    assert "Cannot write" in cli("export", tmp_path / "missing" / "bus.jsonl", code=1).err
    watcher.stop()

    start_watcher({"db_path": str(tmp_path / "empty.sqlite")})
    assert "2 messages" in cli("import", tmp_path / "bus.jsonl").out
    assert cli("show", 1, "--json").out == before
    assert "all agree" in cli("verify").out


def test_demo_closes_a_loop_and_fails_a_delivery_without_touching_the_users_setup(cli, tmp_path):
    scratch, home, config = tmp_path / "scratch", tmp_path / "users-home", tmp_path / "broken.json"
    scratch.mkdir()
    config.write_text("{")
    theirs = {"DISCO_BUS_HOME": str(home), "DISCO_BUS_CONFIG": str(config), "DISCO_BUS_URL": "not an address"}

    out = cli("demo", TMPDIR=str(scratch), DISCO_BUS_TOKEN="theirs", DISCO_BUS_AGENT="them", **theirs).out

    assert re.findall(r"^(\S+) \[Bus\]", out, re.MULTILINE) == ["📬", "✅", "🔄", "⚠️"]
    assert not home.exists()
    assert not any(scratch.iterdir())


def test_watch_reports_a_broken_config_in_one_line(cli, tmp_path):
    done = cli("watch", "--config", tmp_path / "missing.json", code=1)
    assert "missing.json" in done.out + done.err


def test_every_command_is_in_the_help_and_the_manual(cli):
    manual = (Path(__file__).parents[2] / "docs/reference/cli.md").read_text()
    listed = cli("--help").out
    for name in COMMANDS:
        assert f"\n  {name} " in listed
        assert f"| `{name}" in manual
    assert "Did you mean 'inbox'" in cli("inbx", code=2).err
