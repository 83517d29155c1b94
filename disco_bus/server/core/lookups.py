"""What a way in or out may read, as `bus.messages`, `bus.log`, `bus.records` and `bus.database`.

None of it asks who the caller is: `access` does that. To change anything, see `units`.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store.reader import Filter, Reader
from disco_bus.server.store.store import Store
from disco_bus.server.store.watches import Watch


class Messages:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.many, self.body, self.bodies = reader.messages, reader.body, reader.bodies
        self.with_trouble, self.troubled_recipients = reader.with_trouble, reader.troubled_recipients
        self.mailboxes, self.oldest_unread = reader.mailboxes, reader.oldest_unread

    async def one(self, number: int) -> Message | None:
        return (await self.many([number])).get(number)

    async def newest_id(self) -> int:
        return (await self._reader.counters()).message_id

    async def requests_between(self, sender: str, recipient: str, limit: int) -> list[Message]:
        """The newest first."""
        only = Filter(sender=sender, recipient=recipient, kind="request")
        return await self._reader.search(None, only, beyond=None, limit=limit)

    async def questions_about(self, request: Message, limit: int) -> list[Message]:
        """The requests that others put to its sender in answer to it."""
        return await self._reader.listing("questions", id=request.id, agent=request.sender, limit=limit)

    async def in_hand(self, agent: str, limit: int) -> list[Message]:
        """The requests that it has picked up and not yet answered, oldest first."""
        return await self._reader.listing("in_hand", agent=agent, limit=limit)

    async def in_trouble(self, trouble: str, recipient: str, limit: int) -> tuple[int, list[Message]]:
        return await self._reader.in_trouble(trouble, Filter(recipient=recipient), 0, limit)


class Log:
    """Bare events. `history.log` gives them as a client sees them."""

    def __init__(self, store: Store) -> None:
        self._reader, self._watches = store.reader, store.watches
        self.beyond, self.skip_gap, self.cursors = store.log_beyond, store.reader.skip_seqs, store.reader.cursors
        self.last_changes = store.reader.last_changes

    def watching_thread(self, thread_id: int, types: Sequence[str]) -> AbstractContextManager[Watch]:
        return self._watches.watching(Filter(thread_id=thread_id), types)

    async def end(self) -> int:
        return (await self._reader.counters()).seq

    async def events(
        self, types: Sequence[str], after: int, upto: int, limit: int, thread_id: int | None = None
    ) -> list[Event]:
        return await self._reader.events(Filter(thread_id=thread_id), types, after=after, upto=upto, limit=limit)

    async def of_message(
        self, number: int, types: Sequence[str], after: int, upto: int, limit: int, newest_first: bool = False
    ) -> list[Event]:
        only = Filter(message_id=number)
        return await self._reader.events(only, types, after=after, upto=upto, limit=limit, newest_first=newest_first)


class Records:
    """JSON that a part keeps for itself, by space and key."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.one, self.many, self.with_prefix = reader.record, reader.records_under, reader.records

    async def any_in(self, space: str) -> bool:
        return any(found == space for found, _, _ in await self._reader.every_record((space, ""), 1))


class Database:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.location, self.shared, self.check = store.engine.location, store.engine.shared, store.check
        self.observe_commits = store.writer.observers.append

    @property
    def queued_weight(self) -> int:
        return self._store.writer.queued_weight

    async def damage(self) -> str:
        """Wait until the database is known to be damaged or gone, and say how."""
        await self._store.found_damage.wait()
        return self._store.damage or ""
