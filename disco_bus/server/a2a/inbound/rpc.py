"""JSON-RPC over HTTP: the envelope, the errors, and answers that take time."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Any

from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from a2a.types import AgentCard
from a2a.utils import errors
from a2a.utils.error_handlers import build_error_details
from aiohttp import web
from google.protobuf.json_format import ParseDict

from disco_bus.model.errors import Invalid, RateLimited, TooLarge, Unauthorized, Unavailable
from disco_bus.model.names import ANONYMOUS
from disco_bus.schema.body import json_bytes
from disco_bus.server.a2a.inbound import packing
from disco_bus.server.a2a.inbound.call import Call, Stream
from disco_bus.server.a2a.inbound.methods import METHODS
from disco_bus.server.a2a.inbound.parts import Json, room_for_files
from disco_bus.server.api import exchange
from disco_bus.server.api.streams import stream
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import arrivals
from disco_bus.server.entities.agent import Directory

_VERSIONS = ("", "1.0", "0.3")
_EVENTS = "text/event-stream"
_AS_A2A: dict[str, type[errors.A2AError]] = {
    **dict.fromkeys(("invalid", "too_large", "forbidden", "unknown_agent"), errors.InvalidParamsError),
    "not_found": errors.TaskNotFoundError,
    "conflict": errors.UnsupportedOperationError,
}


class Dispatcher:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._limit = exchange.max_request_bytes(bus) + room_for_files(bus.settings.limits.file_bytes)

    @staticmethod
    def in_both_dialects(card: Json) -> Json:
        """A 1.0 card, with the fields that a 0.3 client looks for beside its own."""
        return agent_card_to_dict(ParseDict(card, AgentCard()))

    async def serve(self, request: web.Request, caller: Caller, agent: str) -> web.StreamResponse:
        call_id, name = None, ""
        try:
            envelope = await self._envelope(request, caller)
            call_id = envelope["id"]
            name, params = _method_in(envelope, request)
            result = await METHODS[name](Call(self._bus, caller, agent, "/" in name, params))
            if isinstance(result, Stream):
                return await self._slowly(request, caller, agent, call_id, result)
            return web.Response(body=_success(call_id, result), content_type="application/json")
        except Exception as error:
            self._bus.pace.refused(self._bus.payer(caller.name), request.content.total_bytes, error)
            # A 0.3 client that asked for a stream finds an error's code only in an event.
            return _refusal(call_id, error, as_event=name in ("message/stream", "tasks/resubscribe"))

    async def _envelope(self, request: web.Request, caller: Caller) -> Json:
        try:
            data = await exchange.read_body(request, self._limit)
            envelope = await arrivals.request(self._bus, caller, data, packing.call_in)
        except Invalid as error:
            raise errors.JSONParseError(error.message) from None
        except TooLarge as error:
            raise errors.InvalidRequestError(error.message) from None
        if not isinstance(envelope, dict) or type(envelope.get("id")) not in (str, int):
            raise errors.InvalidRequestError("Send one JSON-RPC object, with a string or an integer as its `id`.")
        return envelope

    async def _slowly(
        self, request: web.Request, caller: Caller, agent: str, call_id: Any, slow: Stream
    ) -> web.StreamResponse:
        right = partial(_admits_anyone, agent) if caller.name == ANONYMOUS else caller.agent
        content_type, chunks = _EVENTS if slow.as_events else "application/json", _chunks(call_id, slow)
        with self._bus.quotas.streams.holding(self._bus.payer(caller.name)):
            return await stream(self._bus, right, request, content_type, chunks, partial(_last_words, call_id, slow))


def _admits_anyone(name: str, directory: Directory) -> None:
    if not ((agent := directory.find(name)) and agent.settings.anonymous):
        raise Unauthorized(f"{name} no longer admits callers without a token.")


def _method_in(envelope: Json, request: web.Request) -> tuple[str, Json]:
    name, params = envelope.get("method"), envelope.get("params")
    if envelope.get("jsonrpc") != "2.0" or not isinstance(name, str):
        raise errors.InvalidRequestError('A request needs `"jsonrpc": "2.0"` and a `method`.')
    version = request.headers.get("A2A-Version") or (request.query_string and request.query.get("A2A-Version")) or ""
    if ".".join(version.split(".")[:2]) not in _VERSIONS:
        raise errors.VersionNotSupportedError("This agent speaks A2A 1.0 and 0.3.")
    if name not in METHODS:
        raise errors.MethodNotFoundError(f"There is no method {name[:64]!r}.")
    if not isinstance(params, dict | None):
        raise errors.InvalidParamsError("`params` must be an object.")
    return name, params or {}


async def _chunks(call_id: Any, slow: Stream) -> AsyncGenerator[bytes, None]:
    """JSON may begin with spaces, and a stream may hold comments: either tells the caller that we are alive."""
    frame, filler = (b"data: %s\n\n", b": working\n\n") if slow.as_events else (b"%s", b" ")
    begun = False
    async with aclosing(slow.results) as results:
        try:
            async for result in results:
                begun = True
                yield filler if result is None else frame % _success(call_id, result)
        except Exception as error:
            if not begun:
                raise
            yield _last_words(call_id, slow, error)


def _last_words(call_id: Any, slow: Stream, error: Exception) -> bytes:
    return (b"data: %s\n\n" if slow.as_events else b"%s") % _failure(call_id, error)


def _success(call_id: Any, result: Any) -> bytes:
    return json_bytes({"jsonrpc": "2.0", "id": call_id, "result": result})


def _failure(call_id: Any, error: Exception) -> bytes:
    if not isinstance(error, errors.A2AError):
        view = exchange.error_view(exchange.as_bus_error(error))["error"]
        error = _AS_A2A.get(view["code"], errors.InternalError)(view["message"])
    # The SDK's own `build_error_response` raises when it is given a parse error.
    code = errors.JSON_RPC_ERROR_CODE_MAP.get(type(error), -32603)
    failure = {"code": code, "message": str(error), "data": build_error_details(error)}
    return json_bytes({"jsonrpc": "2.0", "id": call_id, "error": failure})


def _refusal(call_id: Any, error: Exception, as_event: bool) -> web.Response:
    if isinstance(error, Unauthorized | RateLimited | Unavailable):  # HTTP says these best, with its headers.
        response = exchange.refusal(error)
        response.body = _failure(call_id, error)
        return response
    if as_event:
        return web.Response(body=b"data: %s\n\n" % _failure(call_id, error), content_type=_EVENTS)
    return web.Response(body=_failure(call_id, error), content_type="application/json")
