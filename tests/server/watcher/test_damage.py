"""A database that is gone or damaged is named, takes no mail that it would lose, and spoils no backup."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import disco_bus
from disco_bus.model.errors import SetupError, Unavailable
from disco_bus.server.store import migrations
from disco_bus.server.store.engines.sqlite import SqliteEngine

PAIR = {"agents": {"a": {}, "b": {}}}


async def health(bus):
    async with bus.session.get(f"{bus.url}/healthz") as response:
        return response.status, await response.text()


async def back_up(file):
    async with disco_bus.AsyncClient("operator") as operator:
        await operator.backup_to(file)


def column(file, sql):
    with closing(sqlite3.connect(file)) as database:
        return [row[0] for row in database.execute(sql)]


def spoil(file, marker):
    raw = file.read_bytes()
    page = int.from_bytes(raw[16:18])
    with file.open("r+b") as opened:
        opened.seek(raw.index(marker) // page * page)
        opened.write(bytes(page))


async def filled(file):
    async with disco_bus.embedded(file) as bus:
        await bus.agent("b")
        a = await bus.agent("a")
        for number in range(20):
            await a.ping("b", "s", f"<{number}>" + "." * 2000)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda live, copy: live.unlink(),
        lambda live, copy: copy.replace(live),
        lambda live, copy: shutil.copyfile(copy, live),
        lambda live, copy: os.truncate(live, 0),
        lambda live, copy: os.unlink(f"{live}-wal"),  # noqa: PTH108
        lambda live, copy: os.truncate(f"{live}-wal", 0),
    ],
    ids=["removed", "replaced", "overwritten", "emptied", "WAL removed", "WAL emptied"],
)
async def test_no_send_is_acknowledged_into_a_file_that_is_gone(serve, home, tmp_path, mishap, caplog):
    bus = await serve(PAIR)
    await back_up(tmp_path / "copy")
    await bus.call("a", "ping", to="b", subject="before")
    mishap(home / "bus.sqlite", tmp_path / "copy")
    for _ in range(2):
        with pytest.raises(Unavailable, match="while in use"):
            await bus.call("a", "ping", to="b", subject="after")
    status, text = await health(bus)
    assert (status, "while in use" in text, bus.bus._store.found_damage.is_set()) == (503, True, True)
    assert [record.name for record in caplog.records].count("disco_bus.server.store.store") == 1


async def test_the_mail_of_a_removed_file_can_still_be_saved(serve, home, tmp_path):
    bus = await serve(PAIR)
    await bus.call("a", "ping", to="b", subject="before")
    for file in home.glob("bus.sqlite*"):
        file.unlink()
    assert (await health(bus))[0] == 503
    await back_up(tmp_path / "copy")
    assert column(tmp_path / "copy", "SELECT subject FROM messages") == ["before"]
    assert column(tmp_path / "copy", "SELECT key FROM records WHERE space = 'bus'") == ["copied_at"]
    assert not (home / "bus.sqlite").exists()


def test_mail_outlives_a_removed_wal_and_a_kill(start_watcher, home):
    watcher = start_watcher(PAIR)
    with disco_bus.Client("a", retry_for=0) as a:
        a.ping("b", "before")
        (home / "bus.sqlite-wal").unlink()
        with pytest.raises(Unavailable):
            a.ping("b", "after")
    watcher.kill()
    assert "before" in column(home / "bus.sqlite", "SELECT subject FROM messages")


@pytest.mark.parametrize("state", ["is empty", "is missing", "was replaced"])
async def test_a_wal_is_left_alone_when_its_database_is_not_there(tmp_path, state):
    file, wal = tmp_path / "bus.sqlite", tmp_path / "bus.sqlite-wal"
    async with disco_bus.embedded(file) as bus:
        await (await bus.agent("a")).ping("operator", "acknowledged")
        os.truncate(file, 0)
    held = wal.read_bytes()
    assert b"acknowledged" in held
    if state == "is missing":
        file.unlink()
    elif state == "was replaced":
        column(tmp_path / "copy", "CREATE TABLE t (x)")
        (tmp_path / "copy").replace(file)
    with pytest.raises(SetupError, match=state):
        await SqliteEngine(file).examine()
    with pytest.raises(SetupError, match=state):
        async with disco_bus.embedded(file):
            pass
    assert wal.read_bytes() == held


@pytest.mark.parametrize("found_by", ["a read", "a backup"])
async def test_a_bad_page_fails_the_health_check_and_spoils_no_backup(serve, home, tmp_path, found_by):
    await filled(home / "bus.sqlite")
    spoil(home / "bus.sqlite", b'"<3>...')
    (good := tmp_path / "nightly").write_text("the last good one")
    bus = await serve(PAIR)
    assert (await health(bus))[0] == 200
    with pytest.raises(Unavailable, match=r"bus\.sqlite is damaged"):
        await (bus.call("b", "ping_read", limit=20) if found_by == "a read" else back_up(good))
    status, text = await health(bus)
    assert (status, "is damaged" in text, good.read_text()) == (503, True, "the last good one")


async def test_a_bus_that_has_reassigned_and_pruned_passes_its_backups_check(serve, tmp_path):
    bus = await serve(PAIR)
    for number in (1, 2):
        await bus.call("a", "ping", to="b", subject="s", body="some words")
        await bus.call("operator", "reassign", id=number, to="a")
    await bus.call("a", "cancel", id=1)
    await bus.advance(60)
    assert (await bus.call("operator", "prune", before="1s", apply=True))["messages"] == 1
    await back_up(tmp_path / "copy")
    assert column(tmp_path / "copy", "SELECT id FROM messages") == [2]


async def test_a_damaged_database_is_not_migrated_and_its_earlier_copy_stays(tmp_path, monkeypatch):
    await filled(file := tmp_path / "bus.sqlite")
    spoil(file, b'"<3>...')
    scripts = migrations.scripts("sqlite")
    (saved := tmp_path / f"bus.sqlite-v{len(scripts)}.bak").write_text("an earlier copy")
    monkeypatch.setattr(migrations, "scripts", lambda _: [*scripts, "CREATE TABLE more (x);"])
    with pytest.raises(SetupError, match=r"not migrated.*damaged"):
        async with disco_bus.embedded(file):
            pass
    assert (saved.read_text(), column(file, "PRAGMA user_version")) == ("an earlier copy", [len(scripts)])


@pytest.mark.parametrize(("code", "health_after"), [("XX001", 503), ("XX002", 503), ("57P03", 200)])
async def test_postgres_damage_is_told_apart_from_an_outage(serve, postgres, code, health_after):
    url = postgres.new_database()
    bus = await serve(PAIR | {"database_url": url})
    trap = f"""CREATE FUNCTION bad() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN RAISE 'invalid page in block 7' USING ERRCODE = '{code}'; END $$;
        CREATE TRIGGER bad BEFORE INSERT ON bodies FOR EACH ROW EXECUTE FUNCTION bad()"""
    await asyncio.to_thread(postgres.sql, trap, url)
    with pytest.raises(Unavailable, match="block 7"):
        await bus.call("a", "ping", to="b", subject="s", body="x")
    status, text = await health(bus)
    assert (status, "is damaged (invalid page in block 7)" in text) == (health_after, health_after == 503)
