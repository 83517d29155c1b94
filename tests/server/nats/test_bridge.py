import asyncio
import json
import logging
import sys
from contextlib import AsyncExitStack

import aiohttp
import nats
import pytest

from disco_bus.model.errors import SetupError
from disco_bus.schema.config import NatsConfig, load_config
from disco_bus.server.core.mail import moves
from disco_bus.server.nats import inbound
from tests.support.listeners import eventually
from tests.support.nats import MAX_PAYLOAD, PROGRAM, NatsServer
from tests.support.watcher import PATIENCE, call

AGENTS = {"a": {}, "b": {}, "shut": {"accept": ["a"]}}


@pytest.fixture
async def server(tmp_path):
    if not PROGRAM:
        pytest.skip("nats-server is not installed")
    server = NatsServer(tmp_path)
    await server.start()
    yield server
    server.kill()


@pytest.fixture
async def connect(server):
    async with AsyncExitStack() as stack:

        async def connect():
            client = await nats.connect(server.client_url, allow_reconnect=False)
            stack.push_async_callback(client.close)
            return client

        yield connect


@pytest.fixture
async def client(connect):
    return await connect()


@pytest.fixture
def bridged(server, serve, caplog):
    caplog.set_level(logging.INFO, "disco_bus")

    async def start(config=None, **options):
        before = caplog.text.count("Connected to NATS")
        bus = await serve(
            {"agents": AGENTS, "nats": {"url": server.bridge_url, "reach": ["*"], **options}, **(config or {})}
        )
        await eventually(lambda: caplog.text.count("Connected to NATS") > before)
        return bus

    return start


async def subscribed(client, subject):
    subscription = await client.subscribe(subject)
    await client.flush()
    await client.flush()
    return subscription


async def heard(subscription):
    return json.loads((await subscription.next_msg(PATIENCE)).data)


async def asked(bus, client, payload=b"?", **options):
    answer = asyncio.create_task(client.request("agent.b.inbox", payload, PATIENCE, **options))
    request = {"from": "bus"}
    while request["from"] == "bus":  # A notice about earlier work may come first.
        [request] = (await bus.call("b", "ping_read", limit=1, wait=PATIENCE))["messages"]
    return request, answer


async def test_a_plain_client_gets_an_answer_from_a_listen_script(bridged, client, tmp_path):
    bus = await bridged()
    script = tmp_path / "answer.sh"
    script.write_text("#!/bin/sh\necho forty-two\n")
    script.chmod(0o755)
    command = ["-m", "disco_bus", "listen", "--as", "b", "--on-message", script]
    listener = await asyncio.create_subprocess_exec(sys.executable, *command)
    try:
        answer = await client.request("agent.b.inbox", b"six times seven?", PATIENCE)
    finally:
        listener.terminate()
        await listener.wait()
    assert answer.data.strip() == b"forty-two"
    request = await bus.call("operator", "show", id=answer.headers["Disco-Tracking-Id"])
    assert (request["from"], request["state"], request["body"]) == ("nats", "REPLIED", "six times seven?")
    await bus.until({"id": request["reply_id"]}, "picked_up")


async def test_events_resume_after_a_nats_restart_and_no_password_is_logged(bridged, server, connect, caplog):
    bus = await bridged()
    server.kill()
    sent = [(await bus.call("a", "ping", to="b", subject="s", body="private"))["id"] for _ in range(3)]
    await server.start(admit_bridge=False)
    events = await subscribed(await connect(), "disco.events.sent")
    await eventually(lambda: "Authorization" in caplog.text)
    server.admit_bridge()
    got = [await heard(events) for _ in sent]
    assert [event["message_id"] for event in got] == sent
    assert "private" not in json.dumps(got)
    assert "s3cret" not in caplog.text + repr(bus.watcher.config)


async def test_an_outage_at_start_up_delays_only_the_bridge(server, serve, connect):
    server.kill()
    bus = await serve({"agents": AGENTS, "nats": {"url": server.bridge_url}})
    sent = await bus.call("a", "ping", to="b", subject="s")
    await server.start(admit_bridge=False)
    events = await subscribed(await connect(), "disco.events.sent")
    server.admit_bridge()
    assert (await heard(events))["message_id"] == sent["id"]


async def test_a_reply_subject_outlives_the_watcher(server, start_watcher, client):
    watcher = start_watcher({"agents": AGENTS, "nats": {"url": server.bridge_url, "reach": ["b"]}})
    watcher.wait_for_output("Connected to NATS")
    answer = asyncio.create_task(client.request("agent.b.inbox", b"", PATIENCE))
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:
        [request] = (await call(session, watcher.url, watcher.token("b"), "ping_read", wait=PATIENCE))["messages"]
        watcher.kill()
        watcher.start()
        await call(session, watcher.url, watcher.token("b"), "ping", reply_to=request["id"], body={"n": 1})
    assert json.loads((await answer).data) == {"n": 1}


async def test_every_bad_ending_reaches_the_reply_subject(bridged, client):
    bus = await bridged(expires_in=600)
    for name, payload, code in [
        ("shut", b"", "forbidden"),
        ("nobody", b"", "unknown_agent"),
        ("b", b"\xff", "invalid"),
    ]:
        refused = await client.request(f"agent.{name}.inbox", payload, PATIENCE)
        assert json.loads(refused.data)["error"]["code"] == refused.headers["Nats-Service-Error"] == code
    endings = {
        "declined": lambda id: bus.call("b", "ping", reply_to=id, outcome="declined"),
        "error": lambda id: bus.call("b", "ping", reply_to=id, outcome="error"),
        # The body alone would fit, but not with its headers.
        "too_large": lambda id: bus.call("b", "ping", reply_to=id, body="x " * (MAX_PAYLOAD // 2 - 5)),
        "cancelled": lambda id: bus.call("operator", "cancel", id=id),
        "expired": lambda id: bus.advance(601),
    }
    for code, end in endings.items():
        request, answer = await asked(bus, client)
        await end(request["id"])
        assert (await answer).headers["Nats-Service-Error"] == code
    [notice, *_] = (await bus.call("operator", "search", from_="bus", to="nats"))["messages"]
    await bus.until(notice, "picked_up")


async def test_a_repeated_message_id_repeats_the_answer_and_not_the_work(bridged, client):
    bus, headers = await bridged(), {"Nats-Msg-Id": "once", "Disco-Subject": "sum"}
    request, answer = await asked(bus, client, b"[1, 2]", headers=headers)
    assert (request["subject"], request["body"]) == ("sum", [1, 2])
    await bus.call("b", "ping", reply_to=request["id"], body=3)
    assert (await answer).data == b"3"
    assert (await client.request("agent.b.inbox", b"[1, 2]", PATIENCE, headers=headers)).data == b"3"
    assert (await bus.call("b", "ping_read"))["messages"] == []


async def test_a_full_bridge_says_so(bridged, client, monkeypatch):
    await bridged()
    monkeypatch.setattr(inbound, "MAX_WAITING_BYTES", 3)
    assert (await client.request("agent.b.inbox", b"four", PATIENCE)).headers["Nats-Service-Error"] == "unavailable"


async def test_publications_flow_both_ways_with_no_echo_and_a_large_body_blocks_nothing(bridged, client):
    bus = await bridged(subjects=["sensor.>"], bodies=True)
    out = await subscribed(client, "disco.channel.>")
    await bus.call("b", "subscribe", pattern="sensor.>")
    await bus.call("nats", "subscribe", pattern="news")
    await client.publish("sensor.heat", b'{"c": 21}')
    [copy] = (await bus.call("b", "ping_read", wait=PATIENCE))["messages"]
    assert (copy["from"], copy["channel"], copy["body"]) == ("nats", "sensor.heat", {"c": 21})
    for body in ("x " * (MAX_PAYLOAD // 2 - 20), "small"):
        published = await bus.call("a", "publish", channel="news", subject="s", body=body)
    large, small = await heard(out), await heard(out)
    assert (large["channel"], large["too_large"], "body" in large, small["body"]) == ("news", True, False, "small")
    await bus.until(published["receipts"][0], "picked_up")


async def test_several_watchers_take_and_send_each_message_once(bridged, client, postgres):
    shared = {"database_url": postgres.new_database()}
    bus, _ = [await bridged(shared, subjects=["s.*", "s.>"]) for _ in range(2)]
    await bus.call("b", "subscribe", pattern="s.>")
    events = await subscribed(client, "disco.events.sent")
    for number in range(20):
        await client.publish("s.x" if number % 2 else "agent.b.inbox", b"%d" % number)
    ids = [(await heard(events))["message_id"] for _ in range(20)]
    last = await bus.call("a", "ping", to="shut", subject="last")
    assert [*ids, (await heard(events))["message_id"]] == list(range(1, last["id"] + 1))
    assert sorted(m["body"] for m in (await bus.call("b", "ping_read", limit=99))["messages"]) == list(range(20))


@pytest.mark.parametrize(
    "block",
    [{"subjects": [each]} for each in (">", "*.events.x", "disco.channel.a", "agent.>", "agent.b.*", "bus.x", "a..b")]
    + [{"agent": "Operator"}, {"url": "http://u:s3cret@h"}, {"url": "nats://u:s3cret/x@h"}],
)
def test_a_block_that_would_loop_or_cannot_work_is_refused(block, tmp_path):
    (file := tmp_path / "config.json").write_text(json.dumps({"nats": block}))
    with pytest.raises(SetupError, match=rf"nats\.{next(iter(block))}") as refused:
        load_config(file)
    assert "s3cret" not in str(refused.value)


async def test_imported_history_is_neither_published_nor_fed_to_the_log(bridged, client, serve, tmp_path, caplog):
    old = await serve({"agents": AGENTS}, home=tmp_path / "old")
    await old.call("operator", "ping", to="b", subject="history")
    await eventually(lambda: "history" in caplog.text)
    bus, events = await bridged(), await subscribed(client, "disco.>")
    async with old.request("operator", "GET", "/v1/export") as export:
        await bus.request("operator", "POST", "/v1/import", data=await export.read())
    news = await bus.call("operator", "ping", to="b", subject="news")
    assert (await heard(events))["message_id"] == news["id"]
    await eventually(lambda: "Subject: news" in caplog.text)
    assert caplog.text.count("Subject: history") == 1


async def test_clients_reach_only_the_listed_agents_and_share_no_conversation(bridged, client):
    async def code(name):
        return (await client.request(f"agent.{name}.inbox", b"?", PATIENCE)).headers["Nats-Service-Error"]

    assert NatsConfig().reach == []
    bus = await bridged(reach=["B*", "op*"])
    assert [await code(name) for name in ("a", "operator", "OPERATOR", "nobody")] == ["forbidden"] * 4
    assert (await bus.call("operator", "search"))["messages"] == []
    request, answer = await asked(bus, client)
    assert request["one_shot"] is True
    await bus.call("b", "ping", reply_to=request["id"], body="yes")
    assert (await answer).data == b"yes"


async def test_without_bodies_nothing_that_users_write_goes_out_but_subjects(bridged, client):
    bus, events = await bridged(), await subscribed(client, "disco.>")
    sent = await bus.call("a", "ping", to="b", subject="s", body="private", choices=["private"])
    await bus.call("b", "progress", id=sent["id"], text="private", output=[{"stream": "stdout", "text": "private"}])
    await bus.call("b", "defer", id=sent["id"], seconds=60, reason="private")
    await bus.call("a", "cancel", id=sent["id"], reason="private")
    lost = await bus.call("a", "ping", to="b", subject="s")

    async def fail(tx):
        moves.fail(bus.bus, tx, await tx.message(lost["id"]), "abandoned", "the server said: private")

    await bus.bus._store.writer.submit(fail)
    got = [await heard(events)]
    while got[-1]["type"] != "failed":
        got.append(await heard(events))
    assert {"progress", "output", "deferred", "cancelled"} < {event["type"] for event in got}
    assert "private" not in json.dumps(got)
    assert got[-1]["data"] == {"reason": "abandoned"}


async def test_a_malformed_message_costs_only_itself(bridged, server, caplog):
    bus = await bridged()
    malformed = [
        b"PUB agent.\xff.inbox 1\r\nx\r\n",
        b"PUB agent.b.inbox \xff 1\r\nx\r\n",
        b"PUB agent.\x0c.inbox 1\r\nx\r\n",
        b"PUB agent.b.inbox two\x0bparts 1\r\nx\r\n",
        b"HPUB agent.b.inbox 1 2\r\nxy\r\n",
        b"HPUB agent.b.inbox 16 17\r\nNATS/1.0 \xff\xff\xff\r\n\r\nx\r\n",
    ]
    _, stream = await asyncio.open_connection("127.0.0.1", server.port)
    stream.write(b'CONNECT {"user":"client","pass":"client","headers":true,"verbose":false}\r\n')
    for each in malformed:
        stream.write(each + b"PUB agent.b.inbox 13\r\nMSG a 1 1\r\nok\r\n")
        (message,) = (await bus.call("b", "ping_read", wait=PATIENCE))["messages"]
        assert message["body"] == "MSG a 1 1\r\nok"
    stream.close()
    assert caplog.text.count("Connected to NATS") == 1


async def test_a_heavy_payload_is_read_aside(bridged, client):
    bus = await bridged()
    for payload, body in [(b'["' + b"," * 2100 + b'"]', ["," * 2100]), (b"," * 2100, "," * 2100)]:
        await client.publish("agent.b.inbox", payload)
        assert [mail["body"] for mail in (await bus.call("b", "ping_read", wait=PATIENCE))["messages"]] == [body]
        assert bus.bus.aside._living


async def uploaded(bus, agent, content):
    async with bus.request(agent, "POST", "/v1/files?name=pay%20slip.pdf", data=content) as response:
        return await response.json()


async def test_a_named_payload_is_a_file_and_so_is_an_answer_that_is_only_one(bridged, client):
    bus = await bridged()
    headers = {"Disco-File": "caf%C3%A9.png", "Content-Type": "image/png"}
    request, answer = await asked(bus, client, b"\xff\x00", headers=headers)
    (file,) = request["files"]
    assert (request["body"], file["name"], file["media_type"], file["size"]) == (None, "café.png", "image/png", 2)
    await bus.call("b", "ping", reply_to=request["id"], files=[file["id"]])
    assert (await answer).data == b"\xff\x00" and headers.items() <= (await answer).headers.items()

    large = await uploaded(bus, "b", b"x" * (MAX_PAYLOAD + 1))
    request, answer = await asked(bus, client)
    await bus.call("b", "ping", reply_to=request["id"], body="See this", files=[large["id"]])
    assert ((await answer).data, json.loads((await answer).headers["Disco-Files"])) == (b"See this", [large])
    request, answer = await asked(bus, client)
    await bus.call("b", "ping", reply_to=request["id"], files=[large["id"]])
    assert (await answer).headers["Nats-Service-Error"] == "too_large"


@pytest.mark.parametrize("bodies", [False, True])
async def test_a_files_name_goes_out_only_with_bodies(bridged, client, bodies):
    bus = await bridged(bodies=bodies)
    news = await subscribed(client, "disco.broadcast")
    file = await uploaded(bus, "a", b"x")
    await bus.call("a", "publish", subject="s", files=[file["id"]])

    assert (await heard(news))["files"] == [file if bodies else {k: file[k] for k in ("id", "media_type", "size")}]


async def test_an_error_that_is_tried_again_goes_out_as_closing_nothing(bridged, client):
    bus = await bridged()
    events = await subscribed(client, "disco.events.*")
    sent = await bus.call("a", "ping", to="b", subject="s", fallback=["shut"])
    await bus.call("b", "ping", reply_to=sent["id"], outcome="error", body="private")
    final = await bus.call("shut", "ping", reply_to=sent["id"])
    got = [await heard(events)]
    while got[-1]["message_id"] != final["id"]:
        got.append(await heard(events))

    assert [each["type"] for each in got if each["type"] in ("errored", "replied")] == ["errored", "replied"]
    assert [each["message_id"] for each in got if "closes" in each["data"]] == [final["id"]]
    assert "private" not in json.dumps(got)
