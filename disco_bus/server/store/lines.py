"""The front of a mailbox, kept in the writer so that a read costs what it returns, and most often no query."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from heapq import heappop, heappush

from disco_bus.model.lifecycle import Sort
from disco_bus.server.entities.message import Message

# Where a message stands in the order that mail is handed out.
Place = tuple[int, int, int]
# Loads so many of the line's stored messages, from just after a place.
Fetch = Callable[[Place, int], Awaitable[list[Message]]]
SMALLEST_PAGE = 16


def place_of(message: Message) -> Place:
    return message.priority, message.rank, message.id


class Line:
    """An agent's unread mail, or one sort of it. It is told of mail that arrives, and finds out what has left."""

    def __init__(self, agent: str, sort: Sort | None, unsaved: Iterable[Message], *, has_stored: bool) -> None:
        self._agent, self._sort = agent, sort
        self._heap: list[Place] = []
        self._places: set[Place] = set()
        # How far the database's part has been loaded, or None once all of it has.
        self._loaded_to: Place | None = (-1, 0, 0) if has_stored else None
        for message in unsaved:
            self.add(message)

    def add(self, message: Message) -> None:
        if (self._sort is None or message.sort == self._sort) and (place := place_of(message)) not in self._places:
            self._places.add(place)
            heappush(self._heap, place)

    async def first(self, limit: int, now: int, messages: Mapping[int, Message], fetch: Fetch) -> list[Message]:
        """Those on offer, as they stand in `messages`. They stay in the line until they are picked up."""
        heap, found, page = self._heap, list[Message](), max(limit, SMALLEST_PAGE)
        while len(found) < limit and (heap or self._loaded_to):
            if self._loaded_to and not (heap and heap[0] <= self._loaded_to):
                loaded = await fetch(self._loaded_to, page)
                self._loaded_to, page = place_of(loaded[-1]) if len(loaded) == page else None, 2 * page
                for each in loaded:
                    self.add(each)
                continue
            message = messages.get((place := heappop(heap))[-1])
            if message and message.is_unread and message.recipient == self._agent and not message.has_expired(now):
                found.append(message)
            else:
                self._places.remove(place)
        for message in found:
            heappush(heap, place_of(message))
        return found
