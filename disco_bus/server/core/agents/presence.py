"""Who has been heard from lately. Calls are noted in memory, and saved once at each poll."""

import asyncio
from collections.abc import Sequence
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
        self.arrived: set[str] = set()  # Those who have been heard from since, and were not.
        self.someone_arrived = asyncio.Event()
        self._statuses: dict[str, Status] = {}
        self._unsaved: set[str] = set()
        self._has_loaded = False

    def saw(self, name: str) -> None:
        self.last_seen[name] = self._clock.now()
        self._unsaved.add(name)
        if name not in self.announced:
            self.arrived.add(name)
            self.someone_arrived.set()

    def set_status(self, name: str, line: str) -> None:
        self.saw(name)
        self._statuses[name] = Status(self._clock.now(), line)

    def status(self, name: str) -> str:
        return self._statuses.get(name, Status(0, "")).line

    def is_online(self, name: str) -> bool:
        lately = abs(self._clock.now() - self.last_seen.get(name, 0)) < ONLINE_SECONDS * 1000
        return lately or self._store.writer.is_waiting_on(("mail", name))

    async def catch_up(self, names: Sequence[str] | None = None) -> None:
        """Take in what is stored of these agents, or of all. It may be another watcher's."""
        reader = self._store.reader
        stored = await (reader.records(SPACE, "") if names is None else reader.records_under(SPACE, names))
        for name, (seen, *status) in stored.items():
            if name in self.last_seen and seen > self._clock.now() + ONLINE_SECONDS * 1000:
                continue  # The clock has been set back since.
            self.last_seen[name] = max(seen, self.last_seen.get(name, 0))
            self._statuses[name] = max(Status(*status), self._statuses.get(name, Status(0, "")))
            if name not in self.announced and self.is_online(name):
                self.arrived.add(name)

    def forget(self, tx: Transaction, names: Sequence[str]) -> None:
        """For removed agents, so that those who have come and gone cost nothing."""
        tx.delete_records(SPACE, names)
        for name in names:
            self.last_seen.pop(name, None)
            self._statuses.pop(name, None)

    def reload(self) -> None:
        """Have the next `sync` read everything, as an import has brought sightings."""
        self._has_loaded = False

    async def sync(self) -> None:
        """Save this watcher's new sightings. Only another watcher's have to be looked for."""
        looks = self._store.engine.shared or not self._has_loaded
        if looks:
            await self.catch_up()
            self._has_loaded = True
        names, self._unsaved = self._unsaved, set()
        on_file = self._store.writer.directory.on_file
        gone = [n for n in (self.last_seen if looks else names) if (a := on_file(n)) and a.removed_at is not None]

        async def decide(tx: Transaction) -> None:
            self.forget(tx, [name for name in gone if not tx.directory.find(name)])
            seen = filter(self.last_seen.__contains__, names)
            tx.save_records(SPACE, {n: [self.last_seen[n], *self._statuses.get(n, Status(0, ""))] for n in seen})

        try:
            if names or gone:
                await self._store.writer.submit(decide)
        except BaseException:
            self._unsaved |= names
            raise
