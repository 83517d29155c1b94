"""The watcher as a real process: starting, refusing to start, and stopping."""

import asyncio
import socket
import sqlite3
import stat
import sys
from contextlib import closing

import aiohttp
import pytest

from disco_bus import Client
from disco_bus.server.store.engines.sqlite import APPLICATION_ID
from tests.support.watcher import call

PAIR = {"agents": {"a": {}, "b": {}}}


def test_it_runs_with_nothing_configured_and_keeps_its_home_private(start_watcher, home):
    watcher = start_watcher()
    assert watcher.output().splitlines()[1:3] == [
        "Mode: STANDALONE (no Discord token — payload in this log's feed)",
        "Polling every 30s",
    ]
    assert (home / "url").read_text().strip() == watcher.url
    modes = [stat.S_IMODE((home / name).stat().st_mode) for name in (".", "tokens/operator", "bus.sqlite")]
    assert modes == [0o700, 0o600, 0o600]
    assert watcher.stop() == 0
    assert watcher.token("operator").encode() not in (home / "bus.sqlite").read_bytes() + watcher.output().encode()


def test_without_discord_the_feed_goes_to_the_log(start_watcher):
    watcher = start_watcher(PAIR)
    with Client("a") as a, Client("b") as b:
        b.ping(reply_to=a.ping("b", "styles").id, body="Done")
    watcher.stop()
    assert [line.partition("INFO ")[2] for line in watcher.output().splitlines() if "[Bus]" in line] == [
        "📬 [Bus] a → b",
        "✅ [Bus] b picked up message from a",
        "🔄 [Bus] b replied to a",
    ]


def refusal_of(watcher):
    assert watcher.launch().exit_code() == 1
    (line,) = watcher.output().splitlines()
    return line


def test_a_second_watcher_on_the_same_file_is_refused_and_the_first_carries_on(start_watcher, new_watcher, home):
    first = start_watcher(PAIR)
    assert "Another watcher is using" in refusal_of(new_watcher(PAIR))
    assert (home / "url").read_text().strip() == first.url
    with Client("a") as a:
        assert a.ping("b", "still here").id == 1


def test_a_taken_port_is_refused_before_any_database_is_made(new_watcher, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal_of(new_watcher({"port": taken.getsockname()[1]}))
    assert not home.exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "not a Disco-Bus database"),
        (f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 99", "Upgrade Disco-Bus"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_or_is_newer_is_refused_and_untouched(new_watcher, tmp_path, script, cause):
    file = tmp_path / "other.sqlite"
    if script:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script)
    else:
        file.write_text("Dear diary, " * 100)
    before = file.read_bytes()
    assert cause in refusal_of(new_watcher({"db_path": str(file)}))
    assert file.read_bytes() == before


async def test_sigterm_answers_waiters_and_keeps_all_that_it_acknowledged(start_watcher):
    watcher = start_watcher({"agents": {"a": {}, "b": {}, "idle": {}}, "limits": {"sends_per_minute": 0}})
    acknowledged, busy = [], asyncio.Event()
    async with aiohttp.ClientSession() as session:

        async def keep_sending():
            while True:
                acknowledged.append(await call(session, watcher.url, watcher.token("a"), "ping", to="b", subject="s"))
                if len(acknowledged) > 100:
                    busy.set()

        parked = asyncio.create_task(call(session, watcher.url, watcher.token("idle"), "ping_read", wait=60))
        senders = asyncio.gather(*(keep_sending() for _ in range(8)), return_exceptions=True)
        await busy.wait()
        assert await asyncio.to_thread(watcher.stop) == 0
        await senders
        assert (await parked)["messages"] == []
        watcher.start()
        assert (await call(session, watcher.url, watcher.token("b"), "inbox"))["total"] == len(acknowledged)
    assert "Traceback" not in watcher.output()


async def test_a_push_cut_off_by_a_kill_is_tried_again_at_once(start_watcher, hook):
    watcher = start_watcher({"agents": {"a": {}, "b": hook.agent(timeout_seconds=300)}})
    hook.before_answering = lambda received: asyncio.Event().wait()
    with Client("a") as a:
        a.ping("b", "s")
    first = await hook.next()
    watcher.kill()
    watcher.start()
    assert (await hook.next()).headers["webhook-id"] == first.headers["webhook-id"]


def test_two_buses_cannot_share_a_home(start_watcher, new_watcher, tmp_path):
    first = start_watcher(PAIR)
    token = first.token("a")
    assert "DISCO_BUS_HOME" in refusal_of(new_watcher({**PAIR, "db_path": str(tmp_path / "second.sqlite")}))
    assert first.token("a") == token


def test_a_moved_config_still_owns_its_agents(start_watcher):
    start_watcher(PAIR).stop()
    moved = start_watcher(PAIR, env={"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"})
    moved.stop()
    moved.config["agents"] = {"a": {}}
    moved.start()
    with Client("a") as a:
        assert [agent.name for agent in a.agents() if agent.suspended] == ["b"]


async def test_the_watch_command_keeps_the_limit_on_digits(start_watcher):
    watcher = start_watcher(PAIR, command=[sys.executable, "-m", "disco_bus", "watch"])
    ping = '{"to": "b", "subject": "s", "body": ' + "9" * 5000 + "}"
    headers = {"Authorization": f"Bearer {watcher.token('a')}"}
    async with aiohttp.request("POST", f"{watcher.url}/v1/ping", data=ping, headers=headers) as response:
        assert response.status == 400
