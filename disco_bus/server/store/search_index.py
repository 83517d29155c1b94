"""Keeping the search index up with the mail, off the path of a send.

It is written a stretch at a time, behind the cursor `counters.searchable`. A search catches up first, so mail can be
found as soon as it is acknowledged.
"""

import asyncio
from collections.abc import Awaitable, Callable

from disco_bus.model.errors import Unavailable
from disco_bus.server.store.backlog import BATCH_WEIGHT
from disco_bus.server.store.batch import Commit, weight_of
from disco_bus.server.store.rows import Counters
from disco_bus.server.store.words import text_to_index, words_in
from disco_bus.server.store.writer import Writer

LAG_SECONDS = 2.0
# A stretch holds up other writes, so it is short, but for when short ones would never catch up.
SHORTEST_STRETCH, LONGEST_STRETCH = 250, 4000
STRETCHES_TO_CATCH_UP = 10
STRETCH_CHARACTERS_EACH = 1024
SLICE_CHARACTERS = 2**15  # Split into words at one go.


class SearchIndex:
    def __init__(self, writer: Writer, counters: Callable[[], Awaitable[Counters]]) -> None:
        self._writer = writer
        self._counters = counters
        self._turn = asyncio.Lock()
        self._behind = asyncio.Event()
        self._behind.set()  # The last watcher may have left some.

    def committed(self, commit: Commit) -> None:
        if commit.counters.searchable < commit.counters.message_id:
            self._behind.set()

    async def run(self) -> None:
        while True:
            await self._behind.wait()
            await asyncio.sleep(LAG_SECONDS)
            self._behind.clear()
            try:
                await self.catch_up()
            except Unavailable:
                self._behind.set()

    async def catch_up(self) -> None:
        """Index all that was committed before this call."""
        counters = await self._counters()
        goal = counters.message_id
        if counters.searchable >= goal:
            return
        async with self._turn:
            most = SHORTEST_STRETCH
            while (counters := await self._counters()).searchable < goal:
                wanted = (counters.message_id - counters.searchable) // STRETCHES_TO_CATCH_UP
                await self._index(most := min(max(wanted, most), LONGEST_STRETCH))

    async def _index(self, most: int) -> None:
        after, upto, messages = await self._writer.submit(
            lambda tx: tx.unsearchable(most, most * STRETCH_CHARACTERS_EACH)
        )
        words, since_pause = {}, 0
        for number, heading, body in messages:
            text, slices = text_to_index(heading, body), []
            for start in range(0, len(text), SLICE_CHARACTERS):
                slices.append(words_in(text[start : start + SLICE_CHARACTERS]))
                if (since_pause := since_pause + len(slices[-1])) > SLICE_CHARACTERS:
                    since_pause = 0
                    await asyncio.sleep(0)
            words[number] = "".join(slices)
        weight = min(weight_of(sum(map(len, words.values()))), BATCH_WEIGHT)
        await self._writer.submit(lambda tx: tx.index(after, upto, words), weight=weight)
