"""Databases as they are met at a start: slow, hosted, pooled, or short of a feature."""

import asyncio
import shutil
import sqlite3
import subprocess

import pytest

from disco_bus.cli.admin.doctor_checks import examine
from disco_bus.model.errors import SetupError
from disco_bus.model.home import Home
from disco_bus.schema.config import Config
from disco_bus.server import assembly
from disco_bus.server.store.engines import sqlite
from disco_bus.server.store.engines.memory import MemoryEngine
from disco_bus.server.store.engines.postgres import PostgresEngine
from disco_bus.server.store.engines.postgres_url import target_of
from tests.support import pgbouncer
from tests.support.postgres import Postgres


@pytest.fixture(scope="module")
def hosted(postgres):
    """A server of this file's own, which may be stopped, with a certificate for localhost."""
    with Postgres() as cluster:
        key, certificate = cluster.folder / "data/server.key", cluster.folder / "data/server.crt"
        names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
        making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *names]
        subprocess.run([*making, "-keyout", key, "-out", certificate], check=True, capture_output=True)
        shutil.chown(key, cluster.folder.stat().st_uid)
        cluster.sql("ALTER SYSTEM SET ssl = on")
        cluster.kill()
        cluster.start()
        yield cluster


@pytest.fixture
def dead_database(dead_url):
    return dead_url.replace("http://", "postgresql://bus:hunter2@")


def test_a_watcher_waits_for_a_postgres_that_starts_after_it(new_watcher, hosted):
    watcher = new_watcher({"database_url": hosted.new_database()})
    hosted.kill()
    try:
        watcher.launch().wait_for_output("Waiting for it")
    finally:
        hosted.start()
    assert watcher.until_serving().stop() == 0


def test_a_watcher_that_waits_stops_when_told_and_shows_no_password(new_watcher, dead_database):
    watcher = new_watcher({"database_url": dead_database}).launch()
    watcher.wait_for_output("Waiting for it")
    assert watcher.stop() == 0
    assert "hunter2" not in watcher.output()


async def test_the_wait_ends(dead_database, monkeypatch):
    monkeypatch.setattr(assembly, "DATABASE_PATIENCE_SECONDS", 0)
    with pytest.raises(SetupError, match=r"does not answer at database_url.*Gave up"):
        await assembly.wait_for_database(Config(database_url=dead_database), Home(), asyncio.Event())


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("missing", "does not exist"),
        ("postgres?sslmode=require", "rejected SSL"),
        ("postgres?sslmode=verify-ca&sslrootcert=gone.pem", "gone.pem"),
        ("postgres?connect_timeout=soon", "connect_timeout"),
        ("postgres?gssencmode=require", "gssencmode"),
        ("postgres?conect_timeout=5", "conect_timeout"),
    ],
)
async def test_what_no_wait_for_postgres_would_mend_is_named_at_once(postgres, ending, cause):
    with pytest.raises(SetupError, match=cause):
        await PostgresEngine(postgres.url(ending)).awaited()


async def test_libpqs_options_are_taken_and_postgres_gets_its_own(serve, postgres):
    url = postgres.new_database()
    postgres.sql("CREATE SCHEMA mail", url)
    options = "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=30&gssencmode=disable"
    options += "&client_encoding=LATIN1&sslmode=&options=-c%20search_path%3Dmail&"
    bus = await serve({"database_url": f"{url}?{options}", "agents": {"a": {}}})
    await bus.call("operator", "ping", to="a", subject="日本")
    assert postgres.sql("SELECT count(*) FROM mail.messages WHERE subject = U&'\\65E5\\672C'", url) == "1"
    assert target_of(f"{url}?{options}").connect_seconds == 10


@pytest.mark.parametrize("options", ["sslmode=require&channel_binding=require", "sslrootcert=system"])
async def test_postgres_is_verified_when_the_address_asks_for_more_than_encryption(hosted, monkeypatch, options):
    by_number = f"{hosted.url('postgres')}?{options}"
    by_name = by_number.replace("127.0.0.1", "localhost")
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    with pytest.raises(SetupError, match="sslrootcert"):
        await PostgresEngine(by_name).awaited()
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.folder / "data/server.crt"))
    assert await PostgresEngine(by_name).awaited() is None
    with pytest.raises(SetupError, match="mismatch"):
        await PostgresEngine(by_number).awaited()


@pytest.mark.skipif(not pgbouncer.PROGRAM, reason="PgBouncer is not installed")
@pytest.mark.parametrize(("mode", "level"), [("session", "note"), ("transaction", "fault")])
def test_doctor_finds_a_postgres_pooler_that_breaks_listen(postgres, tmp_path, mode, level):
    with pgbouncer.pooled(postgres, mode) as url:
        (config := tmp_path / "config.json").write_text(f'{{"database_url": "{url}"}}')
        (finding,) = [each for each in examine(config)[1] if each.check == "database"]
    assert (finding.level, "NOTIFY did not reach" in finding.text) == (level, level == "fault"), finding


async def refusals(path):
    found = set()
    for engine, step in [
        (sqlite.SqliteEngine(path), "examine"),
        (sqlite.SqliteEngine(path), "open"),
        (MemoryEngine(), "open"),
    ]:
        with pytest.raises(SetupError) as refusal:
            await getattr(engine, step)()
        await engine.close()
        found.add(str(refusal.value))
    assert not path.exists()
    (text,) = found
    return text


async def test_an_old_sqlite_is_named_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "older than 3.33" in await refusals(tmp_path / "bus.sqlite")


async def test_a_sqlite_without_fts5_is_named_before_a_file_is_made(tmp_path, monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **options):
        database = real(*arguments, **options)
        database.set_authorizer(lambda _, __, module, *rest: sqlite3.SQLITE_DENY if module == "fts5" else 0)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect)
    assert "has no FTS5" in await refusals(tmp_path / "bus.sqlite")


async def test_a_disk_that_cannot_hold_a_wal_is_named(serve, monkeypatch):
    # This layer of SQLite's has no shared memory, as on some network file systems.
    monkeypatch.setattr(sqlite, "_address", lambda path, mode: f"{path.as_uri()}?mode={mode}&vfs=unix-none")
    with pytest.raises(SetupError, match="cannot keep a write-ahead log"):
        await serve()
