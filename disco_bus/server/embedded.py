"""The bus inside the caller's own process: the watcher's core, with no port, no config file and no home."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.names import ANONYMOUS, BUS, OPERATOR
from disco_bus.schema.fields import validated
from disco_bus.schema.settings import BusSettings
from disco_bus.server.api.local import local_client
from disco_bus.server.core import services
from disco_bus.server.core.agents.announcements import Announcer
from disco_bus.server.core.agents.roster import Roster
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail import pushes
from disco_bus.server.core.timers import Timers
from disco_bus.server.delivery import webhook
from disco_bus.server.delivery.lanes import Lanes
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.engines.memory import MemoryEngine
from disco_bus.server.store.engines.sqlite import SqliteEngine
from disco_bus.server.store.store import Store


class EmbeddedBus:
    """A running bus. `embedded()` makes one."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._clients: WeakSet[AsyncClient] = WeakSet()

    async def agent(self, name: str, **settings: Any) -> AsyncClient:
        """A client that acts as an agent, or as `operator`. A new agent is added, with the config file's `settings`."""
        if name.lower() in (BUS, ANONYMOUS):
            raise Invalid(f"'{name}' is built in, and nobody can act as it. Choose another name.")
        if not self._bus.directory.find(name):
            with suppress(Conflict):  # Another task added it first.
                await local_client(self._bus, OPERATOR).add_agent(name, **settings)
        client = local_client(self._bus, name)
        self._clients.add(client)
        return client

    async def _disconnect(self) -> None:
        for client in list(self._clients):
            await client.close()


@asynccontextmanager
async def embedded(path: str | os.PathLike[str] | None = None, **settings: Any) -> AsyncIterator[EmbeddedBus]:
    """Run a bus for the length of an `async with` block: in memory, or in a SQLite file that a watcher can also open.

    `settings` are the config file's `retry`, `limits`, `stale_seconds` and `overdue_seconds`.
    """
    rules, clock = validated(BusSettings, settings, noun="setting"), Clock()
    engine = MemoryEngine() if path is None else SqliteEngine(Path(path))
    async with Store(engine, clock).opened() as store, webhook.new_session() as session:
        bus = Bus(store, rules, clock)
        timers, lanes = Timers(bus), Lanes(bus, {"http": partial(webhook.push, session, bus.clock)})
        await Roster(bus, "embedded").apply([])
        await pushes.release_claims(bus)
        await timers.sweep()
        async with services.running({"The timers": timers.run, "The lanes": lanes.run, "Presence": Announcer(bus).run}):
            running = EmbeddedBus(bus)
            try:
                yield running
            finally:
                await running._disconnect()
                await bus.aside.close()
