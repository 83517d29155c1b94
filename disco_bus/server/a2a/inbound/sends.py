"""A caller's message: a new task, or the answer to a task's question."""

from hashlib import blake2b
from secrets import token_hex
from typing import NamedTuple

from a2a.utils.errors import UnsupportedOperationError

from disco_bus.model.errors import Invalid
from disco_bus.model.names import ANONYMOUS
from disco_bus.schema import requests
from disco_bus.schema.body import Body
from disco_bus.server.a2a.inbound import packing, parts, states, tasks
from disco_bus.server.a2a.inbound.call import Call, Said, Send
from disco_bus.server.a2a.inbound.pushes import configs
from disco_bus.server.a2a.inbound.tasks import SPACE, Task
from disco_bus.server.core.units import Unit, commit_send, store_files
from disco_bus.server.entities.message import NO_DETAILS, Details, Message

CONTEXTS = "a2a.context"  # The thread of each `contextId` that a caller made up.
_NO_CONTEXT = "You have no such `contextId` with this agent. Leave it out to begin a new context."


class Sent(NamedTuple):
    task: Task
    is_new: bool  # Neither an answer nor a repeat.
    body: Body


async def send(call: Call, request: Send) -> Sent:
    said, push_config = request.message, configs.inline(call)
    value, suggested, blobs = packing.content_of(said.parts, call.legacy)
    named = (said.metadata or {}).get("subject") or (request.metadata or {}).get("subject")
    subject, key = parts.subject_of([], named) or suggested or "A2A task", _key(call, said)
    answered, question = await _being_answered(call, said) if said.task_id else (None, None)
    files = await store_files(call.bus, call.caller, blobs) or None

    async def decide(unit: Unit, body: Body) -> Sent:
        if key and (first := await unit.sent_before(call.caller.agent(unit.directory), key)):
            return Sent(await _first_task(unit, first), False, body)
        if answered:
            task = await _answer(call, unit, answered, question, said, key, body, files)
        else:
            task = await _begin(call, unit, said, subject, key, body, files)
        if push_config:  # In the send's own commit, so that it misses nothing.
            await configs.attach(unit, task.message.id, task.id, push_config)
        return Sent(task, answered is None, body)

    return await commit_send(call.bus, call.caller, value, key, decide)


def _key(call: Call, said: Said) -> str | None:
    """Anonymous callers share one name, so their `messageId` counts only beside an id that is theirs alone."""
    scope = (said.task_id or said.context_id) if call.caller.name == ANONYMOUS else call.agent
    return f"a2a-{blake2b(f'{scope} {said.message_id}'.encode(), digest_size=16).hexdigest()}" if scope else None


async def _first_task(unit: Unit, first: Message) -> Task:
    record = await unit.record(SPACE, str(first.id))
    if record and "task" in record:
        first, record = await unit.message(record["task"]) or first, await unit.record(SPACE, str(record["task"]))
    return tasks.task_of(first, record)


async def _being_answered(call: Call, said: Said) -> tuple[Task, Message | None]:
    task = await tasks.find(call.bus, call.caller, call.agent, said.task_id or "")
    if said.context_id and said.context_id != task.context_id:
        raise Invalid("That `contextId` is not the task's. Leave it out: `taskId` implies it.")
    last = (await tasks.steps_of(call.bus, task))[0][-1]
    return task, last.mail if last.state == states.INPUT_REQUIRED else None


async def _answer(
    call: Call,
    unit: Unit,
    task: Task,
    question: Message | None,
    said: Said,
    key: str | None,
    body: Body,
    files: list[str] | None,
) -> Task:
    question, asked = question and await unit.message(question.id), await unit.message(task.message.id)
    if not question or question.has_ended or not asked or asked.has_ended:
        raise UnsupportedOperationError("The task is not waiting for input. Send a new one with its `contextId`.")
    request = requests.Ping(reply_to=question.id, kind="reply", attempt=question.attempt or None, key=key, files=files)
    receipt = await unit.send(call.caller, request, body)
    unit.save_records(SPACE, {str(receipt["id"]): {"messageId": said.message_id, "task": task.message.id}})
    return task


async def _begin(
    call: Call, unit: Unit, said: Said, subject: str, key: str | None, body: Body, files: list[str] | None
) -> Task:
    thread = await _thread_of(call, unit, said.context_id) if said.context_id else None
    request = requests.Ping(to=call.agent, subject=subject, reply_to=thread, kind="request", key=key, files=files)
    details = Details(one_shot=True) if call.caller.name == ANONYMOUS else NO_DETAILS
    number = (await unit.send(call.caller, request, body, details))["id"]
    record = {"messageId": said.message_id, "agent": call.agent}
    if call.caller.name == ANONYMOUS:
        record |= {"id": f"task-{number}-{token_hex(16)}", "contextId": f"context-{number}-{token_hex(16)}"}
    if said.context_id:
        record["contextId"] = said.context_id
        if thread is None:
            unit.save_records(CONTEXTS, {_context_key(call, said.context_id): number})
    unit.save_records(SPACE, {str(number): record})
    return tasks.task_of(unit.latest(number), record)


async def _thread_of(call: Call, unit: Unit, context_id: str) -> int | None:
    """The message that a follow-up hangs from, or None when the caller is naming a context of its own."""
    anonymous, number = call.caller.name == ANONYMOUS, tasks.number_of(context_id)
    is_ours = anonymous or (number > 0 and context_id == str(number))
    first = await unit.message(number if is_ours else await unit.record(CONTEXTS, _context_key(call, context_id)) or 0)
    if first and not unit.directory.sender_of(first):  # It was a removed agent's, whose name the caller has now.
        first = None
    if not is_ours:
        return first.id if first else None
    if first is None or first.sender != call.caller.name:
        raise Invalid(_NO_CONTEXT)
    record = await unit.record(SPACE, str(first.id))
    task = tasks.task_of(first, record)
    if task.agent != call.agent or not tasks.same_id(context_id, task.context_id) or (anonymous and not record):
        raise Invalid(_NO_CONTEXT)
    return first.id


def _context_key(call: Call, context_id: str) -> str:
    return f"{call.caller.name} {call.agent} {context_id}"
