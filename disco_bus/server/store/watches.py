"""Waking only those readers of the log that a commit may concern.

Each stretch of new events is boiled down once to a set of marks, whatever the number of readers. This watcher's own
commits are at hand for that. Any other stretch costs one query, so the news between watchers need name no parties.
"""

import asyncio
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from disco_bus.model.errors import BusError
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store.engine import Row
from disco_bus.server.store.reader import FEW_EVENTS, Filter, Reader

Mark = tuple[str, str | int]
_ANY: Mark = ("any", "")


def _needed_by(only: Filter) -> list[Mark]:
    """What a stretch must have for the filter to find anything in it, the rarest first."""
    marks = [
        ("message", only.message_id),
        ("thread", only.thread_id),
        ("party", only.viewer),
        ("party", only.party),
        ("from", only.sender),
        ("to", only.recipient),
    ]
    return [(name, value) for name, value in marks if value is not None] or [_ANY]


def _marks_of(events: Iterable[Row]) -> set[Mark]:
    """From rows such as `Reader.parties` gives."""
    marks = {_ANY}
    for kind, number, thread, sender, recipient in events:
        marks.add(("type", kind))
        if number is not None:
            marks.update((("message", number), ("thread", thread), ("from", sender), ("to", recipient)))
            marks.update((("party", sender), ("party", recipient)))
    return marks


class Watch:
    """One reader's interest. Call `reset` before each look at the end of the log, and no later event is missed."""

    def __init__(self, watches: "Watches", only: Filter, types: Collection[str] | None) -> None:
        self.needs = _needed_by(only)
        self.types = {("type", name) for name in types or ()}
        self._watches = watches
        self._stirred = asyncio.Event()
        self._quiet_upto: int | None = None
        self._news_upto = 0

    def reset(self) -> None:
        self._quiet_upto = None

    @property
    def quiet_upto(self) -> int:
        """Nothing since `reset` concerns it up to this `seq`, so its reader can skip that far."""
        return self._watches.sifted if self._quiet_upto is None else self._quiet_upto

    async def beyond(self, seq: int, seconds: float) -> bool:
        """Wait for an event after `seq` that may concern it. False when time is up or the store is closing."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._news_upto <= seq and not self._watches.closing:
                    self._stirred.clear()
                    await self._stirred.wait()
        return self._news_upto > seq and not self._watches.closing

    def stir(self, after: int, upto: int) -> None:
        if self._quiet_upto is None:
            self._quiet_upto = after
        self._news_upto = upto
        self._stirred.set()


class Watches:
    def __init__(self, reader: Reader) -> None:
        self.sifted = 0  # Every watch has heard of what concerns it up to this `seq`.
        self.closing = False
        self._reader = reader
        self._end = 0
        self._behind = asyncio.Event()
        self._by_mark: dict[Mark, set[Watch]] = {}

    @contextmanager
    def watching(self, only: Filter, types: Collection[str] | None = None) -> Iterator[Watch]:
        watch = Watch(self, only, types)
        alike = self._by_mark.setdefault(watch.needs[0], set())
        alike.add(watch)
        try:
            yield watch
        finally:
            alike.remove(watch)
            if not alike:
                del self._by_mark[watch.needs[0]]

    def grew(self, end: int) -> None:
        self._end = end
        if self._by_mark:
            self._behind.set()
        else:
            self.sifted = end

    def committed(self, events: Sequence[Event], messages: Mapping[int, Message], seconds: float) -> None:
        """Sift a commit of this watcher's, if it is the whole of the next stretch."""
        if not events or not self._by_mark or events[0].seq != self.sifted + 1:
            return
        rows: list[Row] = []
        for event in events:
            if message := messages.get(event.message_id or 0):
                rows.append((event.type, message.id, message.thread_id, message.sender, message.recipient))
            elif event.message_id is None:
                rows.append((event.type, None, None, None, None))
            else:
                return
        if events[-1].seq == self.sifted + len(events):
            self._stir(_marks_of(rows), events[-1].seq)

    async def run(self) -> None:
        """Sift all other stretches. One that is long, or cannot be read, may concern anybody."""
        while True:
            await self._behind.wait()
            self._behind.clear()
            after, upto, marks = self.sifted, self._end, None
            if after < upto <= after + FEW_EVENTS:
                with suppress(BusError):
                    marks = _marks_of(await self._reader.parties(after, upto))
            if upto > self.sifted:
                self._stir(marks, upto)

    def close(self) -> None:
        self.closing = True
        self._stir(None, self.sifted)

    def _stir(self, marks: set[Mark] | None, upto: int) -> None:
        after, self.sifted = self.sifted, upto
        for mark in self._by_mark if marks is None else marks:
            for watch in self._by_mark.get(mark, ()):
                if marks is None or (marks.issuperset(watch.needs) and (not watch.types or watch.types & marks)):
                    watch.stir(after, upto)
