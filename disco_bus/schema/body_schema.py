"""An agent's `body_schema`. jsonschema loads only when some agent has one, and never fetches a reference."""

import json
import signal
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from disco_bus.model.errors import BusError
from disco_bus.model.text import valid
from disco_bus.schema.body import encode_body

if TYPE_CHECKING:
    from jsonschema.exceptions import ValidationError
    from jsonschema.protocols import Validator

MAX_SCHEMA_BYTES = 2**16
CHECK_SECONDS = 5  # Of processor time, so that a busy machine refuses nothing that an idle one takes.


def check_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema, as plain JSON values. Raises ValueError."""
    try:
        text = encode_body(schema, MAX_SCHEMA_BYTES).json
        plain: dict[str, Any] = json.loads(text)
        json.dumps(plain, ensure_ascii=False, allow_nan=False).encode()
        fault = _fault_in(text)
    except (BusError, ValueError, TypeError, AttributeError, RecursionError):
        raise ValueError("must be a JSON Schema of at most 64 KiB, nested at most 64 deep") from None
    if fault:
        raise ValueError(fault)
    return plain


@lru_cache(maxsize=256)  # Every poll reads the config again.
def _fault_in(schema_json: str) -> str | None:
    from jsonschema.exceptions import SchemaError

    schema = json.loads(schema_json)
    try:
        _dialect_of(schema).check_schema(schema)
    except SchemaError as error:
        return f"is not a JSON Schema at {error.json_path}: {error.message[:200]}"
    if any(not reference.startswith("#") for reference in _references(schema)):
        return "may refer only to its own parts ('#…'); nothing is fetched"
    return None


class _OutOfTime(BaseException):
    pass


def _out_of_time(*_: object) -> NoReturn:
    raise _OutOfTime


def misfit(schema_json: str, body_json: str, seconds: float) -> tuple[str, str] | None:
    """The path at which a body does not fit, and how. It is timed by a signal, so it needs a process to itself."""
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    validator = _validator(schema_json)
    signal.signal(signal.SIGPROF, _out_of_time)
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            error = best_match(validator.iter_errors(json.loads(body_json)))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Unresolvable, RecursionError, OverflowError):
        return "$", "the schema cannot be applied to it; the operator should check its $ref"
    except _OutOfTime:
        return "$", f"checking it takes over {seconds:g} seconds; send less, or have the operator simplify the schema"
    return None if error is None else (valid(error.json_path[:200]), valid(error.message[-200:]))


def _dialect_of(schema: dict[str, Any]) -> "type[Validator]":
    from jsonschema.validators import Draft202012Validator, validator_for

    return validator_for(schema, default=Draft202012Validator)


@lru_cache(maxsize=256)
def _validator(schema_json: str) -> "Validator":
    from jsonschema.validators import extend
    from referencing import Registry

    schema = json.loads(schema_json)
    dialect = extend(_dialect_of(schema), {"uniqueItems": _unique_items})  # type: ignore[no-untyped-call]
    schema.pop("$schema", None)  # Or a reference to the root would go back to the plain dialect.
    validator: Validator = dialect(schema, registry=Registry())
    return validator


def _unique_items(validator: "Validator", wanted: bool, value: Any, schema: Any) -> Iterator["ValidationError"]:
    """jsonschema's own compares every pair of objects."""
    from jsonschema.exceptions import ValidationError

    if wanted and isinstance(value, list) and len(set(map(_comparable, value))) < len(value):
        yield ValidationError("it has non-unique elements")


def _comparable(value: Any) -> Hashable:
    """Equal for values that JSON Schema calls equal: 1 is 1.0, but is not true."""
    if isinstance(value, dict):
        return frozenset((key, _comparable(item)) for key, item in value.items())
    if isinstance(value, list):
        return list, *map(_comparable, value)
    return (bool, value) if isinstance(value, bool) else value


def _references(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if key in ("$ref", "$dynamicRef") and isinstance(item, str):
            yield item
        yield from _references(item)
