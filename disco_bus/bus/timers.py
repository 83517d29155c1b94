"""Acting on each message's timers when they run out. The index on `due_at` says which; nothing scans."""

import asyncio
from contextlib import suppress

from disco_bus.bus import moves
from disco_bus.bus.core import Bus
from disco_bus.model.message import Message
from disco_bus.store.batch import Commit
from disco_bus.store.transaction import Transaction

CHUNK = 500
# The event loop's clock stops while a laptop sleeps, so the wall clock is looked at this often.
TICK_SECONDS = 1


class Timers:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._due_at: int | None = None
        self._sooner = asyncio.Event()
        bus.store.listeners.append(self._committed)

    def _committed(self, commit: Commit) -> None:
        self._expect(commit.due_at)

    def _expect(self, due_at: int | None) -> None:
        if due_at is not None and (self._due_at is None or due_at < self._due_at):
            self._due_at = due_at
            self._sooner.set()

    async def run(self) -> None:
        while True:
            await self.sweep()
            while (seconds := self._seconds_left()) > 0:
                self._sooner.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(seconds, TICK_SECONDS)):
                        await self._sooner.wait()

    def _seconds_left(self) -> float:
        return TICK_SECONDS if self._due_at is None else (self._due_at - self._bus.clock.now()) / 1000

    async def sweep(self) -> None:
        """Act on everything that is due, and learn when the next thing is."""
        self._due_at = None
        store = self._bus.store
        while (due_at := await store.reader.next_due()) is not None and due_at <= self._bus.clock.now():
            await store.writer.submit(self._run_out_a_chunk, weight=CHUNK)
        self._expect(due_at)

    async def _run_out_a_chunk(self, tx: Transaction) -> None:
        for message in await tx.select("due", now=tx.now, limit=CHUNK):
            self._run_out(tx, message)

    def _run_out(self, tx: Transaction, message: Message) -> None:
        # A push's backoff is over, or the watcher that claimed it has gone.
        moves.dispatch(self._bus, tx, message)
