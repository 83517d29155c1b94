"""A loopback webhook that records what it is sent and answers as it is told to."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web


class Received(NamedTuple):
    headers: dict
    body: bytes

    @property
    def message(self):
        return json.loads(self.body)


class Webhook:
    def __init__(self):
        self.url = None
        self.status = 200
        self.headers = {}
        self.before_answering = None
        self.received = []
        self._arrivals = asyncio.Queue()

    async def handle(self, request):
        received = Received(dict(request.headers), await request.read())
        self.received.append(received)
        self._arrivals.put_nowait(received)
        if self.before_answering:
            await self.before_answering(received)
        return web.Response(status=self.status, headers=self.headers)

    async def next(self):
        return await asyncio.wait_for(self._arrivals.get(), 40)

    def agent(self, **settings):
        return {"method": "http", "url": self.url, **settings}


@asynccontextmanager
async def webhook():
    hook = Webhook()
    app = web.Application(client_max_size=2**24)
    app.router.add_route("*", "/{path:.*}", hook.handle)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    listener = socket.create_server(("127.0.0.1", 0))
    hook.url = f"http://127.0.0.1:{listener.getsockname()[1]}/hook"
    await web.SockSite(runner, listener).start()
    try:
        yield hook
    finally:
        await runner.cleanup()
