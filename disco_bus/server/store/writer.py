"""The one writer. It takes whatever arrived during the last commit, and commits it together.

Invariants:
- A caller hears of its operation, whether a result or a refusal, only after the commit.
- An operation that answers None is parked on a topic, and runs again inside the batch that touches the topic. So a
  waiting reader costs nothing, and its pickup shares the commit of the send.
- Operations parked on one topic with one `wish` wait for the same thing, so the first that finds nothing ends their
  round.
- No timer and no network call happens inside a transaction.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from disco_bus.model.errors import Unavailable
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.clock import Clock
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store.batch import Batch, Commit, Known, Needs, Topic
from disco_bus.server.store.continuity import Continuity
from disco_bus.server.store.engine import Damaged, Engine, StoreError
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.watermark import Issued, Watermark

T = TypeVar("T")
log = logging.getLogger(__name__)

# Load is counted in small messages; a kilobyte of body weighs as much as one.
MAX_QUEUED_WEIGHT = 50_000
MAX_BATCH_WEIGHT = 1_000
MAX_PARKED = 20_000
# Turns of the event loop in which an answer can go out and its caller's next request come in. Idle ones are instant.
RETURN_TURNS = 8
NO_NEEDS = Needs()


class _Job:
    __slots__ = ("answer", "decide", "error", "needs", "result", "topic", "waits", "weight", "wish")

    def __init__(self, decide: Callable[[Transaction], Awaitable[Any]], needs: Needs, weight: int) -> None:
        self.decide = decide
        self.needs = needs
        self.weight = weight
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.topic: Topic = ("", "")
        self.wish: Hashable = None
        self.waits = False
        self.result: Any = None
        self.error: Exception | None = None


class Writer:
    def __init__(
        self,
        engine: Engine,
        clock: Clock,
        on_commit: Callable[[Commit], None],
        on_directory: Callable[[], None],
        watermark: Watermark | None = None,
    ) -> None:
        self.directory = Directory(version=-1)
        self.queued_weight = 0
        self.continuity = Continuity(clock, watermark)
        # Each is told a commit's events, the messages that they are about, and the seconds that the batch took.
        self.observers: list[Callable[[Sequence[Event], Mapping[int, Message], float], None]] = []
        self._engine = engine
        self._clock = clock
        self._on_commit = on_commit
        self._on_directory = on_directory
        self._queue: deque[_Job] = deque()
        self._parked: dict[Topic, dict[Hashable, dict[_Job, None]]] = {}
        self._waiting: set[_Job] = set()
        self._woken: set[Topic] = set()
        self._work = asyncio.Event()
        self._turn = asyncio.Lock()
        self._refusal: str | None = None
        self._known: Known | None = None
        self._patient = True
        self._stopping = False
        self._last_failure = ""

    def submit(
        self, decide: Callable[[Transaction], Awaitable[T]], needs: Needs = NO_NEEDS, weight: int = 1
    ) -> Awaitable[T]:
        """Run an operation and commit it. Raises what it raises, or Unavailable."""
        return self._enqueue(_Job(decide, needs, weight)).answer

    async def submit_waiting(
        self,
        decide: Callable[[Transaction], Awaitable[T | None]],
        needs: Needs,
        topic: Topic,
        seconds: float,
        wish: Hashable = None,
    ) -> T | None:
        """Like `submit`, but while the operation answers None it is parked on `topic`, for at most `seconds`."""
        if seconds and len(self._waiting) >= MAX_PARKED:
            raise Unavailable(f"{MAX_PARKED:,} calls are already waiting on this watcher. Try again shortly.")
        job = self._enqueue(_Job(decide, needs, 1))
        job.topic, job.wish, job.waits = topic, wish, seconds > 0 and self._patient
        self._waiting.add(job)
        timer = asyncio.get_running_loop().call_later(seconds, self._stop_waiting, job)
        try:
            result: T | None = await job.answer
            return result
        finally:
            timer.cancel()
            self._waiting.discard(job)
            self._unpark(job)

    @asynccontextmanager
    async def alone(self, purpose: str) -> AsyncIterator[Transaction]:
        """One long transaction. Other operations are refused meanwhile, rather than left to wait."""
        if self._refusal:
            raise Unavailable(self._refusal)
        self._refusal = f"The bus is busy with {purpose}. Try again shortly."
        try:
            async with self._turn, self._batch([]) as batch:
                transaction = Transaction(batch, batch.now)
                yield transaction
                await self.continuity.skip_issued(transaction)  # An import sets the counters.
                transaction.accept()
        finally:
            self._refusal = self._known = None
        self.wake(None)

    def adopt(self, directory: Directory) -> None:
        if directory.version > self.directory.version:
            self.directory = directory
            self._on_directory()

    def is_waiting_on(self, topic: Topic) -> bool:
        return topic in self._parked

    def wake(self, topics: list[Topic] | None) -> None:
        """Have the operations parked on these topics, or on any, look again."""
        self._woken |= self._parked.keys() if topics is None else self._parked.keys() & topics
        if self._woken:
            self._work.set()

    def end_waits(self) -> None:
        """Answer every parked operation now, and park no more."""
        self._patient = False
        for job in list(self._waiting):
            self._stop_waiting(job)

    def stop(self) -> None:
        """Let `run` return once what is queued has been committed."""
        self.end_waits()
        self._refusal, self._stopping = "The watcher is stopping. Try again shortly.", True
        self._work.set()

    async def run(self) -> None:
        while not self._stopping:
            await self._work.wait()
            self._work.clear()
            while self._queue or self._woken:
                async with self._turn:
                    await self._run_batch(jobs := self._take_jobs())
                await self._let_callers_return(len(jobs))
        self.continuity.close()

    async def _let_callers_return(self, answered: int) -> None:
        """Busy senders come straight back. Left alone they split into groups that take turns, at a commit each."""
        expected = len(self._queue) + answered
        for _ in range(RETURN_TURNS if expected > 2 else 0):
            if len(self._queue) >= expected or self.queued_weight >= MAX_BATCH_WEIGHT:
                return
            await asyncio.sleep(0)

    def _enqueue(self, job: _Job) -> _Job:
        if self._refusal:
            raise Unavailable(self._refusal)
        if self._queue and self.queued_weight + job.weight > MAX_QUEUED_WEIGHT:
            raise Unavailable("The bus is overloaded. Try again shortly.")
        self._queue_up(job)
        return job

    def _queue_up(self, job: _Job) -> None:
        self.queued_weight += job.weight
        self._queue.append(job)
        self._work.set()

    def _take_jobs(self) -> list[_Job]:
        jobs, weight = [], 0
        while self._queue and weight < MAX_BATCH_WEIGHT:
            jobs.append(self._queue.popleft())
            weight += jobs[-1].weight
        self.queued_weight -= weight
        return jobs

    async def _run_batch(self, jobs: list[_Job]) -> None:
        woken = {self._woken.pop() for _ in range(min(len(self._woken), MAX_BATCH_WEIGHT))}
        first_parked = [next(iter(line)) for topic in woken for line in self._parked.get(topic, {}).values()]
        involved = [*jobs, *first_parked]
        try:
            async with self._batch([job.needs for job in involved]) as batch:
                decided = await self._decide_all(batch, jobs, woken, involved)
        except Exception as error:
            self._report(error)
            for job in involved:
                if not job.answer.done():
                    job.answer.set_exception(Unavailable(str(error)) if isinstance(error, StoreError) else error)
            return
        self._last_failure = ""
        for job in decided:
            if job.answer.done():
                continue
            if job.error is None:
                job.answer.set_result(job.result)
            else:
                job.answer.set_exception(job.error)

    @asynccontextmanager
    async def _batch(self, needs: list[Needs]) -> AsyncIterator[Batch]:
        known, self._known, commit = self._known, None, None  # A batch that fails leaves nothing known.
        started = time.monotonic()
        try:
            batch = await Batch.begin(self._engine, self.directory, known, needs)
            mending = Transaction(batch, self._clock.now())
            await self.continuity.mend(mending)
            mending.accept()
            batch.now = mending.now
            yield batch
            if batch.has_changes:
                commit = await batch.commit()
        finally:
            if commit is None:
                await self._engine.rollback()
        self._known = batch.known()
        self.continuity.saved(Issued(batch.message_id, batch.seq))
        self.adopt(batch.directory)
        if commit:
            self._on_commit(commit)
            for observer in self.observers:
                observer(batch.logged, batch.messages, time.monotonic() - started)

    async def _decide_all(self, batch: Batch, jobs: list[_Job], woken: set[Topic], involved: list[_Job]) -> list[_Job]:
        now = batch.now
        decided = []
        for job in jobs:
            if await self._decide(batch, job, now):
                decided.append(job)
            else:
                self._park(job)
        touched: set[Topic] = set()
        while topics := (woken | batch.topics) & self._parked.keys():
            # A parked operation may itself touch a topic, so go round until none does.
            touched, batch.topics, woken = touched | batch.topics, set(), set()
            for topic, wish in [(each, wished) for each in topics for wished in self._parked[each]]:
                while waiting := self._parked.get(topic, {}).get(wish):
                    job = next(iter(waiting))
                    self._unpark(job)
                    involved.append(job)
                    if not await self._decide(batch, job, now):
                        self._park(job)
                        break
                    decided.append(job)
        batch.topics |= touched
        return decided

    async def _decide(self, batch: Batch, job: _Job, now: int) -> bool:
        """Run one operation; False means that it should be parked."""
        if job.answer.done():  # Its caller has gone, and must not be handed mail.
            return True
        transaction = Transaction(batch, now)
        try:
            job.result = await job.decide(transaction)
        except StoreError:
            raise
        except Exception as refusal:
            job.error = refusal
            return True
        transaction.accept()
        return job.result is not None or not job.waits or job.answer.done()

    def _stop_waiting(self, job: _Job) -> None:
        # It looks once more, since an earlier call with the same key may have picked up mail for it.
        # A job that is not parked may be picking up mail right now, so its batch must answer it.
        job.waits = False
        if self._unpark(job):
            self._queue_up(job)

    def _park(self, job: _Job) -> None:
        self._parked.setdefault(job.topic, {}).setdefault(job.wish, {})[job] = None

    def _unpark(self, job: _Job) -> bool:
        lines = self._parked.get(job.topic, {})
        waiting = lines.get(job.wish)
        if waiting is None or job not in waiting:
            return False
        del waiting[job]
        if not waiting:
            del lines[job.wish]
        if not lines:
            del self._parked[job.topic]
        return True

    def _report(self, error: Exception) -> None:
        # Once for each outage, not once for each batch. The store reports damage itself.
        if str(error) != self._last_failure and not isinstance(error, Damaged):
            self._last_failure = str(error)
            log.error("A batch was not committed. %s", error, exc_info=not isinstance(error, StoreError))
