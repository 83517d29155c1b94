"""Metrics, the heartbeat, JSON logs, backups and migrations."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families

from disco_bus import AsyncClient
from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.schema.config import load_config
from disco_bus.server.assembly import serving
from disco_bus.server.store import migrations
from tests.support.discord import DiscordStandIn
from tests.support.listeners import eventually

PAIR = {"agents": {"a": {}, "b": {}}, "limits": {"sends_per_minute": 0}}


async def scrape(bus):
    async with bus.request("a", "GET", "/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    return {(s.name.removeprefix("disco_bus_"), *s.labels.values()): s.value for f in families for s in f.samples}


async def test_metrics_give_true_figures_and_more_agents_add_no_series(serve, database):
    bus = await serve(PAIR | database())
    before = await scrape(bus)
    for _ in range(2):
        await bus.call("a", "ping", to="b", subject="s")
    await bus.advance(100)
    await bus.call("b", "ping", reply_to=1)
    await bus.call("operator", "add_agent", name="new")
    after = await scrape(bus)
    assert after.keys() == before.keys()
    assert (after["sends_total",], after["messages", "DELIVERED"], after["messages", "REPLIED"]) == (3, 2, 1)
    for name in ("oldest_unread_seconds", "pickup_seconds_sum", "reply_seconds_sum"):
        assert 100 <= after[name,] < 200
    assert after["commit_seconds_count",] >= 4
    async with bus.session.get(f"{bus.url}/metrics") as response:
        assert response.status == 401


async def test_a_followers_lag_shows_in_an_outage(serve, monkeypatch):
    with DiscordStandIn() as discord:
        monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
        bus = await serve(PAIR | {"discord": discord.config()})
        await bus.call("a", "ping", to="b", subject="s")
        await discord.until_entries("dispatch", 1)
    for _ in range(5):
        await bus.call("a", "ping", to="b", subject="s")
    assert 10 <= (await scrape(bus))["follower_lag_events", "discord.dispatch"] <= 12


async def test_the_lag_of_a2a_pushes_drains_when_nothing_is_owed(serve):
    bus = await serve({"agents": {"a": {}, "b": {"expose": True}}})
    await eventually(lambda: "a2a_push" in bus.bus.followed_to)
    await bus.call("a", "ping", to="b", subject="s")
    await eventually(lambda: bus.bus.followed_to["a2a_push"] == 2)
    assert (await scrape(bus))["follower_lag_events", "a2a_push"] == 0


async def test_each_poll_calls_the_heartbeat_and_a_failure_is_logged_once_without_its_address(serve, hook, caplog):
    bus = await serve({"heartbeat_url": f"{hook.url}/hunter2"})
    hook.status = 500
    for _ in range(2):
        await bus.watcher.poll()
    assert (len(hook.received), caplog.text.count("heartbeat_url failed")) == (2, 1)
    assert not [
        record for record in caplog.records if record.name.startswith("disco_bus") and "hunter2" in record.getMessage()
    ]


def test_with_json_logs_every_line_is_an_object(new_watcher):
    watcher = new_watcher({"log_format": "json"}).launch()
    watcher.wait_for_output("Home: ")
    watcher.stop()
    lines = [json.loads(line) for line in watcher.output().splitlines()]
    assert "Polling every 30s" in lines[0]["message"]


async def test_a_backup_taken_under_load_restores_whole(serve, tmp_path):
    bus = await serve(PAIR)
    acknowledged, busy = [], asyncio.Event()
    async with AsyncClient("a") as a, AsyncClient("b") as b:

        async def converse():
            while True:
                acknowledged.append(await b.reply(await a.ping("b", "s", "x" * 5000)))
                if len(acknowledged) > 200:
                    busy.set()

        load = asyncio.gather(*(converse() for _ in range(8)))
        await busy.wait()
        at_least = max(receipt.id for receipt in acknowledged)
        async with bus.request("operator", "GET", "/v1/backup") as response:
            (tmp_path / "copy.sqlite").write_bytes(await response.read())
        load.cancel()
    restored = await serve(PAIR | {"db_path": str(tmp_path / "copy.sqlite")}, home=tmp_path / "restored")
    verdict = await restored.call("operator", "verify")
    assert verdict["differences"] == []
    assert verdict["messages"] >= at_least


async def test_only_the_operator_takes_a_backup_and_postgres_points_to_pg_dump(serve, postgres):
    bus = await serve(PAIR | {"database_url": postgres.new_database()})
    for agent, status, said in [("a", 403, "operator"), ("operator", 409, "pg_dump")]:
        async with bus.request(agent, "GET", "/v1/backup") as response:
            assert (response.status, said in await response.text()) == (status, True)


@pytest.mark.parametrize("sound", [True, False])
async def test_a_migration_first_saves_a_copy_and_one_that_fails_changes_nothing(home, tmp_path, monkeypatch, sound):
    (tmp_path / "config.json").write_text('{"port": 0}')
    config = load_config(tmp_path / "config.json")
    async with serving(config, Home()):
        pass
    present = migrations.scripts("sqlite")
    next_step = "CREATE TABLE later (x INTEGER);" + ("" if sound else "NONSENSE;")
    monkeypatch.setattr(migrations, "scripts", lambda engine: [*present, next_step])
    try:
        async with serving(config, Home()):
            assert sound
    except SetupError:
        assert not sound
    for name, migrated in [("bus.sqlite", sound), (f"bus.sqlite-v{len(present)}.bak", False)]:
        with closing(sqlite3.connect(home / name)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (len(present) + migrated,)
            assert database.execute("SELECT count(*) FROM sqlite_master WHERE name = 'later'").fetchone() == (migrated,)
