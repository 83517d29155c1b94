"""Subscriptions, publications and announcements of presence."""

import pytest

from disco_bus.model.errors import Conflict, Forbidden, NotFound, TooLarge
from disco_bus.server.core.agents.announcements import Announcer


def recipients(published):
    return [receipt["to"] for receipt in published["receipts"]]


async def test_each_matching_mailbox_gets_one_note_in_one_commit_and_the_publisher_none(bus):
    for agent, pattern in [("a", ">"), ("b", "event.*.done"), ("b", "event.>"), ("b", "event.>"), ("c", "event.*")]:
        await bus.call(agent, "subscribe", pattern=pattern)
    await bus.call("operator", "subscribe", pattern="event.build.done")
    before = await bus.bus._store.reader.counters()
    assert recipients(await bus.call("a", "publish", channel="event.build.done", subject="s", body=1)) == [
        "b",
        "operator",
    ]
    assert (await bus.bus._store.reader.counters()).commits == before.commits + 1
    (copy,) = (await bus.call("b", "ping_read"))["messages"]
    assert (copy["kind"], copy["channel"], copy["publication"], copy["body"]) == ("note", "event.build.done", 1, 1)
    assert await bus.is_consistent()


async def test_filters_take_by_sender_or_rank_and_no_channel_means_everyone(serve):
    bus = await serve({"agents": {"Sensor": {"rank": 42}, "b": {}, "c": {}, "d": {}}})
    await bus.call("b", "subscribe", filter="from:SENSOR")
    await bus.call("c", "subscribe", filter="id:42")
    assert recipients(await bus.call("sensor", "publish", channel="x", subject="s")) == ["b", "c"]
    assert "No agent" in (await bus.call("d", "publish", channel="x", subject="s"))["warnings"][0]
    assert recipients(await bus.call("d", "publish", subject="s")) == ["Sensor", "b", "c"]


async def test_subscriptions_are_listed_removed_and_end_with_their_agent(bus):
    await bus.call("operator", "add_agent", name="d")
    for pattern in "xyz":
        await bus.call("d", "subscribe", pattern=pattern)
    await bus.call("d", "unsubscribe", pattern="y")
    with pytest.raises(NotFound):
        await bus.call("d", "unsubscribe", pattern="y")
    with pytest.raises(Forbidden):
        await bus.call("a", "unsubscribe", pattern="x", agent="d")
    page = await bus.call("d", "subscriptions", limit=1)
    rest = await bus.call("operator", "subscriptions", agent="d", cursor=page["next"])
    assert [each["pattern"] for each in page["subscriptions"] + rest["subscriptions"]] == ["x", "z"]
    await bus.call("operator", "remove_agent", name="d")
    await bus.call("operator", "add_agent", name="d")
    assert (await bus.call("d", "subscriptions"))["subscriptions"] == []


async def test_a_refusal_or_a_full_backlog_skips_one_recipient_and_warns(serve):
    agents = {"a": {}, "closed": {"accept": []}, "lazy": {}, "reader": {}}
    bus = await serve({"agents": agents, "limits": {"subscriber_backlog": 2}})
    for _ in range(3):
        published = await bus.call("a", "publish", subject="s")
        await bus.call("reader", "ping_read")
    assert (recipients(published), published["skipped"]) == (["reader"], ["closed", "lazy"])
    assert "subscriber_backlog" in published["warnings"][1]
    assert len((await bus.call("operator", "events", type="refused"))["events"]) == 3
    await bus.call("a", "ping", to="lazy", subject="direct mail is not capped")


async def test_a_repeated_publication_makes_no_more_copies_even_for_a_newcomer(bus):
    await bus.call("operator", "pause", name="b")
    publication = {"subject": "s", "kind": "request", "key": "k"}
    first = await bus.call("a", "publish", **publication)
    await bus.call("operator", "add_agent", name="d")
    again = await bus.call("a", "publish", **publication)
    assert [(r["id"], r["duplicate"]) for r in again["receipts"]] == [(r["id"], True) for r in first["receipts"]]
    with pytest.raises(Conflict):
        await bus.call("a", "publish", **publication, body="other")
    with pytest.raises(Conflict):
        await bus.call("a", "ping", to="b", **publication)


async def test_a_publication_is_bounded_and_cannot_pose_as_the_bus(bus, monkeypatch):
    with pytest.raises(Forbidden):
        await bus.call("a", "publish", channel="bus.presence.b", subject="s")
    monkeypatch.setattr("disco_bus.server.core.mail.channels.MAX_COPIED_BYTES", 100)
    with pytest.raises(TooLarge):
        await bus.call("a", "publish", subject="s", body="x" * 60)


async def test_presence_is_published_once_to_those_who_ask_for_it(serve):
    bus = await serve({"agents": {"a": {"accept": []}, "b": {}, "c": {}}})
    await bus.call("a", "subscribe", pattern="bus.presence.b")
    await bus.call("c", "subscribe", pattern=">")
    for online in (True, False, True):
        await (bus.call("b", "heartbeat") if online else bus.advance(600))
        await Announcer(bus.bus).announce_changes()
        mail = (await bus.call("a", "ping_read", wait=30))["messages"]
        assert [(m["from"], m["body"]) for m in mail] == [("bus", {"agent": "b", "online": online})]
    assert (await bus.call("c", "inbox"))["total"] == 0
