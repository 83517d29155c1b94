"""A2A's methods, under their 1.0 and 0.3 names."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from a2a.utils.errors import TaskNotCancelableError, UnsupportedOperationError

from disco_bus.model.errors import Conflict, Unavailable
from disco_bus.model.times import iso
from disco_bus.schema import requests
from disco_bus.server.a2a.inbound import file_parts, legacy, sends, task_list, tasks, timeline
from disco_bus.server.a2a.inbound.call import AboutTask, Call, Configuration, Method, Send, Stream
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import methods as pushes
from disco_bus.server.a2a.inbound.states import CANCELED, INPUT_REQUIRED, SUBMITTED, TERMINAL
from disco_bus.server.a2a.inbound.tasks import Task
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core.mail import course, reads

BLOCKING_SECONDS = 600.0
# The SDK's client gives up after five seconds of silence.
SIGN_OF_LIFE_SECONDS = 2.0
_SETTLED = (*TERMINAL, INPUT_REQUIRED)
Results = AsyncGenerator[Json | None, None]


async def send_message(call: Call) -> Json | Stream:
    request = call.parsed(Send)
    options = request.configuration or Configuration()
    if not (options.blocking is False if call.legacy else options.return_immediately):
        return Stream(_blocking(call, request), as_events=False)
    task, is_new, body = await sends.send(call, request)
    length = _history_length(call, request)
    if not is_new or task.message.held or task.message.has_ended:
        return _spelled(call, {"task": await _view(call, task, length)})
    # All of a new task is at hand, so it costs no read.
    shown = tasks.outline(task, {"state": SUBMITTED, "timestamp": iso(task.message.created_at)})
    if length != 0:
        said, files = await tasks.opened(call.bus, task, body.json), file_parts.links(call.bus, task.message)
        shown["history"] = [tasks.message_in(task, task.message_id, "ROLE_USER", said, files)]
    return _spelled(call, {"task": shown})


async def _blocking(call: Call, request: Send) -> Results:
    task, clock = (await sends.send(call, request)).task, asyncio.get_running_loop().time
    steps, end = await tasks.steps_of(call.bus, task)
    deadline = clock() + BLOCKING_SECONDS
    if steps[-1].state not in _SETTLED:
        async with aclosing(_later_steps(call, task, end)) as later:
            async for step in later:
                if (step and step.state in _SETTLED) or clock() > deadline:
                    break
                if step is None:
                    yield None
    yield _spelled(call, {"task": await _view(call, task, _history_length(call, request))})


async def send_streaming_message(call: Call) -> Stream:
    request = call.parsed(Send)

    async def results() -> Results:
        task, is_new, _ = await sends.send(call, request)
        steps, end = await tasks.steps_of(call.bus, task)
        if is_new:  # A quick agent may be ahead of us, and its caller should still see each step.
            steps, end = steps[:1], steps[0].seq
        yield _spelled(call, {"task": await _shown(call, task, steps, _history_length(call, request))})
        if steps[-1].state not in _SETTLED:
            async for update in _updates(call, task, end):
                yield update

    return Stream(results(), as_events=True)


async def subscribe_to_task(call: Call) -> Stream:
    task = await _find(call, call.parsed(AboutTask))
    steps, end = await tasks.steps_of(call.bus, task)
    if steps[-1].state in TERMINAL:
        raise UnsupportedOperationError("The task has ended, so there is nothing to follow. Get it instead.")

    async def results() -> Results:
        yield _spelled(call, {"task": await _shown(call, task, steps)})
        async for update in _updates(call, task, end):
            yield update

    return Stream(results(), as_events=True)


async def _updates(call: Call, task: Task, after: int) -> Results:
    async with aclosing(_later_steps(call, task, after)) as later:
        async for step in later:
            if step is None:
                yield None
                continue
            await _collect(call, task, step)
            for update in await tasks.updates_for(call.bus, task, step):
                yield _spelled(call, update)
            if step.state in _SETTLED:
                return
    raise Unavailable("The watcher is stopping. The task goes on: subscribe to it again.")


async def _later_steps(call: Call, task: Task, after: int) -> AsyncGenerator[Step | None, None]:
    """Each step past `after`, and None whenever a sign of life is due. It ends only when the watcher stops."""
    log, clock = call.bus.log, asyncio.get_running_loop().time
    due = clock() + SIGN_OF_LIFE_SECONDS
    thread, stirred = task.message.thread_id, True  # The watch knows nothing of what came before it.
    with log.watching_thread(thread, timeline.EVENT_TYPES) as watch:
        while not call.bus.closing:
            if stirred:
                watch.reset()
                end = await log.end()
                if end > after and await log.events(timeline.EVENT_TYPES, after, end, limit=1, thread_id=thread):
                    for step in await timeline.steps(call.bus, task.message, end, after):
                        if step.seq > after:
                            yield step
                after = end
            if clock() >= due:
                yield None
                due = clock() + SIGN_OF_LIFE_SECONDS
            stirred = await watch.beyond(after, max(0, due - clock()))
            after = max(after, watch.quiet_upto)


async def _collect(call: Call, task: Task, step: Step) -> None:
    """A caller that is handed the reply has picked it up, as with `wait`."""
    if step.state in TERMINAL and step.mail and not step.mail.has_ended:
        await reads.wait(call.bus, call.caller, requests.WaitForEnding(id=task.message.id, timeout=0))


async def get_task(call: Call) -> Json:
    request = call.parsed(AboutTask)
    shown = await _view(call, await _find(call, request), call.history_length(request.history_length))
    return legacy.task(shown) if call.legacy else shown


async def cancel_task(call: Call) -> Json:
    task = await _find(call, call.parsed(AboutTask))
    steps, _ = await tasks.steps_of(call.bus, task)
    if steps[-1].state in TERMINAL:
        raise TaskNotCancelableError("The task has already ended.")
    with suppress(Conflict):  # The answer came first.
        await course.cancel(call.bus, call.caller, requests.Cancel(id=task.message.id))
    shown = await _view(call, task)
    if shown["status"]["state"] != CANCELED:
        raise TaskNotCancelableError("The task has already been answered or has failed.")
    return legacy.task(shown) if call.legacy else shown


async def get_extended_agent_card(call: Call) -> Json:
    raise UnsupportedOperationError("This agent has only its public card.")


async def _find(call: Call, request: AboutTask) -> Task:
    return await tasks.find(call.bus, call.caller, call.agent, request.id)


async def _view(call: Call, task: Task, history_length: int | None = None) -> Json:
    return await _shown(call, task, (await tasks.steps_of(call.bus, task))[0], history_length)


async def _shown(call: Call, task: Task, steps: list[Step], history_length: int | None = None) -> Json:
    await _collect(call, task, steps[-1])
    return await tasks.rendered(call.bus, task, steps, history_length)


def _history_length(call: Call, request: Send) -> int | None:
    return call.history_length(request.configuration.history_length if request.configuration else None)


def _spelled(call: Call, result: Json) -> Json:
    return legacy.result(result) if call.legacy else result


# Every 0.3 name has a slash, and no 1.0 name has.
METHODS: dict[str, Method] = {
    **dict.fromkeys(("SendMessage", "message/send"), send_message),
    **dict.fromkeys(("SendStreamingMessage", "message/stream"), send_streaming_message),
    **dict.fromkeys(("GetTask", "tasks/get"), get_task),
    **dict.fromkeys(("CancelTask", "tasks/cancel"), cancel_task),
    **dict.fromkeys(("SubscribeToTask", "tasks/resubscribe"), subscribe_to_task),
    **dict.fromkeys(("GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard"), get_extended_agent_card),
    **dict.fromkeys(("CreateTaskPushNotificationConfig", "tasks/pushNotificationConfig/set"), pushes.create),
    **dict.fromkeys(("GetTaskPushNotificationConfig", "tasks/pushNotificationConfig/get"), pushes.get),
    **dict.fromkeys(("ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list"), pushes.list_),
    **dict.fromkeys(("DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete"), pushes.delete),
    "ListTasks": task_list.list_tasks,
}
