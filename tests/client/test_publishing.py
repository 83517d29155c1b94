"""Channels and `messages()` through the clients, and what they leave in the feed."""

import asyncio
import logging
from contextlib import AsyncExitStack

import pytest

from disco_bus import AsyncClient, Client, Invalid
from disco_bus.model import feed
from disco_bus.server.core.agents.announcements import Announcer
from disco_bus.server.core.history import log
from disco_bus.server.delivery.log_feed import LogFeed


@pytest.fixture
async def abc(bus):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(AsyncClient(name)) for name in "abc"]


async def test_a_subscription_brings_copies_until_it_is_ended(abc):
    a, b, _ = abc
    await b.subscribe("event.>")
    await b.subscribe(filter="from:c")
    (receipt,) = (await a.publish("event.x", "s", 1)).receipts
    (copy,) = await b.ping_read()
    assert (copy.channel, copy.publication, copy.kind, copy.body) == ("event.x", receipt.id, "note", 1)
    await b.unsubscribe("event.>")
    assert [(each.pattern, each.filter) for each in await b.subscriptions()] == [(None, "from:c")]
    assert (await a.publish("event.x", "s")).receipts == []


async def test_gather_names_the_silent_and_the_refused_and_leaves_nothing_open(bus, abc):
    a, b, c = abc
    await bus.call("operator", "add_agent", name="closed", accept=[])
    # The key makes `gather` take up this publication, so that no reply races its timeout.
    await a.publish(None, "s", kind="request", key="k")
    await c.reply((await c.ping_read())[0], "no", outcome="declined")
    gathered = await a.gather(None, "s", timeout=0.05, key="k")
    assert [(reply.sender, reply.outcome) for reply in gathered.replies] == [("c", "declined")]
    assert gathered.missing == ["b", "closed"]
    assert [(await a.inbox("awaiting")).total, (await a.inbox()).total, (await b.inbox()).total] == [0, 0, 0]


async def test_gather_returns_once_all_have_answered_and_withdraws_when_interrupted(abc):
    a, b, c = abc
    await b.subscribe("q")
    gathering = asyncio.create_task(a.gather("q", "s"))
    await b.reply(await anext(b.messages()), 7)
    assert [reply.body for reply in (await gathering).replies] == [7]

    gathering = asyncio.create_task(a.gather(None, "s"))
    await b.reply(await anext(b.messages()))
    await a.events(type="picked_up", sender="b", after=(await a.events(type="replied", tail=1)).events[0].seq, wait=30)
    gathering.cancel()
    await asyncio.wait([gathering])
    assert [each.state for each in await c.inbox("all")] == ["CANCELLED"]


@pytest.mark.parametrize("wanted", ["event.*", "from:C", lambda message: message.subject == "wanted"])
async def test_a_filter_leaves_other_mail_unread_and_reads_nothing_ahead(abc, wanted):
    a, b, c = abc
    await b.subscribe(">")
    await a.pings([{"to": "b", "subject": "other"}] * 30)
    stream = b.messages(wanted)
    first = asyncio.ensure_future(anext(stream))
    for number in range(2):
        await c.publish("event.x", "wanted", number)
    assert (await first).body == 0
    assert (await b.inbox()).total == 31
    assert (await anext(stream)).body == 1
    assert [each async for each in b.messages(wanted, wait=0.05)] == []
    assert (await b.inbox()).total == 30


async def test_a_filter_picks_senders_by_rank(bus, abc):
    a, b, c = abc
    await bus.edit_config(agents={"a": {"rank": 0}, "b": {}, "c": {}})
    for sender in (a, c):
        await sender.ping("b", "s")
    for wanted, senders in [("id:1024", ["c"]), ("id:42", []), ("id:00", ["a"])]:
        assert [each.sender async for each in b.messages(wanted, wait=0)] == senders


@pytest.mark.parametrize("bad", ["a..b", "to:a", "id:2048"])
async def test_a_bad_filter_is_refused(abc, bad):
    with pytest.raises(Invalid, match="filter"):
        await anext(abc[0].messages(bad))


async def test_the_blocking_client_iterates_one_pickup_at_a_time(bus):
    def run():
        with Client("a") as a, Client("b") as b:
            a.pings([{"to": "b", "subject": subject} for subject in "xyz"])
            assert next(b.messages()).subject == "x"
            assert [each.subject for each in b.messages(lambda each: each.subject == "z", wait=0)] == ["z"]
            assert [each.subject for each in b.messages(wait=0)] == ["y"]
            assert a.gather(None, "s", timeout=0).missing == ["b", "c"]

    await asyncio.to_thread(run)


async def test_a_publication_is_one_entry_presence_is_none_and_the_digest_agrees(bus, abc):
    a, b, c = abc
    await c.subscribe("bus.presence.*")
    await a.gather(None, "roll call", timeout=0)
    await b.subscribe("x")
    await a.publish("x", "news")
    await b.ping_read()
    await Announcer(bus.bus).announce_changes()
    assert await c.ping_read(wait=30)
    entries = [entry.text() for entry in map(feed.entry_for, (await log.follow(bus.bus, 0))["events"]) if entry]
    assert [text.splitlines()[::3] for text in entries] == [
        ["📣 [Bus] a published to everyone", "Status: PUBLISHED — 2 recipients: b, c"],
        ["📣 [Bus] a published on x", "Status: PUBLISHED — 1 recipient: b"],
    ]
    assert feed.entries_among((await log.count(bus.bus, 0, feed.FEED_TYPES)).by_type) == 2


async def test_a_wide_publication_is_still_an_entry_in_the_watchers_log(bus, abc, caplog, monkeypatch):
    monkeypatch.setattr("disco_bus.server.delivery.log_feed.MAX_EVENTS", 3)
    await abc[0].publish(None, "news")
    with caplog.at_level(logging.INFO):
        await LogFeed(bus.bus, payload=False)._catch_up()
    assert "a published to everyone" in caplog.text
    assert "Too many" not in caplog.text


async def test_mail_that_a_pattern_leaves_out_does_not_make_it_go_through_the_mailbox_again(abc, monkeypatch):
    a, b, c = abc
    looks, heard, inbox, events = [], asyncio.Queue(), b.inbox, b.events

    async def listening(**arguments):
        heard.put_nowait(arguments)
        return await events(**arguments)

    monkeypatch.setattr(b, "inbox", lambda **arguments: looks.append(1) or inbox(**arguments))
    monkeypatch.setattr(b, "events", listening)
    first = asyncio.ensure_future(anext(b.messages("from:c")))
    for sender in (a, a, a, c):
        while "wait" not in await heard.get():
            pass
        await sender.ping("b", "s")
    assert ((await first).sender, len(looks)) == ("c", 2)
