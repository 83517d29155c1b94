import asyncio
import sys
import threading
import time
from contextlib import asynccontextmanager

import pytest

from disco_bus import Answer, AsyncClient, Defer, listener
from disco_bus.worker import shortages
from disco_bus.worker.job import Shortage
from tests.support.listeners import answer_to, eventually, listening


class Gated:
    """A handler that answers when the test lets it."""

    def __init__(self):
        self.jobs, self.stopped, self.gate = [], [], asyncio.Event()

    async def __call__(self, job):
        self.jobs.append(job)
        try:
            await self.gate.wait()
        except asyncio.CancelledError:
            self.stopped.append(job)
            raise
        return Answer("finished")


async def test_no_handler_starts_for_70_expired_messages(bus):
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "old", "expires_in": 60}] * 70)
    await bus.advance(61)
    (handler := Gated()).gate.set()
    async with listening(handler) as asker:
        await answer_to(asker)
    assert [job.message.subject for job in handler.jobs] == ["work"]


async def test_notes_replies_and_notices_that_it_asks_for_are_handled_but_not_answered(bus):
    await bus.call("a", "ping", to="b", subject="news", kind="note")
    await bus.call("a", "ping", reply_to=(await bus.call("b", "ping", to="a", subject="question"))["id"])
    await bus.call("b", "ping", to="c", subject="unheard", expires_in=60)
    await bus.advance(61)
    (handler := Gated()).gate.set()
    async with listening(handler, kinds=["request", "note", "reply", "notice"]) as asker:
        await eventually(lambda: len(handler.jobs) == 3)
        assert (await answer_to(asker)).body == "finished"
    assert {job.message.sender for job in handler.jobs} == {"a", "bus"}
    sent = (await bus.call("operator", "search", from_="b"))["messages"]
    assert [message["subject"] for message in sent] == ["re: work", "unheard", "question"]


async def test_a_listener_picks_up_no_more_than_it_can_start(bus):
    async with listening(handler := Gated(), concurrency=2) as asker:
        sent = await asker.pings([{"to": "b", "subject": "work"}] * 5)
        await eventually(lambda: len(handler.jobs) == 2)
        assert (await bus.call("b", "inbox"))["total"] == 3
        handler.gate.set()
        assert [(await asker.wait(each)).reply.body for each in sent] == ["finished"] * 5


async def test_the_lease_is_renewed_and_losing_it_stops_the_handler(bus):
    async with listening(handler := Gated(), lease=0.6) as asker:
        sent = await asker.ping("b", "work")
        await eventually(lambda: handler.jobs)
        while (await asker.show(sent)).lease_until in (None, handler.jobs[0].message.lease_until):
            await asyncio.sleep(0.02)
        await bus.call("operator", "reassign", id=sent.id, to="c")
        await eventually(lambda: handler.stopped)
        handler.gate.set()


async def test_a_request_that_comes_back_to_its_own_listener_is_not_run_twice(bus):
    async with listening(handler := Gated(), concurrency=2, lease=600) as asker:
        sent = await asker.ping("b", "work")
        await eventually(lambda: handler.jobs)
        await bus.advance(601)
        await bus.advance(10)
        await eventually(lambda: handler.jobs[0].message.attempt == 2)
        handler.gate.set()
        assert (await asker.wait(sent)).reply.body == "finished"
    assert len(handler.jobs) == 1


async def test_a_request_that_comes_back_while_its_handler_is_being_ended_is_not_dropped(bus):
    jobs, ending, ended = [], asyncio.Event(), asyncio.Event()

    async def slow_to_end(job):
        jobs.append(job)
        if len(jobs) == 1:
            try:
                await asyncio.Future()
            finally:
                ending.set()
                await ended.wait()
        return Answer("finished")

    async with listening(slow_to_end, concurrency=2, lease=0.6) as asker:
        sent = await asker.ping("b", "work")
        await eventually(lambda: jobs)
        await bus.call("operator", "reassign", id=sent.id, to="c")
        await ending.wait()
        first = jobs[0].message
        await bus.call("operator", "reassign", id=sent.id, to="b")
        await eventually(lambda: jobs[0].message is not first)
        ended.set()
        assert (await asker.wait(sent, timeout=30)).reply.body == "finished"
    assert "deferred" in await bus.history({"id": sent.id})


async def test_a_timeout_starts_when_a_jobs_turn_comes(bus):
    jobs = []

    async def waits_its_turn(job):
        jobs.append(job)
        job.began = None
        await asyncio.sleep(0.2)
        job.began = time.monotonic()
        await asyncio.Future()

    async with listening(waits_its_turn, timeout=0.4) as asker:
        assert "timed out" in (await answer_to(asker)).body
        assert time.monotonic() - jobs[-1].began >= 0.4


@pytest.mark.parametrize(("once", "state", "outcome"), [(False, "DELIVERED", None), (True, "REPLIED", "error")])
async def test_a_stop_hands_work_back_unless_it_may_run_only_once(bus, once, state, outcome):
    async with listening(handler := Gated(), once=once) as asker:
        sent = await asker.ping("b", "work")
        await eventually(lambda: handler.jobs)
    message = await bus.call("a", "show", id=sent.id)
    assert (message["state"], message["outcome"], len(handler.stopped)) == (state, outcome, 1)


async def test_a_handler_that_sends_its_own_reply_runs_to_its_end(bus):
    async def early(job):
        await job.client.reply(job.message, "early")
        return await rest(job)

    rest = Gated()
    async with listening(early, concurrency=2) as asker:
        assert [(await answer_to(asker)).body for _ in range(2)] == ["early"] * 2
        rest.gate.set()
        assert (await answer_to(asker)).body == "early"
        assert rest.jobs[0] not in rest.stopped


@asynccontextmanager
async def serving(function, **options):
    stop = asyncio.Event()
    task = asyncio.create_task(listener("b", stop_grace=0, **options)(function).serve(stop))
    async with AsyncClient("a") as asker:
        yield asker
    stop.set()
    await task


def decide(body):
    if body == "raise":
        raise ValueError("no good")
    return {"set": {1}, "decline": Answer("no", "declined"), "defer": Defer(-1)}.get(body, {"got": body})


def plain(job):
    job.progress("thinking")
    return decide(job.message.body)


async def coroutine(job):
    await job.progress("thinking")
    return decide(job.message.body)


@pytest.mark.parametrize("function", [plain, coroutine])
async def test_a_decorated_function_answers_with_what_it_returns_or_raises(bus, function):
    async with serving(function) as asker:
        replies = [await answer_to(asker, body) for body in ("x", "raise", "decline", "set", "defer")]
        assert (await bus.until({"id": replies[0].reply_to}, "progress"))["data"] == {"text": "thinking"}
    assert [reply.outcome for reply in replies] == ["done", "error", "declined", "error", "error"]
    assert [reply.body for reply in replies[:3]] == [{"got": "x"}, "ValueError: no good", "no"]


async def test_a_plain_function_learns_of_a_cancel(bus):
    started, told = threading.Event(), []

    def waits(job):
        started.set()
        told.append(job.stopped.wait(60))

    async with serving(waits) as asker:
        sent = await asker.ping("b", "work")
        await eventually(started.is_set)
        await asker.cancel(sent)
        await eventually(lambda: told)
    assert told == [True]


async def test_mail_waits_unread_behind_a_function_that_hangs_past_its_timeout(bus):
    release = threading.Event()

    def hangs(job):
        return release.wait(60) if job.message.body == "hang" else "quick"

    async with serving(hangs, timeout=0.5) as asker:
        first, second = await asker.ping("b", "work", "hang"), await asker.ping("b", "work")
        assert "timed out" in (await asker.wait(first)).reply.body
        assert (await asker.wait(second, timeout=0.2)).message.state == "DELIVERED"
        release.set()
        assert (await asker.wait(second)).reply.body == "quick"


async def exits(job):
    sys.exit(3)


@pytest.mark.parametrize("function", [exits, lambda job: sys.exit(3)])
async def test_a_function_that_exits_ends_its_job_and_not_the_listener(bus, function):
    async with serving(function) as asker:
        replies = [await answer_to(asker) for _ in range(2)]
    assert [(each.outcome, "SystemExit(3)" in each.body) for each in replies] == [("error", True)] * 2


async def test_a_shortage_hands_mail_back_tells_the_operator_once_and_passes(bus, monkeypatch):
    monkeypatch.setattr(shortages, "FIRST_PAUSE_SECONDS", 0.001)  # Shorter than handing back takes.
    tries, short = [], True

    async def handler(job):
        tries.append(job.message.id)
        if short:
            raise Shortage("No space left on device.")
        return Answer("ran")

    async with listening(handler) as asker:
        sent = await asker.pings([{"to": "b", "subject": "work"}] * 3)
        (told,) = (await bus.call("operator", "ping_read", wait=30))["messages"]
        await eventually(lambda: len(tries) >= 3)
        assert (await bus.call("b", "me"))["status"] == "cannot start work: No space left on device."
        short = False
        endings = [await asker.wait(each) for each in sent]
    assert (told["subject"], told["body"].splitlines()[0]) == ("b cannot start work", "No space left on device.")
    assert [(each.reply.body, each.message.attempt) for each in endings] == [("ran", 1)] * 3
    assert (await bus.call("operator", "inbox"))["total"] == 0


async def test_a_note_whose_handler_fails_alerts_once_and_why_gives_the_error(bus):
    def fails(job):
        raise ValueError("no such table")

    async with serving(fails) as asker:
        note = await asker.ping("b", "news", kind="note")
        await bus.until({"id": note.id}, "failed")
        assert (await asker.why(note)).error_text == "ValueError: no such table"
    assert len(await bus.alerts()) == 1


async def test_a_listener_tells_the_bus_what_it_is(bus):
    async with listening(Gated(), worker="codex", repos=["site"]):
        await bus.parked(1)
        assert (await bus.call("b", "me"))["worker"] == {"kind": "codex", "repos": ["site"]}


async def test_a_listener_outlasts_its_agents_suspension(bus):
    (handler := Gated()).gate.set()
    async with listening(handler) as asker:
        await bus.parked(1)
        await bus.edit_config(agents={"a": {}})
        await bus.watcher.poll()  # It must be missing twice.
        await bus.parked(0)
        await bus.edit_config(agents={"a": {}, "b": {}})
        assert (await answer_to(asker)).body == "finished"
