"""Reading a large request, in a side process. Its bodies come back as text, so the event loop never walks them."""

from dataclasses import dataclass
from typing import Any

from disco_bus.model.errors import BusError, Invalid, TooLarge
from disco_bus.schema.body import MAX_DEPTH, Body, encode_body, parse_json, text_of
from disco_bus.server.core.mail.screen import flags_in

MAX_VALUES = 50_000
_SETTINGS = ("accept", "body_schema")  # In these, `body` is only a name.


@dataclass(frozen=True, slots=True)
class Packed:
    """What stands in a request for its body. A refusal waits for the step that would have made it."""

    outcome: Body | BusError

    def body(self) -> Body:
        if isinstance(self.outcome, BusError):
            raise self.outcome
        return self.outcome


def screened(body: Body) -> Body:
    return body._replace(flags=flags_of(body.json)) if body.flags is None else body


def flags_of(body_json: str) -> tuple[str, ...]:
    return flags_in(text_of(body_json))


def packed(value: Any, max_bytes: int) -> Packed:
    try:
        return Packed(screened(encode_body(value, max_bytes)))
    except BusError as error:
        return Packed(error)


def request_in(data: bytes | str, max_bytes: int) -> Any:
    """Raises Invalid or TooLarge."""
    request = parse_json(data)
    level = [request]
    for _ in range(MAX_DEPTH):
        inside: list[Any] = []
        for holder in level[:MAX_VALUES]:
            if isinstance(holder, list):
                inside += holder
            elif isinstance(holder, dict):
                if "body" in holder:
                    holder["body"] = packed(holder["body"], max_bytes)
                inside += (value for key, value in holder.items() if key not in _SETTINGS)
        level = inside
    return within_bounds(request)


def text_in(text: str, max_bytes: int) -> Packed:
    """A body that is JSON if it can be read as that, and otherwise text."""
    return packed(json_or_text(text), max_bytes)


def json_or_text(text: str) -> Any:
    try:
        return parse_json(text)
    except Invalid:
        return text or None


def within_bounds(request: Any) -> Any:
    """The request, if what is left of it beside its bodies is little enough to pass back and to validate."""
    level, count = [request], 0
    for _ in range(2 * MAX_DEPTH):
        holders = (each for each in level if isinstance(each, dict | list))
        level = [value for each in holders for value in (each.values() if isinstance(each, dict) else each)]
        if (count := count + len(level)) > MAX_VALUES:
            raise TooLarge(f"The request has over {MAX_VALUES:,} values outside its bodies. Send less at once.")
    if level:
        raise Invalid(f"The request nests more than {2 * MAX_DEPTH} deep outside its bodies. Flatten it.")
    return request
