"""Sharing the connections that read, so that no agent's reads hold up another's, and no long read a quick one."""

import asyncio
from collections import Counter, deque
from collections.abc import Sequence
from contextvars import ContextVar
from typing import NamedTuple

from disco_bus.model.errors import RateLimited, TooLarge
from disco_bus.server.store.engine import Query, Row, Run, StoreError

# The root of the tree that this task works for. It is empty for the watcher's own parts.
CUSTOMER: ContextVar[str] = ContextVar("customer", default="")
QUEUE_SECONDS = 15


class Lane(NamedTuple):
    places: int  # Reads that run at once.
    share: int  # How many of those one customer may have.
    seconds: float  # For one read, once it runs.
    line: int | None = None  # Reads that one customer may have waiting.


QUICK = Lane(places=3, share=2, seconds=30)
LONG = Lane(places=3, share=1, seconds=10, line=256)
READERS = QUICK.places + LONG.places


class Turns:
    """Runs one lane's reads. Customers that wait are served in rotation, however many reads each has brought."""

    def __init__(self, run: Run, lane: Lane) -> None:
        self.lane = lane
        self._run = run
        self._running: Counter[str] = Counter()
        self._lines: dict[str, deque[asyncio.Future[None]]] = {}  # The first is the next to be served.

    async def read(self, statements: Sequence[Query]) -> list[list[Row]]:
        customer = CUSTOMER.get()
        if self._running.total() < self.lane.places and self._running[customer] < self.lane.share:
            self._running[customer] += 1
        else:
            await self._queue(customer)
        try:
            async with asyncio.timeout(self.lane.seconds):
                return await self._run(statements)
        except TimeoutError:
            if customer and self.lane.line:  # Not an error that a client repeats by itself.
                raise TooLarge(
                    f"That read was stopped after {self.lane.seconds:g} seconds. "
                    "Narrow it with `since`, `from`, `to` or rarer words."
                ) from None
            raise StoreError("The database did not answer in time. Try again shortly.") from None
        finally:
            self._pass_on(customer)

    async def _queue(self, customer: str) -> None:
        line = self._lines.setdefault(customer, deque())
        if customer and self.lane.line and len(line) >= self.lane.line:
            raise RateLimited(
                f"{customer} and its children have {len(line):,} searches waiting, which is the limit. Wait for some.",
                retry_after=1,
            )
        line.append(turn := asyncio.get_running_loop().create_future())
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await turn
        except BaseException as error:
            if turn.done() and not turn.cancelled():  # Its turn came just as it left.
                self._pass_on(customer)
            elif turn in line:
                line.remove(turn)
                if not line:
                    del self._lines[customer]
            if isinstance(error, TimeoutError):
                raise StoreError("The database is busy with other reads. Try again shortly.") from None
            raise

    def _pass_on(self, customer: str) -> None:
        self._running[customer] -= 1
        if not self._running[customer]:
            del self._running[customer]
        if customer in self._lines:  # It has just had a turn.
            self._lines[customer] = self._lines.pop(customer)
        while (served := next((c for c in self._lines if self._running[c] < self.lane.share), None)) is not None:
            line = self._lines.pop(served)
            turn = line.popleft()
            if line:
                self._lines[served] = line
            if not turn.cancelled():
                self._running[served] += 1
                turn.set_result(None)
                return
