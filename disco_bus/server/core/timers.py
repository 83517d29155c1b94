"""Waking when the next timer runs out. Each source knows its own next from an index, so nothing scans."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from disco_bus.model.errors import Unavailable
from disco_bus.server.core import files
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail import deadlines
from disco_bus.server.store.batch import Commit
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.transaction import Transaction

CHUNK = 500
# The event loop's clock stops while a laptop sleeps, so the wall clock is looked at this often.
TICK_SECONDS = 1
FROZEN_SECONDS = 5


class Source(NamedTuple):
    """One kind of timer. Whatever sets one that is not a message's also calls `tx.wake_timers_at`."""

    next_due: Callable[[Reader], Awaitable[int | None]]
    # Act on at most so many that are due. The last argument is since when the bus has been awake.
    run_out: Callable[[Bus, Transaction, int, int], Awaitable[None]]


MESSAGES = Source(Reader.next_due, deadlines.run_out)
FILES = Source(files.next_due, files.run_out)


class Timers:
    def __init__(self, bus: Bus) -> None:
        self.sources = [MESSAGES, FILES]
        self._bus = bus
        self._due_at: int | None = None
        self._sooner = asyncio.Event()
        self._awake_since = bus.clock.now()
        self._slept = self._awake_since - bus.clock.steady()
        self._last_tick: float | None = None
        self._database_was_down = False
        self._imported_to = 0
        bus._store.listeners.append(self._committed)

    def _committed(self, commit: Commit) -> None:
        self._expect(commit.due_at)

    def _expect(self, due_at: int | None) -> None:
        if due_at is not None and (self._due_at is None or due_at < self._due_at):
            self._due_at = due_at
            self._sooner.set()

    async def run(self) -> None:
        self._last_tick = time.monotonic()
        while True:
            await self.sweep()
            while (seconds := self._seconds_left()) > 0 and not self._bus._store.writer.continuity.set_back():
                self._look_at_the_clocks()
                self._sooner.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(seconds, TICK_SECONDS)):
                        await self._sooner.wait()

    def _seconds_left(self) -> float:
        return TICK_SECONDS if self._due_at is None else (self._due_at - self._bus.clock.now()) / 1000

    async def sweep(self) -> None:
        """Act on everything that is due, and learn when the next thing is."""
        self._due_at = None
        store = self._bus._store
        self._look_at_the_clocks()
        try:
            if store.writer.continuity.set_back():  # Any batch moves the timers back with the clock.
                await store.writer.submit(partial(self._run_out, MESSAGES), weight=CHUNK)
            for source in self.sources:
                while (due_at := await source.next_due(store.reader)) is not None and due_at <= self._bus.clock.now():
                    await store.writer.submit(partial(self._run_out, source), weight=CHUNK)
                self._expect(due_at)
        except Unavailable:
            self._database_was_down = True
            self._expect(0)  # Whoever was sweeping, the timers must not now sleep for ever.
            raise

    async def _run_out(self, source: Source, tx: Transaction) -> None:
        self._look_at_the_clocks()
        await source.run_out(self._bus, tx, CHUNK, self._awake_since)

    def _look_at_the_clocks(self) -> None:
        """Note the end of any time in which this watcher could not have heard a renewal."""
        now, tick = self._bus.clock.now(), time.monotonic()
        slept = now - self._bus.clock.steady()
        frozen = self._last_tick is not None and tick - self._last_tick > FROZEN_SECONDS
        imported, self._imported_to = self._imported_to != self._bus.imported_to, self._bus.imported_to
        if frozen or imported or self._database_was_down or slept - self._slept > 1000:
            self._awake_since = now
        elif slept - self._slept < -1000:
            self._awake_since += slept - self._slept
        self._slept, self._database_was_down = slept, False
        self._last_tick = self._last_tick and tick
