"""`POST /mcp`: the MCP tools, for an assistant that has only an address and a token."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from aiohttp import web

from disco_bus.model.errors import BusError, Unauthorized
from disco_bus.schema.body import is_light
from disco_bus.server.api import browsers
from disco_bus.server.api.exchange import Route, bearer_of, caller_of, read_body
from disco_bus.server.api.local import client_with_token
from disco_bus.server.core.bus import Bus

if TYPE_CHECKING:
    from disco_bus.mcp.http import Answer

# The SDK reads a call on the event loop. This is more than a model writes in one.
MAX_CALL_BYTES = 2**18
_RETRY_SECONDS = 5

_Answering = Callable[..., Awaitable["Answer"]]


class _NotInstalled(BusError):
    status = 501


def route(bus: Bus) -> Route:
    answering: _Answering | None = None

    async def handle(request: web.Request) -> web.Response:
        nonlocal answering
        browsers.refuse_a_foreign_origin(bus, request)
        if (token := bearer_of(request)).startswith("$"):
            raise Unauthorized("The token is a variable's name. Set that variable where the assistant is started.")
        payer = bus.payer((await caller_of(bus, request)).name)
        data = await read_body(request, MAX_CALL_BYTES)
        if not is_light(data):
            await bus.pace.wait(payer, len(data))
            bus.pace.charge(payer, len(data))
        answering = answering or await asyncio.to_thread(_load)
        answer = await answering(client_with_token(bus, token, _RETRY_SECONDS), request.raw_headers, data)
        return web.Response(status=answer.status, headers=answer.headers, body=answer.body)

    return handle


def _load() -> _Answering:
    """The SDK is large and slow to import, so only a watcher that is asked for it pays."""
    try:
        from disco_bus.mcp.http import answer
    except ModuleNotFoundError:
        raise _NotInstalled(
            "This watcher lacks the extra disco-bus[mcp], which /mcp needs. Run ./install.sh on its machine."
        ) from None
    return answer
