"""Webhooks: signing, backoff, giving up, and starting again."""

import asyncio
import json

import pytest
from standardwebhooks import Webhook

from disco_bus.model.errors import Conflict

QUICK = {"attempts": 3, "base_seconds": 0.01, "max_seconds": 0.02}
SLOW = {"attempts": 3, "base_seconds": 1000, "max_seconds": 10_000}


async def test_a_push_is_signed_and_its_200_is_a_delivery_but_no_pickup(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}})
    sent = await bus.call("a", "ping", to="b", subject="s", body={"é": 1})
    assert sent["state"] == "SENT"
    received = await hook.next()
    secret = (await bus.call("b", "webhook_secret", name="b"))["secret"]
    assert Webhook(secret).verify(received.body, received.headers)["body"] == {"é": 1}
    await bus.until(sent, "delivered")
    assert await bus.history(sent) == ["sent", "delivered"]


async def test_a_webhook_may_reply_before_it_answers_and_even_then_fail(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": QUICK})
    hook.status = 500
    hook.before_answering = lambda received: bus.call("b", "ping", reply_to=received.message["id"])
    first, second = [await bus.call("a", "ping", to="b", subject="s") for _ in range(2)]
    await bus.until(second, "replied")
    assert await bus.history(first) == ["sent", "delivered", "picked_up", "replied"]


async def test_when_tries_run_out_nothing_tries_again_until_the_operator_clears_it(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": QUICK})
    hook.status = 503
    sent = await bus.call("a", "ping", to="b", subject="s")
    failed = (await bus.call("a", "wait", id=sent["id"]))["message"]
    assert (failed["state"], failed["error"]["reason"]) == ("FAILED", "undeliverable")
    assert "503" in failed["error"]["detail"]
    assert failed["delivery_failed_at"]
    assert await bus.history(sent) == ["sent", "attempt_failed", "attempt_failed", "attempt_failed", "failed"]
    assert len({received.headers["webhook-id"] for received in hook.received}) == 1

    hook.status = 200
    await bus.advance(86400)
    await bus.watcher.poll()
    assert (await bus.call("b", "ping_read"))["messages"] == []
    await bus.until(await bus.call("a", "ping", to="b", subject="later"), "delivered")
    assert [received.message["subject"] for received in hook.received] == ["s", "s", "s", "later"]

    cleared = await bus.call("operator", "retry", id=sent["id"], key="k")
    assert (cleared["state"], cleared["error"], cleared["delivery_failed_at"]) == ("SENT", None, None)
    await bus.until(sent, "delivered")
    await bus.call("operator", "retry", id=sent["id"], key="k")
    with pytest.raises(Conflict):
        await bus.call("operator", "retry", id=sent["id"])
    assert await bus.is_consistent()


async def test_retry_after_is_honoured_when_it_is_longer_than_the_backoff(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": QUICK})
    hook.status, hook.headers = 429, {"Retry-After": "600"}
    sent = await bus.call("a", "ping", to="b", subject="s")
    assert (await bus.until(sent, "attempt_failed"))["data"]["retry_in"] == 600
    hook.status = 200
    await bus.advance(600)
    await bus.until(sent, "delivered")


async def test_410_ends_the_tries_at_once(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": SLOW})
    hook.status = 410
    await bus.until(await bus.call("a", "ping", to="b", subject="s"), "failed")
    assert len(hook.received) == 1


async def test_a_redirect_is_a_failure_and_is_not_followed(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": SLOW})
    hook.status, hook.headers = 307, {"Location": f"{hook.url}/elsewhere"}
    tried = await bus.until(await bus.call("a", "ping", to="b", subject="s"), "attempt_failed")
    assert "redirects are not followed" in tried["data"]["detail"]
    assert len(hook.received) == 1


async def test_a_secret_in_a_webhooks_address_stays_out_of_the_log(serve, dead_url, caplog):
    url = dead_url.replace("//", "//user:hunter2@") + "?token=hunter2"
    bus = await serve({"agents": {"a": {}, "b": {"method": "http", "url": url}}, "retry": QUICK})
    failed = await bus.until(await bus.call("a", "ping", to="b", subject="s"), "failed")
    assert "connection refused" in failed["data"]["detail"]
    assert "hunter2" not in json.dumps(await bus.call("operator", "events")) + caplog.text


async def test_a_stalled_agent_delays_no_other_and_gets_its_mail_in_order(serve, hook):
    bus = await serve({"agents": {"a": {}, "slow": hook.agent(timeout_seconds=100), "quick": hook.agent()}})
    released = asyncio.Event()

    async def stall(received):
        if received.message["to"] == "slow":
            await released.wait()

    hook.before_answering = stall
    await bus.call("a", "ping", to="slow", subject="1")
    await hook.next()
    last = await bus.call("a", "ping", to="slow", subject="3", priority=7)
    await bus.call("a", "ping", to="slow", subject="2", priority=0)
    await bus.until(await bus.call("a", "ping", to="quick", subject="q"), "delivered")
    released.set()
    await bus.until(last, "delivered")
    assert [received.message["subject"] for received in hook.received] == ["1", "q", "2", "3"]


async def test_a_try_that_takes_too_long_fails(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent(timeout_seconds=0.05)}, "retry": SLOW})
    hook.before_answering = lambda received: asyncio.Event().wait()
    tried = await bus.until(await bus.call("a", "ping", to="b", subject="s"), "attempt_failed")
    assert "within 0.05s" in tried["data"]["detail"]


async def test_a_reply_that_cannot_be_pushed_can_still_be_fetched(serve, dead_url):
    bus = await serve({"agents": {"a": {"method": "http", "url": dead_url}, "b": {}}, "retry": QUICK})
    sent = await bus.call("a", "ping", to="b", subject="s")
    await bus.until(await bus.call("b", "ping", reply_to=sent["id"], body="answer"), "failed")
    assert (await bus.call("a", "wait", id=sent["id"]))["reply"]["body"] == "answer"


async def test_mail_follows_a_change_of_method(serve, hook, dead_url):
    bus = await serve({"agents": {"a": {}, "b": {"method": "http", "url": dead_url}}, "retry": SLOW})
    sent = await bus.call("a", "ping", to="b", subject="s")
    await bus.until(sent, "attempt_failed")
    await bus.edit_config(agents={"a": hook.agent(), "b": {}})
    await bus.advance(1000)
    await bus.until(sent, "delivered")
    await bus.call("b", "ping", reply_to=sent["id"], body="pushed back")
    assert (await hook.next()).message["body"] == "pushed back"


async def test_a_webhook_gets_the_list_of_files_and_a_steps_inputs(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent(), "c": {}}})

    async def upload(agent, content):
        async with bus.request(agent, "POST", "/v1/files?name=x.bin", data=content) as response:
            return await response.json()

    own, made = await upload("a", b"\x00"), await upload("c", b"\xff")
    first = await bus.call("a", "ping", to="c", subject="count")
    await bus.call("a", "ping", to="b", subject="sum up", after=[first["id"]], files=[own["id"]])
    await bus.call("c", "ping", reply_to=first["id"], body=2, files=[made["id"]])
    step = (await hook.next()).message

    assert (step["files"], step["inputs"][0]["body"], step["inputs"][0]["files"]) == ([own], 2, [made])
    async with bus.request("b", "GET", f"/v1/files/{made['id']}") as response:
        assert await response.read() == b"\xff"


async def test_a_webhooks_error_is_pushed_again_under_a_new_id(serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "retry": QUICK})
    outcomes = iter(("error", "done"))
    hook.before_answering = lambda got: bus.call("b", "ping", reply_to=got.message["id"], outcome=next(outcomes))
    sent = await bus.call("a", "ping", to="b", subject="s", retries=1)

    assert (await bus.call("a", "wait", id=sent["id"]))["reply"]["outcome"] == "done"
    assert [got.headers["webhook-id"] for got in hook.received] == [sent["tracking_id"], f"{sent['tracking_id']}-1"]
