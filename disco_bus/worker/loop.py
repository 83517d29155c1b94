"""Reading an agent's mail, starting a handler for each message, and stopping.

Whatever it picks up is run, handed back or reported, and it picks up only what it can start.
"""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from disco_bus.client.calls import new_key
from disco_bus.client.results import Message
from disco_bus.model.errors import BusError
from disco_bus.model.limits import MAX_PAGE, MAX_WAIT_SECONDS
from disco_bus.model.names import BUS
from disco_bus.model.workers import KINDS
from disco_bus.worker.claims import PAUSE_SECONDS, has_erred_itself, kept_whereabouts, passes, send_usage, settle
from disco_bus.worker.files.folders import sweep
from disco_bus.worker.files.transfers import ship
from disco_bus.worker.job import Answer, Defer, Handler, Job, Shortage
from disco_bus.worker.runs import HANDED_BACK, end, run
from disco_bus.worker.shortages import PROOF_SECONDS, Shortages
from disco_bus.worker.terms import Terms
from disco_bus.worker.usage import Usage

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient

log = logging.getLogger(__name__)
STOP_SECONDS = 5.0  # After the grace period: for handlers to end, and for the last answers to reach the bus.
LAST_READ_SECONDS = 1.0
REMEMBERED_ANSWERS = 32
QUICK_TURNS = 6  # Of the event loop, with no timer.


async def listen(
    client: "AsyncClient",
    handler: Handler,
    terms: Terms,
    stop: asyncio.Event | None = None,
    hurry: asyncio.Event | None = None,
) -> None:
    await Loop(client, handler, terms).run(stop or asyncio.Event(), hurry or asyncio.Event())


class Loop:
    def __init__(self, client: "AsyncClient", handler: Handler, terms: Terms) -> None:
        self._client, self._handler, self._terms = client, handler, terms
        self._shortages = Shortages(client)
        self._stopping: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._reading: asyncio.Task[None] | None = None
        self._key = new_key()  # It changes only with an answer, since a read that got none may have picked mail up.
        self._is_reading = False
        self._room = asyncio.Event()
        # Messages go by tracking id: after a restore, a number may be another message's.
        self._tasks: dict[asyncio.Task[None], str] = {}
        self._running: dict[str, Job] = {}
        self._busy = 0  # Handlers at work, and those that could not be ended.
        # Answers that closed nothing, in case it was this listener that had claimed their message again.
        self._unclosed: dict[str, tuple[Message, Answer]] = {}

    def change(self, handler: Handler, terms: Terms) -> None:
        """For the mail to come. Work in hand finishes as it began."""
        self._handler, self._terms = handler, terms
        if self._reading:
            self._reading.cancel()

    async def run(self, stop: asyncio.Event, hurry: asyncio.Event) -> None:
        """Answer mail until `stop`, give work in hand its grace period or until `hurry`, and hand back the rest.

        Cancelling it gives no grace. It outlasts any outage, and raises BusError only if the bus refuses it mail.
        """
        sweep()
        stopped, reporting = asyncio.create_task(stop.wait()), asyncio.create_task(self._shortages.report())
        draining = asyncio.create_task(self._client._keep_draining_outbox())
        try:
            while not stop.is_set():
                self._reading = asyncio.create_task(self._read())
                await asyncio.wait([self._reading, stopped], return_when=asyncio.FIRST_COMPLETED)
                await end(self._reading)
                if not self._reading.cancelled():
                    self._reading.result()
            if self._busy and self._terms.stop_grace and not hurry.is_set():
                log.info("Work in hand has %gs to finish. A second signal ends it now.", self._terms.stop_grace)
            await self._hand_back_last_read()
            await self._give_grace(hurry)
        finally:
            await end(stopped, reporting, draining, *filter(None, [self._reading]))
            await self._wind_up()

    async def _give_grace(self, hurry: asyncio.Event) -> None:
        hurried = asyncio.create_task(hurry.wait())
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._terms.stop_grace):
                    while self._running and not hurried.done():
                        await asyncio.wait([*self._tasks, hurried], return_when=asyncio.FIRST_COMPLETED)
        finally:
            await end(hurried)

    async def _wind_up(self) -> None:
        self._stopping.set_result(None)
        try:
            await self._hand_back_last_read()
            if self._tasks:
                await asyncio.wait(list(self._tasks), timeout=STOP_SECONDS)
        finally:
            await end(*self._tasks)

    async def _hand_back_last_read(self) -> None:
        """The read that was cut off may have picked mail up. Its key shows that mail again."""
        if not self._is_reading:
            return
        self._is_reading = False
        with suppress(BusError, TimeoutError):
            async with asyncio.timeout(LAST_READ_SECONDS):
                mail = await self._client.ping_read(kinds=["stop"], key=self._key)
                unstarted = (each for each in mail if each.lease_until and each.tracking_id not in self._running)
                await asyncio.gather(*(self._hand_back(Job(message, self._client)) for message in unstarted))

    async def _hand_back(self, job: Job) -> None:
        await _account_for(job, self._terms)
        await settle(job, HANDED_BACK)

    async def _read(self) -> None:
        terms, reachable = self._terms, True
        worker = {"kind": terms.worker, "repos": list(terms.repos), **({"goals": True} if terms.goals else {})}
        with suppress(BusError):  # Only for show. If the bus refuses this client, the read will say so.
            await self._client.heartbeat(worker=worker)
        while True:
            limit = await self._until_room(terms)
            self._is_reading = True
            try:
                mail = await self._client.ping_read(
                    limit=limit,
                    wait=MAX_WAIT_SECONDS if reachable else 0,
                    lease=terms.lease,
                    once=terms.once,
                    kinds=[*terms.kinds, "stop"],
                    ack=True,
                    key=self._key,
                )
            except BusError as error:
                if not passes(error):
                    raise
                if reachable:
                    log.warning("%s Still trying.", error)
                reachable = False
                await asyncio.sleep(error.retry_after or PAUSE_SECONDS)
                continue
            if not reachable:
                log.info("The bus is back.")
            self._key, self._is_reading, reachable = new_key(), False, True
            tasks = [task for message in mail if (task := self._take(message))]
            if tasks and self._shortages.window < MAX_PAGE:
                count = self._shortages.count
                await asyncio.wait(tasks, timeout=PROOF_SECONDS)
                self._shortages.started(count)
            await self._let_quick_work_finish(mail)

    async def _let_quick_work_finish(self, mail: list[Message]) -> None:
        """So that its answer and the next read travel together."""
        for _ in range(QUICK_TURNS):
            if not mail or mail[-1].tracking_id not in self._running:
                return
            await asyncio.sleep(0)

    async def _until_room(self, terms: Terms) -> int:
        """How much it can start. An answer on its way to the bus frees its place, but they may not pile up."""
        while True:
            self._room.clear()
            if pause := self._shortages.pause:
                await asyncio.sleep(pause)
            elif (room := min(terms.concurrency - self._busy, 2 * terms.concurrency - len(self._tasks))) > 0:
                return min(room, self._shortages.window)
            else:
                await self._room.wait()

    def _take(self, message: Message) -> asyncio.Task[None] | None:
        if job := self._running.get(message.tracking_id):
            if message.attempt > job.message.attempt:  # Its cost will count for the new one.
                _report_no_cost(job, self._terms)
            job.message = message  # Its lease ran out and it came back here, so the work goes on as the new attempt.
            return None
        job, handler = Job(message, self._client, lease=self._terms.lease, on_usage=send_usage), self._handler
        if message.sender == BUS and message.reply_to and "notice" not in self._terms.kinds:
            handler = _log_notice
        earlier = [task for task, id in self._tasks.items() if id == message.tracking_id] if message.attempt > 1 else []
        self._busy += 1
        self._running[message.tracking_id] = job
        task = asyncio.create_task(self._see_through(job, handler, self._terms, earlier))
        self._tasks[task] = message.tracking_id
        task.add_done_callback(self._forget)
        task.add_done_callback(lambda _: _clear_up(job))
        return task

    def _forget(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        self._room.set()

    def _free_place(self, _: object = None) -> None:
        self._busy -= 1
        self._room.set()

    async def _see_through(self, job: Job, handler: Handler, terms: Terms, earlier: list[asyncio.Task[None]]) -> None:
        message = job.message
        name = message.tracking_id
        try:
            if handler is not _log_notice:
                log.info("%s is a %s from %s.", name, message.kind, message.sender)
            if earlier:
                await asyncio.wait(earlier)
            result: Answer | Defer | Shortage | None
            if result := self._remembered(message):
                await _account_for(job, terms)
            else:
                result = await self._work_on(job, handler, terms)
            if isinstance(result, Shortage):
                self._shortages.met(str(result))
                result = Defer(0, f"its listener cannot start work: {result}")
        finally:
            del self._running[name]
            if job.leftover and not job.leftover.done():
                log.info("The handler of %s keeps its place until it returns.", name)
                job.leftover.add_done_callback(self._free_place)
            else:
                self._free_place()
        if result and not await settle(job, result) and isinstance(result, Answer):
            self._unclosed[name] = job.message, result
            if len(self._unclosed) > REMEMBERED_ANSWERS:
                del self._unclosed[next(iter(self._unclosed))]

    def _remembered(self, message: Message) -> Answer | None:
        """Only for the claim that followed the lost one. A retry wants the work done again."""
        lost, answer = self._unclosed.pop(message.tracking_id, (message, None))
        return answer if (message.attempt, message.round) == (lost.attempt + 1, (lost.round or 0) + 1) else None

    async def _work_on(self, job: Job, handler: Handler, terms: Terms) -> Answer | Defer | Shortage | None:
        first = job.message
        result = await run(job, handler, terms, self._stopping)
        if not isinstance(result, Answer) or first.kind != "request":
            await _account_for(job, terms)
            return result
        try:
            await _account_for(job, terms)
            if await has_erred_itself(job, first):
                return None if job.message is first else Defer(0, "its next try came while its last was still running")
            return await ship(job, result)
        except asyncio.CancelledError:
            log.warning("%s is not settled. The listener stopped. %s", first.tracking_id, kept_whereabouts(job, result))
            raise


async def _account_for(job: Job, terms: Terms) -> None:
    """Before its place is freed, so that the next pickup meets a budget that knows of this job."""
    if not job.paid_runs:
        _report_no_cost(job, terms)
    elif job.uncounted_runs and (job.reporting or job.uncounted_runs > 1):  # With no report, the bus assumes one.
        send_usage(job, Usage(), job.uncounted_runs)
    if job.reporting:
        await job.reporting


def _report_no_cost(job: Job, terms: Terms) -> None:
    """The bus shows a paid worker's pickup as an unknown cost until it is told otherwise."""
    if (kind := KINDS.get(terms.worker)) and kind.counts and job.message.kind == "request":
        send_usage(job, Usage(cost_usd=0.0 if kind.counts == "dollars" else None))


def _clear_up(job: Job) -> None:
    if job.leftover and not job.leftover.done():
        job.leftover.add_done_callback(job.remove_folders)
    else:
        job.remove_folders()


async def _log_notice(job: Job) -> Answer:
    log.info("The bus says: %s", job.message.body["text"])
    return Answer(None)
