"""The SQLite engine: WAL, a full sync at each commit, FTS5, and one watcher to a file."""

import asyncio
import fcntl
import logging
import os
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import IO, Any, NoReturn, TypeVar

import aiosqlite

from disco_bus.model.errors import SetupError
from disco_bus.server.store import migrations
from disco_bus.server.store.engine import Damaged, Query, Row, Run, Statement, StoreError
from disco_bus.server.store.engines import sqlite_files, sqlite_library
from disco_bus.server.store.engines.sqlite_files import APPLICATION_ID, Loss, OpenFiles, read_only
from disco_bus.server.store.engines.sqlite_search import SqliteSearch
from disco_bus.server.store.engines.sqlite_statements import bound, run_now, translated
from disco_bus.server.store.migrations.progress import reported
from disco_bus.server.store.turns import READERS

T = TypeVar("T")
log = logging.getLogger(__name__)
BUSY_SECONDS = 2
QUICK_COMMIT_SECONDS = 0.005
INTERRUPT_SECONDS = 0.01
# Growth between checkpoints. Small mail can wait longer, as many of its commits rewrite the same pages.
CHECKPOINT_PAGES, BULK_PAGES = 2000, 120
BRIEF_COMMITS_UNMEASURED = 16  # So many add a mebibyte at most.
_OPTIONS: dict[str, Any] = {"uri": True, "isolation_level": None, "timeout": BUSY_SECONDS, "check_same_thread": False}
_BEGIN, _COMMIT = "BEGIN IMMEDIATE", Query("COMMIT", {})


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
        self._brief_commits = count()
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
            with translated():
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
        with translated():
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
            with translated():
                await self._writer.run(_patiently, _BEGIN)

    async def commit(self, statements: Sequence[Statement], news: Callable[[], str], *, brief: bool) -> None:
        def commit_then_look(connection: sqlite3.Connection) -> Loss | None:
            started = time.monotonic()
            with translated():
                run_now(connection, [*statements, _COMMIT])
                if brief:
                    self._commit_seconds += (time.monotonic() - started - self._commit_seconds) / 8
                if not (brief and next(self._brief_commits) % BRIEF_COMMITS_UNMEASURED):
                    self._pages = _pages_in_use(connection)
                return self._look_for_loss()  # Afterwards, so that no removal can come between the two.

        pages_before = self._pages
        # On a quick disk, handing a brief commit to the thread and back costs more than the loop would gain meanwhile.
        at_once = brief and not self._has_written and self._commit_seconds < QUICK_COMMIT_SECONDS
        with self._watching_for_damage():
            if not self._has_written:
                await self._take_the_lock()
            loss = commit_then_look(self._writer.connection) if at_once else await self._writer.run(commit_then_look)
        self._has_written = False
        if loss:
            await self._refuse(loss)
        is_bulk = self._pages - pages_before > BULK_PAGES
        if abs(self._pages - self._pages_at_checkpoint) > (2 * BULK_PAGES if is_bulk else CHECKPOINT_PAGES):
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
            with translated():
                connection = await self._connect(owner)
            await self._run(connection, [Query("BEGIN", {})])
            yield partial(self._run, connection)

    async def _run(self, connection: aiosqlite.Connection, queries: Sequence[Query]) -> list[list[Row]]:
        with self._watching_for_damage(), translated():
            try:
                return [list(await connection.execute_fetchall(*bound(each))) for each in queries]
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
