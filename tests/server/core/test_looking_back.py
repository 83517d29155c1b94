"""Paging the log backwards, and counting the last day's requests."""

import pytest

from disco_bus.model.errors import Forbidden, Invalid
from disco_bus.server.core.history import log, outcomes
from tests.conftest import TRIO


@pytest.fixture
async def bus(serve, database):
    return await serve(TRIO | database())


async def backwards(bus, **filters):
    page, pages = {"next": 2**62, "more": True}, []
    while page["more"]:
        page = await bus.call("operator", "events", before=page["next"], **filters)
        pages.insert(0, page["events"])
    return pages


async def test_paging_backwards_finds_what_paging_forwards_does(bus, monkeypatch):
    monkeypatch.setattr(log, "WINDOW", 5)
    monkeypatch.setattr(log, "OUTPUT_BYTES", 100)
    monkeypatch.setattr(log, "OUTPUTS_AT_ONCE", 1)
    await bus.call("a", "ping", to="b", subject="job")
    for line in range(7):
        await bus.call("b", "progress", id=1, output=[{"stream": "stdout", "text": f"{line}" * 60}])
        await bus.call("a", "pings", pings=[{"to": "c", "subject": "other"}] * 3)

    for filters in ({}, {"type": "picked_up,output"}, {"thread": 1}, {"to": "c", "type": "sent"}, {"after": 20}):
        page, forwards = {"next": filters.get("after", 0), "more": True}, []
        while page["more"]:
            page = await bus.call("operator", "events", **filters | {"after": page["next"]})
            forwards += page["events"]
        pages = await backwards(bus, limit=4, **filters)
        assert [event for page in pages for event in page] == forwards
        assert all(0 < len(page) <= 4 for page in pages)
    assert [len(page) for page in await backwards(bus, type="output")] == [1] * 7
    assert (await bus.call("c", "events", before=2**62, type="output"))["events"] == []
    for clash in ({"wait": 1}, {"tail": 1}):
        with pytest.raises(Invalid, match="before"):
            await bus.call("operator", "events", before=5, **clash)


async def test_the_last_days_requests_are_counted_by_outcome_with_the_median_wait(bus):
    assert (await bus.call("operator", "outcomes"))["median_answer_seconds"] is None
    await bus.call("a", "ping", to="b", subject="the day before")
    await bus.advance(25 * 3600)
    sent = (await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 5))["receipts"]
    await bus.call("a", "ping", to="b", subject="not a request", kind="note")
    for request, outcome, seconds in zip(sent, ("done", "declined", "error"), (100, 500, 2 * 3600), strict=False):
        await bus.advance(seconds)
        await bus.call("b", "ping", reply_to=request["id"], outcome=outcome)
    await bus.call("a", "cancel", id=sent[3]["id"])

    day = await bus.call("operator", "outcomes")
    assert day["totals"] == {"done": 1, "declined": 1, "error": 1, "failed": 0, "cancelled": 1, "open": 1}
    assert (len(day["hours"]), day["estimated"]) == (24, [])
    assert day["hours"].index(day["totals"]) in (20, 21)
    assert 600 <= day["median_answer_seconds"] < 700
    with pytest.raises(Forbidden):
        await bus.call("a", "outcomes")


async def test_a_busy_day_is_estimated_and_says_so_but_its_few_errors_are_all_counted(bus, monkeypatch):
    monkeypatch.setattr(outcomes, "MOST", 200)
    await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}, {"to": "b", "subject": "s", "kind": "note"}] * 400)
    await bus.call("b", "ping", reply_to=1, outcome="error")

    day = await bus.call("operator", "outcomes")
    assert day["estimated"] == ["done", "open", "median_answer_seconds"]
    assert day["totals"]["error"] == 1
    assert 320 < day["totals"]["open"] < 480
