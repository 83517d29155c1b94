"""An agent that leaves the config, and an agent that is given a removed one's name."""

import asyncio

import pytest

from disco_bus.model.errors import Conflict, NotFound, Unauthorized
from tests.support.watcher import call


async def drop(bus, *kept):
    await bus.edit_config(agents={name: {} for name in kept})
    await bus.watcher.poll()


async def test_an_agent_that_leaves_the_config_loses_nothing_and_all_comes_back_with_it(bus):
    token, child = bus.token("b"), (await bus.call("b", "spawn", name="w"))["token"]
    await bus.call("b", "subscribe", pattern="builds")
    await bus.call("a", "ping", to="b", subject="in hand")
    await bus.call("b", "ping_read")
    await bus.call("c", "ping", to="b", subject="unread")
    parked = asyncio.create_task(call(bus.session, bus.url, child, "ping_read", wait=60))
    await bus.parked(1)

    await drop(bus, "a", "c")
    for refused in (parked, bus.call("b", "me")):
        with pytest.raises(Unauthorized, match="suspended"):
            await refused
    assert "suspended" in (await bus.call("c", "ping", to="b", subject="new"))["warnings"][0]
    await bus.call("a", "publish", channel="builds", subject="published")
    assert (await bus.notices("a"), await bus.notices("c")) == (["suspended"], ["suspended"] * 2)
    assert [alert.text().splitlines()[0] for alert in await bus.alerts()] == ["🔒 [Bus] SUSPENDED: b"]
    assert (await bus.call("operator", "status"))["counts"]["suspended"] == 3
    assert "suspended" in (await bus.call("a", "why", id=1))["summary"]

    await drop(bus, "a", "b", "c")
    assert (bus.token("b"), (await call(bus.session, bus.url, child, "me"))["name"]) == (token, "b--w")
    assert [m["subject"] for m in (await bus.call("b", "ping_read"))["messages"]] == ["unread", "new", "published"]
    assert (await bus.call("b", "ping", reply_to=1))["kind"] == "reply"
    assert await bus.is_consistent()


async def test_a_pause_outlasts_a_suspension(bus):
    await bus.call("operator", "pause", name="b")
    await drop(bus, "a")
    await bus.call("a", "ping", to="b", subject="s")
    await drop(bus, "a", "b")
    assert (await bus.call("a", "show", id=1))["held"]["reason"] == "paused"


async def test_a_suspended_agent_can_be_taken_over_or_removed(bus):
    for name in "bc":
        await bus.call("a", "ping", to=name, subject="s")
    await drop(bus, "a")
    with pytest.raises(Conflict, match="--restore"):
        await bus.call("operator", "add_agent", name="b")

    await bus.call("operator", "add_agent", name="b", restore=True)
    await bus.watcher.poll()
    assert [m["id"] for m in (await bus.call("b", "ping_read"))["messages"]] == [1]
    assert (await bus.call("operator", "remove_agent", name="c"))["failed"] == 1


async def test_an_agent_that_is_taken_over_keeps_its_guards_and_runs_no_program(serve):
    bus = await serve({"agents": {"s": {"method": "command", "command": "cat", "accept": ["x"], "screen": "hold"}}})
    await drop(bus)
    await bus.call("operator", "add_agent", name="s", restore=True, rank=5)
    (_, agent) = (await bus.call("operator", "agents"))["agents"]
    assert agent["delivery"] == {"method": "queue", "rank": 5, "accept": [{"from": "x"}], "screen": "hold"}


@pytest.fixture
async def removed(bus):
    """The first `vm` read 1, asked 2 and left 3 unread."""
    await bus.call("operator", "add_agent", name="vm")
    await bus.call("a", "ping", to="vm", subject="old secret", kind="note")
    await bus.call("vm", "ping_read", key="read")
    await bus.call("vm", "ping", to="a", subject="old question", key="send")
    await bus.call("a", "ping", to="vm", subject="old job")
    await bus.call("vm", "heartbeat", status="old status")
    await bus.call("operator", "remove_agent", name="vm")
    await bus.advance(1)


@pytest.mark.usefixtures("removed")
async def test_a_new_agent_with_a_removed_ones_name_sees_none_of_its_mail_by_any_route(bus):
    await bus.call("operator", "add_agent", name="vm")
    assert "old status" not in str(await bus.call("a", "agents"))
    answer = await bus.call("a", "ping", reply_to=2, body="old answer")
    await bus.call("operator", "retry_all", to="vm")
    await bus.advance(86400)

    for number in (1, 2, 3, answer["id"]):
        for operation in ("show", "ping_read", "thread", "why", "wait"):
            with pytest.raises(NotFound):
                await bus.call("vm", operation, id=number)
    for wanted in ("unread", "owed", "awaiting", "all"):
        assert await bus.call("vm", "inbox", filter=wanted) == {"messages": [], "next": None, "total": 0}
    assert (await bus.call("vm", "ping_read", key="read"))["messages"] == []
    assert (await bus.call("vm", "search", q="old"))["messages"] == []
    assert (await bus.call("vm", "events"))["events"] == (await bus.call("vm", "status"))["stuck"] == []
    assert not (await bus.call("vm", "ping", to="a", subject="new", key="send"))["duplicate"]
    assert (await bus.call("vm", "ping", to="a", subject="new", key="send"))["duplicate"]

    with pytest.raises(Conflict, match="an earlier vm"):
        await bus.call("operator", "retry", id=3)
    await bus.call("operator", "reassign", id=3, to="vm")  # On purpose, and that one alone.
    assert [m["id"] for m in (await bus.call("vm", "inbox", filter="all"))["messages"]] == [3]
    assert (await bus.call("vm", "ping", reply_to=3))["kind"] == "reply"
    assert await bus.is_consistent()
    await bus.call("operator", "add_agent", name="vm", restore=True)
    assert (await bus.call("vm", "show", id=1))["subject"] == "old secret"


@pytest.mark.usefixtures("removed")
@pytest.mark.parametrize("operation", ["add_agent", "invite"])
async def test_a_removed_agent_gets_its_history_back_only_on_purpose(bus, operation):
    await bus.call("operator", operation, name="vm", restore=True)
    assert (await bus.call("operator", "inbox", agent="vm", filter="all"))["total"] == 2
    with pytest.raises(NotFound, match="nothing to restore"):
        await bus.call("operator", operation, name="never", restore=True)


async def test_a_child_that_is_spawned_again_starts_with_an_empty_mailbox(bus):
    await bus.call("a", "spawn", name="w")
    await bus.call("a", "ping", to="a--w", subject="old", kind="note")
    await bus.call("a", "remove_agent", name="a--w")
    token = (await bus.call("a", "spawn", name="w"))["token"]
    assert (await call(bus.session, bus.url, token, "search"))["messages"] == []
