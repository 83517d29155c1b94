"""One connection to NATS. It never reconnects, so a confirmation covers everything that was published on it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from disco_bus.model.errors import Unavailable
from disco_bus.server.nats.framing import new_client

log = logging.getLogger(__name__)
QUEUE_GROUP = "disco-bus"
PATIENCE_SECONDS = 10
CLOSE_SECONDS = 1
_TROUBLE = (NatsError, OSError)  # TimeoutError is an OSError.


class LinkLost(Unavailable):
    """NATS cannot be reached, or has stopped answering."""


class Packet(NamedTuple):
    subject: str
    payload: bytes
    headers: dict[str, str]

    @property
    def size(self) -> int:
        """As the server counts it. nats-py leaves the headers out, and the server hangs up on what is too large."""
        lines = ["NATS/1.0", *(f"{name}: {value}" for name, value in self.headers.items()), ""]
        return len(self.payload) + sum(len(line.encode()) + 2 for line in lines)


def without_credentials(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


class Link:
    def __init__(self) -> None:
        self.lost = asyncio.Event()
        self._client = new_client()
        self._complaint = ""

    @asynccontextmanager
    async def opened(self, url: str) -> AsyncIterator[None]:
        """Raises LinkLost."""
        parts = urlsplit(url)
        name, password = (unquote(text) if text else None for text in (parts.username, parts.password))
        try:
            async with self._guarded():
                await self._client.connect(
                    without_credentials(url),
                    user=name if password else None,
                    password=password,
                    token=None if password else name,
                    name="disco-bus",
                    allow_reconnect=False,
                    max_reconnect_attempts=1,  # It applies to the first connection too, and 0 would mean no limit.
                    reconnect_time_wait=0,
                    ping_interval=PATIENCE_SECONDS,
                    error_cb=self._on_error,
                    closed_cb=self._on_closed,
                )
            yield
        finally:
            with suppress(*_TROUBLE):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await self._client.close()

    @property
    def max_payload(self) -> int:
        return self._client.max_payload

    async def subscribe(self, subject: str, take: Callable[[Msg], Awaitable[None]]) -> None:
        async with self._guarded():
            await self._client.subscribe(subject, queue=QUEUE_GROUP, cb=take)

    async def publish(self, *choices: Packet) -> None:
        """Publish the first of these that the server's limit allows."""
        packet = next((each for each in choices if each.size <= self.max_payload), None)
        if packet is None:
            log.warning("Left out a message for %r: NATS takes only %d bytes.", choices[0].subject, self.max_payload)
            return
        async with self._guarded():
            await self._client.publish(packet.subject, packet.payload, headers=packet.headers)

    async def confirm(self) -> None:
        """Return once the server has everything that was published before this call."""
        async with self._guarded():
            # nats-py writes a flush's PING ahead of what it has buffered, so only the second PONG proves anything.
            await self._client.flush()
            await self._client.flush()
            if not self._client.is_connected:
                raise ConnectionResetError("the connection closed")

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        task = asyncio.current_task()
        assert task
        cancels = task.cancelling()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
        except _TROUBLE as error:
            self.lost.set()
            raise LinkLost(self._complaint or str(error) or "no answer") from None
        if task.cancelling() > cancels:  # nats-py swallows a cancellation, which would hold up the watcher's stop.
            raise asyncio.CancelledError

    async def _on_error(self, error: Exception) -> None:
        # Of what a working connection reports, such as a subject that is not permitted, nothing else would tell.
        if self._client.is_connected and str(error) != self._complaint:
            log.warning("NATS reports %r.", str(error))
        self._complaint = str(error)

    async def _on_closed(self) -> None:
        self.lost.set()
