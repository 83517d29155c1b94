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
        clock, look_at = asyncio.get_running_loop().time, 0.0
        while True:
            presence.someone_arrived.clear()
            if everyone := clock() >= look_at:
                look_at = clock() + LOOK_SECONDS
            await self.announce_changes(everyone)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(look_at):
                    await presence.someone_arrived.wait()

    async def announce_changes(self, everyone: bool = True) -> None:
        """Announce those who have arrived and, with `everyone`, look for any who have gone quiet."""
        bus, presence = self._bus, self._bus.presence
        quiet = [name for name in presence.announced if not presence.is_online(name)] if everyone else []
        if quiet and bus._store.engine.shared:
            await presence.catch_up(quiet)  # They may be calling another watcher.
        looked_at = {name: presence.is_online(name) for name in (*quiet, *presence.arrived)}
        changes = {name: online for name, online in looked_at.items() if online != (name in presence.announced)}
        changed = sorted(changes.keys() - BUILT_IN)
        if changed and await bus._store.reader.anyone_follows_the_bus():
            for start in range(0, len(changed), CHUNK):
                await self._announce({name: changes[name] for name in changed[start : start + CHUNK]})
        for name, online in changes.items():
            (presence.announced.add if online else presence.announced.discard)(name)
        presence.arrived.difference_update(looked_at)
        presence.arrived.update(name for name in quiet if name not in presence.announced and presence.is_online(name))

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
