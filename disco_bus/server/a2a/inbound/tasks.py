"""A request as an A2A task: who may reach it, how it looks, and its updates. All of it is A2A 1.0 JSON."""

import re
from collections.abc import Sequence
from secrets import compare_digest
from typing import Any, NamedTuple

from a2a.utils.errors import TaskNotFoundError

from disco_bus.model.names import ANONYMOUS
from disco_bus.model.text import encoded
from disco_bus.model.times import iso
from disco_bus.schema.body import is_light, parse_json
from disco_bus.server.a2a.inbound import file_parts, packing, states, timeline
from disco_bus.server.a2a.inbound.parts import INLINE_BYTES, Json
from disco_bus.server.a2a.inbound.states import COMPLETED
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message, number_in

# The `messageId` of each message sent through A2A. A task's also holds its `agent`, and any `id` and `contextId`.
SPACE = "a2a.message"
_SAID_IN_THE_STATUS = (states.INPUT_REQUIRED, states.FAILED, states.REJECTED)
_SECRET_ID = re.compile(r"(?:task|context)-([0-9]{1,18})-[0-9a-f]{32}")


class Task(NamedTuple):
    """`message.id` is its number on the bus, and `id` is what its caller knows it by."""

    message: Message
    id: str
    context_id: str
    agent: str  # Whom it was sent to, even after a reassignment or a fallback.
    message_id: str


def task_of(message: Message, record: Json | None) -> Task:
    kept = record or {}
    return Task(
        message,
        kept.get("id", message.tracking_id),
        kept.get("contextId", str(message.thread_id)),
        kept.get("agent", (*message.details.former_recipients, message.recipient)[0]),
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


async def updates_for(bus: Bus, task: Task, step: Step, room: int = INLINE_BYTES) -> list[Json]:
    """`room` is for the bytes of files."""
    bodies, files = await _bodies(bus, task, [step.mail] if step.mail else []), await _files(bus, step, room)
    about, made = {"taskId": task.id, "contextId": task.context_id}, _artifacts(step, bodies, files)
    artifacts = [{"artifactUpdate": about | {"artifact": each, "lastChunk": True}} for each in made]
    return [*artifacts, {"statusUpdate": about | {"status": _status(task, step, bodies, files)}}]


async def rendered(
    bus: Bus,
    task: Task,
    steps: list[Step],
    history_length: int | None = None,
    *,
    with_artifacts: bool = True,
    room: int = INLINE_BYTES,
) -> Json:
    """The history is shown at every look, so its files are only addresses."""
    last = steps[-1]
    said = {step.mail.id: step.mail for step in steps if step.mail and step.state not in states.TERMINAL}
    history = [task.message, *said.values()]
    history = history if history_length is None else history[max(0, len(history) - history_length) :]
    needs_mail = last.mail and (with_artifacts or last.state != COMPLETED)
    bodies = await _bodies(bus, task, [*history, *([last.mail] if last.mail and needs_mail else [])])
    files = await _files(bus, last, room) if needs_mail else []
    shown = outline(task, _status(task, last, bodies, files))
    if with_artifacts and (artifacts := _artifacts(last, bodies, files)):
        shown["artifacts"] = artifacts
    if history:
        shown["history"] = [await _said(bus, task, mail, bodies[mail.id]) for mail in history]
    return shown


def outline(task: Task, status: Json) -> Json:
    metadata = {"subject": task.message.subject, "trackingId": task.message.tracking_id}
    return {"id": task.id, "contextId": task.context_id, "status": status, "metadata": metadata}


def message_in(task: Task, message_id: str, role: str, body: Any, files: Sequence[Json] = ()) -> Json:
    return {
        "messageId": message_id,
        "taskId": task.id,
        "contextId": task.context_id,
        "role": role,
        "parts": file_parts.joined(body, files),
    }


async def _said(bus: Bus, task: Task, mail: Message, body: Any) -> Json:
    files = file_parts.links(bus, mail)
    if mail.id == task.message.id:
        return message_in(task, task.message_id, "ROLE_USER", body, files)
    if mail.kind == "request":
        return _from_agent(task, mail, body, files)
    record = await bus.records.one(SPACE, str(mail.id))
    return message_in(task, record["messageId"] if record else mail.tracking_id, "ROLE_USER", body, files)


def _from_agent(task: Task, mail: Message, body: Any, files: list[Json]) -> Json:
    # A question may be all in its subject.
    message = message_in(task, mail.tracking_id, "ROLE_AGENT", mail.subject if body is None else body, files)
    choices = {"choices": list(mail.choices)} if mail.choices else {}
    return message | {"metadata": {"subject": mail.subject, **choices}}


def _status(task: Task, step: Step, bodies: dict[int, Any], files: list[Json]) -> Json:
    status: Json = {"state": step.state, "timestamp": iso(step.at)}
    if step.text:
        status["message"] = message_in(task, f"status-{step.seq}", "ROLE_AGENT", step.text)
    elif step.mail and step.state in _SAID_IN_THE_STATUS:
        status["message"] = _from_agent(task, step.mail, bodies[step.mail.id], files)
    return status


def _artifacts(step: Step, bodies: dict[int, Any], files: list[Json]) -> list[Json]:
    if step.state != COMPLETED or step.mail is None or (bodies[step.mail.id] is None and not files):
        return []
    parts = file_parts.joined(bodies[step.mail.id], files)
    return [{"artifactId": step.mail.tracking_id, "name": "reply", "parts": parts}]


async def _files(bus: Bus, step: Step, room: int) -> list[Json]:
    """Those of the agent's answer or question."""
    is_shown = step.state == COMPLETED or step.state in _SAID_IN_THE_STATUS
    return await file_parts.within(bus, step.mail, room) if step.mail and is_shown else []


async def _bodies(bus: Bus, task: Task, messages: list[Message]) -> dict[int, Any]:
    found = await bus.messages.bodies(messages)
    return {message.id: await opened(bus, task, found.get(message.id, "null")) for message in messages}


async def opened(bus: Bus, task: Task, body_json: str) -> Any:
    """A body, for `file_parts.joined`."""
    if is_light(body_json):
        return parse_json(body_json)
    return await bus.aside.run(bus.payer(task.message.sender), packing.written, body_json)
