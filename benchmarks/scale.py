"""What a large history costs."""

import asyncio
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.rig import Rig, client_of, peak_mebibytes
from benchmarks.rows import in_turns, memory_use, ratio, row
from benchmarks.sending import latency_of, next_body, posting
from benchmarks.texts import WORDS
from disco_bus import AsyncClient
from tests.support.watcher import WatcherProcess

PAIRS = 10
AGENTS: dict[str, Any] = {
    name: {} for name in ("a", "b", "quiet", *(f"{side}{n}" for side in "ab" for n in range(PAIRS)))
}
# The history is as fresh whenever it is used: no deadline has passed.
CONFIG: dict[str, Any] = {"agents": AGENTS, "stale_seconds": 3e7, "overdue_seconds": 3e7}


async def with_history(rig: Rig, messages: int) -> WatcherProcess:
    """A watcher on a copy of a bus of this size: half requests, half their replies, and 20 messages to `quiet`."""
    kept, copy = rig.kept / f"history-{messages}.sqlite", rig.folder() / "bus.sqlite"
    if not kept.exists():
        await _fill(rig, copy, messages)
        shutil.move(copy, kept)
    shutil.copy(kept, copy)
    return rig.watcher(db_path=str(copy), **CONFIG)


async def _fill(rig: Rig, file: Path, messages: int) -> None:
    watcher, size = rig.watcher(db_path=str(file), **CONFIG), min(250, messages // (2 * PAIRS))

    async def converse(pair: int) -> None:
        async with client_of(watcher, f"a{pair}") as asker, client_of(watcher, f"b{pair}") as helper:
            await asker.pings([{"to": "quiet", "subject": "rare", "body": next_body()} for _ in range(2)])
            for _ in range(messages // (2 * PAIRS * size)):
                sent = await asker.pings(
                    [{"to": f"b{pair}", "subject": "task", "body": next_body()} for _ in range(size)]
                )
                await helper.pings([{"reply_to": receipt.id, "body": next_body()} for receipt in sent])

    await asyncio.gather(*map(converse, range(PAIRS)))
    watcher.stop()


LOOKS: dict[str, tuple[str, Callable[[AsyncClient], Any]]] = {
    "A busy agent's unread inbox": ("a0", lambda client: client.inbox()),
    "A busy agent's whole inbox": ("a0", lambda client: client.inbox("all")),
    "A quiet agent's inbox": ("quiet", lambda client: client.inbox("all")),
    "A thread": ("operator", lambda client: client.thread(500)),
    "Search for the commonest word": ("operator", lambda client: client.search(WORDS[0])),
    "Search for a rare word": ("operator", lambda client: client.search(WORDS[2000], limit=20)),
    "Search for two common words, as a quiet agent": ("quiet", lambda client: client.search(f"{WORDS[0]} {WORDS[1]}")),
}


@row
async def scale(rig: Rig) -> list[str]:
    """Inbox, thread, search and sends with a large history, against a tenth of it and against none."""
    large, small = await with_history(rig, rig.messages), await with_history(rig, rig.messages // 10)
    figures = []
    for work, (agent, look) in LOOKS.items():
        async with client_of(large, agent) as at_large, client_of(small, agent) as at_small:
            times = await in_turns(rig, *(latency_of(partial(look, client), 30) for client in (at_large, at_small)))
        figures.append(ratio(f"{work}, against a tenth of the history", *times, "ms", most=2))

    async def into_an_empty_bus() -> float:
        empty = rig.watcher(**CONFIG)
        rate = await posting(rig, empty)()
        empty.stop()
        return rate

    rates = await in_turns(rig, posting(rig, large), into_an_empty_bus)
    return [*figures, ratio(f"Sends into {rig.messages:,} messages, against none", *rates, "a second", least=0.7)]


@row
async def archive(rig: Rig) -> list[str]:
    """The watcher's peak memory during export and verify."""
    figures = []
    for messages in (rig.messages // 10, rig.messages):
        watcher = await with_history(rig, messages)
        async with client_of(watcher, "operator") as operator:
            await operator.export_to(rig.folder() / "export.jsonl")
            verdict = await operator.verify()
        if verdict.different or verdict.messages < messages:
            raise RuntimeError(f"The history is not sound: {verdict}")
        figures.append(memory_use(f"export and verify of {messages:,} messages", peak_mebibytes(watcher), under=200))
    return figures
