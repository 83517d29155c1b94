"""A Python function as a worker."""

import asyncio
import inspect
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, update_wrapper
from pathlib import Path
from typing import Any

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.model.host import drop_dead_streams
from disco_bus.model.workers import GRACE_SECONDS, LEASE_SECONDS, TIMEOUT_SECONDS, TRIGGERS, Trigger
from disco_bus.worker.files.transfers import fetch
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job, Shortage
from disco_bus.worker.loop import listen
from disco_bus.worker.signals import run_until_signalled
from disco_bus.worker.terms import Terms
from disco_bus.worker.threads import Threads
from disco_bus.worker.usage import Usage


class BlockingJob:
    """`Job` for a plain function. A thread cannot be ended from outside, so a long one should watch `stopped`."""

    def __init__(self, job: Job) -> None:
        self.message = job.message
        self.stopped = threading.Event()
        self._job = job
        self._loop = asyncio.get_running_loop()
        self.paths = job.paths

    @property
    def in_folder(self) -> Path:
        return self._job.in_folder

    @property
    def out_folder(self) -> Path:
        return self._job.out_folder

    @property
    def usage(self) -> Usage:
        return self._job.usage

    @property
    def usd_left(self) -> float | None:
        return self._job.usd_left

    @property
    def tokens_left(self) -> int | None:
        return self._job.tokens_left

    def report_usage(self, *, input_tokens: int = 0, output_tokens: int = 0, cost_usd: float | None = None) -> None:
        """Add to what the work has cost. It counts even once the work is no longer wanted. Raises Invalid."""

        async def report() -> None:
            self._job.report_usage(input_tokens=input_tokens, output_tokens=output_tokens, cost_usd=cost_usd)

        asyncio.run_coroutine_threadsafe(report(), self._loop).result()

    def progress(self, text: str) -> None:
        """Tell the sender how it is going. Raises CancelledError once the work is no longer wanted."""
        if self.stopped.is_set():
            raise asyncio.CancelledError
        asyncio.run_coroutine_threadsafe(self._job.progress(text), self._loop).result()


class Listener:
    """A function that can answer an agent's mail. Calling it still calls the function."""

    def __init__(
        self, function: Callable[[Any], Any], connect: Callable[[], AsyncClient], terms: Callable[[], Terms]
    ) -> None:
        update_wrapper(self, function)
        self._function, self._connect, self._terms = function, connect, terms
        self._threads = Threads()

    def __call__(self, job: Any) -> Any:
        return self._function(job)

    def run(self) -> None:
        """Answer mail until SIGTERM or Ctrl-C. A second signal cuts the grace period short."""

        async def handle(job: Job) -> Answer | Defer:
            drop_dead_streams()
            return await self._handle(job)

        run_until_signalled(partial(self._serve, handle))

    async def serve(self, stop: asyncio.Event | None = None) -> None:
        """Answer mail in the running event loop, until `stop` is set or this is cancelled."""
        await self._serve(self._handle, stop, None)

    async def _serve(self, handler: Handler, stop: asyncio.Event | None, hurry: asyncio.Event | None) -> None:
        terms = self._terms()
        async with self._connect() as client:
            await client.me()
            await listen(client, handler, terms, stop, hurry)

    async def _handle(self, job: Job) -> Answer | Defer:
        function = self._function
        await fetch(job)
        result = await (
            function(job) if inspect.iscoroutinefunction(function) else _in_thread(self._threads, function, job)
        )
        return result if isinstance(result, Answer | Defer) else Answer(result)


def listener(
    name: str | None = None,
    *,
    url: str | None = None,
    token: str | None = None,
    concurrency: int = 1,
    timeout: float | None = TIMEOUT_SECONDS,
    lease: float = LEASE_SECONDS,
    kinds: Sequence[Trigger] = TRIGGERS,
    stop_grace: float = GRACE_SECONDS,
) -> Callable[[Callable[[Any], Any]], Listener]:
    """Make a function, plain or async, the agent `name`. It takes a job, and what it returns is the reply."""
    if callable(name):
        raise TypeError('The decorator needs its brackets: @listener("agent-b"), or @listener().')
    connect = partial(AsyncClient, name, url=url, token=token)
    terms = partial(Terms, concurrency, timeout, lease, kinds=kinds, stop_grace=stop_grace)
    return lambda function: Listener(function, connect, terms)


async def _in_thread(threads: Threads, function: Callable[[Any], Any], job: Job) -> Any:
    """A thread keeps its place until it really ends, and never keeps the program from exiting."""
    loop, blocking = asyncio.get_running_loop(), BlockingJob(job)
    ended: asyncio.Future[tuple[Any, Exception | None]] = loop.create_future()

    def report(outcome: tuple[Any, Exception | None]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(ended.set_result, outcome)

    def work() -> Callable[[], None]:
        outcome: tuple[Any, Exception | None]
        try:
            outcome = function(blocking), None
        except BaseException as error:
            # A coroutine cannot raise the first, and the rest would pass for its own cancellation or exit.
            awkward = HandlerError(f"The handler raised {error!r}.")
            outcome = None, error if isinstance(error, Exception) and not isinstance(error, StopIteration) else awkward
        return partial(report, outcome)

    try:
        threads.start(work)
    except RuntimeError:
        raise Shortage("This machine cannot start another thread.") from None
    job.leftover = ended
    try:
        result, failure = await asyncio.shield(ended)
    finally:
        blocking.stopped.set()
    if failure:
        raise failure
    return result
