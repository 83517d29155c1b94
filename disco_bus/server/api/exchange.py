"""The parts of an HTTP exchange that every route shares: the caller, the arguments, the answer and the error."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from aiohttp import web

from disco_bus.model.errors import BusError, Forbidden, Invalid, TooLarge, Unauthorized, Unavailable
from disco_bus.model.text import valid
from disco_bus.schema import wire
from disco_bus.schema.fields import M, validated
from disco_bus.server.core import quotas
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import arrivals

log = logging.getLogger(__name__)
BODY_SECONDS = 30
MAX_UPLOADING_BYTES = 2**27


class Uploads:
    """The bytes of all the request bodies that are still arriving."""

    def __init__(self) -> None:
        self.bytes = 0
        self.of_each = quotas.Quota("bytes of requests arriving", quotas.MAX_UPLOADING_BYTES)


UPLOADS = web.AppKey("uploads", Uploads)

Route = Callable[[web.Request], Awaitable[web.StreamResponse]]
encode = msgspec.json.Encoder().encode


def answer(value: Any, status: int = 200) -> web.Response:
    return web.Response(body=encode(value), status=status, content_type="application/json")


def error_view(error: BusError) -> wire.Error:
    # The message may quote the request, which may hold half a surrogate pair.
    return {"error": {"code": error.code, "message": valid(error.message)}}


def as_bus_error(error: Exception) -> BusError:
    if isinstance(error, BusError):
        return error
    log.error("A request failed.", exc_info=error)
    return BusError("The watcher hit a fault of its own. Its log has the details.")


def refusal(error: BusError) -> web.Response:
    response = answer(error_view(error), error.status)
    if error.retry_after is not None:
        response.headers["Retry-After"] = str(max(1, math.ceil(error.retry_after)))
    if isinstance(error, Unauthorized):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def guarded(route: Route) -> Route:
    """Turn a route's errors into answers. A wrapper costs less for each request than a middleware does."""

    async def handle(request: web.Request) -> web.StreamResponse:
        try:
            return await route(request)
        except Exception as error:
            return refusal(as_bus_error(error))

    return handle


async def caller_of(bus: Bus, request: web.Request, page: bool = False) -> Caller:
    caller = await bus.authenticate(bearer_of(request))
    if caller.in_browser and not page:
        raise Forbidden("A session of the web page cannot do this. Use the command line.")
    return caller


def bearer_of(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token:
        raise Unauthorized("Send `Authorization: Bearer <token>`. Tokens are in the home's tokens folder.")
    return token.strip()


def max_request_bytes(bus: Bus) -> int:
    """Escapes can triple a body's length, and the other fields need room too."""
    return 3 * bus.settings.limits.body_bytes + 65536


async def read_body(request: web.Request, limit: int) -> bytes:
    data = b""
    if (request.content_length or 0) <= limit:
        try:
            data = request.content.read_nowait()
            if not request.content.at_eof():
                data = await _read_the_rest(request, bytearray(data), limit)
        except (web.RequestPayloadError, ConnectionError):
            raise Invalid("The request's body was cut short or wrongly encoded. Send it again.") from None
    if (request.content_length or 0) > limit or len(data) > limit:
        raise TooLarge(f"The request is over {limit:,} bytes. Send fewer messages, or a link instead of the content.")
    return data


async def _read_the_rest(request: web.Request, received: bytearray, limit: int) -> bytes:
    uploads, root, counted = request.app[UPLOADS], quotas.current_root(), 0
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(received) <= limit and (chunk := await request.content.readany()):
                uploads.of_each.take(root, len(chunk))
                received += chunk
                counted += len(chunk)
                uploads.bytes += len(chunk)
                if uploads.bytes > max(MAX_UPLOADING_BYTES, 2 * limit):
                    raise Unavailable("Too many large requests are arriving at once. Try again shortly.")
    except TimeoutError:
        raise Unavailable(
            f"The request's body did not arrive within {BODY_SECONDS:g} seconds. Send it again."
        ) from None
    finally:
        uploads.bytes -= counted
        uploads.of_each.give_back(root, counted)
    return bytes(received)


def from_query(model: type[M], request: web.Request, **more: Any) -> M:
    values: dict[str, Any] = dict(request.match_info)
    for name, value in request.query.items():
        if name in values:
            raise Invalid(f"The parameter {name[:64]!r} is given twice. Give it once.")
        values[name] = value
    return validated(model, values | more, strict=False, noun="parameter")


async def from_json(bus: Bus, caller: Caller, model: type[M], request: web.Request, limit: int) -> M:
    if request.query_string:
        raise Invalid(f"Unknown parameter {next(iter(request.query), '')[:64]!r}. This route takes a JSON object.")
    data = await read_body(request, limit)
    values = await arrivals.request(bus, caller, data) if data else {}
    if not isinstance(values, dict):
        raise Invalid("The request must be a JSON object.")
    for name, value in request.match_info.items():
        if name in values:
            raise Invalid(f"Unknown field '{name}'. It belongs in the path.")
        values[name] = value
    return validated(model, values)
