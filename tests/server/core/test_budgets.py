"""Spend, budgets and stops."""

import asyncio

import pytest

from disco_bus import AsyncClient, listener
from disco_bus.model.errors import Conflict, Invalid
from disco_bus.schema.settings import Budget
from disco_bus.server.entities import spend
from tests.support.watcher import PATIENCE

HOUR = 3600


async def ask(bus, to="b", by="a"):
    return (await bus.call(by, "ping", to=to, subject="s"))["id"]


async def read(bus, agent="b", **terms):
    await bus.advance(0)
    return [message["id"] for message in (await bus.call(agent, "ping_read", **terms))["messages"]]


async def shown(bus, number):
    return await bus.call("operator", "show", id=number)


async def faults(bus):
    await bus.advance(0)
    return [each["id"] for each in (await bus.call("operator", "status"))["faults"]]


async def budget(bus, **caps):
    await bus.edit_config(agents={"a": {}, "b": {"budget": {"per": HOUR, **caps}, "stale_seconds": 0}, "c": {}})


async def test_spend_adds_up_exactly_counts_a_repeat_once_and_counts_after_a_cancel(bus):
    await read(bus, id=(number := await ask(bus)))
    for key in "aab":
        await bus.call("b", "progress", id=number, text="t", usage={"cost_usd": 0.1, "input_tokens": 5}, key=key)
    await bus.call("a", "cancel", id=number)
    await bus.call("b", "progress", id=number, usage={"cost_usd": 0.1})
    assert (await shown(bus, number))["usage"] == {
        "input_tokens": 10,
        "output_tokens": 0,
        "cost_usd": 0.3,
        "unknown_runs": 0,
    }
    assert await bus.is_consistent()


@pytest.mark.parametrize(("by", "usage"), [("b", {"cost_usd": -1}), ("b", {"cost_usd": 1e9}), ("a", {"cost_usd": 1})])
async def test_absurd_amounts_and_a_senders_own_are_refused(bus, by, usage):
    with pytest.raises(Invalid, match="usage"):
        await bus.call(by, "ping", reply_to=await ask(bus), usage=usage)


async def test_a_paid_run_that_never_reported_is_unknown_and_not_free(bus):
    await bus.call("b", "heartbeat", worker={"kind": "claude"})
    await read(bus, id=(number := await ask(bus)), lease=10)
    assert "usage" not in await shown(bus, number)
    await bus.advance(11)
    assert [(await shown(bus, number))["usage"][field] for field in ("cost_usd", "unknown_runs")] == [None, 1]
    await bus.advance(10)
    await read(bus)
    await bus.call("b", "ping", reply_to=number, attempt=2, usage={"cost_usd": 2})
    assert [(await shown(bus, number))["usage"][field] for field in ("cost_usd", "unknown_runs")] == [2, 1]


async def test_at_a_cap_on_runs_work_waits_and_is_released_in_order_as_the_window_moves(bus):
    await budget(bus, runs=2)
    numbers = [await ask(bus) for _ in range(5)]
    note = (await bus.call("a", "ping", to="b", subject="s", kind="note"))["id"]
    assert await read(bus) == [*numbers[:2], note]
    assert (await faults(bus), await bus.notices("a")) == (["budget:b"], ["budget"] * 3)
    assert (await bus.call("operator", "why", id=numbers[2]))["next_step"] == "disco-bus agent allow b"

    await bus.advance(HOUR)
    late = await ask(bus)
    assert await read(bus) == numbers[2:4]
    for _ in range(2):
        await bus.call("operator", "allow_more", name="b", key="k")
    assert await read(bus) == [numbers[4], late]
    assert (await faults(bus), len(await bus.alerts())) == ([], 1)
    assert await bus.is_consistent()


async def test_children_share_a_cap_on_dollars_which_pruning_does_not_refill_and_raising_it_does(bus):
    await budget(bus, usd=1.0)
    child = (await bus.call("b", "spawn", name="w"))["token"]
    async with AsyncClient(url=bus.url, token=child) as worker:
        await ask(bus, "b--w")
        (first,) = await worker.ping_read()
        await worker.reply(first, usage={"cost_usd": 0.75})
    await ask(bus)
    (second,) = (await bus.call("b", "ping_read"))["messages"]
    assert second["budget_left"] == {"usd": 0.25, "tokens": None, "runs": None}
    await bus.call("b", "ping", reply_to=second["id"], usage={"cost_usd": 0.3})
    await read(bus, "a")
    await bus.advance(60)
    assert (await bus.call("operator", "prune", before="1s", apply=True))["messages"] == 4

    third = await ask(bus)
    assert await read(bus) == []
    await budget(bus, usd=2.0)
    assert await read(bus) == [third]


def test_a_full_ledger_forgets_nothing_early():
    cap, ledger = Budget(runs=1000, per=HOUR), ()
    for second in range(1000):
        ledger = spend.with_entry(ledger, cap, spend.Entry(1000 * second, runs=1))
    assert len(ledger) == spend.MOST_ENTRIES and spend.left(ledger, cap, 1_000_000).runs == 0
    assert 480 <= spend.left(ledger, cap, (HOUR + 499) * 1000).runs <= 500


@pytest.mark.parametrize("kind", ["request", "note"])
async def test_a_stop_ends_a_listeners_work_and_spends_no_attempt(bus, kind):
    attempts, started, ended = [], asyncio.Event(), asyncio.Event()

    async def work(job):
        attempts.append(job.message.attempt)
        if not started.is_set():
            started.set()
            try:
                await asyncio.Event().wait()
            finally:
                ended.set()

    serving = asyncio.create_task(listener(url=bus.url, token=bus.token("b"), lease=HOUR)(work).serve())
    sent = await bus.call("a", "ping", to="b", subject="s", kind=kind)
    await asyncio.wait_for(started.wait(), PATIENCE)
    assert (await bus.call("operator", "pause", name="b", now=True))["messages"] == 1
    await asyncio.wait_for(ended.wait(), PATIENCE)
    assert (await shown(bus, sent["id"]))["held"]["reason"] == "paused"

    await bus.call("operator", "resume", name="b")
    await bus.until(sent, "replied" if kind == "request" else "acknowledged")
    assert attempts == [1, 1]
    serving.cancel()


async def test_stopping_everyone_fails_what_must_run_once_stops_schedules_and_keeps_earlier_pauses(bus):
    await bus.call("operator", "add_schedule", name="job", every=60, ping={"to": "a", "subject": "s"})
    await bus.call("operator", "pause", name="c")
    once, other = await ask(bus, by="operator"), await ask(bus, by="operator")
    await read(bus, id=once, lease=600, once=True)
    await read(bus, id=other)

    assert (await bus.call("operator", "pause_all", now=True))["messages"] == 2
    await bus.advance(120)
    assert (await shown(bus, once))["error"]["reason"] == "stopped"
    with pytest.raises(Conflict, match="stopped"):
        await bus.call("b", "progress", id=other)

    await bus.call("operator", "resume_all")
    assert [agent["name"] for agent in (await bus.call("a", "agents"))["agents"] if agent["paused"]] == ["c"]
    assert (await read(bus, "a"), await read(bus)) == ([], [other])
    assert await bus.is_consistent()


async def halted(bus):
    agents = (await bus.call("operator", "agents"))["agents"]
    return {each["name"]: "stopped" if each.get("stopped") else "paused" for each in agents if each["paused"]}


async def test_a_stop_gives_back_the_run_that_it_cut_short(bus):
    await budget(bus, runs=1)
    first, second = await ask(bus), await ask(bus)
    assert await read(bus) == [first]
    await bus.advance(5)
    await bus.call("operator", "pause", name="b", now=True)
    await bus.advance(5)
    await bus.call("operator", "resume", name="b")
    assert await read(bus) == [first]
    assert await read(bus) == []
    assert (await shown(bus, second))["held"]["reason"] == "budget"


async def test_resuming_all_leaves_each_agent_as_it_was_before_the_stop(bus):
    await bus.call("operator", "pause", name="b")
    await bus.call("operator", "pause", name="c", now=True)
    await bus.call("operator", "pause_all", now=True)
    assert (await bus.call("operator", "resume_all"))["agents"] == 1
    assert await halted(bus) == {"b": "paused", "c": "stopped"}


@pytest.mark.parametrize(("now", "how"), [(False, "paused"), (True, "stopped")])
async def test_a_pause_of_every_agent_covers_those_that_come_during_it(bus, now, how):
    await bus.call("operator", "pause_all", now=now)
    await bus.call("operator", "resume", name="a")
    assert "resume --all" in (await bus.call("operator", "add_agent", name="new"))["warnings"][0]
    for parent in "ab":
        await bus.call(parent, "spawn", name="w")
    assert await halted(bus) == dict.fromkeys(["b", "b--w", "c", "new"], how)

    await bus.call("operator", "resume_all")
    await bus.call("operator", "add_agent", name="newer")
    assert await halted(bus) == {}
