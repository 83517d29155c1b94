"""Delays, chains, retries and fallbacks, as an A2A caller and a remote agent meet them."""

import pytest
from google.protobuf.json_format import MessageToDict

from tests.server.a2a.test_files import upload
from tests.server.a2a.test_inbound import rpc, send, state, tracked
from tests.server.a2a.test_official_client import DIALECTS
from tests.server.a2a.test_outbound import QUICK, ask, ending, eventually, next_mail, nothing_is_tracked
from tests.server.a2a.test_pushes import CONFIG, heard_until
from tests.support.a2a_server import a2a_server


@pytest.fixture
async def bus(serve):
    return await serve(CONFIG)


def with_remote(peer):
    return {"agents": {"a": {}, "c": {}, "far": {"method": "a2a", "url": peer.url}}, "retry": QUICK}


async def task_of(bus, sent):
    return await rpc(bus, "a", "GetTask", id=sent["tracking_id"])


async def test_an_error_that_is_tried_again_never_ends_a_task(bus, hook):
    sent = await bus.call("a", "ping", to="b", subject="flaky", fallback=["c"])
    await rpc(bus, "a", "CreateTaskPushNotificationConfig", taskId=sent["tracking_id"], url=hook.url)
    await bus.call("b", "ping", reply_to=sent["id"], outcome="error", body="broke")
    meanwhile = await task_of(bus, sent)
    await bus.call("c", "ping", reply_to=sent["id"], body="fine")
    heard = await heard_until(hook, "COMPLETED")

    assert state(meanwhile) == "SUBMITTED" and "broke" not in str([meanwhile, heard])
    assert heard == [
        "WORKING",
        "The agent had an error, so it will be tried again.",
        "SUBMITTED",
        "WORKING",
        "fine",
        "COMPLETED",
    ]


async def test_a_task_whose_agent_is_lost_goes_on_with_its_fallback(serve, hook):
    bus = await serve(CONFIG | {"retry": {"attempts": 1}})
    sent = await bus.call("a", "ping", to="b", subject="s", fallback=["c"])
    await rpc(bus, "a", "CreateTaskPushNotificationConfig", taskId=sent["tracking_id"], url=hook.url)
    await bus.call("b", "ping_read", lease=60)
    await bus.advance(61)
    await bus.call("c", "ping", reply_to=(await next_mail(bus, "c"))["id"], body="fine")

    heard = await heard_until(hook, "COMPLETED")
    assert any("fallback is being tried" in each for each in heard) and "FAILED" not in heard


async def test_a_waiting_task_says_what_it_waits_for(bus):
    later = await bus.call("a", "ping", to="b", subject="s", delay=600)
    step = await bus.call("a", "ping", to="b", subject="s", after=[later["id"]])

    for sent, words in ((later, "its time"), (step, "comes after")):
        assert words in (await task_of(bus, sent))["status"]["message"]["parts"][0]["text"]
    await bus.advance(601)
    assert "message" not in (await task_of(bus, later))["status"]
    await bus.call("b", "ping", reply_to=later["id"], outcome="declined")
    await bus.until(step, "failed")
    assert state(await task_of(bus, step)) == "FAILED"


async def test_a_delayed_question_is_not_put_before_its_time(bus):
    sent = await send(bus)
    await bus.call("b", "ping", reply_to=tracked(sent), kind="request", body="Still there?", delay=600)

    async def listed():
        return (await rpc(bus, "a", "ListTasks", status="TASK_STATE_INPUT_REQUIRED"))["totalSize"]

    assert await listed() == 0
    await bus.advance(601)
    assert await listed() == 1


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_a_remote_agent_gets_a_steps_inputs_and_their_files(serve, dialect):
    async with a2a_server(dialect) as peer:
        bus = await serve(with_remote(peer))
        first = await bus.call("a", "ping", to="c", subject="count")
        await ask(bus, "Sum up", after=[first["id"]])
        await bus.call("c", "ping", reply_to=first["id"], body={"n": 2}, files=[await upload("c", "n.txt", b"two")])
        async with peer.turn() as turn:
            text, data, file = turn.message.parts

    given = {"id": first["id"], "from": "c", "subject": "count", "outcome": "done", "body": {"n": 2}}
    assert (text.text, MessageToDict(data)) == ("Sum up", {"data": {"inputs": [given | {"files": ["n.txt"]}]}})
    assert (file.raw, file.filename, file.metadata["input"]) == (b"two", "n.txt", first["id"])


async def test_a_remote_error_is_sent_again_as_a_new_task_and_then_falls_back(serve):
    async with a2a_server() as peer:
        bus = await serve(with_remote(peer))
        sent = await ask(bus, retries=1, fallback=["c"])
        for _ in range(2):
            async with peer.turn() as turn:
                await turn.failed(turn.saying("Out of memory"))
        await bus.call("c", "ping", reply_to=(await next_mail(bus, "c"))["id"], body="fine")

        assert (await ending(bus, sent))["reply"]["body"] == "fine"
        assert len({each.message_id for each in peer.messages}) == len({each.task_id for each in peer.messages}) == 2
        assert await bus.alerts() == [] and await bus.is_consistent()


async def test_a_lost_task_falls_back_and_may_come_round_as_a_new_one(serve, dead_url):
    async with a2a_server() as peer:
        config = with_remote(peer)
        config["agents"]["dead"] = {"method": "a2a", "url": dead_url}
        bus = await serve(config)
        sent = await ask(bus, fallback=["dead", "far"])
        async with peer.turn() as turn:
            await turn.cancel()
        async with peer.turn() as turn:
            await turn.answer("Bonjour")

        assert (await ending(bus, sent))["reply"]["body"] == "Bonjour"
        assert len({each.message_id for each in peer.messages}) == 2
        await eventually(lambda: nothing_is_tracked(bus))
