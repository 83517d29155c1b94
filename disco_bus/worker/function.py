"""A Python function as a worker."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial, update_wrapper
from typing import Any

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.model.workers import LEASE_SECONDS, TIMEOUT_SECONDS
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job
from disco_bus.worker.loop import listen, run_until_signalled


class BlockingJob:
    """`Job` for a plain function. A thread cannot be ended from outside, so a long one should watch `stopped`."""

    def __init__(self, job: Job) -> None:
        self.message = job.message
        self.stopped = threading.Event()
        self._job = job
        self._loop = asyncio.get_running_loop()

    def progress(self, text: str) -> None:
        """Tell the sender how it is going. Raises CancelledError once the work is no longer wanted."""
        if self.stopped.is_set():
            raise asyncio.CancelledError
        asyncio.run_coroutine_threadsafe(self._job.progress(text), self._loop).result()


class Listener:
    """A function that can answer an agent's mail. Calling it still calls the function."""

    def __init__(self, function: Callable[[Any], Any], connect: Callable[[], AsyncClient], **options: Any) -> None:
        update_wrapper(self, function)
        self._function, self._connect, self._options = function, connect, options

    def __call__(self, job: Any) -> Any:
        return self._function(job)

    def run(self) -> None:
        """Answer mail until SIGTERM or Ctrl-C."""
        run_until_signalled(self.serve)

    async def serve(self, stop: asyncio.Event | None = None) -> None:
        """Answer mail in the running event loop, until `stop` is set or this is cancelled."""
        handler = _handler(self._function, self._options["concurrency"])
        async with self._connect() as client:
            await client.me()
            await listen(client, handler, stop=stop, **self._options)


def listener(
    name: str | None = None,
    *,
    url: str | None = None,
    token: str | None = None,
    concurrency: int = 1,
    timeout: float | None = TIMEOUT_SECONDS,
    lease: float = LEASE_SECONDS,
) -> Callable[[Callable[[Any], Any]], Listener]:
    """Make a function, plain or async, the agent `name`. It takes a job, and what it returns is the reply."""
    if callable(name):
        raise TypeError('The decorator needs its brackets: @listener("agent-b"), or @listener().')
    connect = partial(AsyncClient, name, url=url, token=token)
    return lambda function: Listener(function, connect, concurrency=concurrency, timeout=timeout, lease=lease)


def _handler(function: Callable[[Any], Any], concurrency: int) -> Handler:
    threads = asyncio.Semaphore(concurrency)

    async def handle(job: Job) -> Answer | Defer:
        result = await (function(job) if inspect.iscoroutinefunction(function) else _in_thread(function, job, threads))
        return result if isinstance(result, Answer | Defer) else Answer(result)

    return handle


async def _in_thread(function: Callable[[Any], Any], job: Job, threads: asyncio.Semaphore) -> Any:
    """A thread keeps its place until it really ends, and never keeps the program from exiting."""
    loop, blocking = asyncio.get_running_loop(), BlockingJob(job)
    outcome: Future[Any] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(function(blocking))
        except BaseException as error:
            # These would hang a future, or stop the whole event loop.
            awkward = isinstance(error, StopIteration) or not isinstance(error, Exception)
            outcome.set_exception(HandlerError(f"The handler raised {error!r}.") if awkward else error)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(threads.release)

    await threads.acquire()
    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wrap_future(outcome)
    finally:
        blocking.stopped.set()
