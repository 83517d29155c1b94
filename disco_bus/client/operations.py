"""Every client method, written once. `AsyncClient` inherits them and `Client` drives them to completion.

They may await the session and nothing else, since `Client` runs them with no event loop.
"""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, overload

from disco_bus.client.errors import Unreachable
from disco_bus.client.results import (
    Agent,
    Ending,
    Envelope,
    Events,
    Imported,
    Inbox,
    Json,
    Mail,
    Message,
    Page,
    Receipt,
    Removed,
    Replayed,
    Retried,
    Task,
    Token,
    Verdict,
    WebhookSecret,
)
from disco_bus.client.session import Session
from disco_bus.client.transfer import File, chunks_of, save_export
from disco_bus.client.transport import NoAnswer
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import Kind, Outcome

MessageRef = int | str | Envelope
Moment = str | datetime | timedelta
InboxFilter = Literal["unread", "owed", "awaiting", "all"]

DEFAULT_WAIT = 300.0
MAX_PAGE = 500
# For the operations that go through the whole history.
SLOW_SECONDS = 3600.0


def new_key() -> str:
    """Keys start with the time, so that the bus appends to its index of them instead of writing all over it."""
    return f"{time.time_ns() // 1_000_000:012x}{os.urandom(10).hex()}"


class Operations:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def close(self) -> None:
        """Close the connections. The agent and its mail are untouched."""
        await self._session.transport.close()

    async def ping(
        self,
        to: str | None = None,
        subject: str | None = None,
        body: Any = None,
        *,
        reply_to: MessageRef | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        priority: int | None = None,
        key: str | None = None,
    ) -> Receipt:
        """Send a message, and return once it is on disk. `body` is any JSON value.

        With `reply_to`, the recipient, subject and kind have defaults. `priority` runs from 0 (first) to 7, default 4.
        Give a `key` to make the send safe to repeat from another run of your program.
        """
        arguments = {
            "to": to,
            "subject": subject,
            "body": body,
            "reply_to": _ref(reply_to),
            "kind": kind,
            "outcome": outcome,
            "priority": priority,
            "key": _key(key),
        }
        return Receipt.from_wire(await self._session.call("ping", arguments))

    async def pings(self, pings: Iterable[Mapping[str, Any]], *, key: str | None = None) -> list[Receipt]:
        """Send up to 1,000 messages in one commit, all or none. Each is a dict of the arguments of `ping`.

        The receipts are in the same order. A message with no key of its own gets one made of `key` and its position,
        so the same list with the same `key` is safe to repeat from another run of your program.
        """
        key = _key(key)
        batch = [_batched(ping, f"{key}.{position:03}") for position, ping in enumerate(pings)]
        if not batch:
            return []
        answer = await self._session.call("pings", {"pings": batch}, key=key)
        return list(map(Receipt.from_wire, answer["receipts"]))

    async def reply(
        self, id: MessageRef, body: Any = None, *, outcome: Outcome | None = None, key: str | None = None
    ) -> Receipt:
        """Answer a request and close it. One that cannot close it is delivered as a note, and `warnings` says why."""
        return await self.ping(body=body, reply_to=id, kind="reply", outcome=outcome, key=key)

    async def ask(
        self,
        to: str,
        subject: str,
        body: Any = None,
        *,
        timeout: float = DEFAULT_WAIT,
        reply_to: MessageRef | None = None,
        priority: int | None = None,
        key: str | None = None,
    ) -> Message:
        """Send a request, wait up to `timeout` seconds, and return its reply if the outcome is `done`.

        Raises RequestDeclined or RequestErrored (the answer is in `.reply`), RequestFailed, RequestCancelled, or
        TimedOut. After TimedOut the request is still open, and `wait(error.id).result()` takes up the wait.
        """
        until = _deadline(timeout)
        sent = await self.ping(to, subject, body, reply_to=reply_to, kind="request", priority=priority, key=key)
        try:
            return (await self.wait(sent, timeout=max(until - time.monotonic(), 0))).result()
        except Unreachable as error:
            raise Unreachable(f"{error} {sent.tracking_id} was sent; wait on it again.", id=sent.id) from None

    async def wait(self, id: MessageRef, *, timeout: float = DEFAULT_WAIT) -> Ending:
        """Wait up to `timeout` seconds for a message to end. Running out of time is no error: see `Ending.ended`."""
        until = _deadline(timeout)
        while True:
            ending = Ending.from_wire(await self._session.call("wait", {"id": _ref(id)}, until=until))
            if ending.ended or time.monotonic() >= until:
                return ending

    @overload
    async def ping_read(
        self, id: None = None, *, limit: int | None = None, wait: float = 0, key: str | None = None
    ) -> Mail: ...

    @overload
    async def ping_read(self, id: MessageRef, *, key: str | None = None) -> Message: ...

    async def ping_read(
        self, id: MessageRef | None = None, *, limit: int | None = None, wait: float = 0, key: str | None = None
    ) -> Mail | Message:
        """Pick up unread mail as a list (`limit` of it, default 20), or one message by its id.

        With nothing unread, waits up to `wait` seconds for some, then returns an empty list.
        """
        if id is not None:
            return Mail(await self._keyed("ping_read", key, id=_ref(id)))[0]
        until = _deadline(wait)
        while True:
            mail = Mail(await self._session.call("ping_read", {"limit": limit, "key": _key(key)}, until=until))
            if mail or time.monotonic() >= until:
                return mail

    async def inbox(
        self,
        filter: InboxFilter = "unread",
        *,
        agent: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Inbox:
        """List mail without picking it up: `unread`, `owed` (open requests to me), `awaiting` (mine) or `all`.

        The operator may name another `agent`.
        """
        return Inbox.from_wire(await self._call("inbox", filter=filter, agent=agent, limit=limit, cursor=cursor))

    async def show(self, id: MessageRef) -> Message:
        """One message with its `events`. Looking is never a pickup."""
        return Message.from_wire(await self._call("show", id=_ref(id)))

    async def thread(self, id: MessageRef) -> list[Message]:
        """All that the caller may see of a message's thread, oldest first."""
        return [Message.from_wire(each) for each in await self._all_pages("thread", "messages", id=_ref(id))]

    async def task(self, id: MessageRef) -> Task:
        """A message as an A2A task."""
        return Task.from_wire(await self._call("task", id=_ref(id)))

    async def search(
        self,
        q: str | None = None,
        *,
        sender: str | None = None,
        to: str | None = None,
        agent: str | None = None,
        state: str | None = None,
        kind: Kind | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page:
        """Find messages, newest first. All the words of `q` must occur, and double quotes make a phrase.

        `agent` matches either party. A time is a datetime, an age (a timedelta, or text such as "2h") or ISO text.
        """
        filters = _filters(sender, state, since, until)
        found = await self._call("search", q=q, to=to, agent=agent, kind=kind, limit=limit, cursor=cursor, **filters)
        return Page.from_wire(found)

    async def events(
        self,
        *,
        after: int | None = None,
        tail: int | None = None,
        limit: int | None = None,
        wait: float = 0,
        type: str | None = None,
        agent: str | None = None,
        sender: str | None = None,
        to: str | None = None,
        state: str | None = None,
        message: MessageRef | None = None,
        thread: MessageRef | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        expand: bool = False,
    ) -> Events:
        """A page of the log, oldest first: what follows the `seq` in `after`, or the last `tail` events.

        With none, waits up to `wait` seconds for one. `expand` adds each event's message.
        """
        deadline = _deadline(wait)
        arguments = {"limit": limit, "type": type, "agent": agent, "to": to, "expand": expand}
        arguments |= {"message": _ref(message), "thread": _ref(thread), **_filters(sender, state, since, until)}
        start = {"after": after, "tail": tail}
        while True:
            page = Events.from_wire(await self._session.call("events", arguments | start, until=deadline))
            if page.events or time.monotonic() >= deadline:
                return page
            start = {"after": page.next}

    async def me(self) -> Agent:
        """The agent that this client acts as."""
        return Agent.from_wire(await self._call("me"))

    async def agents(self) -> list[Agent]:
        """Every agent on the bus."""
        return [Agent.from_wire(each) for each in await self._all_pages("agents", "agents")]

    async def card(self, name: str) -> Json:
        """An agent's A2A Agent Card."""
        return await self._call("card", name=name)

    async def add_agent(self, /, name: str, *, key: str | None = None, **settings: Any) -> Token:
        """Operator: add an agent. `settings` are those of the config file, such as `method="http", url=…`."""
        return Token.from_wire(await self._keyed("add_agent", key, name=name, **settings))

    async def remove_agent(self, name: str) -> Removed:
        """Operator: remove an agent. Its history stays, and its unfinished mail fails."""
        return Removed.from_wire(await self._call("remove_agent", name=name))

    async def issue_token(self, name: str, *, rotate: bool = False) -> Token:
        """Operator: a further token for an agent. `rotate` revokes its others."""
        return Token.from_wire(await self._call("issue_token", name=name, rotate=rotate))

    async def webhook_secret(self, name: str, *, rotate: bool = False) -> WebhookSecret:
        """Operator: the secret that signs an agent's webhooks. `rotate` replaces it."""
        return WebhookSecret.from_wire(await self._call("webhook_secret", name=name, rotate=rotate))

    async def retry(self, id: MessageRef, *, key: str | None = None) -> Message:
        """Operator: clear a FAILED message and start its delivery again."""
        return Message.from_wire(await self._keyed("retry", key, id=_ref(id)))

    async def retry_all(self, to: str) -> Retried:
        """Operator: retry every FAILED message to one agent."""
        return Retried.from_wire(await self._session.call("retry_all", {"to": to}, timeout=SLOW_SECONDS))

    async def replay(
        self,
        ids: Sequence[MessageRef] | MessageRef | None = None,
        *,
        q: str | None = None,
        sender: str | None = None,
        recipient: str | None = None,
        state: str | None = None,
        kind: Kind | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        to: str | None = None,
        include_answered: bool = False,
        apply: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
        key: str | None = None,
    ) -> Replayed:
        """Operator: send messages again as linked copies, chosen by `ids` or by filters. A dry run unless `apply`.

        `recipient` filters by who got the original; `to` sends the copies elsewhere.
        """
        chosen = [ids] if isinstance(ids, int | str | Envelope) else ids
        arguments = {"q": q, "recipient": recipient, "kind": kind, **_filters(sender, state, since, until)}
        arguments |= {"ids": None if chosen is None else [_ref(id) for id in chosen], "limit": limit, "cursor": cursor}
        answer = await self._keyed("replay", key, to=to, include_answered=include_answered, apply=apply, **arguments)
        return Replayed.from_wire(answer)

    async def verify(self) -> Verdict:
        """Operator: rebuild each message's state from its events, and report the differences."""
        return Verdict.from_wire(await self._session.call("verify", {}, timeout=SLOW_SECONDS))

    async def export_to(self, file: File, *, secrets: bool = False) -> None:
        """Operator: write the whole bus as JSON Lines, to a path or a binary stream.

        A path is replaced only by a whole export, with mode 0600. `secrets` includes the webhook secrets.
        """
        await self.me()  # A stream gets one try, so first wait for the bus in the usual way.
        await save_export(self._session.transport.download({"secrets": secrets}, SLOW_SECONDS), file)

    async def import_from(self, file: File) -> Imported:
        """Operator: restore an export, from a path or a binary stream, into an empty bus."""
        with chunks_of(file) as chunks:
            await self.me()
            try:
                return Imported.from_wire(await self._session.transport.upload(chunks, SLOW_SECONDS))
            except NoAnswer as error:
                raise Unreachable(f"The import got no answer ({error}). See what the bus holds now.") from None

    async def _call(self, operation: str, /, **arguments: Any) -> Json:
        return await self._session.call(operation, arguments)

    async def _keyed(self, operation: str, key: str | None, /, **arguments: Any) -> Json:
        return await self._session.call(operation, {**arguments, "key": _key(key)})

    async def _all_pages(self, operation: str, listed: str, /, **arguments: Any) -> list[Json]:
        items: list[Json] = []
        cursor = None
        while True:
            page = await self._call(operation, **arguments, limit=MAX_PAGE, cursor=cursor)
            items += page[listed]
            if (cursor := page["next"]) is None:
                return items


def _key(given: str | None) -> str:
    return new_key() if given is None else given


def _batched(ping: Mapping[str, Any], key: str) -> Json:
    try:
        given = {name: value for name, value in ping.items() if value is not None}
    except AttributeError:
        raise Invalid('pings takes a list of dicts, such as [{"to": "agent-b", "subject": "hello"}].') from None
    given.setdefault("key", key)
    if "reply_to" in given:
        given["reply_to"] = _ref(given["reply_to"])
    return given


def _ref(message: MessageRef | None) -> int | str | None:
    return message.tracking_id if isinstance(message, Envelope) else message


def _deadline(seconds: float) -> float:
    if not seconds >= 0:
        raise Invalid(f"A wait is 0 or more seconds, not {seconds}.")
    return time.monotonic() + seconds


def _filters(sender: str | None, state: str | None, since: Moment | None, until: Moment | None) -> Json:
    return {"from": sender, "state": state, "since": _moment(since), "until": _moment(until)}


def _moment(moment: Moment | None) -> str | None:
    if isinstance(moment, timedelta):
        return f"{moment.total_seconds():.3f}s"
    # As everywhere in Python, a naive datetime is local time.
    return moment.astimezone().isoformat() if isinstance(moment, datetime) else moment
