"""SQLite in memory, for a bus inside one process that keeps nothing afterwards."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing

from disco_bus.server.store import migrations
from disco_bus.server.store.engine import Row, Run, Statement
from disco_bus.server.store.engines import sqlite_library
from disco_bus.server.store.engines.sqlite_search import SqliteSearch
from disco_bus.server.store.engines.sqlite_statements import run_now


class MemoryEngine(SqliteSearch):
    """One connection and no thread, since there is no disk to wait for. Reads wait out an open transaction."""

    location = "memory"

    async def open(self) -> None:
        self._database = sqlite3.connect(":memory:", isolation_level=None)
        sqlite_library.check()
        self._database.executescript("".join(migrations.scripts("sqlite")))
        self._between_batches = asyncio.Event()
        self._between_batches.set()

    async def close(self) -> None:
        self._database.close()

    async def begin(self) -> None:
        self._between_batches.clear()
        self._database.execute("BEGIN")

    async def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        return run_now(self._database, statements)

    async def commit(self, statements: Sequence[Statement], news: Callable[[], str], *, brief: bool) -> None:
        run_now(self._database, statements)
        self._database.commit()
        self._between_batches.set()

    async def rollback(self) -> None:
        self._database.rollback()
        self._between_batches.set()

    async def _settled(self) -> sqlite3.Connection:
        await asyncio.sleep(0)  # A caller that only reads, in a loop, must still let others run.
        while not self._between_batches.is_set():
            await self._between_batches.wait()
        return self._database

    async def read(self, statements: Sequence[Statement]) -> list[list[Row]]:
        return run_now(await self._settled(), statements)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Run]:
        with closing(sqlite3.connect(":memory:")) as copy:
            (await self._settled()).backup(copy)

            async def run(statements: Sequence[Statement]) -> list[list[Row]]:
                return run_now(copy, statements)

            yield run
