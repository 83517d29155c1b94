"""ListTasks: the caller's tasks with one agent, the latest to change first."""

from a2a.types import TaskState
from a2a.utils.errors import UnsupportedOperationError

from disco_bus.model.errors import Invalid
from disco_bus.model.names import ANONYMOUS
from disco_bus.model.times import parse_moment
from disco_bus.server.a2a.inbound import states, tasks, timeline
from disco_bus.server.a2a.inbound.call import Call, Listing
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.tasks import Task
from disco_bus.server.a2a.inbound.timeline import Step

MAX_TASKS = 500  # A task's state comes from its events, so each costs a few reads.
PAGE_BYTES = 2**23


async def list_tasks(call: Call) -> Json:
    if call.caller.name == ANONYMOUS:
        raise UnsupportedOperationError("A caller without a token cannot list tasks. Keep each task's id.")
    wanted = call.parsed(Listing)
    found = sorted(await _matching(call, wanted), key=_place, reverse=True)
    last = tuple(map(int, wanted.page_token.split("-"))) if wanted.page_token else None
    left = [each for each in found if last is None or _place(each) < last]
    size, weight = wanted.page_size or 50, 0
    page: list[Json] = []
    for task, steps in left[:size]:
        artifacts = bool(wanted.include_artifacts)
        page.append(await tasks.rendered(call.bus, task, steps, wanted.history_length, with_artifacts=artifacts))
        weight += task.message.size + sum(step.mail.size for step in steps if step.mail)
        if weight > PAGE_BYTES:
            break
    token = "{}-{}".format(*_place(left[len(page) - 1])) if len(left) > len(page) else ""
    return {"tasks": page, "nextPageToken": token, "pageSize": size, "totalSize": len(found)}


def _place(listed: tuple[Task, list[Step]]) -> tuple[int, int]:
    return listed[1][-1].at, listed[0].message.id


async def _matching(call: Call, wanted: Listing) -> list[tuple[Task, list[Step]]]:
    bus, found = call.bus, []
    if wanted.status and wanted.status not in list(TaskState.keys()):
        raise Invalid(f"`status` must be a task state, such as {states.WORKING}.")
    state = None if wanted.status == "TASK_STATE_UNSPECIFIED" else wanted.status
    try:
        since = parse_moment(wanted.status_timestamp_after, bus.clock.now()) if wanted.status_timestamp_after else 0
    except ValueError:
        raise Invalid("`statusTimestampAfter` must be an ISO 8601 time.") from None
    messages = await bus.messages.requests_between(call.caller.name, call.agent, MAX_TASKS)
    end = await bus.log.end()
    records = await bus.records.many(tasks.SPACE, [str(message.id) for message in messages])
    for message in messages:
        task = tasks.task_of(message, records.get(str(message.id)))
        is_own = task.agent == call.agent and bus.directory.sender_of(message)
        if is_own and (wanted.context_id or task.context_id) == task.context_id:
            steps = await timeline.steps(bus, message, end)
            if steps[-1].at >= since and (state or steps[-1].state) == steps[-1].state:
                found.append((task, steps))
    return found
