"""Reads that name their kinds, and notes that are read under a lease."""

import asyncio

import pytest

from disco_bus import Conflict
from tests.support.watcher import PATIENCE


async def subjects(bus, **read):
    return [message["subject"] for message in (await bus.call("b", "ping_read", **read))["messages"]]


async def test_a_read_takes_only_its_kinds_and_a_late_reply_counts_as_a_reply(bus):
    question = await bus.call("b", "ping", to="a", subject="question")
    await bus.call("a", "ping", reply_to=question["id"], subject="reply")
    await bus.call("a", "ping", reply_to=question["id"], subject="late reply")
    await bus.call("a", "ping", reply_to=question["id"], subject="note in a thread", kind="note")
    await bus.call("a", "ping", to="b", subject="request")
    await bus.call("b", "ping", to="c", subject="unheard", expires_in=1)
    await bus.advance(2)

    assert await subjects(bus, kinds=["note"]) == ["note in a thread"]
    assert await subjects(bus, kinds=["stop"]) == []
    assert await subjects(bus, kinds=["request", "reply"]) == ["reply", "late reply", "request"]
    assert [m["from"] for m in (await bus.call("b", "ping_read", kinds=["notice"]))["messages"]] == ["bus"]


async def test_a_waiting_read_is_not_kept_from_its_mail_by_one_that_wants_another_kind(bus):
    for_requests = asyncio.create_task(subjects(bus, kinds=["request"], wait=PATIENCE))
    await bus.parked(1)
    for_notes = asyncio.create_task(subjects(bus, kinds=["note"], wait=PATIENCE))
    await bus.parked(2)

    await bus.call("a", "ping", to="b", subject="note", kind="note")
    assert await for_notes == ["note"]
    await bus.call("a", "ping", to="b", subject="request")
    assert await for_requests == ["request"]


@pytest.mark.parametrize(("ack", "again"), [(True, ["news"]), (False, [])])
async def test_a_dropped_note_is_offered_again_only_if_its_reader_meant_to_acknowledge_it(bus, ack, again):
    await bus.call("a", "ping", to="b", subject="news", kind="note")
    await bus.call("b", "ping_read", lease=5, ack=ack)
    await bus.advance(6)
    await bus.advance(60)

    assert await subjects(bus) == again


async def test_a_deferred_note_returns_and_an_acknowledged_one_does_not(bus):
    note = await bus.call("a", "ping", to="b", subject="news", kind="note")
    await bus.call("b", "ping_read", lease=5, ack=True)
    await bus.call("b", "defer", id=note["id"], seconds=0)
    assert await subjects(bus, lease=5, ack=True) == ["news"]

    await bus.call("b", "ack", id=note["id"])
    await bus.advance(600)

    assert (await bus.history(note))[-2:] == ["picked_up", "acknowledged"]
    assert await bus.is_consistent()


async def test_a_note_that_failed_alerts_once_and_can_be_retried(bus):
    note = await bus.call("a", "ping", to="b", subject="news", kind="note")
    await bus.call("b", "ping_read", lease=5, ack=True)
    failed = await bus.call("b", "ack", id=note["id"], error="no such table")
    await bus.advance(600)

    assert (failed["state"], failed["error"]["reason"]) == ("FAILED", "handler")
    assert len(await bus.alerts()) == 1
    assert (await bus.call("a", "show", id=note["id"]))["error_text"] == "no such table"
    await bus.call("operator", "retry", id=note["id"])
    assert await subjects(bus) == ["news"]


async def test_a_request_cannot_be_acknowledged(bus):
    request = await bus.call("a", "ping", to="b", subject="work")
    await bus.call("b", "ping_read", lease=5, ack=True)

    with pytest.raises(Conflict, match="a reply ends it"):
        await bus.call("b", "ack", id=request["id"])


async def test_a_prune_keeps_a_note_that_is_in_hand(bus):
    note = await bus.call("a", "ping", to="b", subject="news", kind="note")
    await bus.call("b", "ping_read", lease=3600, ack=True)
    await bus.advance(600)
    assert (await bus.call("operator", "prune", before="1min"))["messages"] == 0

    await bus.call("b", "ack", id=note["id"])
    await bus.advance(600)
    assert (await bus.call("operator", "prune", before="1min"))["messages"] == 1
