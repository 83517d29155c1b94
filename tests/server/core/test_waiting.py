"""Long polls: for mail, for an answer and for events."""

import asyncio
import json


async def test_a_waiting_reader_gets_mail_in_the_commit_that_stores_it(bus):
    reading = asyncio.create_task(bus.call("b", "ping_read", wait=60))
    await bus.parked(1)
    before = await bus.bus._store.reader.counters()
    await bus.call("a", "ping", to="b", subject="s", body="hello")
    assert [message["body"] for message in (await reading)["messages"]] == ["hello"]
    assert (await bus.bus._store.reader.counters()).commits == before.commits + 1


async def test_a_wait_that_runs_out_gives_no_mail(bus):
    assert await bus.call("b", "ping_read", wait=0.05) == {"messages": [], "remaining": 0}


async def test_readers_that_share_a_name_never_get_the_same_message(bus):
    readers = [asyncio.create_task(bus.call("b", "ping_read", wait=60, limit=1)) for _ in range(30)]
    await asyncio.gather(*(bus.call("a", "ping", to="b", subject="s") for _ in range(30)))
    assert sorted(mail["messages"][0]["id"] for mail in await asyncio.gather(*readers)) == list(range(1, 31))


async def test_a_reader_that_has_left_is_handed_nothing(bus):
    reading = asyncio.create_task(bus.call("b", "ping_read", wait=60))
    await bus.parked(1)
    reading.cancel()
    await bus.parked(0)
    sent = await bus.call("a", "ping", to="b", subject="s")
    assert await bus.history(sent) == ["sent", "delivered"]


async def test_mail_that_arrives_just_as_a_wait_runs_out_is_never_dropped(bus):
    got = []
    for number in range(60):
        mail, _ = await asyncio.gather(
            bus.call("b", "ping_read", wait=number / 20_000), bus.call("a", "ping", to="b", subject="s")
        )
        got += mail["messages"]
    got += (await bus.call("b", "ping_read", limit=100))["messages"]
    assert [message["id"] for message in got] == list(range(1, 61))


async def test_wait_returns_the_reply_and_picks_it_up_for_the_asker_alone(bus):
    sent = await bus.call("a", "ping", to="b", subject="s", body="question")
    early = await bus.call("a", "wait", id=sent["id"], timeout=0.01)
    assert (early["message"]["state"], early["message"]["body"], early["reply"]) == ("DELIVERED", "question", None)

    watching = asyncio.create_task(bus.call("operator", "wait", id=sent["id"], timeout=60))
    await bus.parked(1)
    reply = await bus.call("b", "ping", reply_to=sent["id"], body="answer")
    assert (await watching)["reply"]["state"] == "DELIVERED"

    ending = await bus.call("a", "wait", id=sent["tracking_id"])
    assert (ending["message"]["state"], ending["reply"]["body"]) == ("REPLIED", "answer")
    assert await bus.call("a", "wait", id=sent["id"]) == ending
    assert await bus.history(reply) == ["sent", "delivered", "picked_up"]


async def test_waiting_for_events_passes_over_those_that_the_caller_may_not_see(bus):
    waiting = asyncio.create_task(bus.call("c", "events", wait=60))
    await bus.call("a", "ping", to="b", subject="private")
    sent = await bus.call("a", "ping", to="c", subject="s")
    page = await waiting
    assert [(event["type"], event["message_id"]) for event in page["events"]] == [
        ("sent", sent["id"]),
        ("delivered", sent["id"]),
    ]
    assert (await bus.call("c", "events", after=page["next"]))["events"] == []


async def test_the_event_stream_resumes_after_the_last_event_id(bus):
    await bus.call("a", "ping", to="b", subject="s")
    headers = {"Accept": "text/event-stream", "Last-Event-ID": "1"}
    async with bus.request("operator", "GET", "/v1/events", headers) as response:
        assert response.content_type == "text/event-stream"
        await bus.call("b", "ping_read")
        frames = [(await response.content.readuntil(b"\n\n")).decode().splitlines() for _ in range(2)]
    assert [frame[0] for frame in frames] == ["id: 2", "id: 3"]
    assert [json.loads(frame[1].removeprefix("data: "))["type"] for frame in frames] == ["delivered", "picked_up"]


async def test_a_repeated_read_finds_the_mail_that_its_half_dead_twin_picked_up(bus):
    reads = []
    for key in ("k", "other", "k"):
        reads.append(asyncio.create_task(bus.call("b", "ping_read", wait=60, key=key)))
        await bus.parked(len(reads))
    await bus.call("a", "ping", to="b", subject="s")
    bus.bus._store.writer.end_waits()
    assert [len(mail["messages"]) for mail in await asyncio.gather(*reads)] == [1, 0, 1]


async def test_senders_that_come_straight_back_share_their_commits(bus):
    batches = set()

    async def decide(tx):
        batches.add(tx._batch)
        tx.save_records("test", {"key": 1})

    async def sender(late):
        for turns in [late, *[3] * 19]:
            for _ in range(turns):  # As many turns of the loop as an answer and the next request take.
                await asyncio.sleep(0)
            await bus.bus._store.writer.submit(decide)

    await asyncio.gather(*(sender(late) for late in (0, 0, 2, 2)))
    assert len(batches) <= 22
