"""Client methods for channels: subscribing, publishing, and gathering the replies to a publication."""

import time
from contextlib import suppress
from typing import Any, Literal

from disco_bus.client.calls import DEFAULT_WAIT, deadline_in
from disco_bus.client.mail import Mailing
from disco_bus.client.results import Gathered, Message, Published, Receipt, Subscription
from disco_bus.model.errors import BusError, Conflict


class Publishing(Mailing):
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
        priority: int | None = None,
        expires_in: float | None = None,
        key: str | None = None,
    ) -> Published:
        """Leave one copy in each subscriber's mailbox, in one commit. With None for `channel`, in every agent's."""
        arguments = {"channel": channel, "subject": subject, "body": body, "kind": kind, "priority": priority}
        return Published.from_wire(await self._keyed("publish", key, expires_in=expires_in, **arguments))

    async def gather(
        self,
        channel: str | None,
        subject: str,
        body: Any = None,
        *,
        timeout: float = DEFAULT_WAIT,
        priority: int | None = None,
        expires_in: float | None = None,
        key: str | None = None,
    ) -> Gathered:
        """Publish a request, and return when all have answered or `timeout` seconds have passed.

        Copies that are unanswered by then, or when the call is interrupted, are cancelled.
        """
        until = deadline_in(timeout)
        sent = await self.publish(
            channel, subject, body, kind="request", priority=priority, expires_in=expires_in, key=key
        )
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
