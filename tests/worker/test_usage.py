"""What workers tell the bus of their cost."""

import asyncio
import shutil
from contextlib import asynccontextmanager

import pytest

from disco_bus import AsyncClient
from disco_bus.model.errors import Invalid
from disco_bus.worker.assistants.totals import difference
from disco_bus.worker.function import listener
from disco_bus.worker.job import Answer
from disco_bus.worker.usage import Usage
from tests.support.assistant_runs import HANDLERS, both, claude_handler, job, runs, started
from tests.support.listeners import listening
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")


@asynccontextmanager
async def assistant(kind):
    async with listening(HANDLERS[kind](), worker=kind, kinds=["request"]) as asker:
        yield asker


async def cost_of(asker, subject, body=None):
    return (await asker.wait(await asker.ping("b", subject, body), timeout=PATIENCE)).message.usage.raw


def amounts(inputs, outputs, cost, unknown=0):
    return {"input_tokens": inputs, "output_tokens": outputs, "cost_usd": cost, "unknown_runs": unknown}


@both
async def test_each_turn_of_a_conversation_counts_once_even_over_a_restart(kind, bus):
    turn = amounts(100, 10, 0.01 if kind == "claude" else None)
    async with assistant(kind) as asker:
        assert [await cost_of(asker, subject) for subject in ("one", "two")] == [turn, turn]
    async with assistant(kind) as asker:
        assert await cost_of(asker, "three") == turn
    assert runs()[-1]["flags"]["resume"]


async def test_a_failed_or_deferred_run_counts_and_one_that_never_started_is_free(bus):
    async with assistant("claude") as asker:
        assert await cost_of(asker, "login") == amounts(100, 10, 0.01)
        assert await cost_of(asker, "declined", {"repo": "none"}) == amounts(0, 0, 0)
        await bus.until((sent := await asker.ping("b", "overload")).raw, "deferred")
        assert (await asker.show(sent)).usage.raw == amounts(100, 10, 0.01)


async def test_a_run_that_ends_before_it_says_is_unknown_and_never_free(bus):
    async with assistant("claude") as asker:
        assert await cost_of(asker, "crash") == amounts(0, 0, None, unknown=1)
        sent = await asker.ping("b", "hold")
        await started(2)
    assert (await bus.call("a", "show", id=sent.id))["usage"] == amounts(0, 0, None, unknown=1)


async def test_a_run_is_given_no_more_than_the_dollars_that_remain(serve):
    await serve({"agents": {"a": {}, "b": {"budget": {"usd": 0.5}}}})
    async with assistant("claude") as asker:
        await cost_of(asker, "one")
        await cost_of(asker, "two")
    twice, handler = job("again", budget_left={"usd": 2.005, "tokens": None, "runs": None}), claude_handler()
    await handler(twice)
    await handler(twice)
    assert [run["flags"]["max_budget_usd"] for run in runs()] == [0.5, 0.49, 2, 1.995]
    assert twice.usage == Usage(200, 20, 0.02)


def test_totals_that_began_again_count_whole():
    before = Usage(100, 10, 0.5)
    assert difference(Usage(150, 30, 0.8), before, 70) == Usage(50, 20, 0.3)
    assert difference(Usage(50, 20, 0.3), before, 70) == Usage(50, 20, 0.3)
    assert difference(Usage(150, 30, 0.8), before, 180) == Usage(150, 30, 0.3)


async def test_what_a_handler_reports_as_it_is_cancelled_still_counts(bus):
    working = asyncio.Event()

    async def handle(job):
        try:
            working.set()
            await asyncio.Event().wait()
        finally:
            job.report_usage(cost_usd=0.25)
        return Answer(None)

    async with listening(handle) as asker:
        sent = await asker.ping("b", "work")
        await working.wait()
        await asker.cancel(sent)
        await bus.until(sent.raw, "spent")
        assert (await asker.show(sent)).usage.cost_usd == 0.25


async def test_a_plain_function_reports_and_reads_its_cost(bus):
    @listener("b")
    def work(job):
        for _ in range(10):
            job.report_usage(input_tokens=1, cost_usd=0.1)
        with pytest.raises(Invalid):
            job.report_usage(cost_usd=-1)
        return job.usage.cost_usd

    serving = asyncio.create_task(work.serve(stop := asyncio.Event()))
    async with AsyncClient("a") as asker:
        ending = await asker.wait(await asker.ping("b", "work"), timeout=PATIENCE)
    stop.set()
    await serving
    assert (ending.reply.body, ending.message.usage.raw) == (1, amounts(10, 0, 1))


async def test_one_run_that_says_its_cost_does_not_hide_another_that_did_not(bus):
    handler = claude_handler()

    async def twice(work):
        await handler(work)
        work.message = type(work.message).from_wire(work.message.raw | {"subject": "crash"})
        return await handler(work)

    async with listening(twice, worker="claude") as asker:
        assert await cost_of(asker, "one") == amounts(100, 10, 0.01, unknown=1)


async def test_a_conversation_that_was_lost_costs_nothing_more(bus):
    async with assistant("claude") as asker:
        await cost_of(asker, "one")
        shutil.rmtree("sessions")
        assert await cost_of(asker, "two") == amounts(100, 10, 0.01)
