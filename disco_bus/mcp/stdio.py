"""Standard input and output for the SDK, which would turn each number into a float and back."""

import io
import json
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

import anyio
from mcp.server.stdio import stdio_server

from disco_bus.model.numbers import holds_exact, json_value, marked, unmarked
from disco_bus.model.text import decoded


class _Input(io.TextIOWrapper):
    buffer: io.BufferedReader

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = decoded(self.buffer.readline(size))
        with suppress(ValueError, RecursionError):  # The SDK answers a line that is not JSON.
            match call := json_value(line):
                case {"method": "tools/call", "params": {"arguments": given}} if holds_exact(given):
                    call["params"]["arguments"] = marked(given)
                    return json.dumps(call) + "\n"
        return line


class _Output(io.TextIOWrapper):
    def write(self, line: str, /) -> int:
        return super().write(unmarked(line))


def exact_stdio() -> AbstractAsyncContextManager[Any]:
    """The SDK's streams, on which the numbers of a tool's arguments and result are `marked`."""
    reading = _Input(io.BufferedReader(io.FileIO(0, closefd=False)), encoding="utf-8")
    writing = _Output(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), encoding="utf-8", newline="\n")
    return stdio_server(anyio.wrap_file(reading), anyio.wrap_file(writing))
