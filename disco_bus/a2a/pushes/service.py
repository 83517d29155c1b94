"""Leading the pushes while, and only while, some agent is exposed."""

from functools import partial

from disco_bus.bus import followers, services
from disco_bus.bus.core import Bus

ROLE = "a2a_push"


async def run(bus: Bus) -> None:
    await _until_exposed(bus, True)
    if not bus.store.closing:
        from disco_bus.a2a.pushes.follower import follow  # This loads the SDK.

        async with services.running({"A2A pushes": partial(followers.lead, bus, ROLE, partial(follow, bus))}):
            await _until_exposed(bus, False)


async def _until_exposed(bus: Bus, wanted: bool) -> None:
    while not bus.store.closing and any(agent.settings.expose for agent in bus.directory) != wanted:
        await bus.store.directory_beyond(bus.directory.version)
