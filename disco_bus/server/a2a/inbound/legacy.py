"""A2A 0.3's spelling of parts, tasks and updates. The SDK converts through protobuf, which would round numbers."""

from typing import Any

from disco_bus.server.a2a.inbound.parts import Json, Written
from disco_bus.server.a2a.inbound.states import INPUT_REQUIRED, TERMINAL

_FILE_FIELDS = {"raw": "bytes", "url": "uri", "mediaType": "mimeType", "filename": "name"}
_WRAPPED = "data_part_compat"  # The SDK's mark on data that is not an object, which 0.3 cannot carry bare.


def part_from(part: Any) -> Any:
    """A 0.3 part as 1.0. What is malformed stays so, for `parts.checked` to refuse."""
    if not isinstance(part, dict):
        return part
    found = {key: part[key] for key in ("text", "data", "metadata") if part.get(key) is not None}
    file, metadata, data = part.get("file"), part.get("metadata"), part.get("data")
    if isinstance(file, dict):
        found |= {new: file[old] for new, old in _FILE_FIELDS.items() if old in file}
    if isinstance(metadata, dict) and metadata.get(_WRAPPED) and isinstance(data, dict) and "value" in data:
        found |= {"data": data["value"], "metadata": {key: metadata[key] for key in metadata if key != _WRAPPED}}
    return found


def result(update: Json) -> Json:
    """A `{"task"}`, `{"statusUpdate"}` or `{"artifactUpdate"}` as 0.3, which has a `kind` in place of the wrapper."""
    ((kind, value),) = update.items()
    if kind == "task":
        return task(value)
    if kind == "artifactUpdate":
        return {**value, "kind": "artifact-update", "artifact": _with_parts(value["artifact"])}
    final = value["status"]["state"] in (*TERMINAL, INPUT_REQUIRED)
    return {**value, "kind": "status-update", "status": _status(value["status"]), "final": final}


def task(shown: Json) -> Json:
    converted = {**shown, "kind": "task", "status": _status(shown["status"])}
    for key, convert in (("history", _message), ("artifacts", _with_parts)):
        if key in shown:
            converted[key] = list(map(convert, shown[key]))
    return converted


def _status(status: Json) -> Json:
    state = status["state"].removeprefix("TASK_STATE_").lower().replace("_", "-")
    return {**status, "state": state, **({"message": _message(status["message"])} if "message" in status else {})}


def _message(message: Json) -> Json:
    return {**_with_parts(message), "kind": "message", "role": message["role"].removeprefix("ROLE_").lower()}


def _with_parts(holder: Json) -> Json:
    parts = holder["parts"]
    return {**holder, "parts": parts.legacy if isinstance(parts, Written) else list(map(part_to, parts))}


def part_to(part: Json) -> Json:
    labels = {"metadata": part["metadata"]} if "metadata" in part else {}
    if "text" in part:
        return {"kind": "text", "text": part["text"], **labels}
    if "data" not in part:
        return {"kind": "file", "file": {old: part[new] for new, old in _FILE_FIELDS.items() if new in part}, **labels}
    if isinstance(part["data"], dict):
        return {"kind": "data", "data": part["data"], **labels}
    return {"kind": "data", "data": {"value": part["data"]}, "metadata": {**part.get("metadata", {}), _WRAPPED: True}}
