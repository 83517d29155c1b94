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
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from disco_bus.model.errors import Unavailable
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.clock import Clock
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store.backlog import BATCH_WEIGHT, LIGHT_WEIGHT, Backlog
from disco_bus.server.store.batch import Batch, Commit, Known, Needs, Topic
from disco_bus.server.store.continuity import Continuity
from disco_bus.server.store.engine import Damaged, Engine, StoreError
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.turns import CUSTOMER
from disco_bus.server.store.watermark import Issued, Watermark

T = TypeVar("T")
log = logging.getLogger(__name__)

MAX_PARKED = 20_000
# Turns of the event loop in which an answer can go out and its caller's next request come in. Idle ones are instant.
RETURN_TURNS = 8
NO_NEEDS = Needs()


class Wait(NamedTuple):
    """An operation that is parked on `topic` while `decide` answers None. After `seconds`, `otherwise` answers."""

    decide: Callable[[Transaction], Awaitable[Any]]
    otherwise: Callable[[Transaction], Awaitable[Any]] | None
    needs: Needs
    topic: Topic
    seconds: float
    wish: Hashable = None


class _Job:
    __slots__ = ("answer", "customer", "decide", "error", "needs", "result", "timer", "wait", "weight")

    def __init__(self, decide: Callable[[Transaction], Awaitable[Any]], needs: Needs, weight: int) -> None:
        self.decide = decide
        self.needs = needs
        self.weight = weight
        self.customer = CUSTOMER.get()
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.wait: Wait | None = None
        self.timer: asyncio.TimerHandle | None = None  # For as long as it may be parked.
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
        self.continuity = Continuity(clock, watermark)
        # Each is told a commit's events, the messages that they are about, and the seconds that the batch took.
        self.observers: list[Callable[[Sequence[Event], Mapping[int, Message], float], None]] = []
        self._engine = engine
        self._clock = clock
        self._on_commit = on_commit
        self._on_directory = on_directory
        self._backlog: Backlog[_Job] = Backlog()
        self._parked: dict[Topic, dict[Hashable, dict[_Job, None]]] = {}
        self._waiting: dict[asyncio.Future[Any], _Job] = {}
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
        """Run an operation and commit it. Raises what it raises, or Unavailable.

        One that answers with a `Wait` has its changes committed, and goes on as that wait.
        """
        return self._enqueue(_Job(decide, needs, weight)).answer

    def submit_waiting(self, wait: Wait) -> Awaitable[Any]:
        if wait.seconds and len(self._waiting) >= MAX_PARKED:
            raise Unavailable(f"{MAX_PARKED:,} calls are already waiting on this watcher. Try again shortly.")
        job = self._enqueue(_Job(wait.decide, wait.needs, 1))
        self._begin_waiting(job, wait)
        return job.answer

    @property
    def queued_weight(self) -> int:
        return self._backlog.weight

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
        for job in list(self._waiting.values()):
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
            while self._backlog.count or self._woken:
                async with self._turn:
                    await self._run_batch(jobs := self._backlog.take())
                if any(job.weight > LIGHT_WEIGHT for job in jobs):
                    await self._let_others_through()
                else:
                    await self._let_callers_return(len(jobs))
        self.continuity.close()

    async def _let_others_through(self) -> None:
        """A call takes several turns to come in or go out, and must not meet a heavy batch at each of them."""
        for _ in range(RETURN_TURNS):
            await asyncio.sleep(0)

    async def _let_callers_return(self, answered: int) -> None:
        """Busy senders come straight back. Left alone they split into groups that take turns, at a commit each."""
        expected = self._backlog.count + answered
        for _ in range(RETURN_TURNS if expected > 2 else 0):
            if self._backlog.count >= expected or self._backlog.weight >= BATCH_WEIGHT:
                return
            await asyncio.sleep(0)

    def _enqueue(self, job: _Job) -> _Job:
        if self._refusal:
            raise Unavailable(self._refusal)
        if not self._backlog.has_room_for(job):
            raise Unavailable("The bus is overloaded. Try again shortly.")
        self._backlog.add(job)
        self._work.set()
        return job

    async def _run_batch(self, jobs: list[_Job]) -> None:
        woken = {self._woken.pop() for _ in range(min(len(self._woken), BATCH_WEIGHT))}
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
        decided = []
        for position, job in enumerate(jobs):
            if batch.weight > 2 * BATCH_WEIGHT:  # A publication's weight is not known until it is decided.
                for later in reversed(jobs[position:]):
                    self._backlog.add(later, first=True)
                break
            if await self._decide(batch, job):
                decided.append(job)
        touched: set[Topic] = set()
        while topics := [topic for topic in woken | batch.topics if topic in self._parked]:
            # A parked operation may itself touch a topic, so go round until none does.
            touched, batch.topics, woken = touched | batch.topics, set(), set()
            for topic, wish in [(each, wished) for each in topics for wished in self._parked[each]]:
                while waiting := self._parked.get(topic, {}).get(wish):
                    job = next(iter(waiting))
                    self._unpark(job)
                    involved.append(job)
                    if not await self._decide(batch, job):
                        break
                    decided.append(job)
        batch.topics |= touched
        return decided

    async def _decide(self, batch: Batch, job: _Job) -> bool:
        """Run one operation; False means that it has been parked."""
        await batch.breathe()
        if job.answer.done():  # Its caller has gone, and must not be handed mail.
            return True
        transaction = Transaction(batch, batch.now)
        try:
            job.result = await job.decide(transaction)
            if job.result is None and job.wait and job.wait.otherwise and not job.timer:
                job.result = await job.wait.otherwise(transaction)
        except StoreError:
            raise
        except Exception as refusal:
            job.error = refusal
            return True
        transaction.accept()
        if type(job.result) is Wait:
            self._begin_waiting(job, job.result)
            return await self._decide(batch, job)
        if job.result is not None or not (job.wait and job.timer) or job.answer.done():
            return True
        self._parked.setdefault(job.wait.topic, {}).setdefault(job.wait.wish, {})[job] = None
        return False

    def _begin_waiting(self, job: _Job, wait: Wait) -> None:
        job.wait, job.decide, job.needs, job.weight = wait, wait.decide, wait.needs, 1
        if wait.seconds > 0 and self._patient and len(self._waiting) < MAX_PARKED:
            job.timer = asyncio.get_running_loop().call_later(wait.seconds, self._stop_waiting, job)
            self._waiting[job.answer] = job
            job.answer.add_done_callback(self._forget)

    def _forget(self, answer: asyncio.Future[Any]) -> None:
        self._end_wait(self._waiting.pop(answer))

    def _stop_waiting(self, job: _Job) -> None:
        # It looks once more, since an earlier call with the same key may have picked up mail for it.
        # A job that is not parked may be picking up mail right now, so its batch must answer it.
        if self._end_wait(job):
            self._backlog.add(job)
            self._work.set()

    def _end_wait(self, job: _Job) -> bool:
        if job.timer:
            job.timer.cancel()
            job.timer = None
        return self._unpark(job)

    def _unpark(self, job: _Job) -> bool:
        assert job.wait
        topic, wish = job.wait.topic, job.wait.wish
        if job not in (waiting := self._parked.get(topic, {}).get(wish, {})):
            return False
        del waiting[job]
        if not waiting:
            del self._parked[topic][wish]
            if not self._parked[topic]:
                del self._parked[topic]
        return True

    def _report(self, error: Exception) -> None:
        # Once for each outage, not once for each batch. The store reports damage itself.
        if str(error) != self._last_failure and not isinstance(error, Damaged):
            self._last_failure = str(error)
            log.error("A batch was not committed. %s", error, exc_info=not isinstance(error, StoreError))
