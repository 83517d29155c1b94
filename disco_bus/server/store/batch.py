"""One database transaction, shared by all the operations that arrived together.

It holds the rows that they have loaded and the changes that they have had accepted, and turns those changes into a
few set-based statements. Operations reach it through a Transaction.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import msgspec

from disco_bus.model.lifecycle import Sort
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.mailbox import Mailbox, Tally
from disco_bus.server.entities.message import READY, Message
from disco_bus.server.store import files, rows
from disco_bus.server.store.engine import Engine, Insert, Query, Row, Statement, query
from disco_bus.server.store.keys import HighestKey, present_prefix
from disco_bus.server.store.lines import Line, Place, place_of
from disco_bus.server.store.reader import spaces_about_messages
from disco_bus.server.store.rows import Counters

# What a parked operation waits for: ("mail", agent), ("push", agent) or ("end", message id).
Topic = tuple[str, str | int]
MAX_KNOWN_MESSAGES = 1000
SMALL_BODY_CHARACTERS = 2048
BRIEF_WEIGHT = 64
BREATH_SECONDS = 0.01
MAX_NEWS_BYTES = 7900  # What a NOTIFY can carry.


def weight_of(size: int) -> int:
    """Load is counted in small messages; a kilobyte of body weighs as much as one."""
    return 1 + size // 1024


class Needs(NamedTuple):
    """What an operation will look up, so that a batch can load it all in one trip. Only a hint."""

    ids: Sequence[int] = ()
    keys: Sequence[str] = ()
    read_keys: Sequence[str] = ()
    mailboxes: Sequence[str] = ()


class Commit(NamedTuple):
    """What others need to hear about a commit. `topics` is None when they are not known."""

    counters: Counters
    topics: list[Topic] | None
    due_at: int | None

    def as_news(self) -> str:
        news = msgspec.json.encode(self)
        return (news if len(news) <= MAX_NEWS_BYTES else msgspec.json.encode(self._replace(topics=None))).decode()


@dataclass(slots=True)
class Changes:
    messages: dict[int, Message] = field(default_factory=dict)
    bodies: dict[int, str] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)


@dataclass(slots=True)
class Known:
    """What the last batch knew to be in the database. It holds until another watcher commits, and saves trips."""

    counters: Counters
    messages: dict[int, Message] = field(default_factory=dict)
    bodies: dict[int, str] = field(default_factory=dict)
    mailboxes: dict[str, Mailbox] = field(default_factory=dict)
    lines: dict[str, dict[Sort | None, Line]] = field(default_factory=dict)
    highest_key: HighestKey = field(default_factory=HighestKey)
    highest_read_key: HighestKey = field(default_factory=HighestKey)


class Batch:
    def __init__(self, engine: Engine, directory: Directory, known: Known) -> None:
        self.engine = engine
        self.directory = directory
        self.now = 0
        self.message_id, self.seq, self._commits, _, self.searchable = known.counters
        self.messages = known.messages  # Loaded or changed, as they now stand.
        self.small_bodies = known.bodies
        self.large_bodies: dict[int, str] = {}  # Loaded once, however many operations want one.
        self.weight = 0  # Of the messages that it has added.
        self.unsaved = Changes()
        self.topics: set[Topic] = set()
        self.has_changes = False
        self.logged: list[Event] = []
        self.by_key: dict[str, dict[str, int]] = {}  # Key, then sender.
        self.by_read_key: dict[str, set[int]] = {}
        self._due_at: int | None = None
        self._stored: dict[int, Message] = {}  # The unsaved ones as the database has them.
        self._stored_mailboxes = known.mailboxes
        self._tally = Tally()
        self._known, self._lines = known, known.lines
        self._unsaved_unread: defaultdict[str, list[Message]] = defaultdict(list)
        self._breathed_at = time.monotonic()

    @classmethod
    async def begin(cls, engine: Engine, directory: Directory, known: Known | None, needs: Iterable[Needs]) -> "Batch":
        await engine.begin()
        from_before = known
        if known is None or engine.shared:
            ((row,),) = await engine.write([query("counters")])
            if known is None or known.counters != tuple(row):
                known = Known(Counters(*row))
        stored = known.counters.directory_version
        if stored != directory.version:
            base, version = directory.base_for(stored), stored if stored > directory.version else directory.next_era
            (agents,) = await engine.write([query("agents", after=base.version)])
            directory = rows.directory_from(base, agents, version)
        if known is from_before and known.highest_key.prefix != (prefix := present_prefix()):
            ((row,),) = await engine.write([query("highest_keys", first=prefix, beyond=prefix + "\U0010ffff")])
            known.highest_key, known.highest_read_key = (HighestKey(prefix, key) for key in row)
        batch = cls(engine, directory, known)
        batch.has_changes = stored != directory.version
        await batch.load(Needs(*([item for items in column for item in items] for column in zip(*needs, strict=True))))
        return batch

    async def breathe(self) -> None:
        """Now and then in long work: let reads be served, and show PostgreSQL that this watcher is not frozen."""
        if time.monotonic() - self._breathed_at > BREATH_SECONDS:
            await (self.engine.write([query("counters")]) if self.engine.shared else asyncio.sleep(0))
            self._breathed_at = time.monotonic()

    def _counters(self) -> Counters:
        return Counters(self.message_id, self.seq, self._commits, self.directory.version, self.searchable)

    def known(self) -> Known:
        """For the next batch, once this one has ended well."""
        known = self._known
        known.counters = self._counters()
        if len(self.messages) > MAX_KNOWN_MESSAGES:
            known.messages, known.bodies, known.lines = {}, {}, {}
        return known

    async def load(self, wanted: Needs) -> None:
        for key in filter(self._known.highest_key.is_below, wanted.keys):
            self.by_key.setdefault(key, {})
        for key in filter(self._known.highest_read_key.is_below, wanted.read_keys):
            self.by_read_key.setdefault(key, set())
        if lookups := self._lookups(wanted):
            found = await self.engine.write(list(lookups.values()))
            self._remember(wanted, dict(zip(lookups, found, strict=True)))

    def _lookups(self, wanted: Needs) -> dict[str, Query]:
        lookups = {}
        if ids := [number for number in wanted.ids if number not in self.messages]:
            lookups["ids"] = query("messages", ids=ids)
        if keys := [key for key in wanted.keys if key not in self.by_key]:
            lookups["keys"] = query("messages_by_key", keys=keys)
        if keys := [key for key in wanted.read_keys if key not in self.by_read_key]:
            lookups["read_keys"] = query("messages_by_read_key", keys=keys)
        if agents := [agent for agent in wanted.mailboxes if agent not in self._stored_mailboxes]:
            lookups["mailboxes"] = query("mailboxes", agents=agents)
        return lookups

    def _remember(self, wanted: Needs, found: dict[str, list[Row]]) -> None:
        for key in wanted.keys:
            self.by_key.setdefault(key, {})
        for key in wanted.read_keys:
            self.by_read_key.setdefault(key, set())
        mailboxes = rows.mailboxes_from(found.pop("mailboxes", ()))
        for agent in wanted.mailboxes:
            self._stored_mailboxes.setdefault(agent, mailboxes.get(agent, Mailbox()))
        for message_rows in found.values():
            for message in self.adopt(message_rows):
                self._list_under_keys(message)

    def adopt(self, found: list[Row]) -> list[Message]:
        """Rows as messages; where this batch has changed one, its own version wins."""
        known = self.messages
        return [known.get(row[0]) or known.setdefault(row[0], rows.message_from(row)) for row in found]

    def _list_under_keys(self, message: Message) -> None:
        if message.key in self.by_key:
            self.by_key[message.key][message.sender] = message.id
        if message.read_key in self.by_read_key:
            self.by_read_key[message.read_key].add(message.id)

    async def mailbox(self, agent: str) -> Mailbox:
        if agent not in self._stored_mailboxes:
            await self.load(Needs(mailboxes=[agent]))
        return self._tally.added_to(agent, self._stored_mailboxes[agent])

    async def mailboxes(self, agents: Sequence[str]) -> dict[str, Mailbox]:
        await self.load(Needs(mailboxes=agents))
        return {agent: self._tally.added_to(agent, self._stored_mailboxes[agent]) for agent in agents}

    async def unread(self, agent: str, limit: int, sorts: Collection[Sort]) -> list[Message]:
        """The first mail on offer, of any sort if none is given. It saves nothing, so readers can share one write."""
        if not (await self.mailbox(agent)).unread:
            return []
        lines, found = self._lines.setdefault(agent, {}), list[Message]()
        wanted: Collection[Sort | None] = sorts or [None]
        for sort in wanted:
            if sort not in lines:
                has_stored = self._stored_mailboxes[agent].unread > 0
                lines[sort] = Line(agent, sort, self._unsaved_unread[agent], has_stored=has_stored)
            found += await lines[sort].first(limit, self.now, self.messages, partial(self._stored_unread, agent, sort))
        return sorted(found, key=place_of)[:limit]

    async def _stored_unread(self, agent: str, sort: Sort | None, after: Place, limit: int) -> list[Message]:
        params = {"agent": agent, "now": self.now, "priority": after[0], "rank": after[1], "id": after[2]}
        wanted = query("unread_of_sort" if sort else "unread", sort=sort, limit=limit, **params)
        return self.adopt((await self.engine.write([wanted]))[0])

    def accept(self, changes: Changes) -> None:
        """Take on the changes of an operation that succeeded."""
        unsaved = self.unsaved
        for number, message in changes.messages.items():
            before = self.messages.get(number)
            if before is not None:
                self._tally.count(before, -1)
                if number not in unsaved.messages:
                    self._stored[number] = before
                if message.has_ended or (before.state == "PICKED_UP" and message.state != "PICKED_UP"):
                    self.topics.add(("end", number))
            self.messages[number] = unsaved.messages[number] = message
            self._tally.count(message)
            self._known.highest_key.note(message.key)
            self._known.highest_read_key.note(message.read_key)
            self._list_under_keys(message)
            if message.is_unread:
                self.topics.add(("mail", message.recipient))
                self._unsaved_unread[message.recipient].append(message)
                if lines := self._lines.get(message.recipient):
                    for line in lines.values():
                        line.add(message)
            if message.push_at == READY:
                self.topics.add(("push", message.recipient))
        for number, body in changes.bodies.items():
            unsaved.bodies[number] = body
            self.weight += weight_of(len(body))
        unsaved.events += changes.events
        self.logged += changes.events
        unsaved.statements += changes.statements
        self.has_changes = self.has_changes or bool(changes.messages or changes.events or changes.statements)

    async def fetch(self, statement: Query) -> list[Row]:
        """Run a query that sees every accepted change."""
        return (await self.engine.write([*self._take_unsaved(), statement]))[-1]

    async def fetch_apart_from_mail(self, statement: Query) -> list[Row]:
        """The same for a query that reads no messages, which can therefore wait for the one save at the end."""
        staged, self.unsaved.statements = self.unsaved.statements, []
        return (await self.engine.write([*staged, statement]))[-1]

    async def forget(self, messages: Sequence[Message], bodies: dict[int, str]) -> None:
        indexed = [message for message in messages if message.id <= self.searchable]
        ids, spaces = [message.id for message in messages], await spaces_about_messages(self.fetch)
        for message in messages:
            self._tally.count(self.messages.pop(message.id), -1)
            self.small_bodies.pop(message.id, None)
        self.by_key.clear()
        self.by_read_key.clear()
        self.has_changes = True
        await self.engine.write(
            [
                *self._take_unsaved(),
                *(query(f"forget_{table}", ids=ids) for table in ("messages", "bodies", "events", "steps")),
                query("forget_records", spaces=spaces, keys=list(map(str, ids))),
                *(detaching := files.detaching(messages)),
                *([self.engine.unindex(indexed, [bodies[m.id] for m in indexed])] if indexed else []),
            ]
        )
        self.note_due([self.now] if detaching else [])

    async def save_and_let_go(self) -> None:
        """Keep memory flat in a transaction that writes more than fits in it."""
        await self.engine.write(self._take_unsaved())
        self.messages.clear()
        self.logged.clear()
        self.small_bodies.clear()
        self._lines.clear()
        self.topics.clear()

    def _take_unsaved(self) -> list[Statement]:
        unsaved, stored = self.unsaved, self._stored
        statements = unsaved.statements
        if stored:
            update = rows.update_messages(list(stored.values()), [unsaved.messages[number] for number in stored])
            statements += [update] if len(update.columns) > 1 else []
            self.note_due(update.columns.get("due_at", ()))
        if unsaved.events:
            statements.append(rows.insert_events(unsaved.events))
        if recounts := self._tally.totals():
            statements.append(rows.add_to_mailboxes(recounts))
            for agent in recounts.keys() & self._stored_mailboxes.keys():
                self._stored_mailboxes[agent] = self._tally.added_to(agent, self._stored_mailboxes[agent])
        if unsaved.bodies:
            new = [unsaved.messages[number] for number in unsaved.bodies]
            bodies = list(unsaved.bodies.values())
            self.small_bodies |= {n: body for n, body in unsaved.bodies.items() if len(body) <= SMALL_BODY_CHARACTERS}
            insert = rows.insert_messages(new)
            self.note_due(insert.columns.get("due_at", ()))
            statements += [
                insert,
                Insert("bodies", {"id": list(unsaved.bodies), "body": bodies}),
                *files.attaching(new),
            ]
            if steps := [message for message in new if message.details.after]:
                statements.append(links := rows.link_steps(steps, self.messages, self.now))
                self.note_due(links.columns["due_at"])
        self.unsaved, self._stored, self._tally = Changes(), {}, Tally()
        self._unsaved_unread.clear()
        return statements

    def note_due(self, times: Iterable[int | None]) -> None:
        self._due_at = min(filter(None, (self._due_at, *times)), default=None)

    async def commit(self) -> Commit:
        self._commits += 1
        counters = self._counters()
        brief = not self.unsaved.statements and max(self.weight, len(self.unsaved.messages)) <= BRIEF_WEIGHT
        statements = [*self._take_unsaved(), rows.save_counters(counters)]
        commit = Commit(counters, list(self.topics), self._due_at)
        await self.engine.commit(statements, commit.as_news, brief=brief)
        return commit
