"""Sending, reading and replying."""

import asyncio
import re

import pytest

from disco_bus.model.errors import Conflict, Invalid, NotFound, UnknownAgent


async def test_one_exchange_passes_through_every_state_in_order(bus):
    sent = await bus.call("a", "ping", to="b", subject="styles", body={"text": "Find three"})
    assert (sent["state"], sent["kind"], sent["from"], sent["duplicate"]) == ("DELIVERED", "request", "a", False)
    assert re.fullmatch(r"bus-1-\d{8}T\d{6}", sent["tracking_id"])
    assert "body" not in sent

    (read,) = (await bus.call("b", "ping_read"))["messages"]
    assert (read["state"], read["body"], read["attempt"]) == ("PICKED_UP", {"text": "Find three"}, 1)

    reply = await bus.call("b", "ping", reply_to=sent["tracking_id"], body="Done")
    assert (reply["to"], reply["subject"], reply["kind"], reply["outcome"]) == ("a", "re: styles", "reply", "done")
    assert reply["tracking_id"].startswith("bus-reply-2-")
    closed = await bus.call("a", "show", id=sent["id"])
    assert closed["state"] == "REPLIED"
    assert closed["created_at"] <= closed["delivered_at"] <= closed["picked_up_at"] <= closed["replied_at"]
    assert await bus.history(sent) == ["sent", "delivered", "picked_up", "replied"]


async def test_a_misspelt_recipient_is_refused_with_the_nearest_name_and_gets_no_mailbox(serve):
    bus = await serve({"agents": {"a": {}, "reviewer": {}}})
    with pytest.raises(UnknownAgent, match="Did you mean 'reviewer'"):
        await bus.call("a", "ping", to="reviwer", subject="s")
    assert [agent["name"] for agent in (await bus.call("a", "agents"))["agents"]] == ["a", "operator", "reviewer"]
    assert (await bus.call("operator", "search"))["messages"] == []


async def test_names_compare_without_case_and_keep_their_spelling(serve):
    bus = await serve({"agents": {"a": {}, "CodeBot": {}}})
    assert (await bus.call("a", "ping", to="codebot", subject="s"))["to"] == "CodeBot"
    assert len((await bus.call("CODEBOT", "ping_read"))["messages"]) == 1


async def test_looking_is_never_a_pickup(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    first = await bus.call("b", "inbox")
    assert await bus.call("b", "inbox") == first == await bus.call("operator", "inbox", agent="b")
    for operation in ("show", "thread", "task"):
        await bus.call("b", operation, id=sent["id"])
    await bus.call("b", "search", q="s")
    for outsider in ("a", "operator"):
        assert (await bus.call(outsider, "ping_read", id=sent["id"]))["messages"][0]["first_read"] is False
    assert await bus.history(sent) == ["sent", "delivered"]


async def test_a_page_of_the_inbox_gives_the_true_total(bus):
    for number in range(25):
        await bus.call("a", "ping", to="b", subject=f"s{number}", priority=number % 3)
    page = await bus.call("b", "inbox", limit=5)
    assert (len(page["messages"]), page["total"]) == (5, 25)
    listed = page["messages"]
    while page["next"]:
        page = await bus.call("b", "inbox", limit=5, cursor=page["next"])
        listed += page["messages"]
    mail = await bus.call("b", "ping_read")
    assert len(listed) == 25
    assert [m["id"] for m in mail["messages"]] == [m["id"] for m in listed[:20]]
    assert mail["remaining"] == 5


async def test_each_inbox_filter_lists_what_it_counts(bus):
    answered = await bus.call("a", "ping", to="b", subject="answered")
    await bus.call("b", "ping", reply_to=answered["id"])
    await bus.call("a", "ping", to="b", subject="working")
    await bus.call("b", "ping_read")
    await bus.call("a", "ping", to="b", subject="new")
    await bus.call("a", "ping", to="b", subject="note", kind="note")
    for agent, chosen, subjects in [
        ("b", "unread", ["new", "note"]),
        ("b", "owed", ["working", "new"]),
        ("a", "awaiting", ["working", "new"]),
        ("b", "awaiting", []),
        ("b", "all", ["note", "new", "working", "answered"]),
    ]:
        page = await bus.call(agent, "inbox", filter=chosen)
        assert ([m["subject"] for m in page["messages"]], page["total"]) == (subjects, len(subjects))


async def test_a_message_is_first_read_only_once(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    reads = [(await bus.call("b", "ping_read", id=sent["id"]))["messages"][0] for _ in range(2)]
    assert [read["first_read"] for read in reads] == [True, False]
    assert (await bus.history(sent)).count("picked_up") == 1


async def test_mail_is_handed_out_by_priority_then_rank_then_age(serve):
    bus = await serve({"agents": {"a": {}, "boss": {"rank": 1}, "b": {}}})
    for sender, subject, priority in [("a", "4", 4), ("a", "5", 4), ("boss", "3", 4), ("a", "2", 0), ("boss", "1", 0)]:
        await bus.call(sender, "ping", to="b", subject=subject, priority=priority)
    assert [m["subject"] for m in (await bus.call("b", "ping_read"))["messages"]] == list("12345")


async def test_a_repeated_send_is_one_message(bus):
    ping = {"to": "b", "subject": "s", "body": [1], "key": "k"}
    receipts = await asyncio.gather(*(bus.call("a", "ping", **ping) for _ in range(10)))
    assert {receipt["id"] for receipt in receipts} == {1}
    assert sorted(receipt["duplicate"] for receipt in receipts) == [False] + [True] * 9
    async with bus.request("a", "POST", "/v1/ping", json=ping) as again:
        assert again.status == 200
    async with bus.request("c", "POST", "/v1/ping", json=ping) as from_another:
        assert from_another.status == 201


@pytest.mark.parametrize("change", [{"body": [2]}, {"subject": "t"}, {"to": "c"}, {"priority": 1}, {"kind": "note"}])
async def test_other_content_under_a_used_key_is_a_conflict(bus, change):
    ping = {"to": "b", "subject": "s", "body": [1], "key": "k"}
    await bus.call("a", "ping", **ping)
    with pytest.raises(Conflict):
        await bus.call("a", "ping", **ping | change)


async def test_a_repeated_read_gives_the_same_mail(bus):
    for subject in "xyz":
        await bus.call("a", "ping", to="b", subject=subject)
    first = await bus.call("b", "ping_read", limit=2, key="k")
    assert await bus.call("b", "ping_read", limit=2, key="k") == first
    assert (await bus.call("c", "ping_read", key="k"))["messages"] == []
    assert [m["subject"] for m in (await bus.call("b", "ping_read", key="next"))["messages"]] == ["z"]


async def test_a_repeated_reply_stays_a_reply(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    first, second = [await bus.call("b", "ping", reply_to=sent["id"], key="k") for _ in range(2)]
    assert second == first | {"duplicate": True}


async def test_a_stranger_cannot_reply_and_neither_can_anyone_to_nothing(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    for agent, reference in [("c", sent["id"]), ("b", 99), ("b", "bus-1-20200101T000000"), ("b", 10**30), ("b", "x")]:
        with pytest.raises(NotFound):
            await bus.call(agent, "ping", reply_to=reference, body="done")
    assert await bus.history(sent) == ["sent", "delivered"]


async def test_a_reply_implies_the_pickup(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    await bus.call("b", "ping", reply_to=sent["id"], outcome="declined")
    assert await bus.history(sent) == ["sent", "delivered", "picked_up", "replied"]
    assert (await bus.call("a", "task", id=sent["id"]))["state"] == "rejected"


async def test_of_two_racing_replies_one_closes_and_the_other_is_kept_as_a_note(bus):
    sent = await bus.call("a", "ping", to="b", subject="s")
    replies = await asyncio.gather(*(bus.call("b", "ping", reply_to=sent["id"], body=n) for n in (1, 2)))
    late, closing = sorted(replies, key=lambda receipt: receipt["kind"])
    assert (closing["kind"], closing["warnings"]) == ("reply", [])
    assert (late["kind"], late["outcome"]) == ("note", None)
    assert "already REPLIED" in late["warnings"][0]
    assert len((await bus.call("a", "ping_read"))["messages"]) == 2


@pytest.mark.parametrize("writer", ["a", "operator"])
async def test_only_the_recipient_closes_a_request(bus, writer):
    sent = await bus.call("a", "ping", to="b", subject="s")
    receipt = await bus.call(writer, "ping", reply_to=sent["id"], kind="reply")
    assert receipt["kind"] == "note"
    assert "only its recipient" in receipt["warnings"][0]
    assert (await bus.call("a", "show", id=sent["id"]))["state"] == "DELIVERED"


async def test_a_question_back_and_a_delegation_leave_the_request_open(bus):
    sent = await bus.call("a", "ping", to="b", subject="x" * 200)
    question = await bus.call("b", "ping", reply_to=sent["id"], kind="request")
    delegated = await bus.call("b", "ping", reply_to=sent["id"], to="c")
    answer = await bus.call("a", "ping", reply_to=question["id"])
    assert [(m["to"], m["kind"]) for m in (question, delegated, answer)] == [
        ("a", "request"),
        ("c", "request"),
        ("b", "reply"),
    ]
    assert answer["subject"] == question["subject"] == "re: " + "x" * 196
    assert {m["thread_id"] for m in (question, delegated, answer)} == {sent["id"]}
    assert (await bus.call("a", "show", id=sent["id"]))["state"] == "DELIVERED"


@pytest.mark.parametrize(
    ("ping", "named"),
    [
        ({"subject": "s"}, "`to`"),
        ({"to": "b"}, "`subject`"),
        ({"to": "b", "subject": "s", "kind": "reply"}, "`reply_to`"),
        ({"to": "b", "subject": "s", "outcome": "done"}, "`outcome`"),
        ({"to": "bus", "subject": "s"}, "reads no mail"),
    ],
)
async def test_a_ping_that_makes_no_sense_says_what_is_missing(bus, ping, named):
    with pytest.raises(Invalid, match=named):
        await bus.call("a", "ping", **ping)


async def test_a_refused_operation_spoils_nothing_in_its_batch_and_spends_no_id(bus):
    calls = (bus.call("a", "ping", to="b" if number % 2 else "nobody", subject="s") for number in range(40))
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(result, UnknownAgent) for result in results[::2])
    assert sorted(receipt["id"] for receipt in results[1::2]) == list(range(1, 21))
    assert await bus.is_consistent()


async def test_a_body_with_its_keys_in_another_order_is_the_same_content(bus):
    await bus.call("a", "ping", to="b", subject="s", body={"x": 1, "y": 2}, key="k")
    assert (await bus.call("a", "ping", to="b", subject="s", body={"y": 2, "x": 1}, key="k"))["duplicate"]
    with pytest.raises(Conflict):
        await bus.call("a", "ping", to="b", subject="s", body={"y": 2, "x": True}, key="k")


async def test_a_batch_is_one_commit_and_can_be_repeated(bus):
    pings = [{"to": "b", "subject": "s", "body": number, "key": f"k{number}"} for number in [*range(999), 0]]
    before = await bus.bus._store.reader.counters()
    receipts = (await bus.call("a", "pings", pings=pings))["receipts"]
    assert [(r["id"], r["duplicate"]) for r in receipts] == [*((n, False) for n in range(1, 1000)), (1, True)]
    assert (await bus.bus._store.reader.counters()).commits == before.commits + 1
    async with bus.request("a", "POST", "/v1/pings", json={"pings": pings}) as again:
        assert again.status == 200
    assert (await bus.call("b", "inbox"))["total"] == 999
    assert await bus.is_consistent()


async def test_one_bad_ping_refuses_its_whole_batch_by_its_place(bus):
    asked = await bus.call("b", "ping", to="a", subject="s")
    with pytest.raises(UnknownAgent, match=r"pings\.2: "):
        await bus.call("a", "pings", pings=[{"reply_to": 1}, {"to": "b", "subject": "s"}, {"to": "x", "subject": "s"}])
    with pytest.raises(Invalid, match="1000"):
        await bus.call("a", "pings", pings=[{"to": "b", "subject": "s"}] * 1001)
    assert await bus.history(asked) == ["sent", "delivered"]
    assert (await bus.call("a", "ping", to="b", subject="s"))["id"] == 2
