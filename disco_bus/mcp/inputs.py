"""A tool's arguments as a model meets them: a short schema going out, and loosely typed values coming in."""

from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from disco_bus.model.numbers import json_text, json_value

# Every turn may pay for each word. A value that breaks a rule left out here is refused with that rule.
_WORTH_SAYING = ("type", "enum", "anyOf", "items", "properties", "required", "additionalProperties", "description")


class _Brief(GenerateJsonSchema):
    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def any_schema(self, schema: Any) -> JsonSchemaValue:
        """Claude Code sends whatever has no declared type as a string."""
        kinds: list[JsonSchemaValue] = [{"type": kind} for kind in ("string", "object", "number", "boolean")]
        return {"anyOf": [*kinds, {"type": "array", "items": {}}]}


@cache
def schema_of(model: type[BaseModel]) -> JsonSchemaValue:
    return _trimmed(model.model_json_schema(schema_generator=_Brief))


def _trimmed(schema: JsonSchemaValue) -> JsonSchemaValue:
    kept = {word: schema[word] for word in _WORTH_SAYING if word in schema}
    if schema.get("default"):
        kept["default"] = schema["default"]
    if "properties" in kept:
        kept["properties"] = {name: _trimmed(each) for name, each in kept["properties"].items()}
    if "anyOf" in kept:
        kept["anyOf"] = list(map(_trimmed, kept["anyOf"]))
    if "items" in kept:
        kept["items"] = _trimmed(kept["items"])
    return kept


def as_meant(model: type[BaseModel], given: dict[str, Any]) -> dict[str, Any]:
    """The arguments in their declared types, without those left unset. What is unclear stays, to be refused."""
    declared = schema_of(model)["properties"]
    meant = {name: _meant(value, declared.get(name, {})) for name, value in given.items()}
    return {name: value for name, value in meant.items() if value is not None}


def _meant(value: Any, schema: JsonSchemaValue) -> Any:
    kinds = {each.get("type") for each in schema.get("anyOf", [schema])}
    if {"string", "object"} <= kinds:  # A body: text stays text, whatever it looks like.
        return value
    if isinstance(value, str):
        word = value.strip()
        if not word:
            return None
        if "enum" in schema:
            return next((each for each in schema["enum"] if str(each).lower() == word.lower()), value)
        if "string" not in kinds:
            with suppress(ValueError, RecursionError):
                value = json_value(word.lower() if "boolean" in kinds else word)
    if kinds == {"array"} and isinstance(value, str | int | dict):  # One item, without its list.
        value = [value]
    if isinstance(value, list) and "items" in schema:
        return [_meant(item, schema["items"]) for item in value] or None
    if isinstance(value, float) and "integer" in kinds and value.is_integer():
        return int(value)
    if kinds == {"string"} and isinstance(value, int | float) and not isinstance(value, bool):
        with suppress(ValueError):  # NaN has no text.
            return json_text(value)
    return value
