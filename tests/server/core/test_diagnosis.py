"""Presence, `why` and `status`."""

import asyncio
import json

import pytest


async def agent_view(bus, name):
    return next(agent for agent in (await bus.call("operator", "agents"))["agents"] if agent["name"] == name)


async def test_a_receipt_says_that_its_recipient_has_long_been_away_and_how_much_is_waiting(bus):
    await bus.call("b", "inbox")
    for _ in range(10):
        assert (await bus.call("c", "ping", to="b", subject="s", kind="note"))["warnings"] == []
    await bus.advance(4 * 86400)
    receipt = await bus.call("a", "ping", to="b", subject="s")
    assert (receipt["state"], receipt["warnings"]) == ("DELIVERED", ["b was last seen 4d ago, and has 10 waiting."])


async def test_any_call_is_a_heartbeat_that_costs_no_write_and_a_parked_reader_stays_online(bus):
    before = await bus.bus._store.reader.counters()
    assert (await agent_view(bus, "b"))["last_seen"] is None
    await bus.call("a", "heartbeat", status="compiling")
    reading = asyncio.create_task(bus.call("b", "ping_read", wait=60))
    await bus.parked(1)
    assert (await agent_view(bus, "a"))["online"]
    await bus.advance(600)
    a, b = await agent_view(bus, "a"), await agent_view(bus, "b")
    assert (a["online"], a["status"], b["online"]) == (False, "compiling", True)
    assert await bus.bus._store.reader.counters() == before
    reading.cancel()


async def test_presence_is_saved_at_the_poll(bus):
    await bus.call("a", "heartbeat", status="compiling")
    await bus.watcher.poll()
    restarted = type(bus.bus.presence)(bus.bus._store, bus.bus.clock)
    await restarted.sync()
    assert (restarted.status("a"), restarted.is_online("a")) == ("compiling", True)


async def test_why_follows_a_delegation_to_its_cause_and_shows_each_agent_only_its_part(serve, dead_url):
    agents = {"a": {}, "b": {}, "deployer": {"method": "http", "url": dead_url}}
    bus = await serve({"agents": agents, "retry": {"attempts": 1}})
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read")
    delegated = await bus.call("b", "ping", reply_to=1, to="deployer", subject="private")
    await bus.until(delegated, "failed")

    why = await bus.call("operator", "why", id=1)
    assert why["summary"].startswith("a waits on b, which waits on deployer.")
    assert "connection refused" in why["summary"]
    assert why["next_step"] == f"disco-bus retry {delegated['tracking_id']}"
    assert [link["id"] for link in why["chain"]] == [1, 2]

    own = await bus.call("a", "why", id=1)
    assert "cannot see" in own["summary"]
    assert not any(word in json.dumps(own) for word in ("deployer", "private", "refused", delegated["tracking_id"]))


@pytest.mark.parametrize("one_thread", [True, False])
async def test_why_names_a_cycle(bus, one_thread):
    for number, (sender, to) in enumerate(["ab", "bc", "ca"]):
        await bus.call(sender, "ping", to=to, subject="s", **({"reply_to": number} if one_thread and number else {}))
        await bus.call(to, "ping_read")
    why = await bus.call("operator", "why", id=1)
    assert why["cycle"] == ["a", "b", "c"]
    assert why["summary"].startswith("a waits on b, which waits on c, which waits on a: a cycle")
    own = await bus.call("a", "why", id=1)
    assert ("cycle" in own["summary"], [link["id"] for link in own["chain"]]) == (True, [1, 3])


async def test_a_question_back_is_no_cycle_and_unrelated_requests_are_no_cause(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping", to="c", subject="unrelated")
    why = await bus.call("operator", "why", id=1)
    assert (len(why["chain"]), why["next_step"].split()[1]) == (1, "read")
    await bus.call("b", "ping", reply_to=1, kind="request")
    why = await bus.call("a", "why", id=1)
    assert (why["cycle"], why["next_step"].split()[1]) == ([], "reply")


@pytest.mark.parametrize("new_thread", [False, True], ids=["question", "cycle"])
async def test_a_request_that_never_arrived_is_the_cause_and_not_its_recipient(bus, new_thread):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read")
    await bus.call("operator", "pause", name="a")
    await bus.call("b", "ping", **({"to": "a", "subject": "t"} if new_thread else {"reply_to": 1, "kind": "request"}))
    why = await bus.call("operator", "why", id=1)
    assert ("a is paused" in why["summary"], why["next_step"], why["cycle"]) == (True, "disco-bus agent resume a", [])


async def test_status_lists_the_worst_first_with_true_counts(bus):
    await bus.call("a", "ping", to="c", subject="overdue")
    await bus.call("c", "ping_read")
    for _ in range(3):
        await bus.call("a", "ping", to="b", subject="stale")
    await bus.call("a", "ping", to="b", subject="failed", expires_in=100)
    await bus.advance(20_000)
    status = await bus.call("operator", "status", limit=3)
    assert [(m["subject"], m["trouble"]) for m in status["stuck"]] == [(t, t) for t in ("failed", "overdue", "stale")]
    assert {trouble: n for trouble, n in status["counts"].items() if n} == {"failed": 1, "overdue": 1, "stale": 3}
    assert [(agent["owed"], bool(agent["oldest_open_at"])) for agent in status["agents"][:2]] == [(0, False), (3, True)]
    assert [m["subject"] for m in (await bus.call("c", "status"))["stuck"]] == ["overdue"]


async def ask(bus, to="b", **options):
    return await bus.call("a", "ping", to=to, subject="job", **options)


@pytest.mark.parametrize("ending", ["cancelled", "declined"])
async def test_why_gives_the_step_that_mends_a_chain_and_then_follows_the_copy(bus, ending):
    root = await ask(bus)
    step = (await ask(bus, "c", after=[(await ask(bus, "c", after=[root["id"]]))["id"]]))["id"]
    if ending == "cancelled":
        await bus.call("a", "cancel", id=root["id"])
    else:
        await bus.call("b", "ping", reply_to=root["id"], outcome="declined")
    await bus.advance(0)

    again = f"disco-bus replay {root['tracking_id']} --include-answered --apply"
    assert (await bus.call("operator", "why", id=step))["next_step"] == again
    assert [each["next_step"] for each in (await bus.call("operator", "status"))["stuck"]] == [again]
    assert len(await bus.alerts()) == (ending == "declined")
    senders = await bus.call("a", "why", id=step)
    assert senders["next_step"] is None and "Only the operator can take it further" in senders["summary"]

    (copy,) = (await bus.call("operator", "replay", ids=[root["id"]], include_answered=True, apply=True))["messages"]
    await bus.advance(0)
    assert f"b has not read {copy['tracking_id']}" in (await bus.call("a", "why", id=step))["summary"]


async def test_why_shows_the_error_before_the_next_try_and_names_the_agent_fallen_back_from(bus):
    number = (await ask(bus, retries=1, fallback=["c"]))["id"]
    await bus.call("b", "ping", reply_to=number, body="no compiler", outcome="error")
    waiting = await bus.call("a", "why", id=number)
    assert waiting["error_text"] == "no compiler" and "fell back" not in waiting["summary"]

    await bus.advance(60)
    await bus.call("b", "ping_read", id=number)
    await bus.call("b", "ping", reply_to=number, body="still none", outcome="error", attempt=2)
    assert "It fell back from b." in (await bus.call("a", "why", id=number))["summary"]
    (moved,) = (await bus.call("c", "ping_read", id=number))["messages"]
    await bus.call("c", "ping", reply_to=number, attempt=moved["attempt"])
    answered = await bus.call("a", "why", id=number)
    assert answered["summary"].startswith("c answered") and answered["summary"].endswith("It fell back from b.")
    assert "error_text" not in answered
