"""How much memory the watcher holds."""

import asyncio
import json
from collections import Counter

import aiohttp
import psutil

from benchmarks.rig import Rig, client_of, peak_mebibytes
from benchmarks.rows import memory_use, row
from benchmarks.texts import BODIES
from disco_bus.model.host import raise_file_limit
from disco_bus.server.store.backlog import MAX_WEIGHT
from tests.support.discord import DiscordStandIn
from tests.support.watcher import call


@row
async def idle(rig: Rig) -> list[str]:
    """An idle watcher that is connected to the Discord stand-in."""
    discord = rig.enter_context(DiscordStandIn())
    watcher = rig.watcher(discord.env, discord=discord.config())
    async with client_of(watcher, "a") as client:
        await client.ping("b", "hello")
    await discord.until_entries("dispatch", 1)
    await asyncio.sleep(5)  # The gateway settles.
    return [memory_use("An idle watcher with Discord", peak_mebibytes(watcher), under=80)]


@row
async def parked(rig: Rig) -> list[str]:
    """5,000 readers in a long poll, each an agent on its own connection."""
    raise_file_limit()
    names = [f"reader-{number}" for number in range(5000)]
    watcher = rig.watcher(agents={name: {} for name in ["a", *names]}, poll_interval_seconds=3600)
    process = psutil.Process(watcher.process.pid)
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        reads = asyncio.gather(
            *(call(session, watcher.url, watcher.token(name), "ping_read", wait=60) for name in names)
        )
        await asyncio.sleep(15)
        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(10)
        busy = sum(process.cpu_times()[:2]) - before
        async with client_of(watcher, "a") as sender:
            for start in range(0, len(names), 1000):
                await sender.pings([{"to": name, "subject": "wake up"} for name in names[start : start + 1000]])
        if not all(mail["messages"] for mail in await reads):
            raise RuntimeError("A reader was not woken.")
    return [
        memory_use("5,000 parked readers, at the peak", peak_mebibytes(watcher), under=250),
        f"5,000 parked readers: {busy:.2f} s of processor time in 10 s",
    ]


@row
async def overload(rig: Rig) -> list[str]:
    """Ten times the mail that the writer's queue holds, offered at once."""
    watcher = rig.watcher()
    batch = json.dumps({"pings": [{"to": "b", "subject": "flood", "body": body} for body in BODIES[:1000]]}).encode()
    headers = {"Authorization": f"Bearer {watcher.token('a')}"}
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), headers=headers) as session:

        async def offer() -> int:
            async with session.post(f"{watcher.url}/v1/pings", data=batch) as response:
                await response.read()
                return response.status

        statuses = Counter(await asyncio.gather(*(offer() for _ in range(10 * MAX_WEIGHT // 1000))))
        afterwards = await offer()
    peak = peak_mebibytes(watcher)
    return [f"Overload: batches of 1,000 answered {dict(statuses)}, then {afterwards}; peak memory {peak:.0f} MiB"]
