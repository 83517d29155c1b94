"""One POST of MCP's streamable HTTP, put through the SDK, which speaks only ASGI."""

import asyncio
from collections.abc import Iterable, MutableMapping
from typing import Any, NamedTuple

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.mcp.digits import marked_call, marked_result
from disco_bus.mcp.server import server_for
from disco_bus.model.numbers import unmarked
from disco_bus.model.text import decoded, encoded


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


async def answer(bus: AsyncClient, headers: Iterable[tuple[bytes, bytes]], body: bytes) -> Answer:
    """The server lasts for this one request, so nothing passes between callers, and cancelling it ends its tool."""
    lowered = [(name.lower(), value) for name, value in headers]
    scope = {"type": "http", "method": "POST", "path": "/mcp", "query_string": b"", "headers": lowered}
    arriving: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": encoded(marked_call(decoded(body)))})
    sent: list[MutableMapping[str, Any]] = []

    async def send(message: MutableMapping[str, Any]) -> None:
        sent.append(message)

    manager = StreamableHTTPSessionManager(server_for(bus, marked_result), stateless=True, json_response=True)
    async with manager.run():
        await manager.handle_request(scope, arriving.get, send)
    start, *pieces = sent
    return Answer(
        start["status"],
        {name.decode(): value.decode() for name, value in start["headers"] if name != b"content-length"},
        unmarked(b"".join(piece.get("body", b"") for piece in pieces).decode()).encode(),
    )
