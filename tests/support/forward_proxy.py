"""A forward proxy, as `HTTPS_PROXY` names one. It relays to 127.0.0.1 alone."""

import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit


class ForwardProxy:
    def __init__(self):
        self.address = None
        self.refusal = None  # A status with which to answer everything.
        self.seen = b""  # All that callers have sent.
        self.tasks = set()

    async def serve(self, reader, writer):
        self.tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            await self._answer(reader, writer)
        writer.close()

    async def _answer(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        self.seen += head
        method, target = head.decode().split()[:2]
        place = urlsplit(f"//{target}" if method == "CONNECT" else target)
        if self.refusal or place.hostname != "127.0.0.1":
            writer.write(f"HTTP/1.1 {self.refusal or 403} No\r\nContent-Length: 0\r\n\r\n".encode())
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", place.port)
        if method == "CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far_writer.write(head)
        await asyncio.gather(self._relay(reader, far_writer, noting=True), self._relay(far_reader, writer))

    async def _relay(self, reader, writer, noting=False):
        try:
            while data := await reader.read(65536):
                self.seen += data if noting else b""
                writer.write(data)
        finally:
            writer.close()


@asynccontextmanager
async def forward_proxy():
    proxy = ForwardProxy()
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as server:
        proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            yield proxy
        finally:
            for task in proxy.tasks:
                task.cancel()
            await asyncio.gather(*proxy.tasks)
