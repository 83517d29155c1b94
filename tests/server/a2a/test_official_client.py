"""The SDK's client, with its default timeouts, against a real `disco-bus listen` script."""

import asyncio
import shlex
import subprocess
import sys
import uuid
from pathlib import Path

import httpx
import pytest
from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.compat.v0_3.types import AgentCard as LegacyCard
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    SendMessageRequest,
    SubscribeToTaskRequest,
    TaskState,
)
from a2a.utils.errors import TaskNotCancelableError, TaskNotFoundError

DIALECTS = ("1.0", "0.3")
SCRIPT = """
import json, sys, time
from disco_bus import Client

mail = json.load(sys.stdin)
if mail["kind"] == "request":
    with Client() as bus:
        bus.progress(mail["id"], "thinking")
        time.sleep(6)
        question = bus.ping(reply_to=mail["id"], kind="request", body="Which colour?")
        print(mail["body"], bus.wait(question, timeout=60).reply.body, end="")
"""


async def client_for(url, dialect, **options):
    if dialect == "1.0":
        return await create_client(url, ClientConfig(**options) if options else None)
    async with httpx.AsyncClient() as http:
        card = await A2ACardResolver(http, url).get_agent_card()
        assert LegacyCard.model_validate((await http.get(f"{url}/.well-known/agent-card.json")).json()).url == url
    del card.supported_interfaces[0]
    assert [interface.protocol_version for interface in card.supported_interfaces] == ["0.3"]
    return await create_client(card, ClientConfig(**options))


def saying(text, task_id=None):
    message = Message(message_id=str(uuid.uuid4()), role=Role.ROLE_USER, parts=[Part(text=text)], task_id=task_id)
    return SendMessageRequest(message=message)


def told(event):
    if event.HasField("artifact_update"):
        return event.artifact_update.artifact.parts[0].text
    status = event.task.status if event.HasField("task") else event.status_update.status
    words = [TaskState.Name(status.state).removeprefix("TASK_STATE_"), *(part.text for part in status.message.parts)]
    return " ".join(words)


async def test_a_slow_script_is_followed_and_its_question_answered_in_both_dialects(serve):
    bus = await serve({"agents": {"b": {"expose": True, "anonymous": True}}})
    Path("script.py").write_text(SCRIPT)
    listen = ["listen", "--as", "b", "--concurrency", "8", "--on-message", shlex.join([sys.executable, "script.py"])]

    async def converse(dialect, **options):
        async with await client_for(f"{bus.url}/a2a/b", dialect, **options) as client:
            asked = [event async for event in client.send_message(saying("paint it"))]
            answered = [event async for event in client.send_message(saying("red", asked[0].task.id))]
            task = await client.get_task(GetTaskRequest(id=asked[0].task.id))
        assert [message.parts[0].text for message in task.history] == ["paint it", "Which colour?", "red"]
        assert task.artifacts[0].parts[0].text == "paint it red"
        return list(map(told, asked)), list(map(told, answered))

    listener = subprocess.Popen([sys.executable, "-m", "disco_bus", *listen])
    try:
        streams = asyncio.gather(*map(converse, DIALECTS))
        streamed, blocked = await asyncio.gather(
            streams, asyncio.gather(*(converse(dialect, streaming=False) for dialect in DIALECTS))
        )
    finally:
        listener.terminate()
        await asyncio.to_thread(listener.wait)

    for asked, answered in streamed:
        assert asked == ["SUBMITTED", "WORKING", "WORKING thinking", "INPUT_REQUIRED Which colour?"]
        assert answered == ["WORKING", "paint it red", "COMPLETED"]
    assert blocked == [(["INPUT_REQUIRED Which colour?"], ["COMPLETED"])] * 2


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_a_dropped_stream_cancels_nothing_and_a_cancel_reaches_subscribers(serve, dialect):
    bus = await serve({"agents": {"a": {}, "b": {"expose": True}}})
    http = httpx.AsyncClient(headers={"Authorization": f"Bearer {bus.token('a')}"})
    async with await client_for(f"{bus.url}/a2a/b", dialect, httpx_client=http) as client:
        dropped = client.send_message(saying("hello"))
        task = (await anext(dropped)).task
        await dropped.aclose()

        following = client.subscribe(SubscribeToTaskRequest(id=task.id))
        assert told(await anext(following)) == "SUBMITTED"
        cancelled = await client.cancel_task(CancelTaskRequest(id=task.id))
        assert cancelled.status.state == TaskState.TASK_STATE_CANCELED
        assert [told(event) async for event in following] == ["CANCELED"]
        assert (await bus.call("a", "show", id=task.id))["state"] == "CANCELLED"

        with pytest.raises(TaskNotCancelableError):
            await client.cancel_task(CancelTaskRequest(id=task.id))
        with pytest.raises(TaskNotFoundError):
            await anext(client.subscribe(SubscribeToTaskRequest(id="missing")))
