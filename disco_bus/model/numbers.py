"""Numbers that keep their digits on the way through Python. It uses only the standard library, for quick start-up."""

import json
import math
import os
import re
from typing import Any, Self

_PLAIN = frozenset((str, int, bool, float, type(None)))
# No encoder here can be told how to write a float, so one passes through as a string that nobody else could spell.
_MARK = os.urandom(16).hex()
_MARKED = f'"{_MARK}([-+.0-9eE]+)"'
_COMPACT = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


class ExactFloat(float):
    """The float nearest to a JSON number, with the number's own `text`."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text,)


def float_from(text: str) -> float:
    """A plain float if Python would write it the same way."""
    number = float(text)
    return number if repr(number) == text else ExactFloat(text)


def json_value(text: str | bytes) -> Any:
    """`json.loads`, keeping each number's text."""
    return json.loads(text, parse_float=float_from)


def json_text(value: Any, encoder: json.JSONEncoder = _COMPACT) -> str:
    """`json.dumps`, giving each number the text that it came with."""
    return unmarked(encoder.encode(marked(value))) if holds_exact(value) else encoder.encode(value)


def holds_exact(value: Any) -> bool:
    if isinstance(value, dict):
        value = value.values()
    elif not isinstance(value, list | tuple):
        return isinstance(value, ExactFloat)
    for item in value:  # noqa: SIM110 - every send comes through here, and `any` is slower.
        if type(item) not in _PLAIN and holds_exact(item):
            return True
    return False


def marked(value: Any) -> Any:
    """A copy that any JSON library carries whole. `unmarked` mends the text that the library writes."""
    if isinstance(value, dict):
        return {key: marked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [marked(item) for item in value]
    if isinstance(value, ExactFloat):
        return _MARK + value.text
    return _MARK + repr(value) if type(value) is float and math.isfinite(value) else value


def unmarked(text: str) -> str:
    return re.sub(_MARKED, r"\1", text)
