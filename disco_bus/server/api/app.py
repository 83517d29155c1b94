"""The aiohttp application: a route for each operation, and the few that are not operations."""

from collections.abc import Iterable
from functools import cache, partial

from aiohttp import web

from disco_bus.model.errors import Invalid, NotFound
from disco_bus.model.operations import BACKUP_PATH, EXPORT_PATH, IMPORT_PATH, JOIN_PATH, SOCKET_PATH
from disco_bus.schema import requests
from disco_bus.server.api import browsers, socket, streams
from disco_bus.server.api.exchange import (
    UPLOADS,
    Route,
    Uploads,
    answer,
    bearer_of,
    caller_of,
    from_json,
    from_query,
    guarded,
    max_request_bytes,
    refusal,
)
from disco_bus.server.api.metrics import Metrics
from disco_bus.server.api.openapi import document
from disco_bus.server.api.operations import OPERATIONS, Operation
from disco_bus.server.core.agents import invites
from disco_bus.server.core.bus import Bus
from disco_bus.server.web import page
from disco_bus.version import __version__


def create_app(bus: Bus, more: Iterable[tuple[str, str, Route]] = ()) -> web.Application:
    app = web.Application()
    app[UPLOADS] = Uploads()
    openapi = cache(document)

    async def health(request: web.Request) -> web.Response:
        await bus.store.check()  # A watcher that has lost its database must not look well.
        return answer({"status": "ok", "version": __version__})

    async def describe(request: web.Request) -> web.Response:
        return answer(openapi())

    async def join(request: web.Request) -> web.Response:
        code = bearer_of(request)
        await from_json(requests.Nothing, request, 1024)
        return answer(await invites.join(bus, code))

    open_to_all = [*page.routes(), ("GET", "/healthz", health), ("GET", "/openapi.json", describe)]
    routes: list[tuple[str, str, Route]] = [
        *((operation.method, operation.path, _route(bus, operation)) for operation in OPERATIONS.values()),
        ("GET", SOCKET_PATH, partial(socket.serve, bus)),
        ("GET", EXPORT_PATH, partial(streams.export, bus)),
        ("POST", IMPORT_PATH, partial(streams.restore, bus)),
        ("POST", JOIN_PATH, join),
        ("GET", BACKUP_PATH, partial(streams.backup, bus)),
        ("GET", "/metrics", Metrics(bus).serve),
        *((method, path, browsers.readable(bus, route)) for method, path, route in open_to_all),
        *more,
        ("*", "/{path:(?s:.*)}", _no_such_route),
    ]
    for method, path, route in routes:
        app.router.add_route(method, path, guarded(route))
    return app


def _route(bus: Bus, operation: Operation) -> Route:
    limit = max_request_bytes(bus)

    async def handle(request: web.Request) -> web.StreamResponse:
        if operation.name == "events" and "text/event-stream" in request.headers.get("Accept", ""):
            return await streams.events(bus, request)
        caller = await caller_of(bus, request, operation.name)
        if operation.method == "POST":
            arguments = await from_json(operation.request, request, limit)
        else:
            arguments = from_query(operation.request, request)
        result = await operation.handler(bus, caller, arguments)
        created = operation.creates and not all(each.get("duplicate") for each in result.get("receipts", [result]))
        return answer(result, 201 if created else 200)

    return handle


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
