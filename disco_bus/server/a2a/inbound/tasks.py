"""A request as an A2A task: who may reach it, how it looks, and its updates. All of it is A2A 1.0 JSON."""

import re
from secrets import compare_digest
from typing import Any, NamedTuple

from a2a.utils.errors import TaskNotFoundError

from disco_bus.model.names import ANONYMOUS
from disco_bus.model.text import encoded
from disco_bus.model.times import iso
from disco_bus.schema.body import is_light, parse_json
from disco_bus.server.a2a.inbound import packing, states, timeline
from disco_bus.server.a2a.inbound.parts import Json, parts_of
from disco_bus.server.a2a.inbound.states import COMPLETED
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message, number_in

# The `messageId` of each message sent through A2A. A task's also holds its `agent`, and any `id` and `contextId`.
SPACE = "a2a.message"
_SECRET_ID = re.compile(r"(?:task|context)-([0-9]{1,18})-[0-9a-f]{32}")


class Task(NamedTuple):
    """`message.id` is its number on the bus, and `id` is what its caller knows it by."""

    message: Message
    id: str
    context_id: str
    agent: str  # Whom it was sent to, even after a reassignment.
    message_id: str


def task_of(message: Message, record: Json | None) -> Task:
    kept = record or {}
    return Task(
        message,
        kept.get("id", message.tracking_id),
        kept.get("contextId", str(message.thread_id)),
        kept.get("agent", message.recipient),
        kept.get("messageId", message.tracking_id),
    )


async def by_number(bus: Bus, number: int) -> Task | None:
    """For the watcher's own use: it asks for no caller."""
    message = await bus.messages.one(number)
    if message is None or message.kind != "request":
        return None
    record = await bus.records.one(SPACE, str(number))
    # An export may leave a record out, and a tracking id is easy to guess.
    return None if record is None and message.sender == ANONYMOUS else task_of(message, record)


def number_of(reference: str) -> int:
    secret = _SECRET_ID.fullmatch(reference)
    return int(secret[1]) if secret else number_in(reference)


def same_id(given: str, known: str) -> bool:
    return compare_digest(encoded(given), known.encode())


async def find(bus: Bus, caller: Caller, agent: str, task_id: str) -> Task:
    """The caller's own task with this agent. Raises TaskNotFoundError (-32001) for any other."""
    task = await by_number(bus, number_of(task_id))
    if task is None or (task.message.sender, task.agent) != (caller.name, agent) or not same_id(task_id, task.id):
        raise TaskNotFoundError
    if not bus.directory.sender_of(task.message):  # It was a removed agent's, whose name the caller has now.
        raise TaskNotFoundError
    return task


async def steps_of(bus: Bus, task: Task, after: int | None = None) -> tuple[list[Step], int]:
    """Its steps so far, and the `seq` that they reach to."""
    end = await bus.log.end()
    return await timeline.steps(bus, task.message, end, after), end


async def updates_for(bus: Bus, task: Task, step: Step) -> list[Json]:
    bodies = await _bodies(bus, task, [step.mail] if step.mail else [])
    about = {"taskId": task.id, "contextId": task.context_id}
    artifacts = [{"artifactUpdate": about | {"artifact": each, "lastChunk": True}} for each in _artifacts(step, bodies)]
    return [*artifacts, {"statusUpdate": about | {"status": _status(task, step, bodies)}}]


async def rendered(
    bus: Bus, task: Task, steps: list[Step], history_length: int | None = None, *, with_artifacts: bool = True
) -> Json:
    last = steps[-1]
    said = {step.mail.id: step.mail for step in steps if step.mail and step.state not in states.TERMINAL}
    history = [task.message, *said.values()]
    history = history if history_length is None else history[max(0, len(history) - history_length) :]
    needs_mail = last.mail and (with_artifacts or last.state != COMPLETED)
    bodies = await _bodies(bus, task, [*history, *([last.mail] if last.mail and needs_mail else [])])
    shown = outline(task, _status(task, last, bodies))
    if with_artifacts and (artifacts := _artifacts(last, bodies)):
        shown["artifacts"] = artifacts
    if history:
        shown["history"] = [await _said(bus, task, mail, bodies[mail.id]) for mail in history]
    return shown


def outline(task: Task, status: Json) -> Json:
    metadata = {"subject": task.message.subject, "trackingId": task.message.tracking_id}
    return {"id": task.id, "contextId": task.context_id, "status": status, "metadata": metadata}


def message_in(task: Task, message_id: str, role: str, body: Any) -> Json:
    return {
        "messageId": message_id,
        "taskId": task.id,
        "contextId": task.context_id,
        "role": role,
        "parts": parts_of(body),
    }


async def _said(bus: Bus, task: Task, mail: Message, body: Any) -> Json:
    if mail.id == task.message.id:
        return message_in(task, task.message_id, "ROLE_USER", body)
    if mail.kind == "request":
        return _from_agent(task, mail, body)
    record = await bus.records.one(SPACE, str(mail.id))
    return message_in(task, record["messageId"] if record else mail.tracking_id, "ROLE_USER", body)


def _from_agent(task: Task, mail: Message, body: Any) -> Json:
    # A question may be all in its subject.
    message = message_in(task, mail.tracking_id, "ROLE_AGENT", mail.subject if body is None else body)
    choices = {"choices": list(mail.choices)} if mail.choices else {}
    return message | {"metadata": {"subject": mail.subject, **choices}}


def _status(task: Task, step: Step, bodies: dict[int, Any]) -> Json:
    status: Json = {"state": step.state, "timestamp": iso(step.at)}
    if step.text:
        status["message"] = message_in(task, f"status-{step.seq}", "ROLE_AGENT", step.text)
    elif step.mail and step.state in (states.INPUT_REQUIRED, states.FAILED, states.REJECTED):
        status["message"] = _from_agent(task, step.mail, bodies[step.mail.id])
    return status


def _artifacts(step: Step, bodies: dict[int, Any]) -> list[Json]:
    if step.state != COMPLETED or step.mail is None or bodies[step.mail.id] is None:
        return []
    return [{"artifactId": step.mail.tracking_id, "name": "reply", "parts": parts_of(bodies[step.mail.id])}]


async def _bodies(bus: Bus, task: Task, messages: list[Message]) -> dict[int, Any]:
    found = await bus.messages.bodies(messages)
    return {message.id: await opened(bus, task, found.get(message.id, "null")) for message in messages}


async def opened(bus: Bus, task: Task, body_json: str) -> Any:
    """A body, for `parts_of`."""
    if is_light(body_json):
        return parse_json(body_json)
    return await bus.aside.run(bus.payer(task.message.sender), packing.written, body_json)
