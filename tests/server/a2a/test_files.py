"""File parts, to and from an exposed agent and a remote one, with the official client and server."""

import asyncio
import base64
import uuid

import httpx
import pytest
from a2a.types import Message, Part, Role, SendMessageRequest

from disco_bus import AsyncClient
from disco_bus.server.a2a.inbound.parts import INLINE_BYTES
from tests.server.a2a.test_inbound import AGENTS, rpc, send, tracked
from tests.server.a2a.test_official_client import DIALECTS, client_for
from tests.server.a2a.test_outbound import ask, calling, ending, failure
from tests.support.a2a_server import a2a_server
from tests.support.a2a_wild import task, wild_server
from tests.support.watcher import PATIENCE

BYTES = bytes(range(256)) * 4


@pytest.fixture
async def bus(serve):
    return await serve({"agents": AGENTS, "a2a_push_allow": ["127.0.0.1"]})


def raw(content, **labels):
    return {"raw": base64.b64encode(content).decode(), **labels}


async def upload(agent, name, content):
    async with AsyncClient(agent) as client:
        return (await client.upload(content, name=name)).id


async def fetch(bus, agent, file):
    async with bus.request(agent, "GET", f"/v1/files/{file['id']}") as response:
        return await response.read()


@pytest.mark.parametrize(("dialect", "streaming"), [("1.0", False), ("0.3", False), ("1.0", True), ("0.3", True)])
async def test_an_anonymous_callers_file_reaches_the_agent_and_one_comes_back(bus, dialect, streaming):
    large, long = BYTES * 4096, "words " * 20_000  # Past the limit of a body, and past what the event loop reads.
    parts = [Part(text="Look"), Part(raw=large, filename="shot.png", media_type="image/png")]
    request = SendMessageRequest(message=Message(message_id=str(uuid.uuid4()), role=Role.ROLE_USER, parts=parts))
    seen = []

    async with AsyncClient("b") as b, httpx.AsyncClient(timeout=PATIENCE) as http, asyncio.TaskGroup() as group:

        async def answer():
            (mail,) = await b.ping_read(wait=PATIENCE)
            (file,) = mail.files
            seen.extend((mail.body, file.name, file.media_type, await fetch(bus, "b", file.raw) == large))
            await b.reply(mail, long, files=[await b.upload(BYTES, name="out.pdf")])

        group.create_task(answer())
        client = await client_for(f"{bus.url}/a2a/b", dialect, streaming=streaming, httpx_client=http)
        events = [each async for each in client.send_message(request)]

    text, file = (events[-2].artifact_update.artifact if streaming else events[-1].task.artifacts[0]).parts
    assert seen == ["Look", "shot.png", "image/png", True]
    assert (text.text, file.raw, file.filename, file.media_type) == (long, BYTES, "out.pdf", "application/pdf")


async def test_a_file_with_no_room_is_an_address_that_the_callers_token_opens(bus, hook):
    sent = await send(bus, parts=[raw(BYTES, filename="in\n.bin")])
    await rpc(bus, "a", "CreateTaskPushNotificationConfig", taskId=sent["id"], url=hook.url)
    sizes = {"huge": INLINE_BYTES + 1, "middling": 2**19, "small": 3}
    files = [await upload("b", name, b"x" * size) for name, size in sizes.items()]
    await bus.call("b", "ping", reply_to=tracked(sent), files=files)

    shown = await rpc(bus, "a", "GetTask", id=sent["id"])
    while "artifactUpdate" not in (pushed := (await hook.next()).message):
        pass

    assert ["raw" in part for part in shown["artifacts"][0]["parts"]] == [False, True, True]
    assert ["raw" in part for part in pushed["artifactUpdate"]["artifact"]["parts"]] == [False, False, True]
    assert shown["history"] == sent["history"] and sent["metadata"]["subject"] == "in"
    for part, size in ((shown["artifacts"][0]["parts"][0], sizes["huge"]), (sent["history"][0]["parts"][0], 1024)):
        async with bus.request("a", "GET", part["url"].removeprefix(bus.url)) as response:
            assert len(await response.read()) == size


async def test_a_question_and_its_answer_carry_files(bus):
    sent = await send(bus)
    files = [await upload("b", "draft.txt", b"draft")]
    question = await bus.call("b", "ping", reply_to=tracked(sent), kind="request", body="This?", files=files)

    asked = (await rpc(bus, "a", "GetTask", id=sent["id"]))["status"]["message"]["parts"]
    await send(bus, taskId=sent["id"], parts=[{"raw": "-_8", "mediaType": "image/png"}])

    assert asked == [{"text": "This?"}, raw(b"draft", filename="draft.txt", mediaType="text/plain")]
    (file,) = (await bus.call("b", "wait", id=question["id"]))["reply"]["files"]
    assert (file["name"], await fetch(bus, "b", file)) == ("file.png", b"\xfb\xff")


async def test_bad_or_too_large_files_are_refused_and_a_url_is_never_fetched(bus, hook):
    bad = [[{"raw": text}] for text in ("!!!!", "A", "AAAA=", "AA\nAA")]
    for parts in (*bad, [raw(b"x")] * 11, [raw(b"x" * (INLINE_BYTES // 2 + 1))] * 2):
        assert await send(bus, parts=parts) == -32602
    old = {"messageId": "m", "role": "user", "parts": [{"kind": "file", "file": {"bytes": "!!!!"}}]}
    assert await rpc(bus, "a", "message/send", message=old) == -32602
    assert (await bus.call("operator", "verify"))["files"] == 0

    await send(bus, parts=[link := {"url": hook.url, "filename": "x.png"}])
    (mail,) = (await bus.call("b", "ping_read"))["messages"]
    assert (mail["body"], mail.get("files"), hook.received) == ({"parts": [link]}, None, [])


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_a_remote_agent_is_sent_files_and_its_own_come_with_its_reply(serve, dialect):
    async with a2a_server(dialect) as peer:
        bus = await serve(calling(peer.url))
        sent = await ask(bus, files=[await upload("a", "in.pdf", BYTES)])
        async with peer.turn() as turn:
            text, file = turn.message.parts
            await turn.answer("Done", Part(raw=BYTES[::-1], filename="out.png", media_type="image/png"))
        reply = (await ending(bus, sent))["reply"]

    assert (text.text, file.raw, file.filename, file.media_type) == ("Hello", BYTES, "in.pdf", "application/pdf")
    (made,) = reply["files"]
    assert (reply["body"], made["name"], await fetch(bus, "a", made)) == ("Done", "out.png", BYTES[::-1])


async def test_a_file_that_cannot_go_to_or_come_from_a_remote_agent_fails_the_request(serve, hook):
    async with wild_server() as wild:
        bus = await serve(calling(wild.url))
        huge = await upload("a", "huge", b"x" * (INLINE_BYTES + 1))
        assert "A2A carries" in await failure(bus, await ask(bus, files=[huge]))
        assert wild.sends == []
        for files, why in (([{"bytes": "!!!!"}], "not base64"), ([{"bytes": "AAE="}] * 11, "10 files")):
            wild.result = task("completed", ("one", [{"kind": "file", "file": file} for file in files]))
            assert why in await failure(bus, await ask(bus))

        wild.result = task("completed", ("one", [{"kind": "file", "file": {"uri": hook.url}}]))
        assert (await ending(bus, await ask(bus)))["reply"]["body"] == {"parts": [{"url": hook.url}]}
    assert hook.received == []
