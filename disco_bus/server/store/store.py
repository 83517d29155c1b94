"""The store as the bus sees it: a writer, a reader, and news of commits."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from disco_bus.model.errors import Unavailable
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.batch import Commit
from disco_bus.server.store.engine import Damaged, Engine
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.search_index import SearchIndex
from disco_bus.server.store.turns import LONG, QUICK, Turns
from disco_bus.server.store.watches import Watches
from disco_bus.server.store.watermark import Watermark
from disco_bus.server.store.writer import Writer

log = logging.getLogger(__name__)
MAX_LONG_JOBS = 4


class Store:
    def __init__(self, engine: Engine, clock: Clock, watermark: Watermark | None = None) -> None:
        self.engine = engine
        self.writer = Writer(engine, clock, self._committed, self._adopted, watermark)
        self.quick_reads, self.long_reads = Turns(engine.read, QUICK), Turns(engine.read, LONG)
        self.search_index = SearchIndex(self.writer, lambda: self.reader.counters())
        self.reader: Reader = Reader(engine, self.quick_reads.read, self.long_reads.read, self.search_index.catch_up)
        self.watches = Watches(self.reader)
        self.writer.observers.append(self.watches.committed)
        self.listeners: list[Callable[[Commit], None]] = [self.search_index.committed]
        self.closing = False
        self.damage: str | None = None  # What is wrong with the database, once it is known to be damaged or gone.
        self.found_damage = asyncio.Event()
        self.own_commits: deque[int] = deque(maxlen=16)
        self._seq = 0
        self._log_grew = asyncio.Event()
        self._refreshing = asyncio.Lock()
        self._refreshes = 0
        self._awaited: dict[asyncio.Event, Callable[[Directory], object]] = {}
        self._long_jobs = asyncio.Semaphore(MAX_LONG_JOBS)
        engine.on_damage = self._note_damage

    @asynccontextmanager
    async def opened(self) -> AsyncIterator["Store"]:
        """Raises SetupError. On the way out, whatever is queued is committed first."""
        try:
            await self.engine.open()
            self.writer.adopt(await self.reader.directory())
            writing = asyncio.create_task(self.writer.run(), name="writer")
            sifting = asyncio.create_task(self.watches.run(), name="watches")
            indexing = asyncio.create_task(self.search_index.run(), name="search index")
            try:
                yield self
            finally:
                self.end_waits()
                self.writer.stop()
                sifting.cancel()
                indexing.cancel()
                await asyncio.wait([sifting, indexing])
                await writing
        finally:
            await self.engine.close()

    async def check(self) -> None:
        """Raises Unavailable if the database is gone, is known to be damaged, or does not answer."""
        await self.engine.check()
        if self.damage:
            raise Damaged(self.damage)
        await self.reader.counters()

    def _note_damage(self, sentence: str) -> None:
        if self.damage is None:
            self.damage = sentence
            log.error("%s", sentence)
            self.found_damage.set()

    @asynccontextmanager
    async def long_job(self) -> AsyncIterator[None]:
        if self._long_jobs.locked():
            raise Unavailable(
                f"{MAX_LONG_JOBS} exports, backups or checks are running. Try again later.", retry_after=10
            )
        async with self._long_jobs:
            yield

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Reader]:
        """A reader that sees one moment."""
        async with self.long_job(), self.engine.snapshot() as run:
            yield Reader(self.engine, run)

    async def log_beyond(self, seq: int, seconds: float) -> bool:
        """Wait for any event after `seq`. False when time is up or the store is closing.

        Every commit wakes it, so it is for the watcher's own few followers. A caller's wait uses `watches`.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._seq <= seq and not self.closing:
                    await self._log_grew.wait()
        return self._seq > seq and not self.closing

    async def directory_beyond(self, version: int) -> None:
        await self.directory_where(lambda directory: directory.version > version)

    async def directory_where(self, holds: Callable[[Directory], object]) -> None:
        """Wait until something has been true of the agents, or the store closes. Other changes wake no task."""
        if not self.closing and not holds(self.writer.directory):
            self._awaited[happened := asyncio.Event()] = holds
            try:
                await happened.wait()
            finally:
                del self._awaited[happened]

    async def refresh_directory(self) -> None:
        """Catch up with other watchers' changes to the agents. Calls that arrive together share one look."""
        asked = self._refreshes
        async with self._refreshing:
            if self._refreshes > asked:  # One began after this call did.
                return
            self._refreshes += 1
            if (await self.reader.counters()).directory_version > self.writer.directory.version:
                self.writer.adopt(await self.reader.directory(self.writer.directory))

    def end_waits(self) -> None:
        self.closing = True
        self.writer.end_waits()
        self.watches.close()
        self._log_grew.set()
        for happened in self._awaited:
            happened.set()

    def tell(self, commit: Commit) -> None:
        """Pass on the news of a commit, this watcher's or another's."""
        if commit.counters.seq > self._seq:
            self._seq = commit.counters.seq
            self.watches.grew(self._seq)
            self._log_grew.set()
            self._log_grew = asyncio.Event()
        for listener in self.listeners:
            listener(commit)

    def _committed(self, commit: Commit) -> None:
        self.own_commits.append(commit.counters.commits)
        self.tell(commit)

    def _adopted(self) -> None:
        for happened, holds in self._awaited.items():
            if holds(self.writer.directory):
                happened.set()
