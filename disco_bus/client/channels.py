"""Client methods for channels: subscribing, publishing, gathering replies, and taking what comes as a stream."""

import math
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, wraps
from typing import Any, Concatenate, Literal, Unpack

from disco_bus.client.calls import DEFAULT_WAIT, Blocking, P, R, blocking, deadline_in, sendable, to_completion
from disco_bus.client.files import Attachment
from disco_bus.client.history import HistoryMethods
from disco_bus.client.mail import MailMethods
from disco_bus.client.result_base import Result
from disco_bus.client.results import Message, Published, Receipt, Subscription, Summary
from disco_bus.model.errors import BusError, Conflict, Invalid, NotFound
from disco_bus.model.limits import MAX_PAGE, MAX_WAIT_SECONDS
from disco_bus.model.names import DEFAULT_RANK, check_filter, check_pattern, patterns_matching
from disco_bus.model.options import PublicationOptions

Wanted = Callable[[Summary], object]
FIRST_PAGE = 20


class Gathered(Result):
    """`replies` are of any outcome. `missing` names the agents that gave none in time, or got no copy."""

    replies: list[Message]
    missing: list[str]
    warnings: list[str]


class ChannelMethods(MailMethods, HistoryMethods):
    async def subscribe(self, pattern: str | None = None, *, filter: str | None = None) -> Subscription:
        """Get a copy of each matching publication, until `unsubscribe`. Subscribing again changes nothing.

        In a `pattern`, `*` is one part of a channel and `>` is one or more at its end.
        A `filter`, `from:NAME` or `id:RANK`, takes what those senders publish on any channel.
        """
        return Subscription.from_wire(await self._call("subscribe", pattern=pattern, filter=filter))

    async def subscriptions(self, *, agent: str | None = None) -> list[Subscription]:
        """This agent's subscriptions. The operator may name another `agent`."""
        return list(map(Subscription.from_wire, await self._all_pages("subscriptions", "subscriptions", agent=agent)))

    async def unsubscribe(
        self, pattern: str | None = None, *, filter: str | None = None, agent: str | None = None
    ) -> Subscription:
        """End a subscription, keeping the copies that it brought. The operator may name another `agent`."""
        return Subscription.from_wire(await self._call("unsubscribe", pattern=pattern, filter=filter, agent=agent))

    async def publish(
        self,
        channel: str | None,
        subject: str,
        body: Any = None,
        *,
        kind: Literal["note", "request"] = "note",
        files: Sequence[Attachment] | None = None,
        key: str | None = None,
        **options: Unpack[PublicationOptions],
    ) -> Published:
        """Leave one copy in each subscriber's mailbox, in one commit. With None for `channel`, in every agent's."""
        arguments = {
            "channel": channel,
            "subject": subject,
            "body": body,
            "kind": kind,
            "files": await self._file_ids(files),
        }
        arguments |= sendable("publish", options, PublicationOptions)
        if time.monotonic() >= self._next_look:
            await self._look_at_outbox()
        return Published.from_wire(await self._keyed("publish", key, **arguments))

    async def gather(
        self,
        channel: str | None,
        subject: str,
        body: Any = None,
        *,
        timeout: float = DEFAULT_WAIT,
        files: Sequence[Attachment] | None = None,
        key: str | None = None,
        **options: Unpack[PublicationOptions],
    ) -> Gathered:
        """Publish a request, and return when all have answered or `timeout` seconds have passed.

        Copies that are unanswered by then, or when the call is interrupted, are cancelled.
        """
        until = deadline_in(timeout)
        sent = await self.publish(channel, subject, body, kind="request", files=files, key=key, **options)
        answers: list[Message | None] = []
        try:
            for copy in sent.receipts:
                answers.append(await self._reply_by(copy, until))
        except (BusError, GeneratorExit):
            raise  # No further call could be made.
        except BaseException:
            with suppress(BusError):
                for copy in sent.receipts[len(answers) :]:
                    await self._withdrawn(copy)
            raise
        silent = [copy.to for copy, answer in zip(sent.receipts, answers, strict=True) if answer is None]
        replies = [answer.raw for answer in answers if answer]
        return Gathered.from_wire(
            {"replies": replies, "missing": sorted(silent + sent.skipped), "warnings": sent.warnings}
        )

    async def _reply_by(self, copy: Receipt, until: float) -> Message | None:
        ending = await self.wait(copy, timeout=max(until - time.monotonic(), 0))
        if not ending.ended and not await self._withdrawn(copy):
            ending = await self.wait(copy, timeout=0)
        return ending.reply

    async def _withdrawn(self, copy: Receipt) -> bool:
        """False if its reply got in first."""
        try:
            await self.cancel(copy, reason="its publisher stopped waiting for replies")
        except Conflict:
            return False
        return True

    async def messages(
        self, filter: str | Wanted | None = None, *, wait: float = math.inf, lease: float | None = None
    ) -> AsyncIterator[Message]:
        """Iterate over incoming mail, picking each message up only when it is asked for.

        `filter` is a channel pattern, `from:NAME`, `id:RANK`, or a function of a message's Summary. Other mail stays
        unread. It ends when nothing has come for `wait` seconds. `lease` is as for `ping_read`.
        """
        if filter is None:
            while mail := await self.ping_read(limit=1, wait=wait, lease=lease):
                yield mail[0]
            return
        wanted = _test_for(filter) if isinstance(filter, str) else filter
        until, name = deadline_in(wait), (await self.me()).name
        # Taken before the first look, so that mail which comes during a look ends the wait after it.
        seen = (await self.events(tail=0)).next
        # A pattern's verdict on a message never changes, so other mail gives no cause to look again. A function's may.
        matters = wanted if isinstance(filter, str) else None
        worth_a_look = True
        while True:
            if worth_a_look and (message := await self._first_wanted(wanted, lease)):
                yield message
                until = deadline_in(wait)
            elif (left := until - time.monotonic()) > 0:
                seen, worth_a_look = await self._next_change(name, seen, min(left, MAX_WAIT_SECONDS), matters)
            else:
                return

    async def _next_change(self, name: str, seen: int, pause: float, matters: Wanted | None) -> tuple[int, bool]:
        """Wait for an event in the mailbox. A refusal, or silence, may mean a restored log that ends before `seen`."""
        with suppress(Conflict):
            if page := await self.events(after=seen, to=name, limit=MAX_PAGE, wait=pause, expand=bool(matters)):
                return page.next, not matters or any(matters(each.message) for each in page if each.message)
        return (await self.events(tail=0)).next, True

    async def _first_wanted(self, wanted: Wanted, lease: float | None) -> Message | None:
        page = await self.inbox(limit=FIRST_PAGE)
        while True:
            for summary in filter(wanted, page):
                # Since it was listed it may have been reassigned, cancelled, or taken by another reader.
                with suppress(NotFound):
                    if (message := await self.ping_read(summary, lease=lease)).first_read:
                        return message
            if page.next is None:
                return None
            page = await self.inbox(limit=MAX_PAGE, cursor=page.next)


def _iterating(
    method: Callable[Concatenate[Any, P], AsyncIterator[R]],
) -> Callable[Concatenate[Blocking, P], Iterator[R]]:
    @wraps(method)
    def run(self: Blocking, /, *args: P.args, **kwargs: P.kwargs) -> Iterator[R]:
        stream = method(self._methods, *args, **kwargs)
        with suppress(StopAsyncIteration):
            while True:
                yield to_completion(anext(stream))

    return run


class BlockingChannelMethods(Blocking):
    subscribe = blocking(ChannelMethods.subscribe)
    subscriptions = blocking(ChannelMethods.subscriptions)
    unsubscribe = blocking(ChannelMethods.unsubscribe)
    publish = blocking(ChannelMethods.publish)
    gather = blocking(ChannelMethods.gather)
    messages = _iterating(ChannelMethods.messages)


def _test_for(filter: str) -> Wanted:
    try:
        filter = check_filter(filter) if ":" in filter else check_pattern(filter)
    except ValueError as error:
        raise Invalid(f"filter: {error}.") from None
    if filter.startswith("id:"):
        return lambda message: f"id:{DEFAULT_RANK if message.rank is None else message.rank}" == filter
    if filter.startswith("from:"):
        return lambda message: f"from:{message.sender}".lower() == filter.lower()
    matches = lru_cache(maxsize=1024)(lambda channel: filter in patterns_matching(channel))
    return lambda message: message.channel and matches(message.channel)
