"""The routes for a file's bytes, in and out."""

from collections.abc import AsyncIterator
from urllib.parse import quote

from aiohttp import web

from disco_bus.model.errors import Invalid
from disco_bus.model.operations import BYTES
from disco_bus.schema import requests, wire
from disco_bus.server.api.exchange import refusal
from disco_bus.server.api.streams import next_chunk, stream
from disco_bus.server.core import files, revocation
from disco_bus.server.core.bus import Bus, Caller

# A browser shows these and runs nothing in them. Any other type goes out as plain bytes.
_INERT = frozenset(("image/png", "image/jpeg", "image/gif", "image/webp", "text/plain"))


async def upload(bus: Bus, caller: Caller, request: requests.Upload, http: web.Request) -> wire.File:
    """Store the request's body as a file, with its `Content-Type`. It answers once the file is on disk."""

    async def pieces() -> AsyncIterator[bytes]:
        try:
            while piece := await next_chunk(http):
                yield piece
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise Invalid("The upload stalled or was cut short, and nothing of it is kept. Send it again.") from None

    if request.size is None and "Content-Encoding" not in http.headers:
        request.size = http.content_length
    # It is curl's default, and says nothing of the file.
    media_type = BYTES if http.content_type == "application/x-www-form-urlencoded" else http.content_type
    async with revocation.holding(bus, caller.agent):
        return await files.store(bus, caller, request, media_type, pieces())


async def download(bus: Bus, caller: Caller, request: requests.Download, http: web.Request) -> web.StreamResponse:
    """A file's bytes, or one `Range` of them."""
    file = await files.about(bus, caller, request)
    size, tag = file["size"], f'"{file["sha256"]}"'
    try:
        wanted = http.http_range if http.headers.get("If-Range", tag) == tag else slice(None)
    except ValueError:  # Several ranges, or another unit: a server may send the whole instead.
        wanted = slice(None)
    is_range = wanted.start is not None
    start, end, _ = (wanted if is_range else slice(request.start, None)).indices(size)
    if is_range and start >= end:
        response = refusal(Invalid(f"The file has {size:,} bytes, and none in that range."))
        response.set_status(416)
        response.headers["Content-Range"] = f"bytes */{size}"
        return response
    headers = {
        "Content-Length": str(end - start),
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file['name'], safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Accept-Ranges": "bytes",
        "ETag": tag,
        **({"Content-Range": f"bytes {start}-{end - 1}/{size}"} if is_range else {}),
    }
    media_type = file["media_type"] if file["media_type"] in _INERT else BYTES
    pieces = files.content(bus, caller, file, start, end)
    return await stream(bus, caller.agent, http, media_type, pieces, more=headers, status=206 if is_range else 200)
