"""Cancel, reassign, pause and the depth limit."""

import asyncio

import pytest

from disco_bus.model.errors import Conflict, Forbidden, NotFound


async def test_mail_cancelled_before_its_pickup_is_never_offered(bus):
    await bus.call("a", "ping", to="b", subject="s")
    with pytest.raises(Forbidden):
        await bus.call("b", "cancel", id=1)
    for _ in range(2):
        cancelled = await bus.call("a", "cancel", id=1)
        assert (cancelled["state"], cancelled["already_read"]) == ("CANCELLED", False)
    assert (await bus.call("b", "ping_read"))["messages"] == await bus.notices("a") == []


async def test_a_cancel_after_the_pickup_tells_the_canceller_the_worker_and_the_sender(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read")
    waiting = asyncio.create_task(bus.call("a", "wait", id=1, timeout=60))
    cancelled = await bus.call("operator", "cancel", id=1, reason="not needed")
    assert cancelled["already_read"]
    assert (await waiting)["message"]["state"] == "CANCELLED"
    assert await bus.notices("a") == await bus.notices("b") == ["cancelled"]
    with pytest.raises(Conflict, match="cancelled"):
        await bus.call("b", "progress", id=1)
    assert "cancelled" in (await bus.call("b", "ping", reply_to=1))["warnings"][0]


async def test_a_race_between_a_cancel_and_a_reply_has_one_winner(bus):
    for number in range(10):
        sent = await bus.call("a", "ping", to="b", subject="s")
        calls = [bus.call("a", "cancel", id=sent["id"]), bus.call("b", "ping", reply_to=sent["id"])]
        order = -1 if number % 2 else 1
        cancel, reply = (await asyncio.gather(*calls[::order], return_exceptions=True))[::order]
        state = (await bus.call("a", "show", id=sent["id"]))["state"]
        assert (state, reply["kind"], isinstance(cancel, Conflict)) in [
            ("CANCELLED", "note", False),
            ("REPLIED", "reply", True),
        ]


async def test_a_reassigned_request_keeps_its_waiter_and_only_its_new_recipient_closes_it(bus):
    await bus.call("a", "ping", to="b", subject="s", body="needle")
    await bus.call("b", "ping_read")
    waiting = asyncio.create_task(bus.call("a", "wait", id=1, timeout=60))
    assert (await bus.call("operator", "reassign", id=1, to="c"))["state"] == "DELIVERED"
    assert await bus.notices("b") == ["reassigned"]
    assert "reassigned to c" in (await bus.call("b", "ping", reply_to=1))["warnings"][0]
    for agent, found in [("a", 1), ("b", 0), ("c", 1)]:
        assert len((await bus.call(agent, "search", q="needle"))["messages"]) == found
    assert (await bus.call("c", "inbox", filter="all"))["messages"][0]["id"] == 1
    await bus.call("c", "ping", reply_to=1)
    assert (await waiting)["reply"]["from"] == "c"
    with pytest.raises(Conflict):
        await bus.call("operator", "reassign", id=1, to="b")
    assert await bus.is_consistent()


async def test_a_failed_request_can_be_reassigned(serve, dead_url):
    bus = await serve(
        {"agents": {"a": {}, "b": {"method": "http", "url": dead_url}, "c": {}}, "retry": {"attempts": 1}}
    )
    await bus.until(await bus.call("a", "ping", to="b", subject="s"), "failed")
    moved = await bus.call("operator", "reassign", id=1, to="c")
    assert (moved["state"], moved["error"]) == ("DELIVERED", None)


async def test_a_pause_holds_mail_old_and_new_and_resume_releases_it_in_order(bus):
    await bus.call("a", "ping", to="b", subject="2")
    assert (await bus.call("operator", "pause", name="b"))["messages"] == 1
    await bus.watcher.poll()
    for subject, priority in [("3", 4), ("1", 0)]:
        held = await bus.call("a", "ping", to="b", subject=subject, priority=priority)
        assert (held["state"], held["held"]["reason"]) == ("SENT", "paused")
        assert "paused" in held["warnings"][0]
    assert (await bus.call("b", "ping_read"))["messages"] == await bus.alerts() == []
    assert await bus.notices("a") == ["paused"] * 3
    reading = asyncio.create_task(bus.call("b", "ping_read", wait=60))
    assert (await bus.call("operator", "resume", name="b"))["messages"] == 3
    assert [message["subject"] for message in (await reading)["messages"]] == ["1", "2", "3"]
    assert await bus.is_consistent()


async def test_a_paused_asker_can_still_wait_for_its_answer(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("operator", "pause", name="a")
    await bus.call("b", "ping", reply_to=1, body="answer")
    assert len(await bus.alerts()) == 1
    assert (await bus.call("a", "wait", id=1))["reply"]["body"] == "answer"
    assert (await bus.call("operator", "resume", name="a"))["messages"] == 0


@pytest.mark.parametrize("other", ["b", "a"])
@pytest.mark.parametrize("kind", [{}, {"kind": "request"}])
async def test_auto_responders_are_held_at_the_depth_limit_with_one_alert_until_a_retry(serve, other, kind):
    bus = await serve({"agents": {"a": {}, "b": {}}, "limits": {"thread_depth": 4}})

    async def run_until_quiet():
        written = []
        while mail := [
            (n, m) for n in "ab" for m in (await bus.call(n, "ping_read"))["messages"] if m["from"] != "bus"
        ]:
            written += [await bus.call(name, "ping", reply_to=message["id"], **kind) for name, message in mail]
        return written

    await bus.call("a", "ping", to=other, subject="s")
    *passed, held = await run_until_quiet()
    assert (len(passed), held["held"]["reason"]) == (4, "depth")
    assert (await bus.call("a", "ping", reply_to=passed[-1]["id"], kind="note"))["held"]
    assert len(await bus.alerts()) == 1
    await bus.call("operator", "retry", id=held["id"])
    assert len(await run_until_quiet()) == 5
    assert len(await bus.alerts()) == 2


async def test_a_stranger_cannot_steer_what_it_cannot_see(bus):
    await bus.call("a", "ping", to="b", subject="s")
    for operation, arguments in [("cancel", {}), ("progress", {}), ("defer", {"seconds": 1}), ("why", {})]:
        with pytest.raises(NotFound):
            await bus.call("c", operation, id=1, **arguments)
    for operation, arguments in [
        ("reassign", {"id": 1, "to": "c"}),
        ("pause", {"name": "b"}),
        ("resume", {"name": "b"}),
    ]:
        with pytest.raises(Forbidden):
            await bus.call("a", operation, **arguments)


async def test_a_canceller_is_told_that_a_former_recipient_had_read_it(bus):
    await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping_read")
    await bus.call("operator", "reassign", id=1, to="c")
    assert (await bus.call("a", "cancel", id=1))["already_read"]
