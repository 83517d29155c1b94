"""What one operation sees and changes.

Its changes stay here until it has succeeded, so a refused operation changes nothing and does not spoil its batch.
A state changes only through `step`, which asks the lifecycle table and logs the event.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import Sort
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.mailbox import Mailbox
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.batch import Batch, Changes, Needs
from disco_bus.server.store.engine import query

Selection = Literal["pushable", "claimed", "in_state", "awaiting", "due", "timed", "thread_starts", "thread_replies"]
FORGOTTEN_AT_ONCE = 100
_encode = msgspec.json.Encoder().encode


class Transaction:
    __slots__ = ("_batch", "_changes", "_keys", "directory", "message_id", "now", "seq")

    def __init__(self, batch: Batch, now: int) -> None:
        self.now = now
        self.directory = batch.directory
        self.message_id = batch.message_id
        self.seq = batch.seq
        self._batch = batch
        self._keys: dict[tuple[str, str | None], int] = {}
        self._changes = Changes({}, {}, [], [])

    def accept(self) -> None:
        """Hand the changes so far to the batch. The writer calls this when the operation has succeeded."""
        batch = self._batch
        batch.directory, batch.message_id, batch.seq = self.directory, self.message_id, self.seq
        batch.accept(self._changes)

    async def save_and_let_go(self) -> None:
        """For a transaction that runs alone and is too large for memory."""
        self.accept()
        self._changes, self._keys = Changes(), {}
        await self._batch.save_and_let_go()

    # Looking

    def latest(self, number: int) -> Message:
        """A message that this transaction has already loaded, as it now stands."""
        return self._changes.messages.get(number) or self._batch.messages[number]

    def loaded(self, number: int) -> Message | None:
        return self._changes.messages.get(number) or self._batch.messages.get(number)

    async def message(self, number: int) -> Message | None:
        if number not in self._changes.messages and number not in self._batch.messages:
            await self._batch.load(Needs(ids=[number]))
        return self.loaded(number)

    async def messages(self, numbers: Sequence[int]) -> list[Message]:
        await self._batch.load(Needs(ids=numbers))
        return [self.latest(number) for number in numbers if number in self._batch.messages]

    async def sent_under(self, sender: str, key: str) -> Message | None:
        if key not in self._batch.by_key:
            await self._batch.load(Needs(keys=[key]))
        number = self._keys.get((sender, key)) or self._batch.by_key[key].get(sender)
        return None if number is None else self.latest(number)

    async def read_under(self, recipient: str, key: str) -> list[Message]:
        await self._batch.load(Needs(read_keys=[key]))
        listed = map(self.latest, self._batch.by_read_key[key])
        return sorted((m for m in listed if m.recipient == recipient and m.read_key == key), key=_hand_out_order)

    async def mailbox(self, agent: str) -> Mailbox:
        """The totals before this operation."""
        return Mailbox.plus(*await self._batch.mailbox(agent))

    async def mailboxes(self, agents: Sequence[str]) -> dict[str, Mailbox]:
        return await self._batch.mailboxes(agents)

    async def subscribers(self, interests: list[str]) -> list[str]:
        return [row[0] for row in await self._batch.fetch_apart_from_mail(query("subscribers", interests=interests))]

    async def count_subscriptions(self, agent: str) -> int:
        return int((await self._batch.fetch_apart_from_mail(query("count_subscriptions", agent=agent)))[0][0])

    async def unread(self, agent: str, limit: int, sorts: Collection[Sort] | None = None) -> list[Message]:
        """The first unread mail before this operation. It saves nothing first, so readers can share one write."""
        batch = self._batch
        stored, change = await batch.mailbox(agent)
        if not stored.unread + change.unread:
            return []
        candidates = {m.id: m for m in batch.unsaved.messages.values() if m.recipient == agent}
        if stored.unread:
            # The database still offers what this batch has picked up, or has reassigned to another.
            changed = len(candidates) + sum(
                agent in m.details.former_recipients for m in batch.unsaved.messages.values()
            )
            first = {"agent": agent, "now": self.now, "limit": limit + changed}
            queries = [query("unread_of_sort", sort=sort, **first) for sort in sorts or ()]
            for found in await batch.engine.write(queries or [query("unread", priority=-1, rank=0, id=0, **first)]):
                candidates |= {m.id: m for m in batch.adopt(found) if m.recipient == agent}
        on_offer = (m for m in candidates.values() if m.is_unread and not m.has_expired(self.now))
        return sorted((m for m in on_offer if not sorts or m.sort in sorts), key=_hand_out_order)[:limit]

    async def select(self, selection: Selection, **params: Any) -> list[Message]:
        """The messages that a query picks, judged as they were before this operation."""
        return self._batch.adopt(await self._batch.fetch(query(selection, **params)))

    async def bodies(self, messages: Iterable[Message]) -> list[str]:
        numbers = [message.id for message in messages]
        own, unsaved, small = self._changes.bodies, self._batch.unsaved.bodies, self._batch.small_bodies
        bodies = {number: own.get(number) or unsaved.get(number) or small.get(number, "") for number in numbers}
        if missing := [number for number, body in bodies.items() if not body]:
            (found,) = await self._batch.engine.write([query("bodies", ids=missing)])
            bodies |= {row[0]: row[1] for row in found}
        return [bodies[number] for number in numbers]

    async def has_history(self) -> bool:
        return bool(await self._batch.fetch(query("any_history")))

    async def last_logged_at(self) -> int:
        found = await self._batch.fetch(query("last_logged_at"))
        return int(found[0][0]) if found else 0

    async def lease(self, role: str) -> tuple[int, int | None]:
        """A role's term and last beat; the beat is None when nobody holds it."""
        found = await self._batch.fetch_apart_from_mail(query("lease", role=role))
        return (found[0][0], found[0][1]) if found else (0, None)

    async def record(self, space: str, key: str) -> Any:
        """A record as it was before this operation, or None."""
        found = await self._batch.fetch_apart_from_mail(query("record", space=space, key=key))
        return json.loads(found[0][0]) if found else None

    # Changing

    def next_id(self) -> int:
        self.message_id += 1
        return self.message_id

    def skip_to(self, message_id: int, seq: int) -> None:
        self.message_id, self.seq = max(self.message_id, message_id), max(self.seq, seq)
        self._batch.has_changes = True

    def send(self, message: Message, body_json: str, actor: str, data: dict[str, Any]) -> None:
        self.restore_message(message, body_json)
        self._keys[message.sender, message.key] = message.id
        self.log("sent", actor, data, message.id)

    def step(
        self, message: Message, event: str, actor: str, data: dict[str, Any] | None = None, **changes: Any
    ) -> Message:
        """Apply an event to a message and log it. Raises Conflict if the lifecycle table rules it out."""
        message = self._changes.messages[message.id] = message.after(event, self.now, changes)
        self.log(event, actor, data, message.id)
        return message

    def amend(self, message: Message, **changes: Any) -> Message:
        """Change a message's bookkeeping, such as a timer, which is not news for the log."""
        assert "state" not in changes, "a state changes only by an event"
        message = self._changes.messages[message.id] = replace(message, **changes)
        return message

    def log(self, event: str, actor: str, data: dict[str, Any] | None, message_id: int | None = None) -> None:
        self.seq += 1
        encoded = _encode(data).decode() if data else None
        self._changes.events.append(Event(self.seq, self.now, event, message_id, actor, encoded))

    def wake_timers_at(self, at: int) -> None:
        """For a timer that is not a message's. The hint may outlive an operation that fails, which does no harm."""
        self._batch.note_due([at])

    def free_key(self, message: Message) -> None:
        self.amend(message, key=None)
        self._stage("free_key", id=message.id)  # Before any insert, which could otherwise come first.

    def index_recipient(self, message: Message) -> None:
        """Let a message's new recipient find it."""
        self._changes.statements += self._batch.engine.index_recipient(message)

    def save_agents(self, agents: Sequence[Agent]) -> None:
        if agents:
            self.directory = self.directory.with_agents(agents)
            self._changes.statements.append(rows.save_agents(agents))
        if gone := [agent.name for agent in agents if agent.removed_at is not None]:
            self._stage("unsubscribe_all", agents=gone)
        # Their parked reads must end now.
        self._batch.topics.update(("mail", a.name) for a in agents if a.removed_at is not None or a.suspended)

    def subscribe(self, agent: str, interest: str) -> None:
        self._stage("subscribe", agent=agent, interest=interest)

    def unsubscribe(self, agent: str, interest: str) -> None:
        self._stage("unsubscribe", agent=agent, interest=interest)

    async def forget(self, messages: Sequence[Message]) -> None:
        """Remove every trace of these messages. It acts at once, so it must be an operation's only change."""
        for start in range(0, len(messages), FORGOTTEN_AT_ONCE):
            some = messages[start : start + FORGOTTEN_AT_ONCE]
            await self._batch.forget(some, await self.bodies(some))

    def restore_message(self, message: Message, body_json: str) -> None:
        if message.id in self._changes.messages:
            raise Invalid(f"message {message.id} is repeated")
        self._changes.messages[message.id] = message
        self._changes.bodies[message.id] = body_json

    def restore_event(self, event: Event) -> None:
        self._changes.events.append(event)

    def enrol(self, follower: str) -> None:
        self._stage("enrol", name=follower, seq=self.seq)

    def move_cursor(self, follower: str, seq: int) -> None:
        self._stage("move_cursor", name=follower, seq=seq)

    def move_cursors_to_end(self) -> None:
        self._stage("move_all_cursors", seq=self.seq)

    def save_lease(self, role: str, term: int, beat: int | None) -> None:
        self._stage("save_lease", role=role, term=term, beat=beat)

    def save_records(self, space: str, records: Mapping[str, Any]) -> None:
        if records:
            self._changes.statements.append(rows.save_records(space, records))

    def delete_records(self, space: str, keys: Iterable[str]) -> None:
        if listed := list(keys):
            self._stage("delete_records", space=space, keys=listed)

    def _stage(self, name: str, /, **params: Any) -> None:
        self._changes.statements.append(query(name, **params))


def _hand_out_order(message: Message) -> tuple[int, int, int]:
    return message.priority, message.rank, message.id
