"""What a handler is given, and what it gives back. A handler is stopped by cancelling its task."""

import asyncio
import errno
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from disco_bus.client.files import Attachment
from disco_bus.client.results import Message
from disco_bus.model.ends import Ends
from disco_bus.model.errors import BusError
from disco_bus.model.lifecycle import Outcome
from disco_bus.model.workers import LEASE_SECONDS
from disco_bus.worker.files.folders import Folders
from disco_bus.worker.usage import Usage, dollars

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient


class Left(NamedTuple):
    """None for what has no cap."""

    usd: float | None
    tokens: int | None


class Lap(NamedTuple):
    """One round of a goal, as its handler sees it."""

    number: int
    folder: Path  # The worktree.
    repo: Path  # The user's checkout, for its settings alone.
    check: str
    feedback: str
    left: Left


@dataclass
class Job:
    """One message in hand. Name it to the bus by `message`, which carries the attempt that holds it now."""

    message: Message
    client: "AsyncClient"
    ends: Ends = field(default_factory=Ends)  # Of what its program wrote: a timeout reports them too.
    leftover: asyncio.Future[Any] | None = None  # Work that cannot be stopped. It keeps the job's place until it ends.
    began: float | None = field(default_factory=time.monotonic)  # Its timeout's start. None while it waits its turn.
    offered: float = field(default_factory=time.monotonic)  # The start of that wait.
    is_fetching: bool = False  # Its timeout stands still while its files arrive.
    lease: float = LEASE_SECONDS
    renewed: float = field(default_factory=time.monotonic)
    paths: dict[str, Path] = field(default_factory=dict)  # Where each of its files is saved, by the file's id.
    folders: Folders | None = None  # Made when first wanted, so that a function with no files needs no disk.
    waiting_since: float | None = None  # Its timeout stands still while it waits for an answer.
    allowed_calls: set[str] = field(default_factory=set)  # Those that the operator has allowed for the rest of it.
    usage: Usage = Usage()  # The sum of what has been reported for this job.  # noqa: RUF009 - it is immutable.
    paid_runs: int = 0  # Of a program that costs money. Until one has started, the job is known to have cost nothing.
    uncounted_runs: int = 0  # Those of them that ended without saying what they cost.
    on_usage: Callable[["Job", Usage], None] | None = None  # Starts a report on its way to the bus.
    reporting: asyncio.Task[None] | None = None  # The last of those, which waits for the ones before it.
    lap: Lap | None = None  # Set while it is a goal's round.

    @property
    def usd_left(self) -> float | None:
        """Of its agent's budget at the pickup, less what this job has used. None if dollars have no cap."""
        if self.lap:
            return self.lap.left.usd
        left = self.message.budget_left
        return None if not left or left.usd is None else max(0.0, dollars(left.usd - (self.usage.cost_usd or 0)))

    @property
    def tokens_left(self) -> int | None:
        if self.lap:
            return self.lap.left.tokens
        left = self.message.budget_left
        return None if not left or left.tokens is None else max(0, left.tokens - self.usage.tokens)

    def report_usage(self, *, input_tokens: int = 0, output_tokens: int = 0, cost_usd: float | None = None) -> None:
        """Add to what the work has cost. It returns at once, and counts once however the work ends. Raises Invalid."""
        used = Usage(input_tokens, output_tokens, cost_usd).checked()
        self.usage = self.usage.plus(used)
        if self.on_usage:
            self.on_usage(self, used)

    @property
    def timed_from(self) -> float:
        now = time.monotonic()
        return now if self.is_fetching else (self.began or self.offered) + (now - (self.waiting_since or now))

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        self.waiting_since = since = time.monotonic()
        try:
            yield
        finally:
            self.waiting_since, self.began = None, self.began and self.began + (time.monotonic() - since)

    @property
    def in_folder(self) -> Path:
        """Holds the message's files, and each input's under `inputs/ID/`."""
        return self.made_folders().incoming

    @property
    def out_folder(self) -> Path:
        """The regular files that are left here go with the reply."""
        return self.made_folders().outgoing

    def made_folders(self) -> Folders:
        """Raises Shortage or HandlerError."""
        try:
            self.folders = self.folders or Folders()
        except OSError as error:
            words = "A job's folders cannot be made"
            raise shortage_in(error, words) or HandlerError(f"{words}: {error}.") from None
        return self.folders

    def remove_folders(self, _: object = None) -> None:
        if self.folders:
            self.folders.remove()

    async def progress(self, text: str) -> None:
        """Tell the sender how it is going. An outage loses the line, and never the work."""
        try:
            await self.client.progress(self.message, text)
        except BusError as error:
            if error.code == "invalid":
                raise


@dataclass(frozen=True)
class Answer:
    """The reply to a request. `body` is any JSON value, or bytes to send as a file."""

    body: Any
    outcome: Outcome = "done"
    files: Sequence[Attachment] = ()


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


def shortage_in(error: OSError | None, what: str) -> Shortage | None:
    return Shortage(f"{what}: {error.strerror}.") if error and error.errno in Shortage.CODES else None


Handler = Callable[[Job], Awaitable[Answer | Defer]]
