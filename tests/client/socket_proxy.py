"""A loopback proxy that relays WebSockets frame by frame, and misbehaves when told to."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from tests.client.proxy import record


class SocketProxy:
    """`upgrade` is None, a status to refuse with, or "stall". Each frame of answers takes the next of `faults`.

    "cut" hangs up, "drop" loses the frame, "freeze" goes deaf and dumb for good, and a number closes with that code.
    """

    def __init__(self, bus):
        self.bus = bus
        self.upgrade = None
        self.faults = []
        self.upgrades = 0
        self.frames = []
        self.by_http = []

    def calls(self, operation):
        return [call for frame in self.frames for call in json.loads(frame) if call["op"] == operation]

    async def relay(self, request):
        url, headers = self.bus.url + request.path_qs, {"Authorization": request.headers["Authorization"]}
        if request.path == "/v1/ws":
            return await self._relay_socket(request, url, headers)
        self.by_http.append(request.path)
        async with self.bus.session.request(request.method, url, data=await request.read(), headers=headers) as answer:
            return web.Response(status=answer.status, body=await answer.read())

    async def _relay_socket(self, request, url, headers):
        self.upgrades += 1
        if self.upgrade == "stall":
            await asyncio.Event().wait()
        if self.upgrade:
            return web.Response(status=self.upgrade, headers={"Location": url})
        async with self.bus.session.ws_connect(url, headers=headers, max_msg_size=0) as upstream:
            client = web.WebSocketResponse()
            await client.prepare(request)
            forwarding = asyncio.create_task(self._forward_calls(client, upstream))
            try:
                async for frame in upstream:
                    match self.faults.pop(0) if self.faults else None:
                        case None:
                            await client.send_str(frame.data)
                        case "cut":
                            request.transport.abort()
                        case "freeze":
                            forwarding.cancel()
                            await asyncio.Event().wait()
                        case int(code):
                            await client.close(code=code)
            finally:
                forwarding.cancel()
        return client

    async def _forward_calls(self, client, upstream):
        async for frame in client:
            if frame.type is aiohttp.WSMsgType.TEXT:
                self.frames.append(frame.data)
                await upstream.send_str(frame.data)


@asynccontextmanager
async def socket_proxy(bus):
    proxy = SocketProxy(bus)
    runner = web.ServerRunner(web.Server(proxy.relay, handler_cancellation=True), shutdown_timeout=0.01)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    proxy.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    record(proxy.url)
    try:
        yield proxy
    finally:
        await runner.cleanup()
