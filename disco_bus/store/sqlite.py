"""The SQLite engine: WAL, a full sync at each commit, FTS5, and one watcher to a file."""

import asyncio
import fcntl
import json
import logging
import os
import re
import sqlite3
import tempfile
from bisect import bisect_left
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

import aiosqlite

from disco_bus.model.errors import SetupError
from disco_bus.model.message import Message
from disco_bus.store import migrations
from disco_bus.store.engine import BadData, Engine, Insert, Match, Query, Row, Run, Statement, StoreError, Update
from disco_bus.store.words import words_of

log = logging.getLogger(__name__)
APPLICATION_ID = 0x44427573  # "DBus"
BUSY_SECONDS = 2
READERS = 3
READ_QUEUE_SECONDS = 10
# Rows are padded to one of these counts, so that a few prepared statements serve every batch.
_ROW_COUNTS = (1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 100, 128, 200)
_BEGIN, _COMMIT = Query("BEGIN IMMEDIATE", {}), Query("COMMIT", {})


class SqliteSearch(Engine):
    """Search by FTS5, for a database on disk or in memory."""

    def index(self, messages: Sequence[Message], words: Sequence[str]) -> Insert:
        # The parties are words too, so that a common word in a quiet agent's mail is one walk of the index.
        documents = [
            f"{text} {_party('f', message.sender)} {_party('t', message.recipient)}"
            for message, text in zip(messages, words, strict=True)
        ]
        return Insert("search", {"rowid": [message.id for message in messages], "words": documents})

    def unindex(self, messages: Sequence[Message], bodies: Sequence[str]) -> Statement:
        # The index keeps no text, so it must be told the words again.
        indexed = self.index(messages, list(map(words_of, messages, bodies)))
        return Insert("search", {"search": ["delete"] * len(messages), **indexed.columns})

    def index_recipient(self, message: Message) -> list[Statement]:
        # An index that keeps no content takes more words under the same rowid. The old party stays, as a false hint.
        return [Insert("search", {"rowid": [message.id], "words": [_party("t", message.recipient)]})]

    def match(self, phrases: list[str], sender: str | None, recipient: str | None, parties: list[str]) -> Match:
        terms = [f'"{phrase}"' for phrase in phrases]
        terms += [_party(role, name) for role, name in (("f", sender), ("t", recipient)) if name]
        terms += [f"({_party('f', name)} OR {_party('t', name)})" for name in parties]
        if not terms:
            return Match("messages m", "m.id", [], {})
        source = "search CROSS JOIN messages m ON m.id = search.rowid"
        return Match(source, "search.rowid", ["search MATCH :match"], {"match": " AND ".join(terms)})


class SqliteEngine(SqliteSearch):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = str(path)
        self._has_written = False
        self._resources = AsyncExitStack()
        self._idle_readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()

    async def open(self) -> None:
        try:
            self._lock_file()
            steps = self._inspect()
            self._writer = await self._connect(self._resources)
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 67108864;"
                "PRAGMA wal_autocheckpoint = 8000;"
            )
            if steps and (old := steps[0][0] - 1):
                await self._save_before_migrating(old)
            for version, script in steps:
                stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
                await self._writer.executescript(f"BEGIN IMMEDIATE;\n{script}\n{stamp} COMMIT;")
            for _ in range(READERS):
                self._idle_readers.put_nowait(await self._connect(self._resources))
        except (sqlite3.Error, OSError) as error:
            raise SetupError(f"Cannot open the database {self.path}: {error}. Check db_path.") from None

    async def examine(self) -> int:
        try:
            if not self.path.exists():
                return len(migrations.scripts("sqlite"))
            steps = self._inspect()
            with self._read_only() as database:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        except (sqlite3.OperationalError, OSError) as error:
            raise SetupError(f"Cannot open the database {self.path}: {error}. Check db_path.") from None
        except sqlite3.Error as error:
            verdict = str(error)
        if verdict != "ok":
            raise SetupError(f"{self.path} is damaged ({verdict}). Check db_path, or restore a backup.")
        return len(steps)

    def _read_only(self) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=ro", uri=True))

    def _lock_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A file beside the database, because closing any handle on the database itself would drop SQLite's locks.
        lock = os.open(f"{self.path.resolve()}.lock", os.O_CREAT | os.O_RDWR, 0o600)
        self._resources.callback(os.close, lock)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SetupError(f"Another watcher is using {self.path}. Use that one, or stop it first.") from None

    def _inspect(self) -> list[tuple[int, str]]:
        """Decide, without writing, whether the file is ours and which migrations it needs."""
        if not self.path.exists():
            self.path.touch(0o600)
        with self._read_only() as database:
            owner, version, tables = database.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        if owner != APPLICATION_ID and (owner or version or tables):
            raise SetupError(f"{self.path} is not a Disco-Bus database. Set db_path to another file.")
        return migrations.pending("sqlite", version, str(self.path))

    async def _save_before_migrating(self, version: int) -> None:
        saved = self.path.with_name(f"{self.path.name}-v{version}.bak")
        draft = saved.with_suffix(".part")
        await self._copy_to(draft)
        draft.replace(saved)
        log.info("Saved the database as %s before migrating it.", saved)

    async def _copy_to(self, file: Path) -> None:
        file.unlink(missing_ok=True)
        file.touch(0o600)
        async with AsyncExitStack() as owner:
            target = await owner.enter_async_context(aiosqlite.connect(file))
            await (await self._connect(owner)).backup(target)  # In one step, so from one snapshot.
            await target.execute("PRAGMA journal_mode = DELETE")  # So that the one file is all there is.

    @asynccontextmanager
    async def copied(self) -> AsyncIterator[IO[bytes]]:
        # Beside the database, since the temporary folder is often too small for it.
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=self.path.parent) as folder:
            with _translated():
                await self._copy_to(copy := Path(folder, "copy"))
            opened = copy.open("rb")
        with opened:  # Its name is gone already, so a kill leaves nothing behind.
            yield opened

    async def _connect(self, owner: AsyncExitStack) -> aiosqlite.Connection:
        return await owner.enter_async_context(
            aiosqlite.connect(self.path, isolation_level=None, timeout=BUSY_SECONDS, check_same_thread=False)
        )

    async def close(self) -> None:
        await self._resources.aclose()

    async def begin(self) -> None:
        """The lock file keeps other watchers out, so the transaction can wait for the first change."""

    async def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        if self._has_written:
            return await _run(self._writer, statements)
        if all(isinstance(each, Query) and each.sql.startswith("SELECT") for each in statements):
            # The writer's lookups are by index, and take a tenth as long as waking the idle thread would.
            return run_now(self._writer._conn, statements)
        self._has_written = True
        return (await _run(self._writer, [_BEGIN, *statements]))[1:]

    async def commit(self, statements: Sequence[Statement], news: Callable[[], str]) -> None:
        await self.write([*statements, _COMMIT])
        self._has_written = False

    async def rollback(self) -> None:
        if self._has_written:
            self._has_written = False
            with suppress(sqlite3.Error):
                await self._writer.rollback()

    async def read(self, statements: Sequence[Statement]) -> list[list[Row]]:
        try:
            async with asyncio.timeout(READ_QUEUE_SECONDS):
                connection = await self._idle_readers.get()
        except TimeoutError:
            raise StoreError("The database is busy with other reads. Try again shortly.") from None
        try:
            return await _run(connection, statements)
        finally:
            self._idle_readers.put_nowait(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Run]:
        async with AsyncExitStack() as owner:
            with _translated():
                connection = await self._connect(owner)
            await _run(connection, [Query("BEGIN", {})])
            yield partial(_run, connection)


@lru_cache(maxsize=4096)
def _party(role: str, name: str) -> str:
    """One word that no text can contain, since '§' is punctuation."""
    return f"§{role}{name.lower().encode().hex()}"


async def _run(connection: aiosqlite.Connection, statements: Sequence[Statement]) -> list[list[Row]]:
    # aiosqlite has no public way to send several statements to its thread at once, and each trip is costly.
    in_thread: Callable[..., Awaitable[list[list[Row]]]] = connection._execute
    return await in_thread(run_now, connection._conn, statements)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, OverflowError, UnicodeError) as error:
        raise BadData(f"The database refused the data ({type(error).__name__}).") from error
    except sqlite3.Error as error:
        raise StoreError(f"The database is not available: {error}. Try again shortly.") from error


@_translated()
def run_now(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[list[Row]]:
    results: list[list[Row]] = []
    for statement in statements:
        if isinstance(statement, Query):
            params = {name: json.dumps(v) if isinstance(v, list) else v for name, v in statement.params.items()}
            results.append(connection.execute(_with_lists(statement.sql), params).fetchall())
        else:
            for sql, values in _in_chunks(statement):
                connection.execute(sql, values)
            results.append([])
    return results


@lru_cache(maxsize=512)
def _with_lists(sql: str) -> str:
    return re.sub(r"IN (:\w+)", r"IN (SELECT value FROM json_each(\1))", sql)


def _in_chunks(statement: Insert | Update) -> Iterator[tuple[str, list[Any]]]:
    names = tuple(statement.columns)
    values = list(chain.from_iterable(zip(*statement.columns.values(), strict=True)))
    step = _ROW_COUNTS[-1] * len(names)
    for start in range(0, len(values), step):
        chunk = values[start : start + step]
        rows = len(chunk) // len(names)
        padded = _ROW_COUNTS[bisect_left(_ROW_COUNTS, rows)]
        on_conflict = statement.on_conflict if isinstance(statement, Insert) else None
        chunk += [0] * ((padded - rows) * len(names)) + [rows]
        yield _bulk_sql(statement.table, names, padded, on_conflict), chunk


@lru_cache(maxsize=256)
def _bulk_sql(table: str, names: tuple[str, ...], rows: int, on_conflict: str | None) -> str:
    row = f"({','.join('?' * len(names))})"
    source = f"SELECT * FROM (VALUES {','.join([row] * rows)}) WHERE true LIMIT ?"
    # OR FAIL spares each statement its own undo journal; after any failure the whole batch is rolled back.
    if on_conflict is not None:
        return f"INSERT OR FAIL INTO {table} ({', '.join(names)}) {source} {on_conflict}"
    changes = ", ".join(f"{name} = new.column{number}" for number, name in enumerate(names[1:], 2))
    return f"UPDATE OR FAIL {table} SET {changes} FROM ({source}) AS new WHERE {table}.id = new.column1"
