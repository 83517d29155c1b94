import asyncio
import sys
import uuid

import httpx
import pytest
from a2a import types
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.compat.v0_3 import types as old_types
from google.protobuf.json_format import Parse

from disco_bus import AsyncClient
from disco_bus.server.a2a.inbound.pushes import configs
from tests.support.webhook import webhook

CONFIG = {
    "agents": {"a": {}, "b": {"expose": True}, "c": {}},
    "a2a_push_allow": ["127.0.0.1"],
    "retry": {"attempts": 1000, "base_seconds": 0.02, "max_seconds": 0.05},
}
CREATE, GET, DELETE = (f"{verb}TaskPushNotificationConfig" for verb in ("Create", "Get", "Delete"))
LIST = "ListTaskPushNotificationConfigs"


@pytest.fixture
async def bus(serve):
    return await serve(CONFIG)


async def rpc(bus, method, caller="a", **params):
    """The result, or the error's code."""
    call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    async with httpx.AsyncClient(verify=False, trust_env=False) as http:
        answer = await http.post(
            f"{bus.url}/a2a/b", json=call, headers={"Authorization": f"Bearer {bus.token(caller)}"}
        )
    return answer.json()["error"]["code"] if "error" in answer.json() else answer.json()["result"]


def send(bus, config=None, **fields):
    message = {"messageId": str(uuid.uuid4()), "role": "ROLE_USER", "parts": [{"text": "Review"}], **fields}
    configuration = {"returnImmediately": True, "taskPushNotificationConfig": config}
    return rpc(bus, "SendMessage", message=message, configuration=configuration)


async def new_task(bus, config=None):
    return (await send(bus, config))["task"]["id"]


def gist(received):
    ((kind, update),) = received.message.items()
    if kind == "artifactUpdate":
        return update["artifact"]["parts"][0]["text"]
    status = update["status"]
    return status["message"]["parts"][0]["text"] if "message" in status else status["state"].removeprefix("TASK_STATE_")


async def heard_until(hook, last):
    heard = [gist(await hook.next())]
    while heard[-1] != last:
        heard.append(gist(await hook.next()))
    return heard


async def until_idle(bus):
    async with asyncio.timeout(40):
        while await bus.bus._store.reader.records("a2a_push", ""):
            await asyncio.sleep(0.005)


@pytest.mark.parametrize("version", ["1.0", "0.3"])
async def test_the_official_client_manages_configs_and_receives_a_push(bus, hook, version):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {bus.token('a')}"}) as http:
        card = await A2ACardResolver(http, f"{bus.url}/a2a/b").get_agent_card()
        assert card.capabilities.push_notifications
        (interface,) = [each for each in card.supported_interfaces if each.protocol_version.startswith(version)]
        card.ClearField("supported_interfaces")
        card.supported_interfaces.append(interface)
        login = types.AuthenticationInfo(scheme="Bearer", credentials="hunter2")
        inline = types.TaskPushNotificationConfig(url=hook.url, token="mine", authentication=login)
        settings = ClientConfig(httpx_client=http, streaming=False, polling=True, push_notification_config=inline)
        client = ClientFactory(settings).create(card)
        message = types.Message(message_id="m", role=types.Role.ROLE_USER, parts=[types.Part(text="Review")])
        (sent,) = [each async for each in client.send_message(types.SendMessageRequest(message=message))]
        task = sent.task.id

        spare = types.TaskPushNotificationConfig(task_id=task, id="spare", url=f"{hook.url}/2", authentication=login)
        assert await client.create_task_push_notification_config(spare) == spare
        asked = types.GetTaskPushNotificationConfigRequest(task_id=task, id="spare")
        assert await client.get_task_push_notification_config(asked) == spare
        for _ in range(2):
            gone = types.DeleteTaskPushNotificationConfigRequest(task_id=task, id="spare")
            await client.delete_task_push_notification_config(gone)
        listing = types.ListTaskPushNotificationConfigsRequest(task_id=task)
        assert [each.url for each in (await client.list_task_push_notification_configs(listing)).configs] == [hook.url]

    await bus.call("b", "ping", reply_to=task, body="Fine")
    if version == "1.0":
        assert await heard_until(hook, "COMPLETED") == ["WORKING", "Fine", "COMPLETED"]
        assert Parse(hook.received[1].body, types.StreamResponse()).artifact_update.task_id == task
    else:
        working, done = [old_types.Task.model_validate_json((await hook.next()).body) for _ in range(2)]
        assert (working.status.state, done.status.state, done.id) == ("working", "completed", task)
        assert done.artifacts[0].parts[0].root.text == "Fine"
    headers = hook.received[0].headers
    assert (headers["Authorization"], headers["X-A2A-Notification-Token"]) == ("Bearer hunter2", "mine")
    async with bus.request("operator", "GET", "/v1/export") as export:
        assert b"hunter2" not in await export.read()


async def test_a_failed_push_is_retried_before_the_next_is_sent(bus, hook):
    async def fail_every_other(_):
        hook.status = 503 if len(hook.received) % 2 else 200

    hook.before_answering = fail_every_other
    task = await new_task(bus, {"url": hook.url})
    await bus.call("b", "ping_read", id=task)
    await bus.call("b", "progress", id=task, text="Halfway")
    await bus.call("b", "ping", reply_to=task, body="Fine")
    await heard_until(hook, "COMPLETED")
    await until_idle(bus)
    assert list(map(gist, hook.received)) == [
        each for each in ("WORKING", "Halfway", "Fine", "COMPLETED") for _ in "12"
    ]


async def test_a_question_is_pushed_and_a_late_config_gets_no_history(bus, hook):
    task = await new_task(bus)
    await bus.call("b", "ping_read", id=task)
    await rpc(bus, CREATE, taskId=task, url=hook.url)
    await bus.call("b", "ping", reply_to=task, kind="request", body="Which branch?")
    assert gist(await hook.next()) == "Which branch?"
    await send(bus, taskId=task)
    assert gist(await hook.next()) == "WORKING"


async def test_a_slow_receiver_delays_no_other(bus, hook):
    async with webhook() as slow:
        slow.before_answering = lambda _: asyncio.Event().wait()
        task = await new_task(bus, {"url": slow.url})
        await rpc(bus, CREATE, taskId=task, id="quick", url=hook.url)
        await bus.call("b", "ping_read", id=task)
        await slow.next()
        await bus.call("b", "ping", reply_to=task, body="Fine")
        assert await heard_until(hook, "COMPLETED") == ["WORKING", "Fine", "COMPLETED"]
        assert len(slow.received) == 1


async def test_replacing_a_config_redirects_what_is_undelivered_and_deleting_it_ends_the_tries(bus, hook):
    async with webhook() as broken:
        broken.status = 500
        task = await new_task(bus, {"url": broken.url})
        await rpc(bus, CREATE, taskId=task, id="other", url=broken.url)
        await bus.call("b", "ping_read", id=task)
        await broken.next()
        await rpc(bus, CREATE, taskId=task, url=hook.url)
        assert gist(await hook.next()) == "WORKING"
        await rpc(bus, DELETE, taskId=task, id="other")
        await until_idle(bus)


async def test_a_push_is_given_up_without_logging_its_secrets(serve, hook, caplog):
    bus = await serve(CONFIG | {"retry": {"attempts": 2, "base_seconds": 0.01}})
    hook.status = 500
    task = await new_task(bus, {"url": f"{hook.url}?key=hunter2", "token": "hunter2"})
    await bus.call("a", "cancel", id=task)
    await hook.next()
    await until_idle(bus)
    assert list(map(gist, hook.received)) == ["CANCELED"] * 2
    assert f"{task} was given up" in caplog.text
    assert "hunter2" not in caplog.text


async def test_a_bad_config_is_refused_and_sends_no_message(serve, hook):
    bus = await serve(CONFIG | {"a2a_push_allow": []})
    port = hook.url.removeprefix("http://127.0.0.1")
    for host in ("127.0.0.1", "localhost", "[::ffff:127.0.0.1]"):
        assert await send(bus, {"url": f"http://{host}{port}"}) == -32602
    assert (await bus.call("b", "inbox"))["total"] == 0


async def test_configs_are_bounded_and_private_to_their_caller(bus, hook):
    task = await new_task(bus)
    for bad in (
        *({"url": None}, {"url": "ftp://127.0.0.1/"}, {"url": hook.url + "x" * 2000}, {"url": "http://[::1"}),
        *({"url": hook.url.replace("//", "//me:pw@")}, {"token": "a\r\nb: c"}, {"token": "x" * 4097}, {"id": 7}),
        *({"id": "a\0"}, {"authentication": {"credentials": "x"}}, {"authentication": []}, {"taskId": None}),
    ):
        assert await rpc(bus, CREATE, **{"taskId": task, "url": hook.url} | bad) == -32602, bad
    for number in range(configs.MAX_PER_TASK):
        await rpc(bus, CREATE, taskId=task, id=str(number), url=hook.url)
    assert await rpc(bus, CREATE, taskId=task, id="one more", url=hook.url) == -32602
    assert (await rpc(bus, CREATE, taskId=task, id="0", url=hook.url, token="new"))["token"] == "new"
    assert await rpc(bus, GET, taskId=task, id="missing") == -32001
    for method in (CREATE, GET, LIST, DELETE):
        assert await rpc(bus, method, "c", taskId=task, id="0", url=hook.url) == -32001
    assert len((await rpc(bus, LIST, taskId=task))["configs"]) == configs.MAX_PER_TASK


async def test_configs_and_undelivered_pushes_outlive_a_crash(start_watcher, hook):
    watcher = start_watcher(CONFIG)
    task = await new_task(watcher, {"url": hook.url})
    hook.before_answering = lambda _: asyncio.Event().wait()
    async with AsyncClient("b") as agent:
        await agent.ping_read(task)
        await hook.next()
        watcher.kill()
        hook.before_answering = None
        watcher.start()
        assert gist(await hook.next()) == "WORKING"
        await agent.ping(reply_to=task, body="Fine")
    assert await heard_until(hook, "COMPLETED") == ["Fine", "COMPLETED"]


async def test_of_two_watchers_one_pushes(serve, postgres, hook):
    shared = CONFIG | {"database_url": postgres.new_database()}
    first, second = await serve(shared), await serve(shared)
    task = await new_task(second, {"url": hook.url})
    await second.call("b", "ping", reply_to=task, body="Fine")
    await heard_until(hook, "COMPLETED")
    await until_idle(first)
    assert list(map(gist, hook.received)) == ["WORKING", "Fine", "COMPLETED"]


async def test_nothing_is_led_or_written_until_an_agent_is_exposed(serve, hook):
    bus = await serve(CONFIG | {"agents": {"a": {}, "b": {}}})
    await bus.call("a", "ping", to="b", subject="plain")
    reader = bus.bus._store.reader
    assert await reader.lease("a2a_push") == (0, None)
    assert "a2a_push" not in await reader.cursors()
    await bus.edit_config(agents=CONFIG["agents"])
    await bus.call("a", "cancel", id=await new_task(bus, {"url": hook.url}))
    assert gist(await hook.next()) == "CANCELED"


def test_a_bus_with_no_exposed_agent_does_not_import_the_sdk(start_watcher):
    watcher = start_watcher(command=[sys.executable, "-X", "importtime", "-m", "disco_bus.watcher"])
    watcher.stop()
    imported = [line.rpartition("|")[2].strip() for line in watcher.output().splitlines()]
    assert "disco_bus.server.a2a.inbound.gateway" in imported
    assert "a2a" not in imported
