"""Hearing of the commits of other watchers.

Every commit is announced with its number. A gap in the numbers, or a look at the counters that shows commits which
were never announced, means that news was lost; then everything that waits looks again. So lost news only delays.
"""

import asyncio

import msgspec

from disco_bus.server.store.batch import Commit
from disco_bus.server.store.store import Store

LOOK_SECONDS = 1


class Peers:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._heard = 0
        self._agents_changed = asyncio.Event()

    async def listen(self) -> None:
        await self._store.engine.listen(self._hear)

    def _hear(self, news: str) -> None:
        commit = msgspec.json.decode(news, type=Commit)
        if commit.counters.commits > self._heard + 1:
            self._catch_up(commit._replace(topics=None, due_at=0))
        elif commit.counters.commits > self._heard:
            self._catch_up(commit)

    def _catch_up(self, commit: Commit) -> None:
        self._heard = commit.counters.commits
        if commit.topics is None or commit.counters.commits not in self._store.own_commits:
            self._store.writer.wake(commit.topics)
            self._store.tell(commit)
        if commit.counters.directory_version > self._store.writer.directory.version:
            self._agents_changed.set()

    async def look(self) -> None:
        while True:
            counters = await self._store.reader.counters()
            await asyncio.sleep(LOOK_SECONDS)  # News of these commits may still be on its way.
            if counters.commits > self._heard:
                self._catch_up(Commit(counters, None, 0))

    async def follow_agents(self) -> None:
        while True:
            self._agents_changed.clear()
            await self._store.refresh_directory()
            await self._agents_changed.wait()
