"""The Python clients. They know the wire, not the server.

    operations      each method, written once, as a coroutine
    session         what every call goes through: identity, patience, safe repeats
    transport       one try at one call; `blocking_http` and `async_http` implement it
    blocking        `Client`, which drives the coroutines with no event loop
    asynchronous    `AsyncClient`

Only `asynchronous` and `async_http` may import anything outside the standard library, or asyncio: the rest is on
the command line's start-up path.
"""
