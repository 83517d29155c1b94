"""A client for code that runs in the watcher's own process: the same operations, with no socket between."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import msgspec

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.client.endpoint import IN_PROCESS, Endpoint
from disco_bus.client.session import DEFAULT_TIMEOUT, Session
from disco_bus.client.transports.async_http import off_the_loop
from disco_bus.client.transports.codec import to_json
from disco_bus.model.errors import Conflict
from disco_bus.model.numbers import json_value
from disco_bus.schema import requests
from disco_bus.schema.body import parse_json
from disco_bus.schema.fields import validated
from disco_bus.server.api.handlers import CALLS
from disco_bus.server.core import files
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history import archive

_NO_TOKEN = "unused"


class LocalTransport:
    """Arguments and answers still pass through JSON, so that a client behaves exactly as it would over a network."""

    def __init__(self, bus: Bus, name: str | None = None, token: str | None = None) -> None:
        self._bus = bus
        self._name = name
        self._token = token

    async def _caller(self) -> Caller:
        if self._bus.closing:
            raise Conflict("This bus has been closed.")
        if self._token:
            return await self._bus.authenticate(self._token)
        name = Caller(self._name or "", "").agent(self._bus.directory).name
        self._bus.presence.saw(name)
        return self._bus.working_for(Caller(name, name))

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        if operation == "import":
            with archive.spool() as file:
                await asyncio.to_thread(file.writelines, arguments["content"])
                return dict(await archive.restore(self._bus, await self._caller(), file))
        if operation == "upload":
            given = {name: value for name, value in arguments.items() if name not in ("content", "media_type")}
            upload, pieces = validated(requests.Upload, given), off_the_loop(arguments["content"])
            return dict(await files.store(self._bus, await self._caller(), upload, arguments["media_type"], pieces))
        caller, chosen = await self._caller(), CALLS[operation]
        result = await chosen.run(self._bus, caller, validated(chosen.request, parse_json(to_json(arguments))))
        answer: dict[str, Any] = json_value(msgspec.json.encode(result))
        return answer

    async def stream(self, operation: str, arguments: dict[str, Any], timeout: float) -> AsyncGenerator[bytes, None]:
        bus, caller = self._bus, await self._caller()
        if operation == "download":
            file = await files.about(bus, caller, wanted := validated(requests.Download, arguments))
            pieces = files.content(bus, caller, file, wanted.start, file["size"])
        elif operation == "export":
            pieces = archive.export(bus, caller, validated(requests.Export, arguments))
        else:
            raise Conflict(f"A {operation} needs a watcher's address. In the bus's own process, use `export_to`.")
        async with aclosing(pieces) as chunks:
            async for chunk in chunks:
                yield chunk

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        """There is no connection to close."""

    def derived(self, endpoint: Endpoint) -> "LocalTransport":
        token = endpoint.locate()[1]
        return self if token == _NO_TOKEN else LocalTransport(self._bus, token=token)


def local_client(bus: Bus, name: str) -> AsyncClient:
    """Acts as the agent, with no token."""
    return _client(LocalTransport(bus, name), None)


def client_with_token(bus: Bus, token: str, retry_for: float) -> AsyncClient:
    """Acts as the token's owner, for as long as the token is good."""
    return _client(LocalTransport(bus, token=token), retry_for)


def session_with_token(bus: Bus, token: str) -> Session:
    """It tries each call once."""
    return _session(LocalTransport(bus, token=token), 0)


def _client(transport: LocalTransport, retry_for: float | None) -> AsyncClient:
    return AsyncClient._over(_session(transport, retry_for))  # noqa: SLF001


def _session(transport: LocalTransport, retry_for: float | None) -> Session:
    return Session(transport, Endpoint(None, IN_PROCESS, _NO_TOKEN), DEFAULT_TIMEOUT, retry_for)
