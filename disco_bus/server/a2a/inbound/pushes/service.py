"""Leading the pushes while, and only while, some agent is exposed."""

import asyncio
from contextlib import suppress
from functools import partial
from importlib import import_module

from disco_bus.server.core import followers, services
from disco_bus.server.core.bus import Bus

ROLE = "a2a_push"


async def run(bus: Bus) -> None:
    await _until_exposed(bus, True)
    if bus.store.closing:
        return
    work: dict[str, services.Work] = {}
    with suppress(ModuleNotFoundError):  # The gateway tells the operator about the missing extra.
        # Mail must not wait for the SDK. The gateway loads it by the same module, so the two cannot interleave.
        await asyncio.to_thread(import_module, "disco_bus.server.a2a.inbound.rpc")
        from disco_bus.server.a2a.inbound.pushes.follower import follow

        work["The A2A push follower"] = partial(followers.lead, bus, ROLE, partial(follow, bus))
    async with services.running(work):
        await _until_exposed(bus, False)


async def _until_exposed(bus: Bus, wanted: bool) -> None:
    while not bus.store.closing and any(agent.settings.expose for agent in bus.directory) != wanted:
        await bus.store.directory_beyond(bus.directory.version)
