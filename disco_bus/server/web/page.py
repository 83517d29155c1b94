"""Serving the page. It signs its calls with a header and uses no cookie, so no other site can act through it."""

import json
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web

from disco_bus.model.events import DRAWN, EVENTS, USUAL
from disco_bus.model.feed import TROUBLE_WORDS
from disco_bus.server.core import faults

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def routes() -> list[tuple[str, str, Callable[[web.Request], Awaitable[web.StreamResponse]]]]:
    """A route for each shipped file, so that no path from a request ever reaches the disk."""
    shipped = dict(_files_in(files(__package__) / "static"))
    return [
        ("GET", "/" if name == "index.html" else f"/static/{name}", partial(_serve, read, media))
        for name, read in (shipped | {"events.js": _event_table}).items()
        if (media := _TYPES.get(name.rpartition(".")[2]))
    ]


def _files_in(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Callable[[], bytes]]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes


def _event_table() -> bytes:
    rows = {name: {"saying": row.saying, "tone": row.tone, "hiddenIn": row.hidden_in} for name, row in EVENTS.items()}
    tables = {"EVENTS": rows, "DRAWN": DRAWN, "USUAL": USUAL, "TROUBLE_WORDS": TROUBLE_WORDS}
    tables["FAULT_TITLES"] = {kind: title.capitalize() for kind, title in faults.TITLES.items()}
    return "".join(f"export const {name} = {json.dumps(table)};\n" for name, table in tables.items()).encode()


async def _serve(read: Callable[[], bytes], media: str, request: web.Request) -> web.Response:
    return web.Response(body=read(), content_type=media, charset="utf-8", headers=_HEADERS)
