"""The Python clients. They know the wire, not the server.

Only `asynchronous` and the transports under it may import asyncio or anything outside the standard library: the rest
is on the command line's start-up path.
"""
