"""The aiohttp application: a route for each operation."""

from collections.abc import Iterable
from functools import cache

from aiohttp import web

from disco_bus.model.errors import Invalid, NotFound
from disco_bus.model.names import ANONYMOUS
from disco_bus.model.operations import OPERATIONS
from disco_bus.server.api import browsers, mcp, streams
from disco_bus.server.api.exchange import (
    UPLOADS,
    Route,
    Uploads,
    answer,
    caller_of,
    from_json,
    from_query,
    guarded,
    max_request_bytes,
    refusal,
)
from disco_bus.server.api.handlers import handler_of
from disco_bus.server.api.metrics import METRICS, Metrics
from disco_bus.server.api.openapi import document
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.web import page


def create_app(bus: Bus, more: Iterable[tuple[str, str, Route]] = ()) -> web.Application:
    app = web.Application()
    app[UPLOADS], app[METRICS] = Uploads(), Metrics(bus)
    openapi = cache(document)

    async def describe(request: web.Request) -> web.Response:
        return answer(openapi())

    open_to_all = [*page.routes(), ("GET", "/openapi.json", describe)]
    routes: list[tuple[str, str, Route]] = [
        *((operation.method, operation.path, _route(bus, name)) for name, operation in OPERATIONS.items()),
        *((method, path, browsers.readable(bus, route)) for method, path, route in open_to_all),
        ("POST", "/mcp", mcp.route(bus)),
        *more,
        ("*", "/{path:(?s:.*)}", _no_such_route),
    ]
    for method, path, route in routes:
        app.router.add_route(method, path, guarded(route))
    return app


def _route(bus: Bus, name: str) -> Route:
    operation, handler = OPERATIONS[name], handler_of(name)
    has_token, is_a_call, has_json = operation.bearer == "token", operation.is_a_call, operation.has_json_arguments
    limit = max_request_bytes(bus) if has_token else 1024

    async def handle(http: web.Request) -> web.StreamResponse:
        if name == "events" and "text/event-stream" in http.headers.get("Accept", ""):
            return await streams.events(bus, http)
        caller = await caller_of(bus, http, operation.page) if has_token else Caller(ANONYMOUS, ANONYMOUS)
        try:
            if has_json:
                request = await from_json(bus, caller, handler.request, http, limit)
            else:  # A monitor may add what it likes to a health check's address.
                request = from_query(handler.request, http) if operation.bearer else handler.request()
            result = await (handler.run(bus, caller, request) if is_a_call else handler.run(bus, caller, request, http))
        except Exception as error:
            bus.pace.refused(bus.payer(caller.name), http.content.total_bytes, error)
            raise
        if isinstance(result, web.StreamResponse):
            return result
        created = operation.creates and not all(each.get("duplicate") for each in result.get("receipts", [result]))
        return answer(result, 201 if created else 200)

    return handle if operation.bearer else browsers.readable(bus, handle)


async def _no_such_route(request: web.Request) -> web.Response:
    allowed: set[str] = set()
    for resource in request.app.router.resources():
        allowed |= (await resource.resolve(request))[1] - {"*"}
    if not allowed:
        raise NotFound("There is no such route. /openapi.json lists them.")
    response = refusal(Invalid(f"This route takes {' or '.join(sorted(allowed))}."))
    response.set_status(405)
    response.headers["Allow"] = ", ".join(sorted(allowed))
    return response
