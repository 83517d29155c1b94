"""What the API takes, and how it refuses the rest."""

import asyncio
import json

import pytest

from disco_bus.model.errors import Invalid, RateLimited, TooLarge


def ping_with(body_text):
    return f'{{"to": "b", "subject": "s", "body": {body_text}}}'.encode()


BAD_PINGS = {
    "not-json": (b"{nope", 400),
    "not-an-object": (b"[1]", 400),
    "not-utf8": (b'{"to": "b", "subject": "\xe9\xe9"}', 400),
    "names-its-sender": (b'{"to": "b", "subject": "s", "from": "operator"}', 400),
    "half-a-pair-in-a-name": (b'{"to": "b", "subject": "s", "\\ud800": 1}', 400),
    "half-a-pair-in-the-subject": (b'{"to": "b", "subject": "\\ud800"}', 400),
    "nul-in-the-subject": (b'{"to": "b", "subject": "a\\u0000"}', 400),
    "nul-in-the-key": (b'{"to": "b", "subject": "s", "key": "\\u0000"}', 400),
    "two-line-subject": (b'{"to": "b", "subject": "a\\nb"}', 400),
    "blank-subject": (b'{"to": "b", "subject": " "}', 400),
    "long-subject": (json.dumps({"to": "b", "subject": "x" * 201}).encode(), 400),
    "priority-8": (b'{"to": "b", "subject": "s", "priority": 8}', 400),
    "priority-true": (b'{"to": "b", "subject": "s", "priority": true}', 400),
    "nan": (ping_with("NaN"), 400),
    "too-many-digits": (ping_with("9" * 5000), 400),
    "65-deep": (ping_with("[" * 65 + "]" * 65), 400),
    "900-deep": (ping_with('{"a":' * 900 + "1" + "}" * 900), 400),
    "100000-deep": (ping_with("[" * 100_000 + "]" * 100_000), 400),
    "body-over-the-limit": (ping_with(json.dumps("x" * 2**20)), 413),
    "request-over-the-limit": (b" " * 2**22, 413),
}


async def test_a_bad_ping_gets_its_status_and_stores_nothing(bus):
    for case, (data, status) in BAD_PINGS.items():
        async with bus.request("a", "POST", "/v1/ping", data=data) as response:
            error = (await response.json())["error"]
        assert (case, response.status, error["code"]) == (case, status, "invalid" if status == 400 else "too_large")
    assert (await bus.call("operator", "events"))["events"] == []


async def test_any_json_value_comes_back_to_the_letter(bus):
    for text in [
        '"a\\u0000b"',
        '"\\ud800"',
        "123456789012345678901234567890",
        "[18446744073709551616,19933688932870350000,-9223372036854775809]",
        "0.1234567890123456789012345",
        '["\\ud800",1E+400,0.12345678901234567890123]',
        "1.10",
        "1E+400",
        "-0.0",
        '{"é":["😀",null,true,{}]}',
        '""',
        "[" * 64 + "]" * 64,
    ]:
        async with bus.request("a", "POST", "/v1/ping", data=ping_with(text)) as response:
            assert response.status == 201
        assert (await bus.call("b", "inbox"))["total"] == 1
        async with bus.request("b", "POST", "/v1/ping_read") as response:
            assert f'"body":{text},' in await response.text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_request_saved_on_windows_reads_like_a_clean_one(bus, encoding):
    data = '{"to": "b",\r\n "subject": "café"}\r\n'.encode(encoding)
    async with bus.request("a", "POST", "/v1/ping", data=data) as response:
        assert (await response.json())["subject"] == "café"


async def test_the_body_limit_counts_bytes_of_json_however_the_request_escapes_them(serve):
    bus = await serve({"agents": {"a": {}}, "limits": {"body_bytes": 100}})
    assert (await bus.call("a", "ping", to="a", subject="s", body="é" * 49))["body_bytes"] == 100
    with pytest.raises(TooLarge, match="101 bytes"):
        await bus.call("a", "ping", to="a", subject="s", body="é" * 49 + "x")


async def test_a_read_of_large_mail_stops_at_a_page_of_bytes_and_says_what_remains(bus):
    for _ in range(10):
        await bus.call("a", "ping", to="b", subject="s", body="x" * 1_000_000)
    mail = await bus.call("b", "ping_read")
    assert (len(mail["messages"]), mail["remaining"]) == (8, 2)


async def test_an_unknown_argument_is_refused_by_name(bus):
    with pytest.raises(Invalid, match=r"Unknown parameter 'query'\. .*\bq\b"):
        await bus.call("a", "search", query="anything")
    with pytest.raises(Invalid, match=r"Unknown field 'replyTo'\. Did you mean 'reply_to'"):
        await bus.call("a", "ping", replyTo=1)
    with pytest.raises(Invalid, match="Did you mean 'picked_up'"):
        await bus.call("a", "events", type="pickedup")


async def test_bad_addresses_and_parameters_get_json_errors(bus):
    for method, path, status in [
        ("GET", "/v1/nothing", 404),
        ("GET", "/v1/ping", 405),
        ("POST", "/v1/ping?to=b", 400),
        ("GET", "/v1/search?q=a&q=b", 400),
        ("GET", "/v1/search?since=tuesday", 400),
        ("GET", "/v1/search?cursor=x", 400),
        ("GET", "/v1/inbox?limit=501", 400),
        ("GET", "/v1/inbox?cursor=7", 400),
        ("GET", f"/v1/events?after={2**63}", 400),
        ("GET", f"/v1/messages/{2**64}", 404),
        ("GET", "/v1/messages/%00", 404),
    ]:
        async with bus.request("a", method, path) as response:
            assert (path, response.status) == (path, status)
            assert set((await response.json())["error"]) == {"code", "message"}


async def test_an_agent_past_its_rate_waits_and_others_do_not(serve):
    bus = await serve({"agents": {"a": {}, "b": {}}, "limits": {"sends_per_minute": 2}})
    for key in "xy":
        await bus.call("a", "ping", to="b", subject="s", key=key)
    async with bus.request("a", "POST", "/v1/ping", json={"to": "b", "subject": "s"}) as response:
        assert response.status == 429
        assert 1 <= int(response.headers["Retry-After"]) <= 30
    assert (await bus.call("a", "ping", to="b", subject="s", key="x"))["duplicate"]
    await bus.call("b", "ping", to="a", subject="s")
    await bus.advance(30)
    await bus.call("a", "ping", to="b", subject="s")
    with pytest.raises(RateLimited):
        await bus.call("a", "ping", to="b", subject="s")
    assert (await bus.call("b", "inbox"))["total"] == 3


async def test_a_malformed_request_leaves_its_token_out_of_the_log(bus, caplog):
    reader, writer = await asyncio.open_connection(*bus.url.removeprefix("http://").split(":"))
    writer.write(f"GET /v1/me HTTP/1.1\r\nAuthorization: Bearer {bus.token('a')}\r\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "malformed" in caplog.text
    assert bus.token("a") not in caplog.text


@pytest.mark.parametrize("extra", [{"examples": ["\ud800"]}, {"anything": [[1]]}])
async def test_a_skill_that_could_not_be_served_is_refused(bus, extra):
    skill = {"id": "s", "name": "s", "description": "s", "tags": [], **extra}
    with pytest.raises(Invalid, match="skills"):
        await bus.call("operator", "add_agent", name="x", skills=[skill])


async def test_a_prune_refuses_a_unit_that_may_mean_months(bus):
    with pytest.raises(Invalid, match="180d"):
        await bus.call("operator", "prune", before="6m")
    assert (await bus.call("operator", "prune", before="6min"))["messages"] == 0
