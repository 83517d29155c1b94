"""Freezes what this code stores, in a folder named for its schema's version: `pytest tests/compat/make.py`.

A released folder is NEVER made again or edited. It stands for what users have stored, so if one stops opening, the code
is at fault and needs a migration.
"""

import asyncio
import itertools
import json
import re
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from disco_bus.model.events import EVENTS
from disco_bus.server.core.agents import invites
from disco_bus.server.entities import agent
from disco_bus.server.store import migrations
from tests.compat import scenes
from tests.compat.answers import DAY, ELSEWHERE, FROZEN, HERE, answers, checksums, export
from tests.server.discord.conftest import discord  # noqa: F401
from tests.server.discord.phone import OPERATORS
from tests.support.a2a_server import a2a_server
from tests.support.assistants import install
from tests.support.listeners import eventually
from tests.support.nats import NatsServer
from tests.support.repos import new_repo

FOLDER = HERE / f"v{len(migrations.scripts('sqlite'))}"
KEPT_OF_A_HOME = ("id", "issued", "tokens/*", "outbox/**/*", "assistants/**/threads/*", "assistants/**/*.totals")
DISCORD = {"operators": OPERATORS, "feed": "compact", "report_cron": "0 9 29 2 *"}
UNSTAGED_EVENTS = {"restored", "clock_set_back"}  # They come with a jump in every id or timer.


@pytest.fixture(autouse=True)
def nothing_real(monkeypatch):
    numbers = itertools.count(1)

    def fake(_):
        return f"fake-for-tests-{next(numbers)}"

    source = SimpleNamespace(token_urlsafe=fake, token_hex=fake, token_bytes=lambda n: fake(n).ljust(n).encode())
    for module in (agent, invites):
        monkeypatch.setattr(module, "secrets", source)
    monkeypatch.setattr(socket, "gethostname", lambda: "example")


@pytest.fixture
async def nats_server(tmp_path):
    server = NatsServer(tmp_path)
    await server.start()
    yield server
    server.kill()


@pytest.fixture
async def peer():
    async with a2a_server() as running:
        yield running


@pytest.fixture
def config(database, hook, dead_url, peer, nats_server, discord, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.setenv("DISCORD_BOT_TOKEN", discord.token)
    discord.add_channel("desk")
    new_repo(tmp_path / "repo")
    return database() | {
        "agents": scenes.agents(hook, dead_url, peer, install(tmp_path / "bin") / "claude"),
        "schedules": scenes.SCHEDULES,
        "retry": {"base_seconds": DAY, "max_seconds": DAY},
        "limits": {"thread_depth": 2},
        "poll_interval_seconds": DAY,
        "a2a_push_allow": ["127.0.0.1"],
        "discord": discord.config(**DISCORD),
        "nats": {"url": nats_server.bridge_url, "reach": ["c"]},
    }


def dump_sqlite(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("BEGIN")
        for pragma in ("application_id", "user_version"):
            yield f"PRAGMA {pragma} = {db.execute(f'PRAGMA {pragma}').fetchone()[0]};"
        yield "BEGIN;"
        for kind, name, sql in db.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL").fetchall():
            # The search index is contentless, so all of it is in the shadow tables that creating it makes.
            is_virtual = sql.startswith("CREATE VIRTUAL")
            yield f"DELETE FROM {name};" if name.startswith("search_") and not is_virtual else f"{sql};"
            if kind == "table" and not is_virtual:
                columns = ", ".join(f'quote("{column[1]}")' for column in db.execute(f"PRAGMA table_info({name})"))
                for row in db.execute(f"SELECT {columns} FROM {name}"):
                    yield f"INSERT INTO {name} VALUES ({','.join(row)});"
        yield "COMMIT;"


def dump_postgres(cluster, url):
    dump = cluster._run("pg_dump", "--inserts", "--no-owner", "--no-privileges", url)
    # Settings and psql's own commands differ between versions of PostgreSQL.
    return [line for line in dump.splitlines() if not re.match(r"$|--|\\|SET |SELECT pg_catalog", line)]


async def settled(bus):
    """Its answers, once the followers have caught up."""
    found = None
    while found != (found := await answers(bus)):
        await bus.bus.clock.sleep(6)  # Longer than Discord's pace holds a post.
    return found


def left_beside(bus, discord):  # noqa: F811
    """What a later watcher finds outside the database."""
    home, config = bus.watcher.home.path, json.loads(bus.watcher.config.file.read_text())
    kept = sorted(file for pattern in KEPT_OF_A_HOME for file in home.glob(pattern) if file.is_file())
    return {
        "config": {key: config[key] for key in ("agents", "schedules", "retry")},
        "home": {str(file.relative_to(home)): file.read_text(encoding="utf-8") for file in kept},
        "discord": DISCORD,
        "posts": [
            {"id": post.id, "at": post.at, "content": post.content, "components": post.components}
            for post in discord.posts("alerts")
            if post.components
        ],
    }


async def test_make(engine, config, serve, hook, dead_url, peer, nats_server, discord, request, monkeypatch, caplog):  # noqa: F811
    assert not (FOLDER / f"{engine}.sql").exists(), "A new version needs a new migration."
    caplog.set_level("INFO", "disco_bus")
    bus = await serve(config)
    folder = bus.watcher.config.file.parent
    await eventually(lambda: "Connected to NATS" in caplog.text and discord.listening)
    await scenes.stop_everyone(bus)
    await scenes.keep_time(bus)
    await scenes.use_other_ways(bus, hook, peer, nats_server)
    await discord.until(lambda: any("pushed" in post.content for post in discord.posts("dispatch")))
    discord.channel("dispatch").can_send = False  # The feed stays behind, with a post unconfirmed.
    for scene in (scenes.let_timers_run_out, scenes.work, scenes.hold, scenes.do_jobs):
        await scene(bus)
    given = await scenes.send_files(bus) | await scenes.use_listeners(bus, folder / "repo")
    given |= await scenes.change_agents(bus, hook)
    await scenes.use_discord(discord)
    await scenes.spool(bus, dead_url)
    await answers(bus)  # A search brings the index up to here.
    for holder, name in [(bus.bus._store.search_index, "catch_up"), (bus.bus._store.reader, "_catch_up")]:
        monkeypatch.setattr(holder, name, lambda: asyncio.sleep(0))
    await scenes.ask(bus, "not yet indexed", body="marzipan")
    assert (await bus.call("operator", "search", q="marzipan"))["messages"] == []

    expected = await settled(bus)
    await bus.watcher.sweep()
    assert {event["type"] for event in expected["events"]} == EVENTS.keys() - UNSTAGED_EVENTS, "Add a scene."
    if engine == "sqlite":
        files = {"sqlite.sql": dump_sqlite(bus.watcher.home.path / "bus.sqlite")}
        files["export.jsonl"] = [(await export(bus)).decode().strip()]
    else:
        files = {"postgres.sql": dump_postgres(request.getfixturevalue("postgres"), config["database_url"])}
    rows = [["given", given | left_beside(bus, discord) | {"now": bus.bus.clock.now()}]]
    rows += [[kind, row] for kind, some in expected.items() for row in some]
    files[f"{engine}.expected.jsonl"] = [json.dumps(row, separators=(",", ":")) for row in rows]
    texts = {name: "\n".join(lines).replace(str(folder), ELSEWHERE) + "\n" for name, lines in files.items()}
    assert await answers(bus) == expected, "A timer ran out meanwhile. Run it again."

    FOLDER.mkdir(exist_ok=True)
    for name, text in texts.items():
        (FOLDER / name).write_text(text, encoding="utf-8")
    # Only this version's lines are written, so no run can bless a change to an earlier one.
    is_new = re.compile(rf"{FOLDER.name}/|0*{FOLDER.name[1:]}_").match
    lines = [line for line in FROZEN.read_text().splitlines() if not is_new(line.split()[1])]
    lines += [f"{checksum}  {name}" for name, checksum in checksums().items() if is_new(name)]
    FROZEN.write_text("\n".join(lines) + "\n")
