"""`/v1/ws`, spoken frame by frame."""

import aiohttp
import pytest

from disco_bus.server.api import socket as server_side


def connect(bus, agent):
    headers = {"Authorization": f"Bearer {bus.token(agent)}"}
    return bus.session.ws_connect(f"{bus.url}/v1/ws", headers=headers, max_msg_size=0)


def ping(number, **more):
    return {"id": number, "op": "ping", "args": {"to": "b", "subject": str(number), **more}}


async def test_pipelined_calls_start_in_order_and_a_parked_one_holds_up_none(bus):
    async with connect(bus, "a") as socket:
        await socket.send_json({"id": "parked", "op": "ping_read", "args": {"wait": 60}})
        for number in range(1, 21):
            await socket.send_json(ping(number))
        answers = [await socket.receive_json() for _ in range(20)]
        assert [(answer["id"], answer["result"]["id"]) for answer in answers] == [(n, n) for n in range(1, 21)]
        await bus.call("b", "ping", reply_to=1, body="late")
        assert (await socket.receive_json())["result"]["messages"][0]["body"] == "late"


@pytest.mark.parametrize("wrong", [{"to": "nobody"}, {"from": "operator"}, {"body": "x" * 2**20}, {"reply_to": 9}])
async def test_a_refusal_is_the_same_as_over_http_and_the_socket_carries_on(bus, wrong):
    async with bus.request("a", "POST", "/v1/ping", json=ping(1, **wrong)["args"]) as response:
        expected = await response.json()
    async with connect(bus, "a") as socket:
        await socket.send_json(ping(1, **wrong))
        assert await socket.receive_json() == {"id": 1, **expected}
        await socket.send_json([ping(2)])
        assert (await socket.receive_json())[0]["result"]["id"] == 1


async def test_a_malformed_call_is_refused_and_a_malformed_frame_ends_the_socket(bus):
    async with connect(bus, "a") as socket:
        for call in (
            7,
            {"op": "me"},
            {"id": 1, "op": "pong"},
            {"id": 1, "op": "me", "to": "b"},
            {"id": 1, "op": "me", "args": []},
        ):
            await socket.send_json(call)
            assert (await socket.receive_json())["error"]["code"] == "invalid"
        await socket.send_str("{nope")
        assert (await socket.receive_json())["id"] is None
        assert (await socket.receive()).data == 1007


async def test_an_aborted_read_is_handed_nothing(bus):
    async with connect(bus, "b") as socket:
        await socket.send_json({"id": 1, "op": "ping_read", "args": {"wait": 60}})
        await bus.parked(1)
        await socket.send_json({"id": 1, "op": "abort"})
        await bus.parked(0)
        assert await bus.history(await bus.call("a", "ping", to="b", subject="s")) == ["sent", "delivered"]


async def test_calls_in_flight_are_bounded_and_end_with_their_socket(bus):
    async with connect(bus, "b") as socket:
        reads = [{"id": n, "op": "ping_read", "args": {"wait": 60}} for n in range(server_side.MAX_IN_FLIGHT + 1)]
        await socket.send_json(reads)
        (refused,) = await socket.receive_json()
        assert (refused["id"], refused["error"]["code"]) == (server_side.MAX_IN_FLIGHT, "unavailable")
        await bus.parked(server_side.MAX_IN_FLIGHT)
    await bus.parked(0)


async def test_a_revoked_token_ends_its_socket_and_cannot_open_another(bus):
    async with connect(bus, "a") as socket:
        revoked = connect(bus, "a")
        await bus.call("operator", "issue_token", name="a", rotate=True)
        assert (await socket.receive()).data == 1008
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await revoked
