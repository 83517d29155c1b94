"""The PostgreSQL engine: any number of watchers, taking turns at the one row of `counters`."""

import asyncio
import itertools
import logging
import re
import secrets
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import asyncpg

from disco_bus.model.errors import SetupError
from disco_bus.server.entities.message import Message
from disco_bus.server.store import migrations
from disco_bus.server.store.engine import BadData, Engine, Insert, Match, Query, Row, Run, Statement, StoreError, Update
from disco_bus.server.store.engines.postgres_url import CONNECT_SECONDS, target_of
from disco_bus.server.store.migrations.progress import reported
from disco_bus.server.store.turns import READERS
from disco_bus.server.store.words import STEM_LETTERS, Phrase

if TYPE_CHECKING:
    Connection = asyncpg.Connection[asyncpg.Record]

# A bulk statement's table, its columns with their types, and its ON CONFLICT clause, which an update lacks.
_Shape = tuple[str, tuple[tuple[str, str], ...], str | None]

log = logging.getLogger(__name__)
NOTIFY_SECONDS = 3
CANCEL_SECONDS = 2
STATEMENT_SECONDS = 30
MIGRATION_SECONDS = 6 * 3600  # One of its statements may read every message.
# A watcher that stops in mid-batch loses the write lock after this long.
FROZEN_SECONDS = 3
_MIGRATION_LOCK = 0x44427573
_LONG_WORD = re.compile(r"(?<![^ ])([^ ]{200})[^ ]+")  # An index entry has a limit of 2,700 bytes.
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_NOT_UP_YET = (OSError, asyncpg.CannotConnectNowError, asyncpg.TooManyConnectionsError, asyncpg.PostgresConnectionError)
_NO_ADDRESS = "database_url must look like postgresql://user:password@host:5432/database."
_POOLER = "as happens behind a pooler in transaction mode. Give database_url the direct address, or use session mode."
_WRITER_SETUP = f"""
    SET idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s';
    SET lock_timeout = '{FROZEN_SECONDS + 1}s';
    -- Plans are kept, and one made while the tables were small would go on scanning them.
    SET enable_seqscan = off;
    SET enable_bitmapscan = off;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
# Whether a word is common or rare decides the plan of a search.
_READER_SETUP = f"""
    SET plan_cache_mode = force_custom_plan; SET jit = off; SET random_page_cost = 1.1;
    SET statement_timeout = '{STATEMENT_SECONDS}s'  -- In case the watcher dies before it can cancel.
"""
# A watcher frozen in mid-statement is not idle, so the server's own timeout passes it over.
_END_FROZEN_WRITERS = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)
    WHERE relation = 'counters'::regclass AND mode = 'RowShareLock' AND datname = current_database()
      AND application_name = 'disco-bus writer' AND wait_event_type = 'Client'
      AND state_change < now() - interval '{FROZEN_SECONDS}s'
"""


class PostgresEngine(Engine):
    shared = True

    def __init__(self, url: str) -> None:
        try:
            self._target = target_of(url)
        except ValueError:
            raise SetupError(_NO_ADDRESS) from None
        self.location = "PostgreSQL"
        self._writer: Connection | None = None
        self._idle_readers: asyncio.LifoQueue[Connection | None] = asyncio.LifoQueue()
        self._types: dict[tuple[str, str], str] = {}
        self._channel = ""

    async def open(self) -> None:
        async with self._setting_up() as connection:
            await self._migrate(connection)
        for _ in range(READERS):
            self._idle_readers.put_nowait(None)

    async def awaited(self) -> str | None:
        with self._explained():
            try:
                (await self._connect("set-up", "SELECT 1")).terminate()
            except _NOT_UP_YET as error:
                if isinstance(error, ssl.SSLError | PermissionError) or "rejected SSL" in str(error):
                    raise
                return f"PostgreSQL does not answer at database_url: {_cause(error)}."
        return None

    async def examine(self) -> int:
        with self._explained():
            if not await self._carries_news():
                raise SetupError(f"A NOTIFY did not reach the connection that listens for it, {_POOLER}")
        async with self._setting_up() as connection:
            return len(await self._pending(connection))

    async def _carries_news(self) -> bool:
        """A pooler takes LISTEN without complaint, so only trying it tells. Named statements would fail first."""
        channel, heard = f"disco_bus_probe_{secrets.token_hex(8)}", asyncio.Event()
        listener = await self._connect("probe", "SELECT 1", statement_cache_size=0)
        try:
            await listener.add_listener(channel, lambda *_: heard.set())
            (await self._connect("probe", f"NOTIFY {channel}")).terminate()
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), NOTIFY_SECONDS)
            return heard.is_set()
        finally:
            listener.terminate()

    @asynccontextmanager
    async def _setting_up(self) -> AsyncIterator["Connection"]:
        with self._explained():
            connection = await self._connect("set-up", "SET client_min_messages = warning")
            try:
                await self._identify(connection)
                yield connection
            finally:
                connection.terminate()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except asyncpg.DuplicateTableError as error:
            raise SetupError(f"{self.location} is not a Disco-Bus database: {error}. Give it an empty one.") from None
        except (asyncpg.DuplicatePreparedStatementError, asyncpg.InvalidSQLStatementNameError):
            raise SetupError(f"The session with {self.location} changed between statements, {_POOLER}") from None
        except ssl.SSLCertVerificationError as error:  # It is a ValueError too.
            why = " channel_binding=require is met by this check." if self._target.stands_in_for_binding else ""
            raise SetupError(
                f"The certificate of {self.location} is not trusted: {error.verify_message.rstrip('.')}.{why} "
                "Check the host in database_url, and name its authority's file there as sslrootcert."
            ) from None
        except ValueError:  # Its text can quote the address, password and all.
            raise SetupError(_NO_ADDRESS) from None
        except _FAILURES as error:
            raise SetupError(f"Cannot open {self.location}: {_cause(error)}. Check database_url.") from None

    async def _identify(self, connection: "Connection") -> None:
        name, encoding = await connection.fetchval("SELECT (current_database(), current_setting('server_encoding'))")
        self.location = (
            f"PostgreSQL database {name} on {urlsplit(self._target.url).netloc.rpartition('@')[2] or 'this machine'}"
        )
        if encoding != "UTF8":
            raise SetupError(f"{self.location} is in {encoding}. Create it with ENCODING 'UTF8'.")

    async def _pending(self, connection: "Connection") -> list[tuple[int, str]]:
        known = await connection.fetchval("SELECT to_regclass('disco_bus_schema')")
        version = await connection.fetchval("SELECT version FROM disco_bus_schema") if known else 0
        return migrations.pending("postgres", version, self.location)

    async def _migrate(self, connection: "Connection") -> None:
        # Watchers that start together wait here, and all but the first find nothing to do.
        await connection.execute("BEGIN; SET LOCAL statement_timeout = 0")
        if not await connection.fetchval(f"SELECT pg_try_advisory_xact_lock({_MIGRATION_LOCK})"):
            log.info("Waiting for another watcher, which is opening or migrating the database.")
            await connection.execute(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})", timeout=MIGRATION_SECONDS)
        with reported(self.location, steps := await self._pending(connection)) as progress:
            for number, script in steps:
                for sql in progress.through(number, script):
                    # Collation "C" compares bytes, as SQLite does.
                    await connection.execute(
                        sql.replace(" INTEGER", " BIGINT")
                        .replace(" BLOB", " BYTEA")
                        .replace(" TEXT", ' TEXT COLLATE "C"'),
                        timeout=MIGRATION_SECONDS,
                    )
                await connection.execute("UPDATE disco_bus_schema SET version = $1", number)
            await connection.execute("COMMIT", timeout=MIGRATION_SECONDS)
        columns = await connection.fetch(
            "SELECT table_name, column_name, udt_name FROM information_schema.columns"
            " WHERE table_schema = current_schema()"
        )
        self._types = {(table, column): kind for table, column, kind in columns}
        # Buses in different schemas of one database must not hear each other.
        self._channel = f"disco_bus_{await connection.fetchval('SELECT $1::text::regclass::oid', 'counters')}"

    async def _connect(self, role: str, setup: str, **options: Any) -> "Connection":
        connection: Connection = await asyncpg.connect(
            self._target.url,
            timeout=self._target.connect_seconds,
            command_timeout=STATEMENT_SECONDS,
            server_settings={"application_name": f"disco-bus {role}"},
            **options,
        )
        try:
            await connection.execute(setup)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def close(self) -> None:
        readers = [self._idle_readers.get_nowait() for _ in range(self._idle_readers.qsize())]
        for connection in filter(None, [self._writer, *readers]):
            connection.terminate()

    async def begin(self) -> None:
        with self._translated():
            if self._writer is None or self._writer.is_closed():
                self._writer = await self._connect("writer", _WRITER_SETUP)
            try:
                await self._writer.execute("BEGIN ISOLATION LEVEL READ COMMITTED; SELECT FROM counters FOR UPDATE")
            except asyncpg.LockNotAvailableError:
                await self._writer.execute(f"ROLLBACK; {_END_FROZEN_WRITERS}")
                raise

    async def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        assert self._writer, "begin comes first"
        return await self._run(self._writer, statements)

    async def commit(self, statements: Sequence[Statement], news: Callable[[], str], *, brief: bool) -> None:
        assert self._writer, "begin comes first"
        await self.write(statements)
        literal = news().replace("\\", "\\\\").replace("'", "''")
        with self._translated():
            await self._writer.execute(f"NOTIFY {self._channel}, E'{literal}'; COMMIT")

    async def rollback(self) -> None:
        if self._writer:
            try:
                await self._writer.execute("ROLLBACK", timeout=CONNECT_SECONDS)
            except _FAILURES:
                self._writer.terminate()

    async def read(self, statements: Sequence[Statement]) -> list[list[Row]]:
        with self._translated():
            connection = await self._idle_readers.get()
            try:
                if connection is None or connection.is_closed():
                    connection = await self._connect("reader", _READER_SETUP)
                return await self._read(connection, statements)
            finally:
                self._idle_readers.put_nowait(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Run]:
        with self._translated():
            connection = await self._connect("snapshot", _READER_SETUP)
        try:
            await self._run(connection, [Query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", {})])
            yield partial(self._read, connection)
        finally:
            connection.terminate()

    async def _read(self, connection: "Connection", statements: Sequence[Statement]) -> list[list[Row]]:
        sound = False
        try:
            found, sound = await self._run(connection, statements), True
            return found
        except asyncio.CancelledError:
            # The server would not notice a hang-up. asyncpg asks it to stop, and the next statement waits for that.
            with suppress(*_FAILURES):
                async with asyncio.timeout(CANCEL_SECONDS):
                    sound = bool(await connection.execute("SELECT 1"))
            raise
        finally:
            if not sound:  # It may be in mid-statement, or the server may be gone.
                connection.terminate()

    async def listen(self, hear: Callable[[str], None]) -> None:
        with self._translated():
            connection = await self._connect("listener", "SELECT 1")
            try:
                lost = asyncio.Event()
                connection.add_termination_listener(lambda _: lost.set())
                await connection.add_listener(self._channel, lambda _, __, ___, news: hear(str(news)))
                while not lost.is_set():
                    with suppress(TimeoutError):
                        async with asyncio.timeout(STATEMENT_SECONDS):
                            await lost.wait()
                    await connection.execute("SELECT 1")  # A connection that only listens cannot tell that it is dead.
            finally:
                connection.terminate()

    def index(self, parties: Sequence[Row], words: Mapping[int, str]) -> Insert:
        ids = [row[0] for row in parties]
        return Insert("search", {"id": ids, "words": [_with_stems(_indexable(words[number])) for number in ids]})

    def unindex(self, messages: Sequence[Message], bodies: Sequence[str]) -> Statement:
        return Query("DELETE FROM search WHERE id IN :ids", {"ids": [message.id for message in messages]})

    def match(self, phrases: list[Phrase], sender: str | None, recipient: str | None, parties: list[str]) -> Match:
        if not phrases:
            return Match("messages m", "m.id", [], {})
        conditions = ["string_to_array(s.words, ' ') @> :words"]
        params: dict[str, Any] = {"words": []}
        for number, phrase in enumerate(phrases):
            text = _indexable(phrase.words)
            *head, last = text.split()
            params["words"] += [*head, _stem(last) if phrase.runs_on else last]
            if head or phrase.runs_on:
                conditions.append(f"strpos(' ' || s.words || ' ', :phrase_{number}) > 0")
                params[f"phrase_{number}"] = f" {text}" if phrase.runs_on else f" {text} "
        return Match("search s JOIN messages m ON m.id = s.id", "m.id", conditions, params)

    async def _run(self, connection: "Connection", statements: Sequence[Statement]) -> list[list[Row]]:
        results: list[Any] = []
        with self._translated():
            for group in _grouped(statements):
                if isinstance(query := group[0], Query):
                    sql, names = _numbered(query.sql)
                    results.append(await connection.fetch(sql, *(query.params[name] for name in names)))
                else:
                    bulk = [statement for statement in group if not isinstance(statement, Query)]
                    arrays = [values for statement in bulk for values in statement.columns.values()]
                    results += [await connection.fetch(_bulk_sql(tuple(map(self._shape, bulk))), *arrays)] * len(bulk)
        return results

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (asyncpg.DataError, asyncpg.IntegrityConstraintViolationError) as error:
            raise BadData(f"The database refused the data ({type(error).__name__}).") from error
        except (asyncpg.DataCorruptedError, asyncpg.IndexCorruptedError) as error:
            mend = "Run REINDEX" if isinstance(error, asyncpg.IndexCorruptedError) else "Restore a dump"
            advice = f"Deadlines and some mail may be stuck. {mend}, then restart the watcher."
            raise self.damaged(f"The PostgreSQL database is damaged ({_cause(error)}). {advice}") from error
        except _FAILURES as error:
            raise StoreError(f"The database is not available: {_cause(error)}. Try again shortly.") from error

    def _shape(self, statement: Insert | Update) -> _Shape:
        columns = tuple((name, self._types[statement.table, name]) for name in statement.columns)
        return statement.table, columns, statement.on_conflict if isinstance(statement, Insert) else None


def _grouped(statements: Sequence[Statement]) -> list[list[Statement]]:
    """Bulk statements that cannot touch the same row travel as one, since each trip waits its turn on a busy loop."""
    groups: list[list[Statement]] = []
    targets: set[tuple[type, str]] = set()
    for statement in statements:
        target = None if isinstance(statement, Query) else (type(statement), statement.table)
        if target is None or not targets or target in targets:
            groups.append([])
            targets = set()
        groups[-1].append(statement)
        targets |= {target} if target else set()
    return groups


def _stem(word: str) -> str:
    """A word that no text can contain, since '§' is punctuation. The index finds only whole words."""
    return f"§{word[:STEM_LETTERS]}"


def _with_stems(words: str) -> str:
    return " ".join([words, *{_stem(word) for word in words.split() if len(word) >= STEM_LETTERS}])


def _indexable(words: str) -> str:
    parts = words.split()
    text = " ".join(parts)
    return _LONG_WORD.sub(r"\1", text) if len(text) > 2000 or len(parts) < 2 or max(map(len, parts)) > 200 else text


@lru_cache(maxsize=512)
def _numbered(sql: str) -> tuple[str, list[str]]:
    names = list(dict.fromkeys(re.findall(r":(\w+)", sql)))
    sql = re.sub(r"IN (:\w+)", r"= ANY(\1)", sql)
    return re.sub(r":(\w+)", lambda match: f"${names.index(match[1]) + 1}", sql), names


@lru_cache(maxsize=256)
def _bulk_sql(shapes: tuple[_Shape, ...]) -> str:
    parts, numbers = [], itertools.count(1)
    for table, columns, on_conflict in shapes:
        names = ", ".join(name for name, _ in columns)
        arrays = [f"${next(numbers)}::{kind}[]" for _, kind in columns]
        source = f"unnest({', '.join(arrays)})"
        if on_conflict is None:
            changes = ", ".join(f"{name} = new.{name}" for name, _ in columns[1:])
            found = f"{table}.id = new.id AND {table}.id = ANY({arrays[0]})"
            parts.append(f"UPDATE {table} SET {changes} FROM {source} AS new ({names}) WHERE {found}")
        else:
            parts.append(f"INSERT INTO {table} ({names}) SELECT * FROM {source} {on_conflict}")
    return f"WITH {', '.join(f'part_{number} AS ({part})' for number, part in enumerate(parts))} SELECT"


def _cause(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".") or "no answer in time"
