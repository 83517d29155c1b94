"""Reading an agent's mail, running a handler for each message, and stopping."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from disco_bus.client.calls import new_key
from disco_bus.client.results import Message
from disco_bus.model.errors import Invalid
from disco_bus.model.limits import MAX_PAGE, MAX_WAIT_SECONDS
from disco_bus.model.workers import LEASE_SECONDS
from disco_bus.worker.claims import OUTAGE, PAUSE_SECONDS, hold, settle
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient

log = logging.getLogger(__name__)
# After a stop: for handlers to end, for the notes in hand, and for the last answers to reach the bus.
STOP_SECONDS = 5.0
REMEMBERED_ANSWERS = 32


async def listen(
    client: "AsyncClient",
    handler: Handler,
    *,
    concurrency: int = 1,
    timeout: float | None = None,
    lease: float = LEASE_SECONDS,
    once: bool = False,
    stop: asyncio.Event | None = None,
) -> None:
    """Answer mail until `stop` is set or this is cancelled, then hand back the requests in hand.

    With `once` no request is run twice: a lost lease fails it, and a stop answers it with an error.
    It outlasts any outage, and raises BusError only when the bus refuses to give this client mail.
    """
    if concurrency < 1 or not (timeout is None or timeout > 0):
        raise Invalid("concurrency must be at least 1, and timeout above 0.")
    listener = _Listener(client, handler, concurrency, timeout, lease, once)
    reading = asyncio.create_task(listener.read())
    stopped = asyncio.create_task((stop or asyncio.Event()).wait())
    try:
        await asyncio.wait([reading, stopped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _end(reading, stopped)
        await listener.wind_up()
    if not reading.cancelled():
        reading.result()


def run_until_signalled(serve: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    """Run `serve` in a new event loop, with an event that SIGTERM or Ctrl-C sets."""

    async def main() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)  # Closing the loop removes it.
        await serve(stop)

    asyncio.run(main())


class _Listener:
    def __init__(
        self, client: "AsyncClient", handler: Handler, slots: int, timeout: float | None, lease: float, once: bool
    ) -> None:
        self._client, self._handler = client, handler
        self._slots, self._timeout, self._lease, self._once = slots, timeout, lease, once
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # Messages go by tracking id: after a restore, a number may be another message's.
        self._tasks: dict[asyncio.Task[None], str] = {}
        self._running: dict[str, Job] = {}
        # Answers that closed nothing, in case it was this listener that had claimed their request again.
        self._unclosed: dict[str, Answer] = {}

    async def read(self) -> None:
        key, reachable = new_key(), True
        while True:
            while len(self._tasks) >= self._slots:
                await asyncio.wait(list(self._tasks), return_when=asyncio.FIRST_COMPLETED)
            limit = min(self._slots - len(self._tasks), MAX_PAGE)
            try:
                mail = await self._client.ping_read(
                    limit=limit, wait=MAX_WAIT_SECONDS if reachable else 0, lease=self._lease, once=self._once, key=key
                )
            except OUTAGE as error:  # The key stays, since the read may have picked mail up.
                if reachable:
                    log.warning("%s Still trying.", error)
                reachable = False
                await asyncio.sleep(error.retry_after or PAUSE_SECONDS)
                continue
            if not reachable:
                log.info("The bus is back.")
            key, reachable = new_key(), True
            for message in mail:
                self._take(message)

    async def wind_up(self) -> None:
        self._stopping.set_result(None)
        try:
            if self._tasks:
                await asyncio.wait(list(self._tasks), timeout=STOP_SECONDS)
        finally:
            await _end(*self._tasks)

    def _take(self, message: Message) -> None:
        if job := self._running.get(message.tracking_id):
            job.message = message  # Its lease ran out and it came back here, so the work goes on as the new attempt.
            return
        earlier = [task for task, id in self._tasks.items() if id == message.tracking_id]
        task = asyncio.create_task(self._see_through(Job(message, self._client), earlier))
        self._tasks[task] = message.tracking_id
        task.add_done_callback(self._tasks.pop)

    async def _see_through(self, job: Job, earlier: list[asyncio.Task[None]]) -> None:
        message = job.message
        log.info("%s is a %s from %s.", message.tracking_id, message.kind, message.sender)
        if message.kind != "request":
            result = await self._handle(job)
            if isinstance(result, Defer):
                log.warning("%s cannot be deferred: only a request can.", message.tracking_id)
            elif result.outcome == "error":
                log.warning("The handler failed on %s: %r", message.tracking_id, result.body)
            return
        if earlier:
            await asyncio.wait(earlier)
        outcome = self._unclosed.pop(message.tracking_id, None) or await self._work_on(job)
        if outcome and not await settle(job, outcome) and isinstance(outcome, Answer):
            self._unclosed[message.tracking_id] = outcome
            if len(self._unclosed) > REMEMBERED_ANSWERS:
                del self._unclosed[next(iter(self._unclosed))]

    async def _work_on(self, job: Job) -> Answer | Defer | None:
        """What to tell the bus, or None when the request is no longer this listener's to settle."""
        self._running[job.message.tracking_id] = job
        handling, holding = asyncio.create_task(self._handle(job)), asyncio.create_task(hold(job, self._lease))
        try:
            await self._until_stopping(handling, holding)
            if holding.done() and holding.result() is None:
                await self._until_stopping(handling)
                return None
            lost = holding.result() if holding.done() else None
        finally:
            del self._running[job.message.tracking_id]
            await _end(handling)
            await _end(holding)
        if not handling.cancelled():
            return handling.result()
        if lost:
            log.info("%s is stopped: %s.", job.message.tracking_id, lost)
            return None
        if not self._stopping.done():
            return Answer("The handler was cancelled from within.", "error")
        if self._once:
            return Answer("The listener was stopped in mid-work. It may be partly done, and is not run again.", "error")
        return Defer(0, "its listener was stopped")

    async def _until_stopping(self, *tasks: asyncio.Future[Any]) -> None:
        await asyncio.wait([*tasks, self._stopping], return_when=asyncio.FIRST_COMPLETED)

    async def _handle(self, job: Job) -> Answer | Defer:
        limit = asyncio.timeout(self._timeout)
        try:
            async with limit:
                return await self._handler(job)
        except Defer as defer:
            return defer
        except HandlerError as error:
            return Answer(str(error), "error")
        except Exception as error:
            if limit.expired():
                return Answer(f"The handler timed out after {self._timeout:g}s.", "error")
            log.exception("The handler failed on %s.", job.message.tracking_id)
            return Answer(f"{type(error).__name__}: {error}", "error")


async def _end(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
