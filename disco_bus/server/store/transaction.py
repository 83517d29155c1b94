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
from disco_bus.server.entities.message import Message, tracking_id
from disco_bus.server.store import rows
from disco_bus.server.store.batch import Batch, Changes, Needs
from disco_bus.server.store.engine import query
from disco_bus.server.store.files import FileChanges, attaching
from disco_bus.server.store.lines import place_of
from disco_bus.server.store.words import heading

Selection = Literal[
    "pushable",
    "claimed",
    "in_state",
    "awaiting",
    "due",
    "timed",
    "thread_starts",
    "thread_replies",
    "needed_inputs",
    "held_for",
    "in_hand",
    "leased_notes",
    "owed",
]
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

    @property
    def files(self) -> FileChanges:
        return FileChanges(self._batch.fetch_apart_from_mail, self._batch.fetch, self._stage)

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
        if key not in self._batch.by_read_key:
            await self._batch.load(Needs(read_keys=[key]))
        if not self._batch.by_read_key[key]:
            return []
        listed = map(self.latest, self._batch.by_read_key[key])
        return sorted((m for m in listed if m.recipient == recipient and m.read_key == key), key=place_of)

    async def mailbox(self, agent: str) -> Mailbox:
        """The totals before this operation."""
        return await self._batch.mailbox(agent)

    async def mailboxes(self, agents: Sequence[str]) -> dict[str, Mailbox]:
        return await self._batch.mailboxes(agents)

    async def subscribers(self, interests: list[str]) -> list[str]:
        return [row[0] for row in await self._batch.fetch_apart_from_mail(query("subscribers", interests=interests))]

    async def count_subscriptions(self, agent: str) -> int:
        return int((await self._batch.fetch_apart_from_mail(query("count_subscriptions", agent=agent)))[0][0])

    async def unread(self, agent: str, limit: int, sorts: Collection[Sort] = ()) -> list[Message]:
        """The first unread mail before this operation."""
        return await self._batch.unread(agent, limit, sorts)

    async def select(self, selection: Selection, **params: Any) -> list[Message]:
        """The messages that a query picks, judged as they were before this operation."""
        return self._batch.adopt(await self._batch.fetch(query(selection, **params)))

    async def bodies(self, messages: Iterable[Message]) -> list[str]:
        numbers, batch = [message.id for message in messages], self._batch
        own, unsaved, small, large = self._changes.bodies, batch.unsaved.bodies, batch.small_bodies, batch.large_bodies
        bodies = [
            own.get(number) or unsaved.get(number) or small.get(number) or large.get(number) for number in numbers
        ]
        if missing := [number for number, body in zip(numbers, bodies, strict=True) if not body]:
            (found,) = await batch.engine.write([query("bodies", ids=missing)])
            large |= {row[0]: row[1] for row in found}
        return [body or large.get(number, "") for number, body in zip(numbers, bodies, strict=True)]

    async def unsearchable(self, limit: int, characters: int) -> tuple[int, int, list[tuple[int, str, str]]]:
        """The next stretch of ids that the search index lacks, and each message's id, heading and body in it."""
        after = upto = self._batch.searchable
        found = await self._batch.fetch(query("unsearchable", after=after, limit=limit))
        headings = {}
        for upto, kind, created_at, subject, size in found:
            headings[upto] = heading(tracking_id(upto, kind, created_at), subject)
            if (characters := characters - size) < 0:
                break
        else:
            upto = upto if len(found) == limit else self.message_id
        bodies = {row[0]: row[1] for row in await self._batch.fetch(query("bodies_between", after=after, upto=upto))}
        return after, upto, [(number, text, bodies.get(number, "null")) for number, text in headings.items()]

    async def steps_due(self, limit: int) -> list[Message]:
        """Steps whose inputs have changed. Pass those that have been looked at to `settle_steps`."""
        found = await self._batch.fetch(query("steps_due", limit=limit))
        return await self.messages(list(dict.fromkeys(row[0] for row in found)))

    async def record_if_due(self, space: str, key: str) -> Any:
        found = await self._batch.fetch_apart_from_mail(query("record_if_due", space=space, key=key, now=self.now))
        return json.loads(found[0][0]) if found else None

    async def count_records(self, space: str, prefix: str) -> int:
        counted = query("count_records", space=space, first=prefix, beyond=prefix + "\U0010ffff")
        return int((await self._batch.fetch_apart_from_mail(counted))[0][0])

    async def breathe(self) -> None:
        """Call it at each turn of a loop that may be long."""
        await self._batch.breathe()

    async def has_history(self) -> bool:
        return bool(await self._batch.fetch(query("any_history")))

    async def has_mail(self) -> bool:
        return bool(await self._batch.fetch(query("any_mail")))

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
        was_in_hand = message.state == "PICKED_UP"
        message = self._changes.messages[message.id] = message.after(event, self.now, changes)
        if message.details.question and was_in_hand and message.state != "PICKED_UP":  # The timers withdraw it.
            self.save_records(rows.QUESTIONS, {str(message.details.question): {"due_at": self.now}})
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

    def wake_steps_after(self, message: Message) -> None:
        """Have the steps that wait on a request look again, after a change to it or to its answer."""
        if message.details.has_steps:
            self._stage(
                "wake_steps_after", id=message.id if message.kind == "request" else message.reply_to, now=self.now
            )
            self.wake_timers_at(self.now)

    def wake_step(self, step: Message) -> None:
        if step.id not in self._changes.bodies:  # A new one is seen to when it is saved.
            self._stage("wake_step", id=step.id, now=self.now)
            self.wake_timers_at(self.now)

    def settle_steps(self, steps: Sequence[Message]) -> None:
        """It comes before this operation's other changes, since those may wake the same steps again."""
        self._changes.statements.insert(0, query("settle_steps", ids=[step.id for step in steps]))

    def link_step(self, input: Message, step: Message) -> None:
        self._stage("link_step", input=input.id, step=step.id)

    def attach_files(self, message: Message) -> None:
        """For files that a message comes to carry after it was sent."""
        self._changes.statements += attaching([message])

    def wake_readers(self, agent: str) -> None:
        self._batch.topics |= {("mail", agent), ("push", agent)}

    def wake_records(self) -> None:
        self._stage("wake_records", now=self.now)
        self.wake_timers_at(self.now)

    def put_off_record(self, space: str, key: str, until: int) -> None:
        self._stage("put_off_record", space=space, key=key, until=until)

    def free_key(self, message: Message) -> None:
        self.amend(message, key=None)
        self._stage("free_key", id=message.id)  # Before any insert, which could otherwise come first.

    def index_recipient(self, message: Message) -> None:
        """Let a message's new recipient find it."""
        if message.id <= self._batch.searchable:
            self._changes.statements += self._batch.engine.index_recipient(message)

    async def index(self, after: int, upto: int, words: Mapping[int, str]) -> None:
        """Index a stretch from `unsearchable`, as its messages now stand. It must be an operation's only change."""
        batch = self._batch
        # Meanwhile another watcher may have done it, or an import put other messages there.
        if batch.searchable == after:
            parties = await batch.fetch(query("parties_between", after=after, upto=upto))
            if all(row[0] in words for row in parties):
                self._changes.statements += [batch.engine.index(parties, words)] if parties else []
                batch.searchable, batch.has_changes = upto, True

    def save_agents(self, agents: Sequence[Agent]) -> None:
        for agent in agents:
            before = self.directory.on_file(agent.name)
            for setting in (rows.EXPECT, rows.BUDGET):  # Its timer starts afresh.
                if getattr(agent.settings, setting) != (before and getattr(before.settings, setting)):
                    self.save_records(setting, {agent.name: {"due_at": self.now}})
            if agent.settings.expect and before and before.is_away and not agent.is_away:
                self.save_records(rows.EXPECT, {agent.name: {"due_at": self.now}})  # It could not have run meanwhile.
        if agents:
            self.directory = self.directory.with_agents(agents)
            self._changes.statements.append(rows.save_agents(agents, self.directory.version))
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
            await self._batch.forget(some, dict(zip((m.id for m in some), await self.bodies(some), strict=True)))
            self._batch.large_bodies.clear()
            await self.breathe()

    def restore_message(self, message: Message, body_json: str) -> None:
        if message.id in self._changes.messages:
            raise Invalid(f"message {message.id} is repeated")
        self._changes.messages[message.id] = message
        self._changes.bodies[message.id] = body_json

    def begin_afresh(self) -> None:
        """On a bus with no mail, for messages and events that may have any ids."""
        self._stage("forget_all_events")  # Such as those that its config's schedules logged.
        self._batch.searchable = 0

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
            self._changes.statements.append(saving := rows.save_records(space, records))
            self._batch.note_due(saving.columns["due_at"])

    def delete_records(self, space: str, keys: Iterable[str]) -> None:
        if listed := list(keys):
            self._stage("delete_records", space=space, keys=listed)

    def _stage(self, name: str, /, **params: Any) -> None:
        self._changes.statements.append(query(name, **params))
