"""The SQLite engine: WAL, a full sync at each commit, FTS5, and one watcher to a file."""

import asyncio
import fcntl
import json
import logging
import os
import re
import sqlite3
import tempfile
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NoReturn, TypeVar

import aiosqlite

from disco_bus.model.errors import SetupError
from disco_bus.server.entities.message import Message
from disco_bus.server.store import migrations
from disco_bus.server.store.engine import (
    BadData,
    Damaged,
    Engine,
    Insert,
    Match,
    Query,
    Row,
    Run,
    Statement,
    StoreError,
    Update,
)
from disco_bus.server.store.engines import sqlite_files, sqlite_library
from disco_bus.server.store.engines.sqlite_files import APPLICATION_ID, Loss, OpenFiles, read_only
from disco_bus.server.store.migrations.progress import reported
from disco_bus.server.store.turns import READERS
from disco_bus.server.store.words import Phrase, heading, words_of

T = TypeVar("T")
log = logging.getLogger(__name__)
BUSY_SECONDS = 2
QUICK_COMMIT_SECONDS = 0.005
INTERRUPT_SECONDS = 0.01
CHECKPOINT_PAGES = 768
# Rows are padded to one of these counts, so that a few prepared statements serve every batch.
_ROW_COUNTS = (1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 100, 128, 200)
_OPTIONS: dict[str, Any] = {"uri": True, "isolation_level": None, "timeout": BUSY_SECONDS, "check_same_thread": False}
_BEGIN, _COMMIT = "BEGIN IMMEDIATE", Query("COMMIT", {})


# FTS5 answers `start*` by merging every entry of every such word first, however few are wanted. So this hops from one
# word of the index to the next, and asks for them by name. Only past 32 words does it leave the work to the star.
_ANY_ENDING = """(
    WITH RECURSIVE hops (word) AS (
        SELECT {start}
        UNION ALL
        SELECT (SELECT term FROM search_words WHERE term >= word || char(1) LIMIT 1)
        FROM hops WHERE instr(word, {start}) = 1 LIMIT 33
    )
    SELECT CASE WHEN count(*) > 32 THEN {head} || {start} || '"*'
        ELSE '(' || group_concat({head} || word || '"', ' OR ') || ')' END
    FROM hops WHERE instr(word, {start}) = 1
)"""


class SqliteSearch(Engine):
    """Search by FTS5, for a database on disk or in memory."""

    def index(self, parties: Sequence[Row], words: Mapping[int, str]) -> Insert:
        # The parties are words too, so that a common word in a quiet agent's mail is one walk of the index.
        documents = [f"{words[number]} {_party('f', sender)} {_party('t', to)}" for number, sender, to in parties]
        return Insert("search", {"rowid": [row[0] for row in parties], "words": documents})

    def unindex(self, messages: Sequence[Message], bodies: Sequence[str]) -> Statement:
        # The index keeps no text, so it must be told the words again.
        words = {
            m.id: words_of(heading(m.tracking_id, m.subject), body) for m, body in zip(messages, bodies, strict=True)
        }
        indexed = self.index([(m.id, m.sender, m.recipient) for m in messages], words)
        return Insert("search", {"search": ["delete"] * len(messages), **indexed.columns})

    def index_recipient(self, message: Message) -> list[Statement]:
        # An index that keeps no content takes more words under the same rowid. The old party stays, as a false hint.
        return [Insert("search", {"rowid": [message.id], "words": [_party("t", message.recipient)]})]

    def match(self, phrases: list[Phrase], sender: str | None, recipient: str | None, parties: list[str]) -> Match:
        terms = [f'"{phrase.words}"' for phrase in phrases if not phrase.runs_on]
        terms += [_party(role, name) for role, name in (("f", sender), ("t", recipient)) if name]
        terms += [f"({_party('f', name)} OR {_party('t', name)})" for name in parties]
        if not terms and not phrases:
            return Match("messages m", "m.id", [], {})
        source = "search CROSS JOIN messages m ON m.id = search.rowid"
        parts, params = ([":match"], {"match": " AND ".join(terms)}) if terms else ([], {})
        for number, phrase in enumerate(phrase for phrase in phrases if phrase.runs_on):
            head, _, start = phrase.words.rpartition(" ")
            parts.append(_ANY_ENDING.format(head=f":head_{number}", start=f":start_{number}"))
            params |= {f"head_{number}": f'"{head} ', f"start_{number}": start}
        every = " || ' AND ' || ".join(parts)
        return Match(source, "search.rowid", [f"search MATCH ({every})"], params)


class _Threaded:
    """A connection with a thread of its own, so that any amount of work costs one trip."""

    def __init__(self, path: Path, mode: str, owner: AsyncExitStack) -> None:
        self.connection = sqlite3.connect(_address(path, mode), **_OPTIONS)
        self._thread = ThreadPoolExecutor(1, "disco-bus sqlite")
        owner.callback(self._thread.shutdown, wait=False)
        owner.push_async_callback(self.close)

    def run(self, work: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, work, self.connection, *arguments)

    async def script(self, sql: str) -> None:
        await self.run(sqlite3.Connection.executescript, sql)

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)


def _address(path: Path, mode: str) -> str:
    return f"{path.as_uri()}?mode={mode}"  # No mode of ours makes a file that is missing.


class SqliteEngine(SqliteSearch):
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.location = str(path)
        self._has_written = False
        self._commit_seconds = QUICK_COMMIT_SECONDS  # A running average of the brief ones.
        self._pages = self._pages_at_checkpoint = 0
        self._files: OpenFiles | None = None
        self._loss: Loss | None = None
        self._resources = AsyncExitStack()
        self._idle_readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()

    async def open(self) -> None:
        sqlite_library.check()
        try:
            self._lock_file()
            steps = self._inspect()
            outlasting = await self._resources.enter_async_context(AsyncExitStack())
            self._writer = _Threaded(self.path, "rw", self._resources)
            # Where SQLite cannot keep a WAL it raises nothing, and answers with the mode that it stays in.
            mode = await self._writer.run(lambda opened: opened.execute("PRAGMA journal_mode = WAL").fetchall())
            if mode != [("wal",)]:
                raise SetupError(f"SQLite cannot keep a write-ahead log for {self.path}. Set db_path to a local disk.")
            await self._writer.script(
                "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000; PRAGMA journal_size_limit = 67108864;"
                "PRAGMA wal_autocheckpoint = 8000;"
            )
            await self._writer.script("PRAGMA user_version")  # The first read makes the WAL.
            # A commit whose sync failed can be read in the WAL, yet the system may never write it. So write it anew.
            await self._writer.script("PRAGMA wal_checkpoint(TRUNCATE)")
            files = outlasting.enter_context(closing(OpenFiles(self.path)))
            # Copies come from this connection, so that the mail of a file that was removed can still be saved.
            self._source = _Threaded(self.path, "ro", outlasting)
            await self._source.script("PRAGMA user_version")
            self._files = files
            await self._migrate(steps)
            await self._writer.script("PRAGMA busy_timeout = 0")  # From here on, the event loop uses it too.
            for _ in range(READERS):
                self._idle_readers.put_nowait(reader := await self._connect(self._resources))
                await reader.execute_fetchall("PRAGMA user_version")  # Else it would open the WAL later, by its name.
        except Damaged as error:
            raise SetupError(f"{self.path} was not migrated. {error}") from None
        except (sqlite3.Error, OSError) as error:
            if sqlite_files.is_damage(error):
                raise self._unusable(str(error)) from None
            raise SetupError(f"Cannot open the database {self.path}: {error}. Check db_path.") from None

    async def examine(self) -> int:
        sqlite_library.check()
        try:
            if not self.path.exists():
                sqlite_files.refuse_a_stray_wal(self.path)
                return len(migrations.scripts("sqlite"))
            steps = self._inspect()
            with read_only(self.path) as database:
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
        except (sqlite3.OperationalError, OSError) as error:
            raise SetupError(f"Cannot open the database {self.path}: {error}. Check db_path.") from None
        except sqlite3.Error as error:
            verdict = str(error)
        if verdict != "ok":
            raise self._unusable(verdict)
        return len(steps)

    def _unusable(self, cause: str) -> SetupError:
        return SetupError(f"{self.path} is damaged ({cause}). Check db_path, or restore a backup.")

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
        sqlite_files.refuse_a_stray_wal(self.path)
        if not self.path.exists():
            self.path.touch(0o600)
        with read_only(self.path) as database:
            owner, version, tables = database.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        if owner != APPLICATION_ID and (owner or version or tables):
            raise SetupError(f"{self.path} is not a Disco-Bus database. Set db_path to another file.")
        return migrations.pending("sqlite", version, str(self.path))

    async def _migrate(self, steps: list[tuple[int, str]]) -> None:
        with reported(self.location, steps) as progress:
            if steps and (old := steps[0][0] - 1):
                progress.doing = "saving and checking a copy"
                await self._save_before_migrating(old)
            for version, script in steps:
                stamp = [f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {version}"]
                for sql in chain([_BEGIN], progress.through(version, script), stamp, ["COMMIT"]):
                    await self._writer.run(lambda opened, sql: opened.execute(sql).fetchall(), sql)

    async def _save_before_migrating(self, version: int) -> None:
        saved = self.path.with_name(f"{self.path.name}-v{version}.bak")
        draft = saved.with_suffix(".part")
        try:
            await self._copy_to(draft)
            draft.replace(saved)
        finally:
            draft.unlink(missing_ok=True)
        log.info("Saved the database as %s before migrating it.", saved)

    async def _copy_to(self, file: Path, stamp: int | None = None) -> None:
        """Raises Damaged rather than make a copy that could not be restored."""
        file.unlink(missing_ok=True)
        file.touch(0o600)
        with self._watching_for_damage():
            # One thread opens, fills and closes the copy, so that a cancellation cannot close it in mid-step.
            fault = await self._source.run(sqlite_files.copy_and_check, file, stamp)
        if (loss := self._look_for_loss()) and loss.overwritten:
            raise self.damaged(loss.sentence)
        if fault:
            raise self._broken(fault)

    @asynccontextmanager
    async def copied(self, now: int) -> AsyncIterator[IO[bytes]]:
        # Beside the database, since the temporary folder is often too small for it.
        beside = self.path.parent if self.path.parent.is_dir() else None
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=beside, ignore_cleanup_errors=True) as folder:
            with _translated():
                await self._copy_to(copy := Path(folder, "copy"), now)
            opened = copy.open("rb")
        with opened:  # Its name is gone already, so a kill leaves nothing behind.
            yield opened

    async def _connect(self, owner: AsyncExitStack) -> aiosqlite.Connection:
        return await owner.enter_async_context(aiosqlite.connect(_address(self.path, "rw"), **_OPTIONS))

    async def close(self) -> None:
        # The last connection to close moves the WAL into the file and deletes it, unless it is one that cannot write.
        with suppress(OSError):
            if self._files and not ((loss := self._look_for_loss()) and loss.overwritten):
                await self._source.close()
        self._files = None
        await self._resources.aclose()

    async def check(self) -> None:
        with _translated():
            loss = self._loss or await asyncio.to_thread(self._look_for_loss)
        if loss:
            await self._refuse(loss)

    def _look_for_loss(self) -> Loss | None:
        if self._files and (loss := self._files.loss()):
            self._loss = loss
        return self._loss

    async def _refuse(self, loss: Loss) -> NoReturn:
        if loss.of_the_wal:  # What it holds is acknowledged, and would go with this process.
            with suppress(sqlite3.Error):
                await self._writer.run(_patiently, "PRAGMA wal_checkpoint(FULL)")
        raise self.damaged(loss.sentence)

    def _broken(self, cause: str) -> Damaged:
        advice = "Deadlines and some mail may be stuck. Stop the watcher, and restore a backup."
        return self.damaged(f"The database {self.path.name} is damaged ({cause}). {advice}")

    @contextmanager
    def _watching_for_damage(self) -> Iterator[None]:
        try:
            yield
        except (StoreError, sqlite3.Error) as error:
            if sqlite_files.is_damage(cause := error.__cause__ or error):
                if loss := self._look_for_loss():
                    raise self.damaged(loss.sentence) from None
                # Text that cannot be decoded is quoted in the error, and may be somebody's mail.
                raise self._broken(str(cause).partition(" with text")[0]) from None
            raise

    async def begin(self) -> None:
        """The lock file keeps other watchers out, so the transaction can wait for the first change."""
        if self._loss:
            raise self.damaged(self._loss.sentence)

    async def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        with self._watching_for_damage():
            if self._has_written:
                return await self._writer.run(run_now, statements)
            if all(isinstance(each, Query) and each.sql.startswith("SELECT") for each in statements):
                # The writer's lookups are by index, and take a tenth as long as waking the idle thread would.
                return run_now(self._writer.connection, statements)
            await self._take_the_lock()
            return await self._writer.run(run_now, statements)

    async def _take_the_lock(self) -> None:
        self._has_written = True
        try:
            self._writer.connection.execute(_BEGIN)
        except sqlite3.Error:  # Most likely another program has it, which is worth a wait, but not on the loop.
            with _translated():
                await self._writer.run(_patiently, _BEGIN)

    async def commit(self, statements: Sequence[Statement], news: Callable[[], str], *, brief: bool) -> None:
        def commit_then_look(connection: sqlite3.Connection) -> Loss | None:
            started = time.monotonic()
            with _translated():
                run_now(connection, [*statements, _COMMIT])
                if brief:
                    self._commit_seconds += (time.monotonic() - started - self._commit_seconds) / 8
                self._pages = _pages_in_use(connection)
                return self._look_for_loss()  # Afterwards, so that no removal can come between the two.

        # On a quick disk, handing a brief commit to the thread and back costs more than the loop would gain meanwhile.
        at_once = brief and not self._has_written and self._commit_seconds < QUICK_COMMIT_SECONDS
        with self._watching_for_damage():
            if not self._has_written:
                await self._take_the_lock()
            loss = commit_then_look(self._writer.connection) if at_once else await self._writer.run(commit_then_look)
        self._has_written = False
        if loss:
            await self._refuse(loss)
        if abs(self._pages - self._pages_at_checkpoint) > CHECKPOINT_PAGES:
            self._pages_at_checkpoint = self._pages
            await self._writer.run(_checkpoint)

    async def rollback(self) -> None:
        if self._has_written:
            self._has_written = False
            with suppress(sqlite3.Error):
                await self._writer.run(sqlite3.Connection.rollback)

    async def read(self, statements: Sequence[Query]) -> list[list[Row]]:
        connection = await self._idle_readers.get()
        try:
            return await self._run(connection, statements)
        finally:
            self._idle_readers.put_nowait(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Run]:
        await self.check()  # A new connection finds the file by its name.
        async with AsyncExitStack() as owner:
            with _translated():
                connection = await self._connect(owner)
            await self._run(connection, [Query("BEGIN", {})])
            yield partial(self._run, connection)

    async def _run(self, connection: aiosqlite.Connection, queries: Sequence[Query]) -> list[list[Row]]:
        with self._watching_for_damage(), _translated():
            try:
                return [list(await connection.execute_fetchall(*_bound(each))) for each in queries]
            except asyncio.CancelledError:
                await _interrupt(connection)
                raise


def _pages_in_use(connection: sqlite3.Connection) -> int:
    (pages,), (free,) = (connection.execute(f"PRAGMA {each}").fetchone() for each in ("page_count", "freelist_count"))
    return int(pages - free)


def _checkpoint(connection: sqlite3.Connection) -> None:
    """Senders wait for as long as it has distinct pages to write, so bulk is passed on before it piles up.

    It stays with the writer: before SQLite 3.51.3, a checkpoint beside a commit can corrupt the database.
    """
    with suppress(sqlite3.Error):  # The commit is durable without it.
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        connection.execute("PRAGMA shrink_memory")  # A file's chunks would fill the page cache.


def _patiently(connection: sqlite3.Connection, sql: str) -> None:
    connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
    try:
        connection.execute(sql).fetchall()
    finally:
        connection.execute("PRAGMA busy_timeout = 0")


async def _interrupt(connection: aiosqlite.Connection) -> None:
    """Return once its thread is free. An interrupt is lost if it comes before the statement starts, so it repeats."""
    free = asyncio.ensure_future(connection.rollback())
    while not free.done():
        await connection.interrupt()
        with suppress(asyncio.CancelledError):  # The caller is raising one already.
            await asyncio.wait([free], timeout=INTERRUPT_SECONDS)
    with suppress(sqlite3.Error):
        free.result()


@lru_cache(maxsize=4096)
def _party(role: str, name: str) -> str:
    """One word that no text can contain, since '§' is punctuation."""
    return f"§{role}{name.lower().encode().hex()}"


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, OverflowError, UnicodeError) as error:
        raise BadData(f"The database refused the data ({type(error).__name__}).") from error
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"The database is not available: {error}. Try again shortly.") from error


@_translated()
def run_now(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[list[Row]]:
    results: list[list[Row]] = []
    for statement in statements:
        if isinstance(statement, Query):
            results.append(connection.execute(*_bound(statement)).fetchall())
        else:
            for sql, values in _in_chunks(statement):
                connection.execute(sql, values)
            results.append([])
    return results


def _bound(query: Query) -> tuple[str, dict[str, Any]]:
    return _with_lists(query.sql), {
        name: json.dumps(v) if isinstance(v, list) else v for name, v in query.params.items()
    }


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
