"""Reads of committed data. None of them changes anything or waits for the writer."""

import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.mailbox import Mailbox
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.engine import COLUMNS, Engine, Match, Query, Row, Run, query
from disco_bus.server.store.files import Files
from disco_bus.server.store.rows import Counters
from disco_bus.server.store.words import Phrase, phrases_in

Listing = Literal[
    "needed_inputs",
    "unread",
    "owed",
    "in_hand",
    "awaiting",
    "delegated",
    "questions",
    "every_message",
    "thread_starts",
    "thread_replies",
]
LAST = 2**63 - 1
FEW_EVENTS = 5_000  # A stretch of the log that is quick to read, whatever the filter.
_LATEST_EVENTS = 200
_WITHOUT_OUTPUT = COLUMNS["event"].replace("e.data", "CASE WHEN e.type <> 'output' THEN e.data END")
_CONDITIONS = {
    "viewer": "(m.sender = :viewer OR (m.recipient = :viewer AND coalesce(m.held, '') <> 'guardian'))",
    "inbox": "m.recipient = :inbox AND coalesce(m.held, '') <> 'guardian'",
    "party": "(m.sender = :party OR m.recipient = :party)",
    "sender": "m.sender = :sender",
    "recipient": "m.recipient = :recipient",
    "state": "m.state = :state",
    "held": "m.state = 'SENT' AND m.held = :held",
    "kind": "m.kind = :kind",
    "outcome": "m.outcome = :outcome",
    # The data is JSON, in which a quote inside a string is escaped, so others' text cannot match these.
    "alerting": """e.data NOT LIKE '%"quiet"_true%' AND (e.type <> 'replied' OR m.outcome = 'error')""",
    "paid": """m.details LIKE '%"usage%'""",  # Also `usage_due`.
    "message_id": "m.id = :message_id",
    "thread_id": "(m.id = :thread_id OR (m.thread_id = :thread_id AND m.reply_to IS NOT NULL))",
}
# The same two for an agent whose name another had before it. `Agent.is_addressed` has the same condition.
_ADDRESSED = """CASE WHEN m.details LIKE '%"holder"_"%' THEN m.details LIKE :holder ELSE m.id >= :first_id END"""
_OF_A_REUSED_NAME = {
    "viewer": "((m.sender = :viewer AND m.id >= :first_id)"
    f" OR (m.recipient = :viewer AND coalesce(m.held, '') <> 'guardian' AND {_ADDRESSED}))",
    "inbox": f"{_CONDITIONS['inbox']} AND {_ADDRESSED}",
    "first_id": "true",
}
_TROUBLES = {
    # A note that expired, or a notice that could not be delivered, needs nobody's attention.
    "failed": "m.state = 'FAILED'"
    " AND (m.kind <> 'note' OR (m.sender <> 'bus' AND coalesce(m.expires_at > m.ended_at, true)))",
    "held": "m.state = 'SENT' AND m.held IN ('guardian', 'depth')",
    "suspended": "m.state = 'SENT' AND m.held = 'suspended'",
    "deferred": "m.late IS NOT NULL AND m.late = 'deferred'",
    "overdue": "m.late IS NOT NULL AND m.late = 'overdue'",
    "stale": "m.late IS NOT NULL AND m.late = 'stale'",
    # An error is over once it has been sent again, or the same job has since succeeded.
    "error": """m.outcome = 'error' AND m.kind = 'request' AND m.ended_at >= :errors_since
        AND m.details NOT LIKE '%"replayed_as"_%' AND NOT EXISTS (
            SELECT 1 FROM messages later WHERE later.kind = 'request' AND later.outcome = 'done'
            AND later.recipient = m.recipient AND later.sender = m.sender AND later.subject = m.subject
            AND later.ended_at >= m.ended_at AND (later.ended_at > m.ended_at OR later.id > m.id))""",
    "paused": "m.state = 'SENT' AND m.held = 'paused' AND m.kind <> 'note'",
}
_UNDISMISSED = """coalesce(m.details, '') NOT LIKE '%"dismissed"_true%'"""


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which messages are meant. Names are in their registered spelling."""

    viewer: str | None = None  # Only what this agent may see.
    inbox: str | None = None  # Only what this agent has received and may see.
    first_id: int | None = None  # That agent's, if its name is a reused one.
    party: str | None = None
    sender: str | None = None
    recipient: str | None = None
    state: str | None = None
    held: str | None = None
    kind: str | None = None
    outcome: str | None = None
    message_id: int | None = None
    thread_id: int | None = None
    alerting: bool | None = None  # For events: leave out those of an alert's type that raise none.
    paid: bool | None = None  # Only what has a cost, known or not.
    since: int | None = None
    until: int | None = None

    @property
    def names_its_messages(self) -> bool:
        return self.message_id is not None or self.thread_id is not None

    def where(self, time_column: str) -> tuple[list[str], dict[str, Any]]:
        sql = _CONDITIONS | {"since": f"{time_column} + 0 >= :since", "until": f"{time_column} + 0 <= :until"}
        params = {name: value for name, value in vars(self).items() if value is not None}
        if self.first_id:
            conditions = [(sql | _OF_A_REUSED_NAME)[name] for name in params]
            params["holder"] = f'%"holder":"{self.first_id}"%'
        else:
            conditions = [sql[name] for name in params]
        rare = ["m.outcome <> 'done'"] if self.outcome in ("declined", "error") else []  # Such outcomes have an index.
        return conditions + rare, params


class Fate(NamedTuple):
    """As much of a message as it takes to count it."""

    kind: str
    state: str
    outcome: str | None
    created_at: int
    ended_at: int | None


async def spaces_about_messages(fetch: Callable[[Query], Awaitable[list[Row]]]) -> list[str]:
    """The spaces of records that are keyed by a message's number, and are pruned with it."""
    spaces = [""]
    while space := (await fetch(query("next_space", after=spaces[-1])))[0][0]:
        spaces.append(space)
    return [space for space in spaces if space.endswith(".message")]


class Reader:
    def __init__(
        self,
        engine: Engine,
        run: Run,
        run_long: Run | None = None,
        catch_up: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._catch_up = catch_up
        self.files = Files(self._fetch)
        self._engine = engine
        self._run = run
        self._run_long = run_long or run  # For queries whose work is not bounded by their answer.

    async def _fetch(self, statement: Query) -> list[Row]:
        return (await self._run([statement]))[0]

    async def _scan(self, statement: Query) -> list[Row]:
        return (await self._run_long([statement]))[0]

    async def _match(
        self, phrases: list[Phrase], sender: str | None, recipient: str | None, parties: list[str]
    ) -> Match:
        match = self._engine.match(phrases, sender, recipient, parties)
        if match.conditions:
            assert self._catch_up, "a snapshot's search index may be behind"
            await self._catch_up()
        return match

    async def counters(self) -> Counters:
        return Counters(*(await self._fetch(query("counters")))[0])

    async def directory(self, known: Directory | None = None) -> Directory:
        # The version is read first, so the agents are at least as new as it claims.
        version = (await self.counters()).directory_version
        base = Directory(version=-1) if known is None else known.base_for(version)
        return rows.directory_from(base, await self._fetch(query("agents", after=base.version)), version)

    async def messages(self, numbers: Iterable[int]) -> dict[int, Message]:
        found = await self._fetch(query("messages", ids=list(numbers)))
        return {row[0]: rows.message_from(row) for row in found}

    async def listing(self, name: Listing, /, **params: Any) -> list[Message]:
        return list(map(rows.message_from, await self._fetch(query(name, **params))))

    async def thread(self, only: Filter, *, after: int, limit: int) -> list[Message]:
        """A page of the filter's thread. Its first message is not in the index of threads, so it is asked for apart."""
        conditions, params = replace(only, thread_id=None).where("m.created_at")
        params |= {"thread_id": only.thread_id, "after": after, "limit": limit}
        where = " AND ".join(["m.id > :after", *conditions])
        parts = ("m.id = :thread_id", "m.thread_id = :thread_id AND m.reply_to IS NOT NULL")
        sql = f"SELECT {COLUMNS['message']} FROM messages m WHERE {{}} AND {where} ORDER BY m.id LIMIT :limit"
        first, rest = await self._run([Query(sql.format(part), params) for part in parts])
        return list(map(rows.message_from, first + rest))

    async def body(self, number: int) -> str:
        found = await self._fetch(query("bodies", ids=[number]))
        return str(found[0][1]) if found else "null"

    async def bodies(self, messages: Iterable[Message], length: int | None = None) -> dict[int, str]:
        """Bodies as JSON text, or their first `length` characters."""
        ids = [message.id for message in messages]
        wanted = query("bodies", ids=ids) if length is None else query("body_starts", ids=ids, length=length)
        return {row[0]: row[1] for row in await self._fetch(wanted)} if ids else {}

    async def mailboxes(self, agents: Sequence[str] | None = None) -> dict[str, Mailbox]:
        wanted = query("all_mailboxes") if agents is None else query("mailboxes", agents=list(agents))
        return dict.fromkeys(agents or (), Mailbox()) | rows.mailboxes_from(await self._fetch(wanted))

    async def busy_mailboxes(self) -> dict[str, Mailbox]:
        """Those with mail that is unread, owed or awaited."""
        return rows.mailboxes_from(await self._fetch(query("busy_mailboxes")))

    async def oldest_owed(self, agents: Sequence[str]) -> dict[str, int]:
        """When each agent's oldest open request was sent."""
        return {row[0]: row[1] for row in await self._fetch(query("oldest_owed", agents=list(agents))) if row[1]}

    async def oldest_unread(self) -> int | None:
        found = await self._run([query("oldest_unread", state=state) for state in ("SENT", "DELIVERED")])
        return min((first[0][0] for first in found if first), default=None)

    async def in_trouble(self, trouble: str, only: Filter, errors_since: int, limit: int) -> tuple[int, list[Message]]:
        """How many messages have a trouble, and the oldest of them."""
        conditions, params = only.where("m.created_at")
        params |= {"errors_since": errors_since, "limit": limit}
        source = f"FROM messages m WHERE {' AND '.join([_TROUBLES[trouble], _UNDISMISSED, *conditions])}"
        order = "m.id + 0" if trouble == "error" else "m.id"  # That keeps the planner on the index of errors' times.
        listing = f"SELECT {COLUMNS['message']} {source} ORDER BY {order} LIMIT :limit"
        ((count,),), found = await self._run_long([Query(f"SELECT count(*) {source}", params), Query(listing, params)])
        return count, list(map(rows.message_from, found))

    async def troubled_recipients(self, trouble: str, errors_since: int) -> dict[str, int]:
        """How many of each agent's messages have it."""
        where = f"{_TROUBLES[trouble]} AND {_UNDISMISSED}"
        sql = f"SELECT m.recipient, count(*) FROM messages m WHERE {where} GROUP BY m.recipient"
        return {row[0]: row[1] for row in await self._scan(Query(sql, {"errors_since": errors_since}))}

    async def with_trouble(self, trouble: str, numbers: Sequence[int], errors_since: int) -> set[int]:
        """Those of these messages that have it."""
        sql = f"SELECT m.id FROM messages m WHERE m.id IN :ids AND {_TROUBLES[trouble]} AND {_UNDISMISSED}"
        return {row[0] for row in await self._fetch(Query(sql, {"ids": list(numbers), "errors_since": errors_since}))}

    async def ids_sent_before(self, before: int) -> tuple[int, int]:
        ((first, last),) = await self._fetch(query("ids_sent_before", before=before))
        return first or 0, last or 0

    async def first_id_since(self, since: int) -> int:
        found = await self._fetch(query("first_id_since", since=since))
        return int(found[0][0]) if found else LAST

    async def fates(self, which: str, /, **params: Any) -> list[Fate]:
        return list(map(Fate._make, await self._fetch(query(f"fates_{which}", **params))))

    async def to_account_for(self, after: tuple[int, int], until: int, limit: int, paid_only: bool) -> list[Message]:
        """Requests and whatever has a cost, in the order of sending, from just past a time and an id."""
        wanted = _CONDITIONS["paid"] if paid_only else f"(m.kind = 'request' OR {_CONDITIONS['paid']})"
        where = f"(m.created_at, m.id) > (:at, :id) AND m.created_at <= :until AND {wanted}"
        sql = f"SELECT {COLUMNS['message']} FROM messages m WHERE {where} ORDER BY m.created_at, m.id LIMIT :limit"
        found = await self._scan(Query(sql, {"at": after[0], "id": after[1], "until": until, "limit": limit}))
        return list(map(rows.message_from, found))

    async def skip_ids(self, after: int) -> int:
        """The place just before the first message past `after`. A prune or a restore leaves gaps."""
        return int((await self._fetch(query("next_id", after=after)))[0][0] or LAST) - 1

    async def skip_seqs(self, after: int) -> int:
        return int((await self._fetch(query("next_seq", after=after)))[0][0] or LAST) - 1

    async def last_seq_upto(self, upto: int) -> int:
        return int((await self._fetch(query("previous_seq", upto=upto)))[0][0] or 0)

    async def count_awaiting(self, agent: str, after: int) -> int:
        return int((await self._fetch(query("count_awaiting", agent=agent, after=after)))[0][0])

    async def count_inbox(self, only: Filter) -> int:
        match, (conditions, params) = await self._match([], None, only.inbox, []), only.where("m.created_at")
        sql = f"SELECT count(*) FROM {match.source} WHERE {' AND '.join([*match.conditions, *conditions])}"
        return int((await self._scan(Query(sql, params | match.params)))[0][0])

    async def events_of_messages(self, messages: Iterable[Message]) -> list[Event]:
        return list(map(Event._make, await self._fetch(query("events_of_messages", ids=[m.id for m in messages]))))

    async def last_changes(
        self, ids: Sequence[int], types: Sequence[str], asking: Sequence[str], upto: int
    ) -> dict[int, tuple[int, int]]:
        """By message, the `seq` and time of its newest such event, or of its questions' newest `asking` one."""
        found = await self._scan(
            query("last_changes", ids=list(ids), types=list(types), asking=list(asking), upto=upto)
        )
        return {row[0]: (row[1], row[2]) for row in found}

    async def next_due(self) -> int | None:
        due_at: int | None = (await self._fetch(query("next_due")))[0][0]
        return due_at

    async def search(
        self, text: str | None, only: Filter, *, beyond: int | None, limit: int, oldest_first: bool = False
    ) -> list[Message]:
        """Matching messages, newest first unless told otherwise, from just past the id `beyond`."""
        phrases = phrases_in(text or "")
        if text and not phrases:
            return []
        first, last = await self._span("ids_between", only)
        if beyond is not None:
            first, last = (max(first, beyond + 1), last) if oldest_first else (first, min(last, beyond - 1))
        parties = [name for name in (only.viewer, only.party) if name]
        match = await self._match(phrases, only.sender, only.recipient or only.inbox, parties)
        conditions, params = only.where("m.created_at")
        where = " AND ".join([*match.conditions, f"{match.id} BETWEEN :first AND :last", *conditions])
        order = f"{match.id} {'ASC' if oldest_first else 'DESC'}"
        sql = f"SELECT {COLUMNS['message']} FROM {match.source} WHERE {where} ORDER BY {order} LIMIT :limit"
        found = await self._scan(Query(sql, {**params, **match.params, "first": first, "last": last, "limit": limit}))
        return list(map(rows.message_from, found))

    async def seqs_within(self, only: Filter) -> tuple[int, int]:
        """The first and last `seq` that the filter's times allow."""
        return await self._span("seqs_between", only)

    async def _span(self, name: str, only: Filter) -> tuple[int, int]:
        if only.since is None and only.until is None:
            return 1, LAST
        since, until = -LAST if only.since is None else only.since, LAST if only.until is None else only.until
        ((first, last),) = await self._fetch(query(name, since=since, until=until))
        return (LAST, 0) if first is None else (first, last)

    async def events(
        self,
        only: Filter,
        types: Sequence[str] | None,
        *,
        after: int,
        upto: int,
        limit: int,
        newest_first: bool = False,
        lightly: bool = False,
    ) -> list[Event]:
        """`output` events come without their data, which can be large, if `lightly`. See `data_of`."""
        conditions, params = only.where("e.at")
        about_mail = params.keys() - {"since", "until"}
        source = "events e JOIN messages m ON m.id = e.message_id" if about_mail else "events e"
        if types is not None:
            conditions.append("e.type IN :types")
            params["types"] = list(types)
        seq = "e.seq"
        if only.names_its_messages and upto - after <= _LATEST_EVENTS:  # A follower must not pay for a long thread.
            source = "events e CROSS JOIN messages m"
            conditions.append("m.id = e.message_id")
        elif only.names_its_messages:  # Go from those messages to their events, rather than along the log.
            source, seq = "messages m CROSS JOIN events e", "e.seq + 0"
            conditions.append("e.message_id = m.id")
        where = " AND ".join([f"{seq} > :after AND {seq} <= :upto", *conditions])
        order = "DESC" if newest_first else "ASC"
        columns = _WITHOUT_OUTPUT if lightly else COLUMNS["event"]
        sql = f"SELECT {columns} FROM {source} WHERE {where} ORDER BY {seq} {order} LIMIT :limit"
        is_quick = upto - after <= FEW_EVENTS or only.message_id is not None or not conditions
        statement = Query(sql, {**params, "after": after, "upto": upto, "limit": limit})
        return list(map(Event._make, await (self._fetch if is_quick else self._scan)(statement)))

    async def data_of(self, events: Sequence[Event]) -> dict[int, str]:
        return {row[0]: row[1] for row in await self._fetch(query("event_data", seqs=[e.seq for e in events]))}

    async def parties(self, after: int, upto: int) -> list[Row]:
        """Each event's type, with its message's id, thread, sender and recipient."""
        return await self._fetch(query("parties", after=after, upto=upto))

    async def events_of(self, first: int, last: int) -> list[Event]:
        """The events of the messages numbered `first` to `last`, message by message."""
        return list(map(Event._make, await self._fetch(query("events_of", first=first, last=last))))

    async def latest_events_of(self, number: int, limit: int) -> list[Event]:
        """A message's last events, oldest first."""
        found = await self._fetch(query("latest_events_of", id=number, limit=limit))
        return list(map(Event._make, reversed(found)))

    async def latest_output_of(self, number: int, limit: int) -> list[dict[str, str]]:
        """The pieces in a message's last `output` events, oldest first."""
        found = await self._fetch(query("latest_output_of", id=number, limit=limit))
        return [piece for (data,) in reversed(found) for piece in json.loads(data)["output"]]

    async def count_events(self, after: int, upto: int) -> list[tuple[str, str | None, int]]:
        """Each event type and kind of message, with its count."""
        return [(row[0], row[1], row[2]) for row in await self._scan(query("count_events", after=after, upto=upto))]

    async def count_by_recipient(self, after: int, upto: int) -> list[tuple[str, str, int, int]]:
        """Each recipient and step of its mail, with how often that was taken, and how often it was an error."""
        found = await self._scan(query("count_by_recipient", after=after, upto=upto))
        return [(row[0], row[1], row[2], row[3]) for row in found]

    async def interests(self, agent: str, after: str, limit: int) -> list[str]:
        return [row[0] for row in await self._fetch(query("interests", agent=agent, after=after, limit=limit))]

    async def anyone_follows_the_bus(self) -> bool:
        return bool(await self._fetch(query("following_the_bus")))

    async def cursors(self) -> dict[str, int]:
        return {row[0]: row[1] for row in await self._fetch(query("cursors"))}

    async def lease(self, role: str) -> tuple[int, int | None]:
        found = await self._fetch(query("lease", role=role))
        return (found[0][0], found[0][1]) if found else (0, None)

    async def record(self, space: str, key: str) -> Any:
        found = await self._fetch(query("record", space=space, key=key))
        return json.loads(found[0][0]) if found else None

    async def records(self, space: str, prefix: str) -> dict[str, Any]:
        found = await self._fetch(query("records", space=space, first=prefix, beyond=prefix + "\U0010ffff"))
        return {row[0]: json.loads(row[1]) for row in found}

    async def records_after(self, space: str, prefix: str, after: str, limit: int) -> dict[str, Any]:
        page = query("records_after", space=space, after=max(after, prefix), beyond=prefix + "\U0010ffff", limit=limit)
        return {row[0]: json.loads(row[1]) for row in await self._fetch(page)}

    async def records_ending(self, space: str, ending: str) -> dict[str, Any]:
        """The first two whose keys end so."""
        found = await self._scan(query("records_ending", space=space, ending=ending, length=len(ending)))
        return {row[0]: json.loads(row[1]) for row in found}

    async def records_due(self, now: int, limit: int) -> list[tuple[str, str]]:
        return [(row[0], row[1]) for row in await self._fetch(query("records_due", now=now, limit=limit))]

    async def next_record_due(self) -> int | None:
        due_at: int | None = (await self._fetch(query("next_record_due")))[0][0]
        return due_at

    async def next_step_due(self) -> int | None:
        return 1 if (await self._fetch(query("next_step_due")))[0][0] else None  # At once, whatever the clock says.

    async def records_under(self, space: str, keys: Sequence[str]) -> dict[str, Any]:
        """Those of the keys that have a record."""
        found = await self._fetch(query("records_under", space=space, keys=list(keys))) if keys else []
        return {row[0]: json.loads(row[1]) for row in found}

    async def records_about(self, messages: Sequence[Message]) -> list[tuple[str, str, Any]]:
        keys = [str(message.id) for message in messages]
        return [
            (space, key, value)
            for space in await spaces_about_messages(self._fetch)
            for key, value in (await self.records_under(space, keys)).items()
        ]

    async def every_record(self, after: tuple[str, str], limit: int) -> list[tuple[str, str, Any]]:
        found = await self._fetch(query("every_record", space=after[0], key=after[1], limit=limit))
        return [(row[0], row[1], json.loads(row[2])) for row in found]
