"""`/openapi.json`, made from the models that validate requests and the types of the answers."""

import re
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from disco_bus.model.errors import BY_CODE
from disco_bus.model.operations import BACKUP_PATH, EXPORT_PATH, IMPORT_PATH, JOIN_PATH, SOCKET_PATH
from disco_bus.schema import requests, wire
from disco_bus.server.api.operations import OPERATIONS, Operation
from disco_bus.version import __version__

Json = dict[str, Any]
_LINES = {"application/x-ndjson": {"schema": {"type": "string"}}}


def document() -> Json:
    shapes = {operation.request for operation in OPERATIONS.values()} | {requests.Export}
    shapes |= {operation.answer for operation in OPERATIONS.values()} | {wire.Error, wire.Imported}
    mode: JsonSchemaMode = "validation"
    references, definitions = TypeAdapter.json_schemas(
        [(shape, mode, TypeAdapter(shape)) for shape in sorted(shapes, key=str)],
        ref_template="#/components/schemas/{model}",
    )
    schemas = definitions["$defs"]

    def json_of(shape: Any) -> Json:
        return {"application/json": {"schema": references[shape, mode]}}

    def fields_of(shape: Any) -> Json:
        schema: Json = schemas[references[shape, mode]["$ref"].rpartition("/")[2]]
        return schema

    errors = {
        str(error.status): {"description": error.__doc__, "content": json_of(wire.Error)}
        for error in reversed(BY_CODE.values())
    }
    paths: dict[str, Json] = {}
    for operation in OPERATIONS.values():
        done = {"description": "Done.", "content": json_of(operation.answer)}
        if operation.name == "events":
            done["content"] = {**json_of(operation.answer), "text/event-stream": {"schema": {"type": "string"}}}
        answers = {"200": done, **({"201": done} if operation.creates else {}), **errors}
        described = _operation(operation, fields_of(operation.request)) | {"responses": answers}
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    paths[EXPORT_PATH] = {
        "get": {
            "operationId": "export",
            "summary": "The whole bus as JSON Lines.",
            "parameters": _parameters(fields_of(requests.Export)["properties"], "query"),
            "responses": {"200": {"description": "Whole only if it has an `end` line.", "content": _LINES}, **errors},
        }
    }
    paths[IMPORT_PATH] = {
        "post": {
            "operationId": "import",
            "summary": "Load an export into an empty bus.",
            "requestBody": {"required": True, "content": _LINES},
            "responses": {"200": {"description": "Done.", "content": json_of(wire.Imported)}, **errors},
        }
    }
    joined = {"200": {"description": "Done.", "content": json_of(wire.Token)}, **errors}
    summary = "Exchange an invitation's code, sent as the bearer token, for a token."
    paths[JOIN_PATH] = {"post": {"operationId": "join", "summary": summary, "responses": joined}}
    for path, name, media_type in [
        (BACKUP_PATH, "backup", "application/vnd.sqlite3"),
        ("/metrics", "metrics", "text/plain"),
    ]:
        whole = {"description": "Done.", "content": {media_type: {}}}
        paths[path] = {"get": {"operationId": name, "responses": {"200": whole, **errors}}}
    alive = {"description": "The watcher is serving.", "content": {"application/json": {"schema": {"type": "object"}}}}
    paths["/healthz"] = {
        "get": {"operationId": "health", "security": [], "responses": {"200": alive, "503": errors["503"]}}
    }
    upgraded = {"101": {"description": "Frames are `{id, op, args}`; `op` is an operationId."}, **errors}
    paths[SOCKET_PATH] = {
        "get": {"operationId": "socket", "summary": "The operations over a WebSocket.", "responses": upgraded}
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Disco-Bus", "version": __version__},
        "security": [{"bearer": []}],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(operation: Operation, request: Json) -> Json:
    """Split one flat request model between the path and the query or body."""
    fields = dict(request["properties"])
    in_path = {name: fields.pop(name) for name in re.findall(r"{(\w+)}", operation.path)}
    described: Json = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": _parameters(in_path, "path"),
    }
    if operation.method == "POST":
        required = [name for name in request.get("required", ()) if name in fields]
        body = request | {"properties": fields, "required": required}
        described["requestBody"] = {"required": bool(required), "content": {"application/json": {"schema": body}}}
    else:
        described["parameters"] += _parameters(fields, "query")
    return described


def _parameters(fields: Json, place: str) -> list[Json]:
    parameters = []
    for name, field in fields.items():
        # A parameter is left out, never null.
        schema = {key: value for key, value in field.items() if value is not None}
        if "anyOf" in schema:
            schema["anyOf"] = [option for option in schema["anyOf"] if option != {"type": "null"}]
        parameters.append({"name": name, "in": place, "required": place == "path", "schema": schema})
    return parameters
