"""Client methods for mail: sending it, picking it up, working on it and changing its course."""

import time
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, Unpack, cast, overload

from disco_bus.client import errors
from disco_bus.client.calls import (
    DEFAULT_WAIT,
    SLOW_SECONDS,
    MessageRef,
    blocking,
    deadline_in,
    key_or_new,
    ref,
    sendable,
)
from disco_bus.client.files import Attachment, BlockingFileMethods, FileMethods
from disco_bus.client.hints import command
from disco_bus.client.result_base import Json
from disco_bus.client.results import Cancelled, EndingFields, Envelope, Fault, Message, Receipt, Retried
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import OPEN_STATES, Kind, Outcome, Sort
from disco_bus.model.options import Options

Many = TypeVar("Many", covariant=True)
One = TypeVar("One", covariant=True)
# A quick answer comes in the call that asks. For a slower one, the client should soon learn that it was sent.
FIRST_HOLD_SECONDS = 0.5


class Mail(list[Message]):
    """The messages that one `ping_read` picked up. `remaining` more are still unread."""

    def __init__(self, raw: Json) -> None:
        super().__init__(map(Message.from_wire, raw["messages"]))
        self.remaining: int = raw["remaining"]
        self.raw = raw


class Ending(EndingFields):
    """Where a message stood when a wait returned."""

    @property
    def ended(self) -> bool:
        """False when time ran out first. A message that owes no reply has ended once it is read."""
        message = self.message
        return message.state not in OPEN_STATES or (message.state == "PICKED_UP" and message.kind != "request")

    def result(self) -> Message:
        """The reply, if the request was done. Otherwise raises TimedOut or a RequestNotDone, as `ask` does."""
        request, reply = self.message, self.reply
        name = request.tracking_id
        if not self.ended:
            verb, state = "answered" if request.kind == "request" else "read", request.state.replace("_", " ")
            raise errors.TimedOut(f"{request.to} has not {verb} {name} yet; it is {state} and stays open.", request)
        if reply is None and request.state == "PICKED_UP":
            raise Invalid(f"{name} has been read. It is a {request.kind}, so it owes no reply.")
        if request.state == "CANCELLED":
            raise errors.RequestCancelled(f"{name} was cancelled.", request)
        if request.state == "REPLIED" and reply is None:
            raise errors.ReplyHeld(
                f"{request.to} answered {name}, but the Guardian holds the answer. `{command('why', name)}` says "
                "whether the operator may still release it; if so, wait again then.",
                request,
            )
        if request.error or reply is None:
            cause = request.error.detail or request.error.reason if request.error else "no cause was given"
            raise errors.RequestFailed(f"{name} to {request.to} failed: {cause.rstrip('.')}.", request)
        if reply.outcome == "declined":
            raise errors.RequestDeclined(f"{reply.sender} declined {name}.", request, reply)
        if reply.outcome == "error":
            raise errors.RequestErrored(f"{reply.sender} answered {name} with an error.", request, reply)
        return reply


class PingRead(Protocol[Many, One]):
    """The overloads of `ping_read` for both clients, since a ParamSpec cannot carry them."""

    @overload
    def __call__(
        self,
        id: None = None,
        *,
        limit: int | None = None,
        wait: float = 0,
        lease: float | None = None,
        once: bool = False,
        kinds: Sequence[Sort] | None = None,
        ack: bool = False,
        key: str | None = None,
    ) -> Many: ...

    @overload
    def __call__(
        self,
        id: MessageRef,
        *,
        lease: float | None = None,
        once: bool = False,
        ack: bool = False,
        key: str | None = None,
    ) -> One: ...


def _overloaded(method: Callable[..., Any]) -> PingRead[Coroutine[Any, Any, Mail], Coroutine[Any, Any, Message]]:
    return method


class MailMethods(FileMethods):
    async def ping(
        self,
        to: str | None = None,
        subject: str | None = None,
        body: Any = None,
        *,
        reply_to: MessageRef | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        attempt: int | None = None,
        usage: Mapping[str, float] | None = None,
        after: Sequence[MessageRef] | None = None,
        files: Sequence[Attachment] | None = None,
        key: str | None = None,
        **options: Unpack[Options],
    ) -> Receipt:
        """Send a message, and return once it is on disk. `body` is any JSON value.

        With `reply_to`, the recipient, subject and kind have defaults. `priority` runs from 0 (first) to 7, default 4.
        With `after`, it is held until those requests have ended, and is read with their answers as `inputs`.
        It fails if it has not ended within `expires_in` seconds, or is unread after `pickup_in`.
        `attempt` is as for `reply`. `files` are up to 10 paths, or files from `upload` or from other mail.
        A request may suggest up to five `choices`. One to the operator that is `discord_only` takes no token's answer.
        Give a `key` to make the send safe to repeat from another run of your program.
        """
        ping = {"to": to, "subject": subject, "body": body, "reply_to": reply_to, "kind": kind, "outcome": outcome}
        ping |= {"attempt": attempt, "after": after, "usage": usage, **sendable("ping", options)}
        if time.monotonic() >= self._next_look:
            await self._look_at_outbox()
        if files:
            ping["files"] = await self._file_ids(files)
        return Receipt.from_wire(await self._session.call("ping", self._spelt(ping, key_or_new(key))))

    async def pings(
        self, pings: Iterable[Mapping[str, Any]], *, key: str | None = None, **options: Unpack[Options]
    ) -> list[Receipt]:
        """Send up to 1,000 messages in one commit, all or none. Each is a dict of the arguments of `ping`.

        The receipts are in the same order. A message with no key of its own gets one made of `key` and its position,
        so the same list with the same `key` is safe to repeat from another run of your program.
        `options` are for each message that does not give its own.
        """
        key, shared = key_or_new(key), sendable("pings", options)
        batch = [shared | self._spelt(ping, f"{key}.{position:03}") for position, ping in enumerate(pings)]
        if not batch:
            return []
        if time.monotonic() >= self._next_look:
            await self._look_at_outbox()
        for ping in batch:
            if "files" in ping:
                ping["files"] = await self._file_ids(ping["files"])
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
        notify: bool = False,
        usage: Mapping[str, float] | None = None,
        files: Sequence[Attachment] | None = None,
    ) -> Receipt:
        """Answer a request and close it. One that cannot close it is delivered as a note, and `warnings` says why.

        `attempt` defaults to that of the message passed as `id`, else to the one that this client picked up.
        `usage` is what the work cost: any of `input_tokens`, `output_tokens` and `cost_usd`, as amounts to add.
        """
        return await self.ping(
            body=body,
            reply_to=id,
            kind="reply",
            outcome=outcome,
            attempt=attempt,
            key=key,
            files=files,
            notify=notify,
            usage=usage,
        )

    async def ask(
        self,
        to: str,
        subject: str,
        body: Any = None,
        *,
        timeout: float = DEFAULT_WAIT,
        reply_to: MessageRef | None = None,
        after: Sequence[MessageRef] | None = None,
        files: Sequence[Attachment] | None = None,
        key: str | None = None,
        **options: Unpack[Options],
    ) -> Message:
        """Send a request, wait up to `timeout` seconds, and return its reply if the outcome is `done`.

        Raises RequestDeclined or RequestErrored (the answer is in `.reply`), RequestFailed, RequestCancelled,
        ReplyHeld or TimedOut. After TimedOut the request is still open, and `wait(error.request).result()` takes up
        the wait. To have the request itself end in time, give `expires_in`.
        """
        until = deadline_in(timeout)
        ask = self._spelt(
            {"to": to, "subject": subject, "body": body, "reply_to": reply_to, "after": after}, key_or_new(key)
        )
        ask |= sendable("ask", options)
        if time.monotonic() >= self._next_look:
            await self._look_at_outbox()
        if files:
            ask["files"] = await self._file_ids(files)
        ending = Ending.from_wire(await self._session.call("ask", ask, until=until, most_held=FIRST_HOLD_SECONDS))
        sent = ending.message
        try:
            if not ending.ended and (left := until - time.monotonic()) > 0:
                ending = await self.wait(sent, timeout=left)
        except errors.Unreachable as error:
            raise errors.Unreachable(f"{error} {sent.tracking_id} was sent; wait on it again.", id=sent.id) from None
        return ending.result()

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

    async def _while_in_hand(self, message: Message, seconds: float) -> Message:
        """For its reader: the message as it stands once it has left that reader's hands, or time is up."""
        arguments = {"id": ref(message), "in_hand": True}
        return Ending.from_wire(await self._session.call("wait", arguments, until=deadline_in(seconds))).message

    async def _ask_for_run(
        self, about: Message, to: str, subject: str, body: Any, **options: Unpack[Options]
    ) -> Receipt:
        """A question that the bus withdraws once `about` has left this reader's hands."""
        ping = {"to": to, "subject": subject, "body": body, "reply_to": about, "kind": "request", "for_run": True}
        ping |= {"attempt": about.attempt, **sendable("ping", options)}
        return Receipt.from_wire(await self._session.call("ping", self._spelt(ping, key_or_new(None))))

    async def _wait_unbroken(self, sent: Receipt, seconds: float) -> Ending:
        """One poll of `wait`, which raises at the first sign of an outage."""
        session = self._session.hasty(SLOW_SECONDS, retry_for=0)
        return Ending.from_wire(await session.call("wait", {"id": ref(sent)}, until=deadline_in(seconds)))

    async def wait_all(self, ids: Iterable[MessageRef], *, timeout: float = DEFAULT_WAIT) -> list[Ending]:
        """`wait` for each, within one `timeout` for them all. The endings are in the same order."""
        until = deadline_in(timeout)
        return [await self.wait(id, timeout=max(until - time.monotonic(), 0)) for id in ids]

    @_overloaded
    async def ping_read(
        self,
        id: MessageRef | None = None,
        *,
        limit: int | None = None,
        wait: float = 0,
        lease: float | None = None,
        once: bool = False,
        kinds: Sequence[Sort] | None = None,
        ack: bool = False,
        key: str | None = None,
    ) -> Mail | Message:
        """Pick up unread mail as a list (`limit` of it, default 20), or one message by its id.

        With nothing unread, waits up to `wait` seconds for some, then returns an empty list. With `lease`,
        a request is offered again unless a reply, `progress` or `defer` comes within that many seconds.
        With `once` as well, it fails instead: for work that must never run twice.
        With `ack`, a note or a reply is leased too, until `ack`. With `kinds`, other mail is left unread.
        """
        terms = {"lease": lease, "once": once or None, "ack": ack or None}
        if id is not None:
            (message,) = Mail(await self._keyed("ping_read", key, id=ref(id), **terms))
            if message.first_read:  # A second look claims nothing, and may show someone else's attempt.
                self._attempts.remember([message])
            return message
        until = deadline_in(wait)
        while True:
            arguments = {"limit": limit, **terms, "kinds": kinds, "key": key_or_new(key)}
            mail = Mail(await self._session.call("ping_read", arguments, until=until))
            self._attempts.remember(mail)
            if mail or time.monotonic() >= until:
                return mail

    async def progress(
        self,
        id: MessageRef,
        text: str | None = None,
        *,
        output: Sequence[Mapping[str, str]] | None = None,
        usage: Mapping[str, float] | None = None,
        attempt: int | None = None,
        key: str | None = None,
    ) -> Message:
        """Renew a request's lease and reset its overdue clock, recording `text` for its sender.

        `output` is pieces of what a command wrote, logged as one event: `{"stream": "stdout" or "stderr", "text": …}`,
        with `base64` for `text` when the bytes are not UTF-8.
        Raises Conflict when the work is no longer yours: it was cancelled, failed, reassigned or claimed again.
        """
        return await self._step("progress", id, attempt, key, text=text, output=output or None, usage=usage)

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
        return await self._step("defer", id, attempt, key, seconds=seconds, reason=reason)

    async def ack(
        self, id: MessageRef, *, error: str | None = None, attempt: int | None = None, key: str | None = None
    ) -> Message:
        """End the lease on a note that was read with `ack`. With `error` it fails, and the operator is alerted."""
        return await self._step("ack", id, attempt, key, error=error)

    async def cancel(self, id: MessageRef, *, reason: str | None = None, key: str | None = None) -> Cancelled:
        """Withdraw a message, as its sender or the operator. `already_read` says if its recipient had picked it up."""
        return Cancelled.from_wire(await self._keyed("cancel", key, id=ref(id), reason=reason))

    async def reassign(self, id: MessageRef, to: str, *, key: str | None = None) -> Message:
        """Operator: move an open or failed request to another agent. It keeps its id, thread and waiters."""
        return Message.from_wire(await self._keyed("reassign", key, id=ref(id), to=to))

    async def retry(self, id: MessageRef, *, key: str | None = None) -> Message:
        """Operator: clear a FAILED or held message and start its delivery again."""
        return Message.from_wire(await self._keyed("retry", key, id=ref(id)))

    async def dismiss(self, id: MessageRef, *, key: str | None = None) -> Message:
        """Operator: take a message's present trouble out of `status`, the page and its incident."""
        return Message.from_wire(await self._keyed("dismiss", key, id=ref(id)))

    async def dismiss_fault(self, id: str) -> Fault:
        """Operator: the same for one of the `faults` in `status`."""
        return Fault.from_wire(await self._call("dismiss_fault", id=id))

    async def retry_all(self, to: str) -> Retried:
        """Operator: retry every FAILED message to one agent."""
        return Retried.from_wire(await self._session.call("retry_all", {"to": to}, timeout=SLOW_SECONDS))

    async def _step(self, operation: str, id: MessageRef, attempt: int | None, key: str | None, **rest: Any) -> Message:
        name, attempt = self._attempts.name_for(id), self._attempts.of(id) if attempt is None else attempt
        return Message.from_wire(await self._keyed(operation, key, id=name, attempt=attempt, **rest))

    def _spelt(self, ping: Mapping[str, Any], key: str) -> Json:
        try:
            given = {name: value for name, value in ping.items() if value is not None}
        except AttributeError:
            raise Invalid('pings takes a list of dicts, such as [{"to": "agent-b", "subject": "hello"}].') from None
        given.setdefault("key", key)
        if "after" in given:
            if isinstance(given["after"], int | str | Envelope):
                raise Invalid("`after` is a list of requests, such as [first, second].")
            given["after"] = list(map(ref, given["after"]))
        if "reply_to" in given:
            if attempt := self._attempts.of(given["reply_to"]):
                given.setdefault("attempt", attempt)
            given["reply_to"] = self._attempts.name_for(given["reply_to"])
        return given


class BlockingMailMethods(BlockingFileMethods):
    ping = blocking(MailMethods.ping)
    pings = blocking(MailMethods.pings)
    reply = blocking(MailMethods.reply)
    ask = blocking(MailMethods.ask)
    wait = blocking(MailMethods.wait)
    wait_all = blocking(MailMethods.wait_all)
    progress = blocking(MailMethods.progress)
    defer = blocking(MailMethods.defer)
    ack = blocking(MailMethods.ack)
    cancel = blocking(MailMethods.cancel)
    reassign = blocking(MailMethods.reassign)
    retry = blocking(MailMethods.retry)
    dismiss = blocking(MailMethods.dismiss)
    dismiss_fault = blocking(MailMethods.dismiss_fault)
    retry_all = blocking(MailMethods.retry_all)
    ping_read = cast(PingRead[Mail, Message], blocking(cast(Any, MailMethods.ping_read)))
