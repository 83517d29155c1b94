"""An agent's `body_schema`. jsonschema loads only when some agent has one, and never fetches a reference."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from disco_bus.model.errors import BusError
from disco_bus.model.text import valid
from disco_bus.schema.body import encode_body

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

MAX_SCHEMA_BYTES = 2**16


def check_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """The schema, as plain JSON values. Raises ValueError."""
    from jsonschema.exceptions import SchemaError

    try:
        text = encode_body(schema, MAX_SCHEMA_BYTES).json
        plain: dict[str, Any] = json.loads(text)
        json.dumps(plain, ensure_ascii=False, allow_nan=False).encode()
        _validator(text).check_schema(plain)
    except SchemaError as error:
        raise ValueError(f"is not a JSON Schema at {error.json_path}: {error.message[:200]}") from None
    except (BusError, ValueError, TypeError, AttributeError, RecursionError):
        raise ValueError("must be a JSON Schema of at most 64 KiB, nested at most 64 deep") from None
    if any(not reference.startswith("#") for reference in _references(plain)):
        raise ValueError("may refer only to its own parts ('#…'); nothing is fetched")
    return plain


def misfit(schema: dict[str, Any], body_json: str) -> tuple[str, str] | None:
    """The path at which a body does not fit, and how."""
    from jsonschema.exceptions import best_match
    from referencing.exceptions import Unresolvable

    try:
        error = best_match(_validator(json.dumps(schema)).iter_errors(json.loads(body_json)))
    except (Unresolvable, RecursionError, OverflowError):
        return "$", "the schema cannot be applied to it; the operator should check its $ref"
    return None if error is None else (valid(error.json_path[:200]), valid(error.message[-200:]))


@lru_cache(maxsize=256)
def _validator(schema_json: str) -> "Validator":
    from jsonschema.validators import Draft202012Validator, validator_for
    from referencing import Registry

    schema = json.loads(schema_json)
    return validator_for(schema, default=Draft202012Validator)(schema, registry=Registry())


def _references(value: Any) -> Iterator[str]:
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        if key in ("$ref", "$dynamicRef") and isinstance(item, str):
            yield item
        yield from _references(item)
