"""Every client method, written once. `AsyncClient` inherits them and `Client` drives them to completion.

They may await the session and nothing else, since `Client` runs them with no event loop.
"""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, overload

from disco_bus.client.attempts import Attempts
from disco_bus.client.errors import Unreachable
from disco_bus.client.results import (
    Agent,
    Cancelled,
    Ending,
    Envelope,
    Events,
    Imported,
    Inbox,
    Invite,
    Json,
    Mail,
    Message,
    Page,
    Paused,
    Receipt,
    Removed,
    Replayed,
    Retried,
    Status,
    Task,
    Token,
    Verdict,
    WebhookSecret,
    Why,
)
from disco_bus.client.session import NULL, Session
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
        self._attempts = Attempts()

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
        expires_in: float | None = None,
        pickup_in: float | None = None,
        attempt: int | None = None,
        choices: Sequence[str] | None = None,
        discord_only: bool = False,
        key: str | None = None,
    ) -> Receipt:
        """Send a message, and return once it is on disk. `body` is any JSON value.

        With `reply_to`, the recipient, subject and kind have defaults. `priority` runs from 0 (first) to 7, default 4.
        It fails if it has not ended within `expires_in` seconds, or is unread after `pickup_in`.
        `attempt` is as for `reply`.
        A request may suggest up to five `choices`. One to the operator that is `discord_only` takes no token's answer.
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
            "expires_in": expires_in,
            "pickup_in": pickup_in,
            "attempt": attempt if reply_to is None else self._attempt(reply_to, attempt),
            "choices": choices or None,
            "discord_only": discord_only or None,
            "key": _key(key),
        }
        return Receipt.from_wire(await self._session.call("ping", arguments))

    async def pings(self, pings: Iterable[Mapping[str, Any]], *, key: str | None = None) -> list[Receipt]:
        """Send up to 1,000 messages in one commit, all or none. Each is a dict of the arguments of `ping`.

        The receipts are in the same order. A message with no key of its own gets one made of `key` and its position,
        so the same list with the same `key` is safe to repeat from another run of your program.
        """
        key = _key(key)
        batch = [self._batched(ping, f"{key}.{position:03}") for position, ping in enumerate(pings)]
        if not batch:
            return []
        answer = await self._session.call("pings", {"pings": batch}, key=key)
        return list(map(Receipt.from_wire, answer["receipts"]))

    async def reply(
        self,
        id: MessageRef,
        body: Any = None,
        *,
        outcome: Outcome | None = None,
        attempt: int | None = None,
        key: str | None = None,
    ) -> Receipt:
        """Answer a request and close it. One that cannot close it is delivered as a note, and `warnings` says why.

        `attempt` defaults to that of the message passed as `id`, else to the one that this client picked up.
        """
        return await self.ping(body=body, reply_to=id, kind="reply", outcome=outcome, attempt=attempt, key=key)

    async def progress(
        self,
        id: MessageRef,
        text: str | None = None,
        *,
        output: Sequence[Mapping[str, str]] | None = None,
        attempt: int | None = None,
        key: str | None = None,
    ) -> Message:
        """Renew a request's lease and reset its overdue clock, recording `text` for its sender.

        `output` is pieces of what a command wrote, logged as one event: `{"stream": "stdout" or "stderr", "text": …}`,
        with `base64` for `text` when the bytes are not UTF-8.
        Raises Conflict when the work is no longer yours: it was cancelled, failed, reassigned or claimed again.
        """
        attempt = self._attempt(id, attempt)
        answer = await self._keyed("progress", key, id=_ref(id), text=text, output=output or None, attempt=attempt)
        return Message.from_wire(answer)

    async def defer(
        self,
        id: MessageRef,
        seconds: float,
        *,
        reason: str | None = None,
        attempt: int | None = None,
        key: str | None = None,
    ) -> Message:
        """Hand a request back, to be offered again in `seconds`. It spends no attempt. Raises as `progress` does."""
        attempt = self._attempt(id, attempt)
        answer = await self._keyed("defer", key, id=_ref(id), seconds=seconds, reason=reason, attempt=attempt)
        return Message.from_wire(answer)

    async def cancel(self, id: MessageRef, *, reason: str | None = None, key: str | None = None) -> Cancelled:
        """Withdraw a message, as its sender or the operator. `already_read` says if its recipient had picked it up."""
        return Cancelled.from_wire(await self._keyed("cancel", key, id=_ref(id), reason=reason))

    async def heartbeat(self, status: str | None = None) -> Agent:
        """Say that this agent is online, as any call does, and set its status line. An empty one clears it."""
        return Agent.from_wire(await self._call("heartbeat", status=status))

    async def ask(
        self,
        to: str,
        subject: str,
        body: Any = None,
        *,
        timeout: float = DEFAULT_WAIT,
        reply_to: MessageRef | None = None,
        priority: int | None = None,
        expires_in: float | None = None,
        pickup_in: float | None = None,
        choices: Sequence[str] | None = None,
        discord_only: bool = False,
        key: str | None = None,
    ) -> Message:
        """Send a request, wait up to `timeout` seconds, and return its reply if the outcome is `done`.

        Raises RequestDeclined or RequestErrored (the answer is in `.reply`), RequestFailed, RequestCancelled,
        ReplyHeld or TimedOut. After TimedOut the request is still open, and `wait(error.id).result()` takes up the
        wait. To have the request itself end in time, give `expires_in`.
        """
        until = _deadline(timeout)
        sent = await self.ping(
            to,
            subject,
            body,
            reply_to=reply_to,
            kind="request",
            priority=priority,
            expires_in=expires_in,
            pickup_in=pickup_in,
            choices=choices,
            discord_only=discord_only,
            key=key,
        )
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
        self,
        id: None = None,
        *,
        limit: int | None = None,
        wait: float = 0,
        lease: float | None = None,
        once: bool = False,
        key: str | None = None,
    ) -> Mail: ...

    @overload
    async def ping_read(
        self, id: MessageRef, *, lease: float | None = None, once: bool = False, key: str | None = None
    ) -> Message: ...

    async def ping_read(
        self,
        id: MessageRef | None = None,
        *,
        limit: int | None = None,
        wait: float = 0,
        lease: float | None = None,
        once: bool = False,
        key: str | None = None,
    ) -> Mail | Message:
        """Pick up unread mail as a list (`limit` of it, default 20), or one message by its id.

        With nothing unread, waits up to `wait` seconds for some, then returns an empty list. With `lease`,
        a request is offered again unless a reply, `progress` or `defer` comes within that many seconds.
        With `once` as well, it fails instead: for work that must never run twice.
        """
        if id is not None:
            (message,) = Mail(await self._keyed("ping_read", key, id=_ref(id), lease=lease, once=once or None))
            if message.first_read:  # A second look claims nothing, and may show someone else's attempt.
                self._attempts.remember([message])
            return message
        until = _deadline(wait)
        while True:
            arguments = {"limit": limit, "lease": lease, "once": once or None, "key": _key(key)}
            mail = Mail(await self._session.call("ping_read", arguments, until=until))
            self._attempts.remember(mail)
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

    async def why(self, id: MessageRef) -> Why:
        """Who holds a request, since when, what it waits on, and the command that would move it."""
        return Why.from_wire(await self._call("why", id=_ref(id)))

    async def status(self, *, limit: int | None = None) -> Status:
        """The fleet, and the worst `limit` (default 50) of the stuck mail that the caller may see."""
        return Status.from_wire(await self._call("status", limit=limit))

    async def search(
        self,
        q: str | None = None,
        *,
        sender: str | None = None,
        to: str | None = None,
        agent: str | None = None,
        state: str | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page:
        """Find messages, newest first. All the words of `q` must occur, and double quotes make a phrase.

        `agent` matches either party. A time is a datetime, an age (a timedelta, or text such as "2h") or ISO text.
        """
        filters = _filters(sender, state, outcome, since, until)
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
        outcome: Outcome | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        expand: bool = False,
    ) -> Events:
        """A page of the log, oldest first: what follows the `seq` in `after`, or the last `tail` events.

        With none, waits up to `wait` seconds for one. `expand` adds each event's message.
        """
        deadline = _deadline(wait)
        arguments = {"limit": limit, "type": type, "agent": agent, "to": to, "expand": expand}
        arguments |= {
            "message": _ref(message),
            "thread": _ref(thread),
            **_filters(sender, state, outcome, since, until),
        }
        start = {"after": after, "tail": tail}
        while True:
            page = Events.from_wire(await self._session.call("events", arguments | start, until=deadline))
            if page.events or time.monotonic() >= deadline:
                return page
            start = {"after": page.next}

    async def me(self) -> Agent:
        """The agent that this client acts as."""
        return Agent.from_wire(await self._call("me"))

    async def describe(
        self, description: str | None = None, *, skills: Sequence[Json] | None = None, reset: bool = False
    ) -> Agent:
        """Publish this agent's description and A2A skills, in place of those that the operator gave it.

        What is left out stays as it is, or with `reset` goes back to the operator's.
        """
        given = {"description": description, "skills": None if skills is None else list(skills)}
        profile = {name: NULL if reset and value is None else value for name, value in given.items()}
        return Agent.from_wire(await self._call("describe", **profile))

    async def agents(self, *, skill: str | None = None) -> list[Agent]:
        """Every agent on the bus, or those with a skill of this tag or id, in any case."""
        return [Agent.from_wire(each) for each in await self._all_pages("agents", "agents", skill=skill)]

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

    async def invite(self, name: str, *, expires_in: float | None = None) -> Invite:
        """Operator: a code that `disco-bus join` exchanges, once, for an agent's token. It adds a new agent.

        The code lasts `expires_in` seconds (default 600), and replaces the agent's earlier one.
        """
        return Invite.from_wire(await self._call("invite", name=name, expires_in=expires_in))

    async def webhook_secret(self, name: str, *, rotate: bool = False) -> WebhookSecret:
        """Operator: the secret that signs an agent's webhooks. `rotate` replaces it."""
        return WebhookSecret.from_wire(await self._call("webhook_secret", name=name, rotate=rotate))

    async def pause(self, name: str) -> Paused:
        """Operator: hold an agent's mail as SENT until `resume`."""
        return Paused.from_wire(await self._call("pause", name=name))

    async def resume(self, name: str) -> Paused:
        """Operator: release a paused agent's mail, in order."""
        return Paused.from_wire(await self._call("resume", name=name))

    async def reassign(self, id: MessageRef, to: str, *, key: str | None = None) -> Message:
        """Operator: move an open or failed request to another agent. It keeps its id, thread and waiters."""
        return Message.from_wire(await self._keyed("reassign", key, id=_ref(id), to=to))

    async def retry(self, id: MessageRef, *, key: str | None = None) -> Message:
        """Operator: clear a FAILED or held message and start its delivery again."""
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
        outcome: Outcome | None = None,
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
        arguments = {"q": q, "recipient": recipient, "kind": kind, **_filters(sender, state, outcome, since, until)}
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

    def _attempt(self, request: MessageRef, given: int | None) -> int | None:
        return self._attempts.of(request) if given is None else given

    def _batched(self, ping: Mapping[str, Any], key: str) -> Json:
        try:
            given = {name: value for name, value in ping.items() if value is not None}
        except AttributeError:
            raise Invalid('pings takes a list of dicts, such as [{"to": "agent-b", "subject": "hello"}].') from None
        given.setdefault("key", key)
        if "reply_to" in given:
            if attempt := self._attempts.of(given["reply_to"]):
                given.setdefault("attempt", attempt)
            given["reply_to"] = _ref(given["reply_to"])
        return given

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


def _ref(message: MessageRef | None) -> int | str | None:
    return message.tracking_id if isinstance(message, Envelope) else message


def _deadline(seconds: float) -> float:
    if not seconds >= 0:
        raise Invalid(f"A wait is 0 or more seconds, not {seconds}.")
    return time.monotonic() + seconds


def _filters(
    sender: str | None, state: str | None, outcome: Outcome | None, since: Moment | None, until: Moment | None
) -> Json:
    return {"from": sender, "state": state, "outcome": outcome, "since": _moment(since), "until": _moment(until)}


def _moment(moment: Moment | None) -> str | None:
    if isinstance(moment, timedelta):
        return f"{moment.total_seconds():.3f}s"
    # As everywhere in Python, a naive datetime is local time.
    return moment.astimezone().isoformat() if isinstance(moment, datetime) else moment
