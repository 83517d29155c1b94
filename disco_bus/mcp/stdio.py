"""Standard input and output for the SDK, which would turn each number into a float and back."""

import io
from contextlib import AbstractAsyncContextManager
from typing import Any

import anyio
from mcp.server.stdio import stdio_server

from disco_bus.mcp.digits import marked_call
from disco_bus.model.numbers import unmarked
from disco_bus.model.text import decoded


class _Input(io.TextIOWrapper):
    buffer: io.BufferedReader

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return marked_call(decoded(self.buffer.readline(size)))


class _Output(io.TextIOWrapper):
    def write(self, line: str, /) -> int:
        return super().write(unmarked(line))


def exact_stdio() -> AbstractAsyncContextManager[Any]:
    """The SDK's streams, on which the numbers of a tool's arguments and result are `marked`."""
    reading = _Input(io.BufferedReader(io.FileIO(0, closefd=False)), encoding="utf-8")
    writing = _Output(io.BufferedWriter(io.FileIO(1, "w", closefd=False)), encoding="utf-8", newline="\n")
    return stdio_server(anyio.wrap_file(reading), anyio.wrap_file(writing))
