"""The routes that stream: the log as server-sent events, export, backup and import."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress

from aiohttp import web

from disco_bus.model.errors import Invalid, TooLarge, Unauthorized, Unavailable
from disco_bus.model.operations import LINES, OPERATIONS
from disco_bus.schema import requests, wire
from disco_bus.server.api.exchange import BODY_SECONDS, as_bus_error, caller_of, encode, from_query
from disco_bus.server.core import revocation
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history import archive, log
from disco_bus.server.core.revocation import Right

KEEP_ALIVE_SECONDS = 15
STALLED_READER_SECONDS = 60
MAX_IMPORT_BYTES = 2**36


async def stream(
    bus: Bus,
    right: Right,
    request: web.Request,
    content_type: str,
    chunks: AsyncGenerator[bytes, None],
    last_words: Callable[[Unauthorized], bytes] | None = None,
    *,
    more: dict[str, str] | None = None,
    status: int = 200,
) -> web.StreamResponse:
    """An error before the first chunk is an ordinary refusal; after it, the connection is cut.

    Losing `right` is such an error. A reader that has kept up is sent `last_words` about it instead.
    """
    headers = {"Content-Type": content_type, "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    response, begun = web.StreamResponse(status=status, headers=headers | (more or {})), False
    async with aclosing(chunks):
        try:
            async with revocation.holding(bus, right):
                chunk = await anext(chunks, None)
                begun = True
                await response.prepare(request)
                while chunk is not None:
                    async with asyncio.timeout(STALLED_READER_SECONDS):
                        await response.write(chunk)
                    chunk = await anext(chunks, None)
        except Exception as error:
            if not begun:
                raise
            if not isinstance(error, TimeoutError | ConnectionError):
                as_bus_error(error)
            if transport := request.transport:
                if last_words and isinstance(error, Unauthorized) and not transport.get_write_buffer_size():
                    with suppress(ConnectionError):
                        await response.write_eof(last_words(error))
                else:
                    transport.abort()
    return response


async def events(bus: Bus, request: web.Request) -> web.StreamResponse:
    caller = await caller_of(bus, request)
    resume = {"after": last} if (last := request.headers.get("Last-Event-ID")) else {}
    wanted = from_query(requests.Events, request, **resume)
    return await stream(bus, caller.agent, request, "text/event-stream", _server_sent_events(bus, caller, wanted))


async def _server_sent_events(bus: Bus, caller: Caller, wanted: requests.Events) -> AsyncGenerator[bytes, None]:
    async with aclosing(log.pages(bus, caller, wanted.model_copy(update={"wait": 0}), KEEP_ALIVE_SECONDS)) as pages:
        async for page in pages:
            frames = [b"id: %d\ndata: %s\n\n" % (event["seq"], encode(event)) for event in page["events"]]
            yield b"".join(frames) or b": nothing new\n\n"
            if bus.closing:
                return


async def export(bus: Bus, caller: Caller, request: requests.Export, http: web.Request) -> web.StreamResponse:
    """The whole bus as JSON Lines. It is whole only if it has an `end` line."""
    return await stream(bus, caller.agent, http, LINES, archive.export(bus, caller, request))


async def backup(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> web.StreamResponse:
    """A checked copy of the SQLite file."""
    return await stream(bus, caller.agent, http, OPERATIONS["backup"].gives or "", archive.backup(bus, caller))


async def restore(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> wire.Imported:
    """Load an export into an empty bus."""
    caller.must_be_operator("import a record")
    # The whole upload is on disk first, so that the transaction never waits for the network.
    with archive.spool() as spool:
        try:
            async with revocation.holding(bus, caller.agent):
                while chunk := await next_chunk(http):
                    if spool.write(chunk) and spool.tell() > MAX_IMPORT_BYTES:
                        raise TooLarge(f"An import is limited to {MAX_IMPORT_BYTES // 2**30} GiB.")
            spool.flush()
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise Invalid("Nothing was imported: the upload stalled or was cut short. Send it again.") from None
        except OSError as error:
            raise Unavailable(
                f"The watcher has no room for the upload in its temporary folder: {error.strerror}."
            ) from None
        return await archive.restore(bus, caller, spool)


async def next_chunk(request: web.Request) -> bytes:
    async with asyncio.timeout(BODY_SECONDS):
        return await request.content.readany()
