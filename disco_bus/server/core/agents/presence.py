"""Who has been heard from lately. Calls are noted in memory, and saved once at each poll."""

import asyncio
from typing import NamedTuple

from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.store import Store
from disco_bus.server.store.transaction import Transaction

SPACE = "presence"
# Longer than a long poll plus the time that another watcher takes to save its sightings.
ONLINE_SECONDS = 120


class Status(NamedTuple):
    at: int
    line: str


class Presence:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self.last_seen: dict[str, int] = {}
        self.announced: set[str] = set()  # Those who were online when announcements were last made.
        self.someone_arrived = asyncio.Event()
        self._statuses: dict[str, Status] = {}

    def saw(self, name: str) -> None:
        self.last_seen[name] = self._clock.now()
        if name not in self.announced:
            self.someone_arrived.set()

    def set_status(self, name: str, line: str) -> None:
        self.saw(name)
        self._statuses[name] = Status(self._clock.now(), line)

    def status(self, name: str) -> str:
        return self._statuses.get(name, Status(0, "")).line

    def is_online(self, name: str) -> bool:
        lately = abs(self._clock.now() - self.last_seen.get(name, 0)) < ONLINE_SECONDS * 1000
        return lately or self._store.writer.is_waiting_on(("mail", name))

    async def catch_up(self) -> dict[str, list[int | str]]:
        """Take in what is stored, which may be another watcher's, and return it."""
        stored = await self._store.reader.records(SPACE, "")
        for name, (seen, *status) in stored.items():
            if name in self.last_seen and seen > self._clock.now() + ONLINE_SECONDS * 1000:
                continue  # The clock has been set back since.
            self.last_seen[name] = max(seen, self.last_seen.get(name, 0))
            self._statuses[name] = max(Status(*status), self._statuses.get(name, Status(0, "")))
        return stored

    async def sync(self) -> None:
        """Save what is newer here than in the store."""
        stored = await self.catch_up()
        known = {name: [seen, *self._statuses.get(name, Status(0, ""))] for name, seen in self.last_seen.items()}
        newer = {name: value for name, value in known.items() if stored.get(name) != value}

        async def decide(tx: Transaction) -> None:
            tx.save_records(SPACE, newer)

        if newer:
            await self._store.writer.submit(decide)
