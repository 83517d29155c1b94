"""How much memory the watcher holds."""

import asyncio

from benchmarks.rig import Rig, resident_mebibytes
from benchmarks.rows import memory_use, row
from disco_bus import AsyncClient
from tests.support.discord import DiscordStandIn


@row
async def idle(rig: Rig) -> list[str]:
    """An idle watcher that is connected to the Discord stand-in."""
    discord = rig.enter_context(DiscordStandIn())
    watcher = rig.watcher(discord.env, discord=discord.config())
    async with AsyncClient(url=watcher.url, token=watcher.token("a")) as client:
        await client.ping("b", "hello")
    await discord.until_entries("dispatch", 1)
    await asyncio.sleep(5)  # The gateway settles.
    return [memory_use("An idle watcher with Discord", resident_mebibytes(watcher.process.pid), under=80)]
