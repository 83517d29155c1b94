"""The transport of `AsyncClient`: a WebSocket for the calls that suit one, and HTTP for the rest."""

import asyncio
import itertools
import time
from typing import Any

import aiohttp
from yarl import URL

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.transports.async_http import AsyncHttp
from disco_bus.client.transports.codec import request_for
from disco_bus.client.transports.link import MAX_CALL_BYTES, Link, call_bytes
from disco_bus.model import limits
from disco_bus.model.backoff import Backoff
from disco_bus.model.operations import OPERATIONS

_UPGRADE = request_for("socket", {})
# The margin is for calls that were aborted and are still winding up.
MAX_IN_FLIGHT = limits.MAX_IN_FLIGHT - 24
# Waits leave room on the socket for the calls that would end them.
MAX_PARKED = limits.MAX_IN_FLIGHT * 3 // 4
OPEN_SECONDS = 3
# After a socket that never answered, calls go by HTTP for a time that doubles between these bounds.
FIRST_REST_SECONDS = 1.0
MAX_REST_SECONDS = 60.0


class AsyncSocket(AsyncHttp):
    """Only calls that are safe to repeat use the socket, since one cut loses the answers of all that share it."""

    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        super().__init__(endpoint)
        self._timeout = timeout
        self._ids = itertools.count(1)
        self._links: dict[tuple[str, str], Link] = {}
        self._rests = Backoff(FIRST_REST_SECONDS, MAX_REST_SECONDS)
        self._rest = self._rests.next()
        self._tasks: set[asyncio.Task[None]] = set()

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        row = OPERATIONS[operation]
        if not (row.is_a_call and row.is_repeatable(arguments)):
            return await super().call(operation, arguments, timeout)
        self._join_loop()
        id, started = next(self._ids), time.monotonic()
        call = call_bytes(id, operation, arguments)
        held = arguments.get(row.poll, 0) if row.poll else 0
        link = self._link(started) if len(call) <= MAX_CALL_BYTES else None
        if link and len(link.waiting) < (MAX_PARKED if held else MAX_IN_FLIGHT):
            try:
                answer = await link.send(id, call, started, timeout)
            except asyncio.CancelledError:
                link.abandon(id)
                raise
            if answer is not None:
                return answer
            if row.poll and held:
                spent = min(time.monotonic() - started, held)
                arguments, timeout = {**arguments, row.poll: round(held - spent, 3)}, timeout - spent
        return await super().call(operation, arguments, timeout)

    async def close(self) -> None:
        self._join_loop()
        links, self._links = self._links, {}
        for link in links.values():
            link.end()
        if self._tasks:
            await asyncio.wait(self._tasks)
        await super().close()

    def derived(self, endpoint: Endpoint) -> "AsyncSocket":
        return AsyncSocket(endpoint, self._timeout)

    def _forget_connections(self) -> None:
        super()._forget_connections()
        self._links, self._tasks = {}, set()

    def _link(self, now: float) -> Link | None:
        """The socket to the present address, opened if need be. None while sockets are being rested."""
        place = self._endpoint.locate()
        if link := self._links.get(place):
            if link.ended_at is None:
                return link
            if link.heard_at is not None:
                self._rests.reset()
            elif now < link.ended_at + self._rest:
                return None
            self._rest = self._rests.next()
        # Ports move and tokens rotate, so what is known of other places is not kept for ever.
        recent = now - MAX_REST_SECONDS
        self._links = {at: old for at, old in self._links.items() if old.ended_at is None or old.ended_at > recent}
        link = self._links[place] = Link(place[0], lambda: self._open(*place))
        self._tasks.add(link.task)
        link.task.add_done_callback(self._tasks.discard)
        return link

    async def _open(self, url: str, token: str) -> aiohttp.ClientWebSocketResponse:
        # A proxy may sit on an upgrade. Giving up early leaves the calls time to go by HTTP.
        async with asyncio.timeout(min(OPEN_SECONDS, self._timeout / 2)):
            return await (await self._session()).ws_connect(
                URL(url + _UPGRADE.target, encoded=True),
                headers=_UPGRADE.headers(token),
                heartbeat=max(self._timeout, 1),
                max_msg_size=0,
                ssl=self._endpoint.tls(url) or True,
            )
