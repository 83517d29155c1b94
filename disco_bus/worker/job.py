"""What a handler is given, and what it gives back. A handler is stopped by cancelling its task."""

import asyncio
import errno
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from disco_bus.client.results import Message
from disco_bus.model.ends import Ends
from disco_bus.model.errors import BusError
from disco_bus.model.lifecycle import Outcome

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient


@dataclass
class Job:
    """One message in hand. Name it to the bus by `message`, which carries the attempt that holds it now."""

    message: Message
    client: "AsyncClient"
    ends: Ends = field(default_factory=Ends)  # Of what its program wrote: a timeout reports them too.
    leftover: asyncio.Future[Any] | None = None  # Work that cannot be stopped. It keeps the job's place until it ends.
    began: float | None = field(default_factory=time.monotonic)  # Its timeout's start. None while it waits its turn.

    async def progress(self, text: str) -> None:
        """Tell the sender how it is going. An outage loses the line, and never the work."""
        try:
            await self.client.progress(self.message, text)
        except BusError as error:
            if error.code == "invalid":
                raise


@dataclass(frozen=True)
class Answer:
    """The reply to a request. `body` is any JSON value."""

    body: Any
    outcome: Outcome = "done"


class Defer(Exception):
    """Raise or return this to hand the message back for `seconds`. It spends no attempt."""

    def __init__(self, seconds: float, reason: str | None = None) -> None:
        super().__init__(seconds, reason)
        self.seconds = seconds
        self.reason = reason


class HandlerError(Exception):
    """A failure that explains itself: its text is the whole of the `error` reply."""


class Shortage(Exception):
    """This machine lacked something, so the work never started. The mail is handed back, and the listener pauses."""

    CODES = (errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.EAGAIN, errno.EFBIG)


Handler = Callable[[Job], Awaitable[Answer | Defer]]
