"""Followers of the log: a stored cursor each, and one leader among the watchers.

A leader holds its role under a term, and every save names that term, so one that was replaced can save nothing.
It proves itself alive by counting beats. A rival takes over after seeing no new beat for LEASE_SECONDS on its own
clock, and the leader gives up sooner than that on its own, so the watchers' clocks need not agree.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

from disco_bus.model.errors import Unavailable
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus
from disco_bus.server.store.transaction import Transaction

LEASE_SECONDS = 6.0
BEAT_SECONDS = 1.0
SAFE_SECONDS = LEASE_SECONDS - 2 * BEAT_SECONDS


class LeaseLost(Unavailable):
    """Another watcher has this role now, or may have."""


class Leader:
    def __init__(self, bus: Bus, role: str, term: int, since: float) -> None:
        self._bus = bus
        self._role = role
        self._term = term
        self._confirmed = since
        self._followers: set[str] = set()
        # What was saved under a key, or None; and all that was saved under a prefix.
        self.recall, self.recall_all = partial(bus.records.one, role), partial(bus.records.with_prefix, role)

    def check(self) -> None:
        """Raise unless the lease is certain to hold. Call it just before acting on the outside world."""
        if self._bus.database.shared and time.monotonic() - self._confirmed > SAFE_SECONDS:
            raise LeaseLost(f"The lease on {self._role} may have run out.")

    async def cursor(self, follower: str) -> int:
        seq = (await self._bus.log.cursors())[follower]
        self.reached(follower, seq)
        return seq

    async def was_overtaken(self, follower: str, seq: int) -> bool:
        """Whether an import has moved the cursor past history that is no news. Ask after reading the log."""
        return (await self._bus.log.cursors())[follower] > seq

    def reached(self, follower: str, seq: int) -> None:
        """Say, for `/metrics`, that a follower has dealt with everything up to here. It saves nothing."""
        self._followers.add(follower)
        self._bus.followed_to[follower] = seq

    async def save(
        self,
        *,
        cursors: Mapping[str, int] | None = None,
        put: Mapping[str, Any] | None = None,
        delete: Iterable[str] = (),
    ) -> None:
        """Move cursors and change records in one commit. Raises LeaseLost."""

        async def decide(tx: Transaction) -> None:
            await self._last_beat(tx)
            for follower, seq in (cursors or {}).items():
                tx.move_cursor(follower, seq)
            tx.delete_records(self._role, delete)
            tx.save_records(self._role, put or {})

        await self._bus._store.writer.submit(decide)

    async def _last_beat(self, tx: Transaction) -> int:
        term, beat = await tx.lease(self._role)
        if term != self._term or beat is None:
            raise LeaseLost(f"Another watcher has taken over {self._role}.")
        return beat

    async def _beat(self, tx: Transaction, last: bool) -> None:
        beat = await self._last_beat(tx)
        tx.save_lease(self._role, self._term, None if last else beat + 1)

    async def hold(self, patience: float) -> None:
        """Keep the lease until it is lost, or unconfirmed for `patience` seconds. With no rivals it needs no beats."""
        if not self._bus.database.shared:
            await asyncio.Event().wait()

        while True:
            await asyncio.sleep(BEAT_SECONDS)
            asked = time.monotonic()
            try:
                await self._bus._store.writer.submit(partial(self._beat, last=False))
                self._confirmed = asked
            except Unavailable as error:
                if isinstance(error, LeaseLost) or time.monotonic() - self._confirmed > patience:
                    raise

    async def resign(self) -> None:
        """Spare the next leader its wait."""
        for follower in self._followers:
            self._bus.followed_to.pop(follower, None)
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(BEAT_SECONDS):
                await self._bus._store.writer.submit(partial(self._beat, last=True))


async def enrol(bus: Bus, *followers: str) -> None:
    """Give each new follower a cursor at the end of the log, so that it does not replay history."""

    async def decide(tx: Transaction) -> None:
        for follower in followers:
            tx.enrol(follower)

    await bus._store.writer.submit(decide)


async def lead(bus: Bus, role: str, work: Callable[[Leader], Awaitable[None]], patience: float = 0) -> NoReturn:
    """Run `work` whenever this watcher holds the role.

    `patience` is for work that is costly to start again and safe to overlap: it outlasts that much of an outage.
    """

    async def one_term() -> None:
        leader = await _elect(bus, role)
        try:
            async with services.running({role: partial(work, leader)}):
                await leader.hold(patience)
        finally:
            await leader.resign()

    await services.keep_running(f"The lease on {role}", one_term)


async def _elect(bus: Bus, role: str) -> Leader:
    seen, seen_at = None, 0.0
    while True:
        lease = await bus._store.reader.lease(role)
        if lease != seen:
            seen, seen_at = lease, time.monotonic()
        term, beat = lease
        asked = time.monotonic()
        vacant = beat is None or not bus.database.shared or asked - seen_at > LEASE_SECONDS
        if vacant and await bus._store.writer.submit(partial(_take, role, lease)):
            return Leader(bus, role, term + 1, asked)
        await asyncio.sleep(BEAT_SECONDS)


async def _take(role: str, seen: tuple[int, int | None], tx: Transaction) -> bool:
    if await tx.lease(role) != seen:
        return False
    tx.save_lease(role, seen[0] + 1, 0)
    return True
