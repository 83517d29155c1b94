"""Where a feature joins the core: a rule in the gate, a source of timers, and an option."""

import asyncio

import pytest

from disco_bus.model.errors import Conflict
from disco_bus.server.core.mail import gates
from disco_bus.server.core.timers import Source


async def test_one_rule_in_the_gate_holds_mail_however_it_comes_to_be_offered(bus, monkeypatch):
    await bus.call("a", "ping", to="b", subject="deferred")
    await bus.call("a", "ping", to="c", subject="reassigned")

    def closed(bus, tx, message, to, occasion):
        return gates.Objection("depth", "b is closed") if to.name == "b" else None

    monkeypatch.setattr(gates, "GATES", (*gates.GATES, closed))
    offered = [
        await bus.call("a", "ping", to="b", subject="sent"),
        await bus.call("b", "defer", id=1, seconds=0),
        await bus.call("operator", "reassign", id=2, to="b"),
        await bus.call("operator", "retry", id=2),
        (await bus.call("a", "publish", subject="published"))["receipts"][0],
    ]
    assert [message["held"]["detail"] for message in offered] == ["b is closed"] * 5


async def test_a_timer_that_is_no_messages_wakes_the_bus(bus):
    due, rang = [], asyncio.Event()

    async def next_due(reader):
        return min(due, default=None)

    async def run_out(core, tx, limit, awake_since):
        due.clear()
        rang.set()

    async def set_timer(tx):
        due.append(tx.now + 20)
        tx.save_records("test", {"due": due[0]})
        tx.wake_timers_at(due[0])

    bus.watcher.timers.sources.append(Source(next_due, run_out))
    await bus.bus._store.writer.submit(set_timer)
    await asyncio.wait_for(rang.wait(), 10)


@pytest.mark.parametrize("other", [{"priority": 0}, {"choices": ["no"]}, {"choices": None}, {"discord_only": True}])
async def test_a_key_is_repeated_only_with_the_same_lasting_options(bus, other):
    ping = {"to": "operator", "subject": "s", "key": "k", "choices": ["yes"]}
    await bus.call("a", "ping", **ping)
    assert (await bus.call("a", "ping", **ping, expires_in=5))["duplicate"]
    with pytest.raises(Conflict):
        await bus.call("a", "ping", **ping | other)
