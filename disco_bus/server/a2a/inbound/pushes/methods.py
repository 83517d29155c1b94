"""The four push-config methods, in both dialects."""

from typing import Any

from a2a.utils.errors import TaskNotFoundError

from disco_bus.model.errors import Invalid
from disco_bus.server.a2a.inbound import tasks
from disco_bus.server.a2a.inbound.call import Call
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import configs
from disco_bus.server.core.units import Unit, commit


async def create(call: Call) -> Json:
    task = await _task(call, "taskId")
    given = call.params.get("pushNotificationConfig") if call.legacy else call.params
    config = configs.checked(call, given)

    async def decide(unit: Unit) -> Json:
        call.caller.agent(unit.directory)
        return await configs.attach(unit, task.message.id, task.id, config)

    return _shown(call, task, await commit(call.bus, decide))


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
    await commit(call.bus, configs.detach, task.message.id, _config_id(call))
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
