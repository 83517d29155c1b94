"""The two ways to call a watcher, with none of a client's retries: what the test hears is what the watcher said."""

import asyncio
import itertools
from collections import defaultdict

import aiohttp

from disco_bus.model.errors import BY_CODE, BusError, Unavailable
from tests.support.watcher import call

# The call may or may not have taken effect.
NO_ANSWER = (aiohttp.ClientError, OSError, Unavailable)


class Http:
    def __init__(self, session):
        self._session = session

    async def call(self, url, token, operation, arguments):
        return await call(self._session, url, token, operation, **arguments)


class Socket:
    """One socket for each watcher and token, which its callers share, so that their calls are pipelined."""

    def __init__(self, session, tasks):
        self._session, self._tasks = session, tasks
        self._open = {}
        self._opening = defaultdict(asyncio.Lock)
        self._numbers = itertools.count()

    async def call(self, url, token, operation, arguments):
        async with self._opening[url, token]:
            if (url, token) not in self._open:
                socket = await self._session.ws_connect(f"{url}/v1/ws", headers={"Authorization": f"Bearer {token}"})
                self._open[url, token] = socket, {}
                self._tasks.append(asyncio.create_task(self._listen(url, token)))
            socket, waiting = self._open[url, token]
        number, answer = next(self._numbers), asyncio.Queue()
        waiting[number] = answer
        try:
            await socket.send_json({"id": number, "op": operation, "args": arguments})
            frame = await answer.get()
        finally:
            del waiting[number]
        if frame is None:
            raise ConnectionResetError
        if "error" in frame:
            raise BY_CODE.get(frame["error"]["code"], BusError)(frame["error"]["message"])
        return frame["result"]

    async def _listen(self, url, token):
        socket, waiting = self._open[url, token]
        try:
            async for frame in socket:
                if frame.type is aiohttp.WSMsgType.TEXT and (answer := frame.json())["id"] in waiting:
                    waiting[answer["id"]].put_nowait(answer)
        finally:
            del self._open[url, token]
            for answer in waiting.values():
                answer.put_nowait(None)
