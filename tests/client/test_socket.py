import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import disco_bus
from disco_bus import AsyncClient
from disco_bus.client.transports.link import MAX_CALL_BYTES, MAX_FRAME_BYTES, frames_of
from tests.client.socket_proxy import socket_proxy


@pytest.fixture
async def relay(bus):
    async with socket_proxy(bus) as running:
        yield running


@pytest.fixture
async def a(relay):
    async with AsyncClient("a", url=relay.url) as client:
        yield client


@pytest.fixture
async def b(bus):
    async with AsyncClient("b") as client:
        yield client


async def test_the_calls_of_one_turn_share_a_frame_and_each_gets_its_own_answer(relay, a):
    *receipts, refused = await asyncio.gather(
        *(a.ping("b", str(n)) for n in range(64)), a.ping("nobody", "x"), return_exceptions=True
    )
    assert [receipt.subject for receipt in receipts] == [str(n) for n in range(64)]
    assert (type(refused), refused.status) == (disco_bus.UnknownAgent, 404)
    assert (len(relay.frames), relay.by_http) == (1, [])


@given(st.lists(st.sampled_from([2, 3, MAX_CALL_BYTES // 2, MAX_CALL_BYTES - 3, MAX_CALL_BYTES]), min_size=1))
def test_frames_keep_every_call_in_order_and_within_the_limit(sizes):
    frames = list(frames_of(b'"%b"' % (b"x" * (size - 2)) for size in sizes))
    assert max(map(len, frames)) <= MAX_FRAME_BYTES
    assert [len(call) + 2 for frame in frames for call in json.loads(frame)] == sizes


async def test_large_and_unrepeatable_calls_go_by_http_and_large_answers_by_socket(relay, a):
    for _ in range(6):
        await a.ping("a", "large", "x" * 1_000_000)
    assert [len(message.body) for message in await a.ping_read()] == [1_000_000] * 6
    with pytest.raises(disco_bus.Forbidden):
        await a.remove_agent("b")
    assert relay.by_http == ["/v1/ping"] * 6 + ["/v1/agents/b"]


@pytest.mark.parametrize("body", ["\ud800", "\0 é 🪩", 10**400 + 1, -(2**63) - 1, [0.1, {"a": None}]], ids=type)
async def test_any_json_value_comes_back_the_same(relay, a, body):
    await a.ping("a", "odd", body)
    assert (await a.ping_read())[0].body == body
    assert relay.by_http == []


@pytest.mark.parametrize(("fault", "by_http"), [("cut", 0), (1001, 0), (1007, 2), (1008, 2), (1009, 2)])
async def test_a_socket_that_ends_neither_doubles_a_send_nor_loses_a_read(relay, a, fault, by_http):
    await a.me()
    relay.faults = [fault]
    assert (await a.ping("a", "once")).duplicate
    await a.me()
    relay.faults = [fault]
    assert [message.subject for message in await a.ping_read(wait=30)] == ["once"]
    assert (await a.inbox("all")).total == 1
    assert (relay.upgrades, len(relay.by_http)) == (3, by_http)


async def test_a_dropped_answer_is_aborted_and_sent_again_with_its_key(relay, b):
    async with AsyncClient("a", url=relay.url, timeout=2) as a:
        await a.me()
        relay.faults = ["drop"]
        sending = asyncio.create_task(a.ping("b", "once"))
        await b.events(type="sent", wait=30)
        while not sending.done():
            await a.me()  # Shows that the socket itself is well.
            await asyncio.wait([sending], timeout=0.1)
    first, second = relay.calls("ping")
    assert sending.result().duplicate
    assert first["args"] == second["args"]
    assert (relay.calls("abort"), relay.upgrades) == ([{"id": first["id"], "op": "abort"}], 1)


@pytest.mark.parametrize("wait", [0, 60])
async def test_a_frozen_socket_is_replaced_even_under_a_long_wait(relay, b, wait):
    await b.ping("a", "behind the ice")
    async with AsyncClient("a", url=relay.url, timeout=2) as a, asyncio.timeout(30):
        await a.me()
        relay.faults = ["freeze"]
        assert [message.subject for message in await a.ping_read(wait=wait)] == ["behind the ice"]
    assert relay.upgrades == 2


async def test_a_reader_who_has_left_is_not_handed_mail(bus, a, b):
    reading = asyncio.create_task(a.ping_read(wait=60))
    await bus.parked(1)
    reading.cancel()
    await asyncio.wait([reading])
    await a.me()
    await b.ping("a", "still unread")
    assert (await a.inbox()).total == 1


async def test_parked_waits_never_starve_the_call_that_would_end_them(bus, relay, a, monkeypatch):
    monkeypatch.setattr("disco_bus.client.transports.async_socket.MAX_PARKED", 3)
    monkeypatch.setattr("disco_bus.client.transports.async_socket.MAX_IN_FLIGHT", 4)
    readers = asyncio.gather(*(a.ping_read(limit=1, wait=60) for _ in range(5)))
    await bus.parked(5)
    await asyncio.gather(*(a.ping("a", "wake") for _ in range(5)))
    assert len({message.id for mail in await readers for message in mail}) == 5
    assert (len(relay.calls("ping_read")), len(relay.calls("ping"))) == (3, 1)


@pytest.mark.parametrize("refusal", [302, 400, 403, 502, "stall"])
async def test_a_refused_upgrade_falls_back_on_http_and_is_tried_again_later(relay, monkeypatch, refusal):
    monkeypatch.setattr("disco_bus.client.transports.async_socket.FIRST_REST_SECONDS", 3600)
    relay.upgrade = refusal
    async with AsyncClient("a", url=relay.url, timeout=3, retry_for=0) as a:
        await asyncio.gather(a.ping("b", "one"), a.ping("b", "two"))
        await a.ping("b", "three")
        assert (relay.upgrades, len(relay.by_http)) == (1, 3)

        relay.upgrade = None
        a._session.transport._rest = 0
        await a.ping("b", "four")
        assert (relay.upgrades, len(relay.by_http), len(relay.calls("ping"))) == (2, 3, 1)


async def test_a_revoked_token_ends_a_wait_and_cannot_open_another_socket(bus):
    async with AsyncClient(url=bus.url, token=bus.token("a")) as a:
        reading = asyncio.create_task(a.ping_read(wait=60))
        await bus.parked(1)
        await bus.call("operator", "issue_token", name="a", rotate=True)
        for call in (reading, a.me()):
            with pytest.raises(disco_bus.Unauthorized):
                await call


async def test_closing_leaves_no_task_and_the_client_can_be_used_again(b):
    for _ in range(2):
        assert (await b.me()).name == "b"
        await b.close()
        assert not [task for task in asyncio.all_tasks() if task.get_name().startswith("disco-bus socket")]
