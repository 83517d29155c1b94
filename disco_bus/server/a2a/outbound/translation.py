"""Our mail as the SDK's messages, its tasks as reports, and its cards as profiles."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from a2a.types import AgentCard, AgentSkill, Message, Part, Role, StreamResponse, Task, TaskState
from google.protobuf.json_format import Error as ProtobufError
from google.protobuf.json_format import MessageToDict, ParseDict

from disco_bus.model.errors import Invalid
from disco_bus.schema import requests, wire
from disco_bus.schema.body import json_bytes
from disco_bus.schema.settings import AgentSettings, Skill
from disco_bus.server.a2a.inbound import parts
from disco_bus.server.a2a.outbound.ledger import Phase, Plan, Report
from disco_bus.server.core.agents.profiles import MAX_PROFILE_BYTES

MAX_EXACT_INTEGER = 2**53
# Deeper than this, protobuf refuses to copy a value.
MAX_DATA_DEPTH = 24
PROGRESS_CHARACTERS = 2000
MAX_SKILLS = 100
_HOLDING_PARTS = ("result", "task", "status", "message", "artifacts", "history", "parts", "file")

# A state's phase, and the words that stand in when the server gives none.
_STATES: dict[int, tuple[Phase, str | None]] = {
    TaskState.TASK_STATE_WORKING: ("working", None),
    TaskState.TASK_STATE_INPUT_REQUIRED: ("asking", "The agent needs more input."),
    TaskState.TASK_STATE_COMPLETED: ("done", None),
    TaskState.TASK_STATE_REJECTED: ("declined", "The agent rejected the task, and gave no reason."),
    TaskState.TASK_STATE_FAILED: ("error", "The task failed, and the agent gave no reason."),
    TaskState.TASK_STATE_CANCELED: ("lost", "the A2A server cancelled the task"),
    TaskState.TASK_STATE_AUTH_REQUIRED: ("lost", "the A2A server wants credentials that the bus does not have"),
}


def files_of(message: wire.Message) -> list[tuple[wire.File, int | None]]:
    """Its own, then its inputs', each with that input's id."""
    of_inputs = [(file, each["id"]) for each in message.get("inputs", ()) for file in each["files"]]
    return [*((file, None) for file in message.get("files", ())), *of_inputs]


def outgoing(message: wire.Message, plan: Plan, contents: Mapping[str, bytes]) -> Message:
    """`contents` are the bytes of its files, by id."""
    sent = Message(message_id=plan.message_id, role=Role.ROLE_USER, task_id=plan.task_id, context_id=plan.context_id)
    sent.metadata.update({"subject": message["subject"], "from": message["from"]})
    sent.parts.extend(_parts(bytes(message["body"]).decode(), message["subject"]))
    if inputs := message.get("inputs"):
        named = [{**each, "files": [file["name"] for file in each["files"]]} for each in inputs]
        sent.parts.extend(_parts(json_bytes({"inputs": named}).decode(), ""))
    for file, input in files_of(message):
        part = sent.parts.add(raw=contents[file["id"]], filename=file["name"], media_type=file["media_type"])
        if input:
            part.metadata.update({"input": input})
    return sent


def _parts(body_json: str, subject: str) -> list[Part]:
    """A body that protobuf would alter, such as one with a large integer, goes as JSON text."""
    with suppress(ProtobufError, ValueError, OverflowError, SystemError):
        body = json.loads(body_json)
        if _survives(body, MAX_DATA_DEPTH):
            return [ParseDict(part, Part()) for part in parts.parts_of(subject if body is None else body)]
    return [Part(text=body_json, media_type="application/json")]


def _survives(value: Any, depth: int) -> bool:
    if isinstance(value, dict | list):
        return depth > 0 and all(
            _survives(v, depth - 1) for v in (value.values() if isinstance(value, dict) else value)
        )
    return not isinstance(value, int) or abs(value) <= MAX_EXACT_INTEGER


def report_of(answer: StreamResponse) -> Report:
    if answer.HasField("task"):
        return report_of_task(answer.task)
    return _with_body(Report("done", context_id=answer.message.context_id), answer.message.parts)


def report_of_task(task: Task) -> Report:
    status, said = task.status, task.status.message.parts
    phase, stand_in = _STATES.get(status.state, ("waiting", None))
    stamp = f"{status.timestamp.seconds}.{status.timestamp.nanos}" if status.HasField("timestamp") else ""
    report = Report(phase, mark=stamp or status.message.message_id, task_id=task.id, context_id=task.context_id)
    text = "\n".join(part.text for part in said if part.text)[:PROGRESS_CHARACTERS]
    if phase in ("waiting", "working"):
        return report._replace(text=text)
    if phase == "lost":
        return report._replace(text=": ".join(filter(None, (stand_in, text))))
    made = _made_by(task)
    if phase == "done":
        spoken = [part for each in task.history[-1:] if each.role == Role.ROLE_AGENT for part in each.parts]
        return _with_body(report, made or said or spoken)
    return _with_body(report._replace(body=stand_in), said if phase == "asking" else said or made)


def _made_by(task: Task) -> list[Part]:
    """A server that streams stores each chunk as a part, or as one more artifact of the same id."""
    made: list[Part] = []
    parts_by_artifact = ((artifact.artifact_id, part) for artifact in task.artifacts for part in artifact.parts)
    for (_, labels), run in groupby(parts_by_artifact, lambda pair: (pair[0], _labels_of_text(pair[1]))):
        chunks = [part for _, part in run]
        if labels is None:
            made += chunks
        else:
            made.append(whole := Part())
            whole.CopyFrom(chunks[0])
            whole.text = "".join(chunk.text for chunk in chunks)
    return made


def _labels_of_text(part: Part) -> tuple[object, ...] | None:
    return (part.media_type or "text/plain", part.filename, part.metadata) if part.HasField("text") else None


def _with_body(report: Report, given: Iterable[Part]) -> Report:
    try:
        found = [whole_numbers(MessageToDict(part)) for part in given if part.WhichOneof("content")]
        body, files = parts.split(parts.checked(found)) if found else (None, ())
    except Invalid as error:
        return report.unkept(error)
    except (ProtobufError, ValueError):
        return report._replace(phase="lost", body=None, text="the A2A server's answer is not valid JSON")
    is_all_files = files and len(files) == len(found)
    return report._replace(body=body if found and not is_all_files else report.body, files=files)


def has_bad_base64(answer: Any) -> bool:
    """Of a JSON-RPC answer in either dialect. Protobuf would skip what is not base64, and so change the file."""
    if isinstance(answer, list):
        return any(map(has_bad_base64, answer))
    if not isinstance(answer, dict):
        return False
    if any(answer.get(key) is not None and not parts.is_base64(answer[key]) for key in ("raw", "bytes")):
        return True
    return any(has_bad_base64(answer.get(key)) for key in _HOLDING_PARTS)


def whole_numbers(value: Any) -> Any:
    """Protobuf has only doubles, so it turns 42 into 42.0."""
    if isinstance(value, dict):
        return {key: whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(whole_numbers, value))
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_EXACT_INTEGER else value


def profile_from(card: AgentCard, settings: AgentSettings) -> requests.Profile:
    """Cut to what the directory allows. What the operator wrote wins over the card."""
    description, skills = card.description[:2000], []
    room = MAX_PROFILE_BYTES - len(requests.Profile(description=description, skills=[]).model_dump_json().encode())
    for skill in filter(None, map(_skill, card.skills[:MAX_SKILLS])):
        if (size := len(skill.model_dump_json().encode()) + 1) <= room:
            skills.append(skill)
            room -= size
    return requests.Profile(
        description=None if settings.description else description, skills=None if settings.skills else skills
    )


def _skill(skill: AgentSkill) -> Skill | None:
    if not (name := _line(skill.name) or _line(skill.id)):
        return None
    tags = list(filter(None, map(_line, skill.tags[:50])))
    return Skill(id=_line(skill.id) or name, name=name, description=skill.description[:500], tags=tags)


def _line(text: str) -> str:
    return " ".join(text.replace("\0", " ").split())[:200]
