"""ListTasks: the caller's tasks with one agent, the latest to change first."""

from collections import OrderedDict
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from a2a.types import TaskState
from a2a.utils.errors import UnsupportedOperationError

from disco_bus.model.errors import Invalid
from disco_bus.model.names import ANONYMOUS
from disco_bus.model.times import parse_moment
from disco_bus.server.a2a.inbound import states, tasks, timeline
from disco_bus.server.a2a.inbound.call import Call, Listing
from disco_bus.server.a2a.inbound.file_parts import SMALL_BYTES
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.tasks import Task
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core.bus import Bus

MAX_TASKS = 500
PAGE_BYTES = 2**23
MAX_REMEMBERED = 20_000

Place = tuple[int, int]  # The time of a task's status, and its number.


class _Status(NamedTuple):
    seq: int  # It holds while `last_changes` gives this.
    at: int
    state: str


# So that later pages, and filters, need not work out the same timelines again.
_remembered: WeakKeyDictionary[Bus, OrderedDict[int, _Status]] = WeakKeyDictionary()


class _Timelines:
    """A timeline costs a few reads, so each is worked out only once it is needed."""

    def __init__(self, bus: Bus, end: int, changes: dict[int, tuple[int, int]]) -> None:
        self._bus, self._end, self._changes = bus, end, changes
        self._steps: dict[int, list[Step]] = {}
        self._statuses = _remembered.setdefault(bus, OrderedDict())

    def at_most(self, task: Task) -> Place:
        return self._changes[task.message.id][1], task.message.id

    async def steps(self, task: Task) -> list[Step]:
        if (number := task.message.id) not in self._steps:
            self._steps[number] = await timeline.steps(self._bus, task.message, self._end)
        return self._steps[number]

    async def status(self, task: Task) -> _Status:
        number = task.message.id
        status, seq = self._statuses.get(number), self._changes[number][0]
        if status is None or status.seq != seq:
            last = (await self.steps(task))[-1]
            self._statuses[number] = status = _Status(seq, last.at, last.state)
            if len(self._statuses) > MAX_REMEMBERED:
                self._statuses.popitem(last=False)
        return status


async def list_tasks(call: Call) -> Json:
    if call.caller.name == ANONYMOUS:
        raise UnsupportedOperationError("A caller without a token cannot list tasks. Keep each task's id.")
    wanted = call.parsed(Listing)
    found, timelines = await _matching(call, wanted)
    last = tuple(map(int, wanted.page_token.split("-"))) if wanted.page_token else None
    size, weight = wanted.page_size or 50, 0
    left = await _newest(found, timelines, last, size + 1)
    page: list[Json] = []
    for _, task in left[:size]:
        steps, artifacts = await timelines.steps(task), bool(wanted.include_artifacts)
        length, last_mail = wanted.history_length, steps[-1].mail
        page.append(await tasks.rendered(call.bus, task, steps, length, with_artifacts=artifacts, room=SMALL_BYTES))
        weight += min(SMALL_BYTES, sum(file.size for file in last_mail.details.files)) if last_mail else 0
        weight += task.message.size + sum(step.mail.size for step in steps if step.mail)
        if weight > PAGE_BYTES:
            break
    token = "{}-{}".format(*left[len(page) - 1][0]) if len(left) > len(page) else ""
    return {"tasks": page, "nextPageToken": token, "pageSize": size, "totalSize": len(found)}


async def _newest(
    found: list[Task], timelines: _Timelines, before: tuple[int, ...] | None, count: int
) -> list[tuple[Place, Task]]:
    """Going by how late each can be, stop at the first that cannot be among them."""
    best: list[tuple[Place, Task]] = []
    for task in sorted(found, key=timelines.at_most, reverse=True):
        if len(best) == count and timelines.at_most(task) < best[-1][0]:
            break
        place = ((await timelines.status(task)).at, task.message.id)
        if before is None or place < before:
            best = sorted([*best, (place, task)], key=itemgetter(0), reverse=True)[:count]
    return best


async def _matching(call: Call, wanted: Listing) -> tuple[list[Task], _Timelines]:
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
    timelines = _Timelines(bus, end, await timeline.last_changes(bus, messages, end))
    for message in messages:
        task = tasks.task_of(message, records.get(str(message.id)))
        is_own = task.agent == call.agent and bus.directory.sender_of(message)
        if not is_own or (wanted.context_id or task.context_id) != task.context_id:
            continue
        if timelines.at_most(task)[0] < since:
            continue
        if state or since:  # `totalSize` counts every match.
            status = await timelines.status(task)
            if status.at < since or (state or status.state) != status.state:
                continue
        found.append(task)
    return found, timelines
