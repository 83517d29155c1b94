"""Listening for connections, and letting go of those that have stalled."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import ClientConnectionResetError, web
from aiohttp.http import HttpProcessingError

from disco_bus.model.errors import SetupError
from disco_bus.server.api.door import Door
from disco_bus.server.core import services

IDLE_SECONDS = 75  # Between requests, or until a request's headers are whole.
STALLED_SECONDS = 60.0  # With an answer that its client does not take.
MAX_UNSENT_BYTES = 2**28
SHUTDOWN_SECONDS = 10


def _without_the_request(record: logging.LogRecord) -> bool:
    """aiohttp quotes a malformed request in its error, token and all."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, HttpProcessingError):
        record.msg, record.args, record.exc_info = (
            "Refused a malformed HTTP request (%s).",
            (type(error).__name__,),
            None,
        )
    return True


def _unless_the_caller_left(record: logging.LogRecord) -> bool:
    """aiohttp reports it as a fault when nobody is left to take its `100 Continue`."""
    return not (record.exc_info and isinstance(record.exc_info[1], ClientConnectionResetError))


log = logging.getLogger(__name__)
log.addFilter(_without_the_request)
log.addFilter(_unless_the_caller_left)


def listen(host: str, port: int) -> socket.socket:
    """Raises SetupError."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        advice = "If a watcher is already running, use that one; else set another host or port."
        raise SetupError(f"Cannot listen on {host}, port {port}: {reason}. {advice}") from None


def address_of(listener: socket.socket, scheme: str) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


@asynccontextmanager
async def serving(app: web.Application, listener: socket.socket, tls: ssl.SSLContext | None) -> AsyncIterator[None]:
    """On the way out, requests in flight get time to finish."""
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        handler_cancellation=True,  # So that a reader who has left is never handed mail.
        keepalive_timeout=IDLE_SECONDS,
        shutdown_timeout=SHUTDOWN_SECONDS,
    )
    await runner.setup()
    assert runner.server, "setup makes it"
    door = Door(listener, runner.server, tls)
    try:
        door.open()
        async with services.running({"Dropping stalled connections": partial(_drop_stalled, runner)}):
            yield
    finally:
        await door.close()
        await runner.cleanup()


async def _drop_stalled(runner: web.AppRunner) -> None:
    loop = asyncio.get_running_loop()
    behind: dict[asyncio.Transport, tuple[int, float]] = {}  # Bytes unsent, and since when that has not changed.
    while runner.server:
        await asyncio.sleep(STALLED_SECONDS / 20)
        transports = (handler.transport for handler in runner.server.connections if handler.transport)
        sizes = {transport: size for transport in transports if (size := transport.get_write_buffer_size())}
        behind = {t: behind[t] if behind.get(t, (0,))[0] == size else (size, loop.time()) for t, size in sizes.items()}
        total = sum(sizes.values())
        for transport, (size, since) in sorted(behind.items(), key=lambda item: item[1][1]):
            if total > MAX_UNSENT_BYTES or loop.time() - since > STALLED_SECONDS:
                transport.abort()
                total -= size
