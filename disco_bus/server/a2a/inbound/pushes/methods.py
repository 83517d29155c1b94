"""The four push-config methods, and the config that a send may carry, in both dialects."""

from functools import partial
from typing import Any

from a2a.utils.errors import TaskNotFoundError

from disco_bus.model.errors import Invalid
from disco_bus.server.a2a.inbound import tasks
from disco_bus.server.a2a.inbound.call import Call
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import configs
from disco_bus.server.a2a.inbound.sends import Attach
from disco_bus.server.store.transaction import Transaction


def inline(call: Call) -> Attach | None:
    """A send's config is checked before anything is sent, and kept in the send's own commit, so it misses nothing."""
    configuration = call.params.get("configuration")
    key = "pushNotificationConfig" if call.legacy else "taskPushNotificationConfig"
    given = configuration.get(key) if isinstance(configuration, dict) else None
    if given is None:
        return None
    config = configs.checked(call.bus, given, call.legacy)

    async def attach(tx: Transaction, task: tasks.Task) -> None:
        await configs.attach(tx, task.message.id, task.id, config)

    return attach


async def create(call: Call) -> Json:
    task = await _task(call, "taskId")
    given = call.params.get("pushNotificationConfig") if call.legacy else call.params
    config = configs.checked(call.bus, given, call.legacy)

    async def decide(tx: Transaction) -> Json:
        call.caller.agent(tx.directory)
        return await configs.attach(tx, task.message.id, task.id, config)

    return _shown(call, task, await call.bus.store.writer.submit(decide))


async def get(call: Call) -> Json:
    task = await _task(call)
    kept = await configs.of_task(call.bus, task.message.id)
    if call.legacy and not call.params.get("pushNotificationConfigId"):  # 0.3 may name the task alone.
        config = kept.get(task.id) or next(iter(kept.values()), None)
    else:
        config = kept.get(_config_id(call))
    if config is None:
        raise TaskNotFoundError("The task has no such push config.")
    return _shown(call, task, config)


async def list_(call: Call) -> Any:
    """There are few enough for one page."""
    task = await _task(call)
    shown = [_shown(call, task, config) for config in (await configs.of_task(call.bus, task.message.id)).values()]
    return shown if call.legacy else {"configs": shown, "nextPageToken": ""}


async def delete(call: Call) -> Json | None:
    task = await _task(call)
    await call.bus.store.writer.submit(partial(configs.detach, number=task.message.id, name=_config_id(call)))
    return None if call.legacy else {}


async def _task(call: Call, legacy_key: str = "id") -> tasks.Task:
    return await tasks.find(call.bus, call.caller, call.agent, _text(call, legacy_key if call.legacy else "taskId"))


def _config_id(call: Call) -> str:
    return _text(call, "pushNotificationConfigId" if call.legacy else "id")


def _text(call: Call, key: str) -> str:
    if not isinstance(value := call.params.get(key), str) or not value:
        raise Invalid(f"`{key}` must be a string that is not empty.")
    return value


def _shown(call: Call, task: tasks.Task, config: Json) -> Json:
    shown = {key: config[key] for key in ("id", "url", "token", "authentication") if config.get(key)}
    if not call.legacy:
        return {"taskId": task.id, **shown}
    if authentication := dict(shown.get("authentication", {})):
        scheme = authentication.pop("scheme", None)
        shown["authentication"] = {"schemes": [scheme] if scheme else [], **authentication}
    return {"taskId": task.id, "pushNotificationConfig": shown}
