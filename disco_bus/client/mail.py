"""Client methods that an agent acts with: sending mail, picking it up and working on it."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, overload

from disco_bus.client.calls import DEFAULT_WAIT, Calling, MessageRef, deadline_in, key_or_new, ref
from disco_bus.client.errors import Unreachable
from disco_bus.client.results import (
    Agent,
    Cancelled,
    Ending,
    Json,
    Mail,
    Message,
    Receipt,
)
from disco_bus.client.session import NULL
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import Kind, Outcome


class Mailing(Calling):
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
            "reply_to": None if reply_to is None else self._attempts.name_for(reply_to),
            "kind": kind,
            "outcome": outcome,
            "priority": priority,
            "expires_in": expires_in,
            "pickup_in": pickup_in,
            "attempt": attempt if reply_to is None else self._attempt(reply_to, attempt),
            "choices": choices or None,
            "discord_only": discord_only or None,
            "key": key_or_new(key),
        }
        return Receipt.from_wire(await self._session.call("ping", arguments))

    async def pings(self, pings: Iterable[Mapping[str, Any]], *, key: str | None = None) -> list[Receipt]:
        """Send up to 1,000 messages in one commit, all or none. Each is a dict of the arguments of `ping`.

        The receipts are in the same order. A message with no key of its own gets one made of `key` and its position,
        so the same list with the same `key` is safe to repeat from another run of your program.
        """
        key = key_or_new(key)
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
        name, attempt = self._attempts.name_for(id), self._attempt(id, attempt)
        answer = await self._keyed("progress", key, id=name, text=text, output=output or None, attempt=attempt)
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
        name, attempt = self._attempts.name_for(id), self._attempt(id, attempt)
        answer = await self._keyed("defer", key, id=name, seconds=seconds, reason=reason, attempt=attempt)
        return Message.from_wire(answer)

    async def cancel(self, id: MessageRef, *, reason: str | None = None, key: str | None = None) -> Cancelled:
        """Withdraw a message, as its sender or the operator. `already_read` says if its recipient had picked it up."""
        return Cancelled.from_wire(await self._keyed("cancel", key, id=ref(id), reason=reason))

    async def heartbeat(self, status: str | None = None) -> Agent:
        """Say that this agent is online, as any call does, and set its status line. An empty one clears it."""
        return Agent.from_wire(await self._call("heartbeat", status=status))

    async def describe(
        self, description: str | None = None, *, skills: Sequence[Json] | None = None, reset: bool = False
    ) -> Agent:
        """Publish this agent's description and A2A skills, in place of those that the operator gave it.

        What is left out stays as it is, or with `reset` goes back to the operator's.
        """
        given = {"description": description, "skills": None if skills is None else list(skills)}
        profile = {name: NULL if reset and value is None else value for name, value in given.items()}
        return Agent.from_wire(await self._call("describe", **profile))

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
        ReplyHeld or TimedOut. After TimedOut the request is still open, and `wait(error.request).result()` takes up
        the wait. To have the request itself end in time, give `expires_in`.
        """
        until = deadline_in(timeout)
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
        until = deadline_in(timeout)
        name = ref(id)
        # A number may be another message's after a restore, so the first call only learns the tracking id.
        held_until = 0 if str(name).strip().isdigit() else until
        while True:
            ending = Ending.from_wire(await self._session.call("wait", {"id": name}, until=held_until))
            if ending.ended or time.monotonic() >= until:
                return ending
            name, held_until = ending.message.tracking_id, until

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
            (message,) = Mail(await self._keyed("ping_read", key, id=ref(id), lease=lease, once=once or None))
            if message.first_read:  # A second look claims nothing, and may show someone else's attempt.
                self._attempts.remember([message])
            return message
        until = deadline_in(wait)
        while True:
            arguments = {"limit": limit, "lease": lease, "once": once or None, "key": key_or_new(key)}
            mail = Mail(await self._session.call("ping_read", arguments, until=until))
            self._attempts.remember(mail)
            if mail or time.monotonic() >= until:
                return mail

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
            given["reply_to"] = self._attempts.name_for(given["reply_to"])
        return given
