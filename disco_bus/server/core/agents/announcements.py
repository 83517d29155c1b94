"""Publishing on `bus.presence.<name>` when an agent comes online or goes quiet.

What was last announced is a record, written with the announcement, so that several watchers make it once.
With no subscriber nothing is written at all.
"""

import asyncio
from contextlib import suppress

from disco_bus.model.names import BUILT_IN, BUS
from disco_bus.schema import requests
from disco_bus.schema.body import encode_body
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import channels
from disco_bus.server.store.transaction import Transaction

SPACE = "announced"
LOOK_SECONDS = 5
CHUNK = 200


class Announcer:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def run(self) -> None:
        presence = self._bus.presence
        presence.announced |= {
            name for name, online in (await self._bus._store.reader.records(SPACE, "")).items() if online
        }
        while True:
            presence.someone_arrived.clear()
            await self.announce_changes()
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_SECONDS):
                    await presence.someone_arrived.wait()

    async def announce_changes(self) -> None:
        bus, presence = self._bus, self._bus.presence
        if bus._store.engine.shared and not all(map(presence.is_online, presence.announced)):
            await presence.catch_up()  # They may be calling another watcher.
        online = {name for name in {*presence.last_seen, *presence.announced} if presence.is_online(name)}
        changed = sorted((online ^ presence.announced).difference(BUILT_IN))
        if changed and await bus._store.reader.anyone_follows_the_bus():
            for start in range(0, len(changed), CHUNK):
                await self._announce({name: name in online for name in changed[start : start + CHUNK]})
        presence.announced = online

    async def _announce(self, changes: dict[str, bool]) -> None:
        async def decide(tx: Transaction) -> None:
            news = {name: online for name, online in changes.items() if await tx.record(SPACE, name) != online}
            tx.save_records(SPACE, news)
            for name, online in news.items():
                subject = f"{name} is {'online' if online else 'quiet'}"
                request = requests.Publish(channel=f"bus.presence.{name}", subject=subject)
                await channels.fan_out(
                    self._bus, tx, Caller(BUS, BUS), request, encode_body({"agent": name, "online": online})
                )

        await self._bus._store.writer.submit(decide, weight=len(changes))
