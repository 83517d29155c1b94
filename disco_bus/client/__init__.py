"""The Python clients. They know the wire, not the server.

    operations      each method, written once, as a coroutine: `mailing`, `looking` and `operating`, on `calling`
    publishing      the methods for channels
    incoming        mail as a stream
    asks            a child's question; `answering` and `async_answering` run a handler on each
    attempts        which attempt at a request the caller picked up
    session         what every call goes through: identity, patience, safe repeats
    transport       one try at one call; `blocking_http`, `async_http` and `async_socket` implement it
    trust           which certificates an HTTPS address may show
    link, frames    one WebSocket, and what travels on it
    blocking        `Client`, which drives the coroutines with no event loop
    asynchronous    `AsyncClient`

Only `asynchronous`, the `async_` modules, `link` and `frames` may import asyncio or anything outside the standard
library: the rest is on the command line's start-up path.
"""
