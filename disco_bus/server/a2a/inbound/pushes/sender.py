"""One try at one push, through the guard."""

import asyncio
import errno
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

import aiohttp
from aiohttp.abc import AbstractResolver
from yarl import URL

from disco_bus.schema.body import json_bytes
from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.a2a.inbound.pushes import guard
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.delivery import webhook

TRY_SECONDS = 15
AT_ONCE_TO_A_RECEIVER = 16
AT_ONCE_FOR_A_CALLER = 256


def new_session(allowed: Sequence[str], resolver: AbstractResolver | None = None) -> aiohttp.ClientSession:
    factory = partial(guard.guarded_socket, allowed)
    return webhook.new_session(aiohttp.TCPConnector(limit=0, resolver=resolver, socket_factory=factory))


async def send(session: aiohttp.ClientSession, config: Json, update: Json) -> None:
    """Raises PushFailed."""
    headers = {"Content-Type": "application/json" if config["legacy"] else "application/a2a+json"}
    if token := config.get("token"):
        headers["X-A2A-Notification-Token"] = token
    if (authentication := config.get("authentication", {})).get("credentials"):
        headers["Authorization"] = "{scheme} {credentials}".format_map(authentication)
    try:
        await webhook.post(session, config["url"], json_bytes(update), headers, TRY_SECONDS)
    except PushFailed as failure:
        if isinstance(cause := failure.__context__, OSError) and cause.errno == errno.EACCES:
            raise PushFailed(f"the receiver's address {guard.REFUSAL}", permanent=True) from None
        raise


class Turns:
    """Bounds the tries in flight. No bound is shared between callers, and one receiver cannot use up its caller's."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[tuple[str, URL | None], asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, caller: str, url: str) -> AsyncIterator[None]:
        receivers = self._queues.setdefault((caller, URL(url).origin()), asyncio.Semaphore(AT_ONCE_TO_A_RECEIVER))
        callers = self._queues.setdefault((caller, None), asyncio.Semaphore(AT_ONCE_FOR_A_CALLER))
        async with receivers, callers:
            yield
