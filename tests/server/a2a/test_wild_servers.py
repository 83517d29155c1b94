"""Remote servers that are older than the SDK, or depart from the specification."""

import asyncio
from functools import partial

import aiohttp
import httpx
import pytest
from a2a.types import AgentInterface
from aiohttp import web

from disco_bus.server.a2a.outbound import interfaces, ledger, sender
from tests.server.a2a.test_outbound import ask, calling, ending, eventually, failure, next_mail, nothing_is_tracked
from tests.support.a2a_wild import NEW_PATH, OLD_PATH, rpc_error, task, text, wild_server
from tests.support.watcher import PATIENCE, call

IMPATIENT = {"timeout_seconds": 0.3}
PATIENT = {"attempts": 100, "base_seconds": 0.02, "max_seconds": 0.02}


@pytest.fixture
async def wild():
    async with wild_server() as running:
        yield running


@pytest.fixture
async def bus(serve):
    return await serve({"agents": {"a": {}}, "retry": calling("")["retry"]})


@pytest.fixture
def slow(wild):
    """A config whose `timeout_seconds` the server outlasts. Tries at connecting may run out of time too."""
    wild.blocks = True
    return calling(wild.url, far=IMPATIENT, retry=PATIENT)


async def add(bus, wild, **more):
    added = await bus.call("operator", "add_agent", name="far", method="a2a", url=wild.url, **more)
    return " ".join(added.get("warnings", ()))


async def answer(bus):
    return (await ending(bus, await ask(bus)))["reply"]["body"]


async def at_work(wild):
    return await asyncio.wait_for(wild.working.get(), PATIENCE)


@pytest.mark.parametrize("elsewhere", [{"status": 404}, {"status": 401}, {"text": "<html>Welcome</html>"}])
async def test_a_card_is_found_at_its_old_path(bus, wild, elsewhere):
    wild.card_path, wild.elsewhere = OLD_PATH, partial(web.Response, **elsewhere)
    assert await add(bus, wild) == ""
    assert await answer(bus) == "pong"


async def test_a_server_with_no_card_is_told_of_with_both_paths(bus, wild):
    wild.card_path = None
    assert f"{NEW_PATH} and {OLD_PATH}" in await add(bus, wild)


async def test_a_wildcard_address_is_called_where_the_card_was_found(bus, wild):
    wild.card["url"] = wild.card["url"].replace("127.0.0.1", "0.0.0.0")
    assert await add(bus, wild) == ""
    assert await answer(bus) == "pong"


@pytest.mark.parametrize(
    ("base", "advertised", "called"),
    [
        ("https://far.example", "http://0.0.0.0:9999/rpc", "https://far.example/rpc"),
        ("https://far.example", "http://[::]:9999", "https://far.example/"),
        ("https://far.example", "0.0.0.0:9999/rpc", "https://far.example/rpc"),
        ("https://far.example", "https://localhost:9999/rpc", "https://far.example/rpc"),
        ("https://far.example/x", "/rpc", "https://far.example/rpc"),
        ("https://far.example/x", "http://0.0.0.0:9999/rpc", "https://far.example/x/rpc"),
        ("https://far.example/x", "http://0.0.0.0:9999/x", "https://far.example/x"),
        ("http://far.example:9999/x", "http://127.0.0.1:9999/rpc", "http://far.example:9999/rpc"),
    ],
)
def test_an_address_that_holds_only_on_the_servers_machine_is_replaced(base, advertised, called):
    (usable,) = interfaces.usable([AgentInterface(url=advertised)], httpx.URL(base + NEW_PATH), has_secret=True)
    assert usable.url == called


@pytest.mark.parametrize("version", ["0.2.5", None])
async def test_a_server_of_version_0_2_is_reached(bus, wild, version):
    wild.speaks, wild.card["protocolVersion"] = "0.2", version
    assert await add(bus, wild) == ""
    assert await answer(bus) == "pong"


async def test_a_server_that_may_be_of_version_0_1_is_told_of_as_that(bus, wild):
    wild.speaks, wild.card["protocolVersion"] = "0.1", None
    await add(bus, wild)
    assert "may speak only A2A 0.1, and the bus needs 0.2 or later (after 1 try)" in await failure(bus, await ask(bus))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"protocolVersion": "0.1.0"}, "speaks A2A '0.1.0', and the bus speaks 0.2 to 1.x"),
        ({"preferredTransport": "GRPC"}, "no JSON-RPC interface, only 'GRPC'"),
        ({"url": None}, "needs `supportedInterfaces` or `url`"),
    ],
)
async def test_a_card_that_cannot_be_used_is_explained_by_add_the_failure_and_why(bus, wild, change, cause):
    wild.card |= change
    assert cause in await add(bus, wild)
    assert cause in await failure(bus, sent := await ask(bus))
    assert cause in str(list((await bus.call("a", "why", id=sent["id"])).values())).replace("\\'", "'")
    assert wild.sends == []


async def test_flaws_in_the_rest_of_a_card_do_not_cut_its_agent_off(bus, wild):
    wild.card |= {"name": None, "version": 1, "capabilities": ["streaming"], "preferredTransport": "json-rpc"}
    wild.card["skills"] = ["stray", {"id": "sums", "tags": None, "examples": "1 + 1"}]
    assert await add(bus, wild) == ""
    assert [each["name"] for each in (await bus.call("a", "agents", skill="sums"))["agents"]] == ["far"]
    assert await answer(bus) == "pong"


async def test_a_card_is_revalidated_when_its_server_says(bus, wild):
    wild.cache_control = "no-cache"
    await add(bus, wild)
    for _ in range(2):
        assert await answer(bus) == "pong"
    assert (wild.card_answers[0], wild.card_answers[-2:]) == (200, [304, 304])
    wild.card["protocolVersion"] = "0.1"
    assert "speaks A2A '0.1'" in await failure(bus, await ask(bus))


async def test_a_fresh_card_is_not_asked_for_at_each_send(bus, wild):
    wild.cache_control = "public, max-age=600"
    await add(bus, wild)
    for _ in range(4):
        await answer(bus)
    assert len(wild.card_answers) <= 2  # One for `add`, and one as the leader starts to follow the agent.


async def test_streamed_chunks_are_one_text_and_other_parts_stay_apart(bus, wild):
    await add(bus, wild)
    wild.result = task("completed", ("one", [text("The tr"), text(""), text("ain")]), ("one", [text(" leaves.")]))
    assert await answer(bus) == "The train leaves."
    first = [
        text("Hm", metadata={"thought": True}),
        text("a"),
        text("b"),
        {"kind": "data", "data": {"n": 1}},
        text("c"),
    ]
    wild.result = task("completed", ("one", first), ("two", [text("d")]))
    rest = [{"text": "ab"}, {"data": {"n": 1}}, {"text": "c"}, {"text": "d"}]
    assert await answer(bus) == {"parts": [{"text": "Hm", "metadata": {"thought": True}}, *rest]}


@pytest.mark.parametrize(
    ("status", "code", "detail"),
    [
        (400, -32602, "the A2A server refused it: No … here (after 1 try)"),
        (400, -32050, "the A2A server refused it: No … here (after 1 try)"),
        (429, -32050, "the A2A server answered 429: No … here (after 3 tries)"),
        (500, -32603, "the A2A server answered 500: No … here (after 3 tries)"),
        (400, 400, "the A2A server answered 400 (after 3 tries)"),
    ],
)
async def test_a_refusal_in_an_http_400_is_final_and_keeps_its_reason(bus, wild, home, status, code, detail):
    (home / "a2a-tokens").mkdir()
    (home / "a2a-tokens" / "far").write_text("s3cret")
    wild.refusal = partial(rpc_error, status, code, "No s3cret here")
    await add(bus, wild, token_file="far")
    assert await failure(bus, await ask(bus)) == detail
    assert len(wild.sends) == (1 if "1 try" in detail else 3)


async def test_a_server_that_answers_only_when_done_works_once_and_holds_up_no_other_mail(serve, wild, slow):
    bus = await serve(slow)
    sent = [await ask(bus), await ask(bus)]
    jobs = [await at_work(wild), await at_work(wild)]
    await bus.until(sent[1], "progress")
    assert "only when its work is done" in str(await bus.call("a", "why", id=sent[0]["id"]))
    for each, job, words in zip(sent, jobs, ("first", "second"), strict=True):
        job.set_result(task("completed", ("one", [text(words)])))
        assert (await ending(bus, each))["reply"]["body"] == words
    assert len(wild.sends) == 2
    assert await nothing_is_tracked(bus)
    assert await bus.is_consistent()


async def test_a_slow_server_may_ask_a_question_and_be_slow_again(serve, wild, slow):
    bus = await serve(slow)
    await bus.until(sent := await ask(bus), "progress")
    (await at_work(wild)).set_result(task("input-required", asks="Formal?"))
    said = await bus.call("a", "ping", reply_to=(await next_mail(bus))["id"], body="Yes")
    await bus.until(said, "picked_up")
    (await at_work(wild)).set_result(task("completed", ("one", [text("Bonjour")])))
    assert (await ending(bus, sent))["reply"]["body"] == "Bonjour"
    assert [each["message"].get("taskId") for each in wild.sends] == [None, "t"]


async def test_a_note_to_a_slow_server_is_read_when_it_answers(serve, wild, slow):
    bus = await serve(slow)
    await bus.until(sent := await ask(bus, kind="note"), "delivered")
    (await at_work(wild)).set_result(task())
    await bus.until(sent, "picked_up")
    assert len(wild.sends) == 1


async def test_a_held_call_that_breaks_fails_and_only_a_retry_sends_it_again(serve, wild, slow):
    bus = await serve(slow)
    await bus.until(sent := await ask(bus), "progress")
    (await at_work(wild)).set_result(None)
    assert "the connection broke; the server had the call and may have done the work" in await failure(bus, sent)
    assert len(wild.sends) == 1
    await bus.call("operator", "retry", id=sent["id"])
    (await at_work(wild)).set_result(task("completed", ("one", [text("pong")])))
    assert (await ending(bus, sent))["reply"]["body"] == "pong"


async def test_a_held_call_is_not_held_for_ever(serve, wild, slow, monkeypatch):
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 2)
    bus = await serve(slow)
    assert "did not answer within 2s; the server had the call" in await failure(bus, await ask(bus))
    assert len(wild.sends) == 1


async def test_cancelling_a_held_call_hangs_up(serve, wild, slow, monkeypatch):
    monkeypatch.setattr(sender, "RENEW_SECONDS", 0.05)
    bus = await serve(slow)
    await bus.until(sent := await ask(bus), "progress")
    await bus.call("a", "cancel", id=sent["id"])
    await asyncio.wait_for(wild.hung_up_on.wait(), PATIENCE)
    await eventually(partial(nothing_is_tracked, bus))


async def test_a_call_held_by_a_killed_watcher_ends_in_a_notice_and_is_not_sent_again(start_watcher, wild, slow):
    watcher = await asyncio.to_thread(start_watcher, slow)
    async with aiohttp.ClientSession() as session:
        a = partial(call, session, watcher.url, watcher.token("a"))
        sent = await a("ping", to="far", subject="translate", body="Hello")
        assert (await a("events", message=sent["id"], type="progress", wait=PATIENCE))["events"]
        watcher.kill()
        await asyncio.to_thread(watcher.start)
        ended = await a("wait", id=sent["id"], timeout=PATIENCE)
    assert "the watcher stopped before the answer came" in ended["message"]["error"]["detail"]
    assert len(wild.sends) == 1


async def test_on_a_shared_database_a_held_call_is_given_up_only_when_its_lease_ends(serve, postgres, wild, slow):
    bus = await serve(slow | {"database_url": postgres.new_database()})
    await bus.until(sent := await ask(bus), "progress")
    await bus.watcher.outbound._remotes._sender.close()  # To the leader, its holder is now some other watcher.
    await bus.advance(ledger.HOLD_SECONDS / 2)
    assert (await bus.call("a", "wait", id=sent["id"], timeout=0.5))["message"]["state"] == "PICKED_UP"
    await bus.advance(ledger.HOLD_SECONDS)
    assert "the watcher stopped before the answer came" in await failure(bus, sent)
    assert len(wild.sends) == 1
