"""The handler of each row in the table of operations, with the request and the answer that its annotations name."""

import inspect
from collections.abc import Awaitable, Callable
from pkgutil import resolve_name
from typing import Any, NamedTuple, get_type_hints

from pydantic import BaseModel

from disco_bus.model.operations import OPERATIONS


class Handler(NamedTuple):
    run: Callable[..., Awaitable[Any]]
    request: type[BaseModel]
    answer: Any
    summary: str


def handler_of(operation: str) -> Handler:
    function = resolve_name(f"disco_bus.server.{OPERATIONS[operation].handler}")
    hints = get_type_hints(function)
    return Handler(function, hints["request"], hints["return"], inspect.getdoc(function) or "")


CALLS = {name: handler_of(name) for name, operation in OPERATIONS.items() if operation.is_a_call}
