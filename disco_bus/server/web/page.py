"""Serving the page. It signs its calls with a header and uses no cookie, so no other site can act through it."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files

from aiohttp import web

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
    shipped = [
        file.name for file in (files(__package__) / "static").iterdir() if file.name.rpartition(".")[2] in _TYPES
    ]
    return [("GET", "/" if name == "index.html" else f"/static/{name}", partial(_serve, name)) for name in shipped]


async def _serve(name: str, request: web.Request) -> web.Response:
    content = (files(__package__) / "static" / name).read_bytes()
    return web.Response(body=content, content_type=_TYPES[name.rpartition(".")[2]], charset="utf-8", headers=_HEADERS)
