"""Children: their names, their reach, their limits and their end."""

import asyncio
from functools import partial

import pytest

from disco_bus.model.errors import BusError, Conflict, Forbidden, RateLimited, Unauthorized
from disco_bus.server.core.agents import trees
from tests.support.watcher import call


async def spawn(bus, parent, name, **more):
    """A function that makes calls as the new child."""
    child = await parent("spawn", name=name, **more)
    return partial(call, bus.session, bus.url, child["token"])


async def test_two_parents_can_each_have_a_child_of_one_name(bus):
    children = [await spawn(bus, partial(bus.call, parent), "w1") for parent in "ab"]
    assert [((me := await child("me"))["name"], me["parent"]) for child in children] == [("a--w1", "a"), ("b--w1", "b")]
    with pytest.raises(Conflict):
        await bus.call("a", "spawn", name="W1")
    assert (await bus.call("a", "spawn", name="w1", reuse=True))["name"] == "a--w1"
    await bus.call("operator", "add_agent", name="c--taken")
    await bus.call("operator", "remove_agent", name="c--taken")
    with pytest.raises(Conflict):
        await bus.call("c", "spawn", name="taken")


async def test_a_child_reaches_only_its_family(serve):
    bus = await serve({"agents": {"a": {"accept": []}, "b": {}}})
    one, _ = [await spawn(bus, partial(bus.call, "a"), name) for name in ("one", "two")]
    grandchild = await spawn(bus, one, "x")
    for name in ("a", "a--two", "a--one--x"):
        await one("ping", to=name, subject="s")
    for sender, name in [(one, "b"), (one, "operator"), (grandchild, "a"), (grandchild, "a--two")]:
        with pytest.raises(Forbidden, match="children_may_reach"):
            await sender("ping", to=name, subject="s")
    assert (await one("publish", subject="s"))["skipped"] == ["b"]
    with pytest.raises(Forbidden, match="does not accept"):
        await bus.call("b", "ping", to="a--one", subject="round the parent's list")


async def test_spawning_is_no_way_round_an_accept_list_or_a_rate_limit(serve):
    agents = {"a": {"children_may_reach": ["*"]}, "open": {}, "picky": {"accept": ["*-worker"]}}
    bus = await serve({"agents": agents, "limits": {"sends_per_minute": 3}})
    child = await spawn(bus, partial(bus.call, "a"), "my-worker")
    with pytest.raises(Forbidden, match="does not accept"):
        await child("ping", to="picky", subject="s")
    await child("ping", to="open", subject="s")
    await bus.call("a", "ping", to="open", subject="s")
    with pytest.raises(RateLimited):
        await child("ping", to="open", subject="s")


async def test_depth_and_fan_out_are_limited(bus, monkeypatch):
    monkeypatch.setattr(trees, "MAX_CHILDREN", 1)
    parent = partial(bus.call, "a")
    for _ in range(trees.MAX_DEPTH):
        parent = await spawn(bus, parent, "x")
    for full in (parent, partial(bus.call, "a")):
        with pytest.raises(Forbidden, match="at most"):
            await full("spawn", name="y")


async def test_closing_ends_the_subtree_and_every_wait_in_it_and_keeps_the_history(bus):
    child = await spawn(bus, partial(bus.call, "a"), "w")
    grandchild = await spawn(bus, child, "x")
    up = await child("ping", to="a", subject="up")
    down = await bus.call("a", "ping", to="a--w", subject="down")
    await bus.call("a", "ping", to="a--w", subject="note", kind="note")
    waits = [
        child("wait", id=up["id"], timeout=60),
        grandchild("ping_read", wait=60),
        bus.call("a", "wait", id=down["id"], timeout=60),
    ]
    waiting = asyncio.gather(*waits, return_exceptions=True)
    await bus.parked(3)
    for outsider in (partial(bus.call, "b"), grandchild):
        with pytest.raises(BusError):
            await outsider("remove_agent", name="a--w")

    await bus.call("a", "remove_agent", name="a--w")
    async with asyncio.timeout(20):
        asked, read, ended = await waiting
    assert (type(asked), type(read), ended["message"]["state"]) == (Unauthorized, Unauthorized, "FAILED")
    assert (await bus.call("a", "show", id=up["id"]))["state"] == "CANCELLED"
    assert len(await bus.alerts()) == 1
    assert await bus.is_consistent()
