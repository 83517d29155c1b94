"""`/openapi.json`, made from the models that validate requests and the types of the answers."""

import re
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from disco_bus.model.errors import BY_CODE
from disco_bus.model.operations import JSON, OPERATIONS, Operation
from disco_bus.schema import wire
from disco_bus.server.api.handlers import handler_of
from disco_bus.version import __version__

Json = dict[str, Any]
_TEXT = {"schema": {"type": "string"}}


def document() -> Json:
    handlers = {name: handler_of(name) for name in OPERATIONS}
    shapes: set[Any] = {wire.Error, *(handler.request for handler in handlers.values())}
    shapes |= {handlers[name].answer for name, operation in OPERATIONS.items() if operation.gives == JSON}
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
    for name, operation in OPERATIONS.items():
        handler = handlers[name]
        content = json_of(handler.answer) if operation.gives == JSON else {operation.gives or "": _TEXT}
        done = {"description": "Done.", "content": content | ({"text/event-stream": _TEXT} if name == "events" else {})}
        answers = {"200": done, **({"201": done} if operation.creates else {})}
        paths.setdefault(operation.path, {})[operation.method.lower()] = {
            "operationId": name,
            "summary": handler.summary,
            **_arguments(operation, fields_of(handler.request)),
            **({} if operation.bearer else {"security": []}),
            "responses": (answers if operation.gives else {"101": {"description": "Upgraded."}}) | errors,
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Disco-Bus", "version": __version__},
        "security": [{"bearer": []}],
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    }


def _arguments(operation: Operation, request: Json) -> Json:
    """Split one flat request model between the path and the query or body."""
    fields = dict(request["properties"])
    in_path = {name: fields.pop(name) for name in re.findall(r"{(\w+)}", operation.path)}
    described: Json = {"parameters": _parameters(in_path, "path")}
    if operation.takes:
        described["requestBody"] = {"required": True, "content": {operation.takes: _TEXT}}
    if operation.has_json_arguments:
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
