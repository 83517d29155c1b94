"""Leases, progress and defer."""

import asyncio
import time

import pytest

from disco_bus import Client
from disco_bus.model.errors import Conflict, Forbidden, TooLarge


async def claim(bus, lease=100):
    return [(m["id"], m["attempt"]) for m in (await bus.call("b", "ping_read", lease=lease))["messages"]]


async def lose_lease(bus):
    await bus.advance(100)
    assert await claim(bus) == [], "the backoff comes first"
    await bus.advance(300)


async def test_a_dead_readers_request_returns_as_attempt_2_and_its_late_reply_closes_nothing(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    assert await claim(bus) == [(1, 1)]
    await lose_lease(bus)
    assert await claim(bus) == [(1, 2)]

    late = await bus.call("b", "ping", reply_to=1)
    assert late["kind"] == "note"
    assert "attempt 2" in late["warnings"][0]
    before = await bus.call("a", "show", id=1)
    for operation, arguments in [("progress", {"text": "t"}), ("defer", {"seconds": 1, "attempt": 1})]:
        with pytest.raises(Conflict, match="attempt 2"):
            await bus.call("b", operation, id=1, **arguments)
    assert await bus.call("a", "show", id=1) == before
    assert (await bus.call("b", "ping", reply_to=sent["id"], attempt=2))["kind"] == "reply"
    assert await bus.is_consistent()


async def test_an_attempt_whose_lease_ran_out_may_still_finish_until_another_claims_it(bus):
    for _ in range(2):
        await bus.call("a", "ping", to="b", subject="s")
    await claim(bus)
    await bus.advance(100)
    assert (await bus.call("b", "ping", reply_to=1, attempt=1))["kind"] == "reply"
    await bus.advance(300)
    resumed = await bus.call("b", "progress", id=2, attempt=1)
    assert (resumed["state"], resumed["attempt"], "lease_until" in resumed) == ("PICKED_UP", 1, True)
    assert await claim(bus) == []
    assert await bus.is_consistent()


async def test_a_request_that_outlasts_its_attempts_is_abandoned_and_its_sender_told(serve):
    bus = await serve({"agents": {"a": {}, "b": {}}, "retry": {"attempts": 2}})
    await bus.call("a", "ping", to="b", subject="s")
    for attempt in (1, 2):
        assert await claim(bus) == [(1, attempt)]
        await lose_lease(bus)
    assert (await bus.call("a", "wait", id=1))["message"]["error"]["reason"] == "abandoned"
    assert await bus.notices("a") == ["failed"]
    await bus.call("operator", "retry", id=1)
    assert await claim(bus) == [(1, 1)]


async def test_a_key_whose_lease_ran_out_does_not_bring_back_anothers_work(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read", lease=100, key="k")
    await lose_lease(bus)
    await claim(bus)
    assert (await bus.call("b", "ping_read", lease=100, key="k"))["messages"] == []


async def test_a_lease_does_not_bring_back_a_note(bus):
    await bus.call("a", "ping", to="b", subject="s", kind="note")
    await claim(bus)
    await lose_lease(bus)
    assert await claim(bus) == []


async def test_progress_renews_the_lease_and_the_overdue_clock_and_the_asker_keeps_waiting(serve):
    bus = await serve({"agents": {"a": {}, "b": {}}, "overdue_seconds": 90})
    sent = await bus.call("a", "ping", to="b", subject="s")
    await claim(bus)
    waiting = asyncio.create_task(bus.call("a", "wait", id=1, timeout=60))
    for said in ({"text": "tests running", "key": "k"}, {}, {"text": "tests running", "key": "k"}):
        await bus.advance(30 if "text" in said else 80)
        assert (await bus.call("b", "progress", id=1, **said))["state"] == "PICKED_UP"
    assert await bus.history(sent) == ["sent", "delivered", "picked_up", "progress"]
    assert "tests running" in (await bus.call("a", "why", id=1))["summary"]
    with pytest.raises(Forbidden):
        await bus.call("a", "progress", id=1)
    assert not waiting.done()
    await bus.call("b", "ping", reply_to=1)
    assert (await waiting)["reply"]


async def test_a_deferral_spends_no_attempt_shows_why_and_ends_on_time(bus):
    await bus.call("a", "ping", to="b", subject="s")
    for earlier in range(7):
        assert await claim(bus) == [(1, 1)]
        await bus.call("b", "defer", id=1, seconds=3 * 3600, reason="usage limit")
        assert (await bus.call("a", "inbox"))["total"] == ((earlier + 1) * 3 * 3600 >= bus.bus.settings.overdue_seconds)
        assert "usage limit" in (await bus.call("a", "why", id=1))["summary"]
        await bus.advance(3 * 3600 - 60)
        assert await claim(bus) == []
        await bus.advance(60)
    assert (await bus.notices("a"), await bus.alerts()) == (["deferred"], [])
    assert await bus.is_consistent()


async def test_one_long_deferral_tells_the_sender_at_once_shows_in_status_and_can_be_cut_short(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "defer", id=1, seconds=3_600_000)

    assert await bus.notices("a") == ["deferred"]
    (stuck,) = (await bus.call("operator", "status"))["stuck"]
    assert (stuck["trouble"], stuck["next_step"]) == ("deferred", f"disco-bus retry {sent['tracking_id']}")
    await bus.call("b", "defer", id=1, seconds=7_200_000)
    assert await bus.notices("a") == ["deferred"] * 2
    await bus.call("operator", "retry", id=1)
    assert (await claim(bus), (await bus.call("operator", "status"))["stuck"]) == ([(1, 1)], [])


async def test_an_imported_lease_gets_one_more_period(bus, serve, database, tmp_path):
    sent = await bus.call("a", "ping", to="b", subject="s")
    await claim(bus)
    other = await serve(database(), home=tmp_path / "other")
    await other.advance(1000)
    async with bus.request("operator", "GET", "/v1/export") as export:
        await other.request("operator", "POST", "/v1/import", data=await export.read())
    await other.advance(0)
    assert (await other.history(sent))[-1] == "picked_up"
    await other.call("operator", "issue_token", name="b")  # It has no file in this home until now.
    assert (await other.call("b", "ping", reply_to=1))["kind"] == "reply"


async def test_a_deferred_push_comes_again_under_a_new_webhook_id(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}})
    await bus.call("a", "ping", to="b", subject="s")
    first = await hook.next()
    await bus.call("b", "defer", id=1, seconds=0.01)
    assert (await hook.next()).headers["webhook-id"] != first.headers["webhook-id"]


async def test_after_the_machine_sleeps_a_lease_gets_one_more_period(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    await claim(bus)
    bus.bus.clock.slept += 1_000_000
    await bus.advance(0)
    await bus.advance(80)
    assert (await bus.history(sent))[-1] == "picked_up"
    await bus.advance(20)
    assert (await bus.history(sent))[-1] == "lease_expired"


def test_after_a_restart_deadlines_fire_and_a_lease_gets_one_more_period(start_watcher, database):
    watcher = start_watcher(database() | {"agents": {"a": {}, "b": {}}})
    with Client("a") as a, Client("b") as b:
        leased = a.ping("b", "leased")
        b.ping_read(lease=3)
        expiring = a.ping("b", "expiring", expires_in=0.3)
        watcher.kill()
        killed = time.time()
        watcher.start()
        assert a.wait(expiring, timeout=30).message.state == "FAILED"
        (lost,) = a.events(message=leased, type="lease_expired", wait=30).events
        assert lost.at.timestamp() > killed + 3


async def test_work_read_once_fails_when_its_lease_is_lost_and_no_bulk_retry_runs_it_again(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read", lease=100, once=True)
    await lose_lease(bus)
    assert (await bus.call("a", "show", id=1))["error"]["reason"] == "abandoned"
    assert (await bus.notices("a"), (await bus.call("operator", "retry_all", to="b"))["retried"]) == (["failed"], 0)


async def test_a_deadline_for_the_pickup_ends_with_the_pickup(bus):
    for more in ({}, {"expires_in": 500}, {}):
        await bus.call("a", "ping", to="b", subject="s", pickup_in=100, **more)
    await bus.call("b", "ping_read", limit=2)
    for seconds, states in [(100, ["PICKED_UP", "PICKED_UP", "FAILED"]), (400, ["PICKED_UP", "FAILED", "FAILED"])]:
        await bus.advance(seconds)
        assert [(await bus.call("a", "show", id=number))["state"] for number in (1, 2, 3)] == states


async def test_output_is_logged_once_for_each_key_and_is_bounded(bus, monkeypatch):
    monkeypatch.setattr("disco_bus.server.core.mail.work.MAX_OUTPUT_BYTES", 200)
    await bus.call("a", "ping", to="b", subject="s")
    output = [{"stream": "stdout", "text": "a\0é"}, {"stream": "stderr", "base64": "/w=="}]
    for _ in range(2):
        await bus.call("b", "progress", id=1, output=output, key="k")
    with pytest.raises(TooLarge):
        await bus.call("b", "progress", id=1, output=[{"stream": "stdout", "text": "x" * 150}])
    assert [event["data"] for event in (await bus.call("a", "events", type="output"))["events"]] == [{"output": output}]
