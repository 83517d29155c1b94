"""Waking when the next timer runs out. Each source knows its own next from an index, so nothing scans."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import starmap
from typing import Any, NamedTuple

from disco_bus.model.errors import Unavailable
from disco_bus.server.core import faults, files, services
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.jobs import budgets, chains, expectations, questions, schedules
from disco_bus.server.core.mail import deadlines, moves, verdicts
from disco_bus.server.store.batch import Commit
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.writer import NO_NEEDS

CHUNK = 500
RECORDS_AT_ONCE = 20
PUT_OFF_MS = 60_000
# The event loop's clock stops while a laptop sleeps, so the wall clock is looked at this often.
TICK_SECONDS = 1
FROZEN_SECONDS = 5


class Source(NamedTuple):
    """One kind of timer. Whatever sets one that is not a message's also calls `tx.wake_timers_at`."""

    next_due: Callable[[Reader], Awaitable[int | None]]
    # Act on at most so many that are due. The last argument is since when the bus has been awake.
    # Records have none: each gets an operation of its own.
    run_out: Callable[[Bus, Transaction, int, int], Awaitable[None]] | None


_WHEN_DUE: dict[str, Callable[[Bus, Transaction, str, Any, int], Awaitable[None]]] = {
    schedules.SPACE: schedules.when_due,
    budgets.SPACE: budgets.when_due,
    questions.SPACE: questions.when_due,
    expectations.SPACE: expectations.when_due,
}
MESSAGES = Source(Reader.next_due, deadlines.run_out)
STEPS = Source(Reader.next_step_due, chains.run_out)
RECORDS = Source(Reader.next_record_due, None)
FILES = Source(files.next_due, files.run_out)


class Timers:
    def __init__(self, bus: Bus) -> None:
        self.sources = [MESSAGES, STEPS, RECORDS, FILES]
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
        failed: dict[Source, Exception] = {}
        try:
            if store.writer.continuity.set_back():  # Any batch moves the timers back with the clock.
                await self._run_out(MESSAGES)
            busy = True
            while busy:  # They take turns, and each may give another something to do.
                busy, self._due_at = False, None
                for source in (each for each in self.sources if each not in failed):
                    if (due_at := await source.next_due(store.reader)) is not None and due_at <= self._bus.clock.now():
                        busy = True
                        try:
                            await self._run_out(source)
                        except Unavailable:
                            raise
                        except Exception as error:  # The other kinds of timer go on.
                            failed[source] = error
                    else:
                        self._expect(due_at)
        except Unavailable:
            self._database_was_down = True
            self._expect(0)  # Whoever was sweeping, the timers must not now sleep for ever.
            raise
        if failed:
            self._expect(0)
            raise next(iter(failed.values()))

    async def _run_out(self, source: Source) -> None:
        if (run_out := source.run_out) is None:
            due = await self._bus._store.reader.records_due(self._bus.clock.now(), RECORDS_AT_ONCE)
            for error in await asyncio.gather(*starmap(self._run_out_record, due), return_exceptions=True):
                if error:
                    raise error
            return

        async def decide(tx: Transaction) -> None:
            self._look_at_the_clocks()
            await run_out(self._bus, tx, CHUNK, self._awake_since)

        await verdicts.commit(self._bus, moves.THE_BUS, decide, NO_NEEDS, CHUNK)

    async def _run_out_record(self, space: str, key: str) -> None:
        """Those that are due share a commit. One that fails, or must wait for a verdict, does so alone."""
        fault = f"timer:{space}:{key.replace('/', ':')}"

        async def decide(tx: Transaction) -> None:
            self._look_at_the_clocks()
            if record := await tx.record_if_due(space, key):  # Another watcher may have been quicker.
                await _WHEN_DUE[space](self._bus, tx, key, record, self._awake_since)
                await faults.mend(tx, fault)

        async def put_off(tx: Transaction) -> None:
            tx.put_off_record(space, key, tx.now + PUT_OFF_MS)
            text = f"The timer of {key} ({space}) fails, and is tried each minute. The watcher's log says why."
            await faults.report(tx, fault, "schedule", text)

        try:
            await verdicts.commit(self._bus, moves.THE_BUS, decide, NO_NEEDS, 1)
        except Unavailable:
            raise
        except Exception:
            services.log.exception("The timer of %s (%s) failed.", key, space)
            await self._bus._store.writer.submit(put_off)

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
