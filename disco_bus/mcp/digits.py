"""Keeping the digits of a tool's numbers through the SDK, which would turn each into a float and back."""

import json
from contextlib import suppress
from typing import Any

from disco_bus.model.numbers import holds_exact, json_value, marked


def marked_call(text: str) -> str:
    """A client's message, with the numbers of a tool's arguments `marked`."""
    with suppress(ValueError, RecursionError):  # The SDK answers what is not JSON.
        match call := json_value(text):
            case {"method": "tools/call", "params": {"arguments": given}} if holds_exact(given):
                call["params"]["arguments"] = marked(given)
                return json.dumps(call) + "\n"
    return text


def marked_result(text: str) -> Any:
    """Structured content, for a transport that passes what the SDK writes through `unmarked`."""
    return marked(json_value(text))
