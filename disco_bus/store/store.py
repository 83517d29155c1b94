"""The store as the bus sees it: a writer, a reader, and news of commits."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from disco_bus.model.clock import Clock
from disco_bus.model.errors import Unavailable
from disco_bus.store.batch import Commit
from disco_bus.store.engine import Engine
from disco_bus.store.reader import Reader
from disco_bus.store.writer import Writer

MAX_SNAPSHOTS = 4


class Store:
    def __init__(self, engine: Engine, clock: Clock) -> None:
        self.engine = engine
        self.writer = Writer(engine, clock, self._committed)
        self.reader = Reader(engine, engine.read)
        self.listeners: list[Callable[[Commit], None]] = []
        self.closing = False
        self._seq = 0
        self._log_grew = asyncio.Event()
        self._directory_version = 0
        self._agents_changed = asyncio.Event()
        self._snapshots = asyncio.Semaphore(MAX_SNAPSHOTS)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator["Store"]:
        """Raises SetupError. On the way out, whatever is queued is committed first."""
        try:
            await self.engine.open()
            self.writer.directory = await self.reader.directory()
            writing = asyncio.create_task(self.writer.run(), name="writer")
            try:
                yield self
            finally:
                self.end_waits()
                self.writer.stop()
                await writing
        finally:
            await self.engine.close()

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Reader]:
        """A reader that sees one moment, for a long job."""
        if self._snapshots.locked():
            raise Unavailable(
                f"{MAX_SNAPSHOTS} exports or checks are already running. Try again later.", retry_after=10
            )
        async with self._snapshots, self.engine.snapshot() as run:
            yield Reader(self.engine, run)

    async def log_beyond(self, seq: int, seconds: float) -> bool:
        """Wait for an event after `seq`. False when time is up or the store is closing."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._seq <= seq and not self.closing:
                    await self._log_grew.wait()
        return self._seq > seq and not self.closing

    async def directory_beyond(self, version: int) -> None:
        """Wait for the agents to change."""
        while self.writer.directory.version <= version:
            await self._agents_changed.wait()

    def end_waits(self) -> None:
        self.closing = True
        self.writer.end_waits()
        self._log_grew.set()

    def _committed(self, commit: Commit) -> None:
        if commit.counters.seq > self._seq:
            self._seq = commit.counters.seq
            self._log_grew.set()
            self._log_grew = asyncio.Event()
        if self.writer.directory.version > self._directory_version:
            self._directory_version = self.writer.directory.version
            self._agents_changed.set()
            self._agents_changed = asyncio.Event()
        for listener in self.listeners:
            listener(commit)
