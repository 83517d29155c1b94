"""What runs a handler from `on_ask` for `AsyncClient`: a task, which has several asks in hand at once."""

import asyncio
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from disco_bus.client.asks import Ask, answer, watch
from disco_bus.client.trees import Trees
from disco_bus.model.errors import BusError

MAX_AT_ONCE = 16
HAND_BACK_SECONDS = 2


class AnsweringTask:
    def __init__(self, client: Trees, handler: Callable[[Ask], Any]) -> None:
        self.handler = handler
        self._client = client
        self._room = asyncio.Semaphore(MAX_AT_ONCE)
        self._handlers = asyncio.TaskGroup()
        self._task = asyncio.get_running_loop().create_task(self._run(), name="disco-bus asks")

    async def stop(self) -> None:
        """Cancels the running handlers, and hands their asks back to the mailbox."""
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        async with self._handlers:
            await watch(self._client, self._start, lambda: False)

    async def _start(self, id: str) -> None:
        await self._room.acquire()
        message = None
        try:
            message = await self._client._take(id)
        finally:
            if message is None:
                self._room.release()
        if message:
            self._handlers.create_task(self._answer(Ask(self._client, message)))

    async def _answer(self, ask: Ask) -> None:
        async def handle() -> Any:
            try:
                result = self.handler(ask)
                return await result if inspect.isawaitable(result) else result
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
                # Handed back, the ask would come straight here again.
                raise RuntimeError("The handler was cancelled from within.") from None

        try:
            await answer(ask, handle)
        except asyncio.CancelledError:
            with suppress(BusError, TimeoutError):
                async with asyncio.timeout(HAND_BACK_SECONDS):
                    await self._client.defer(ask.message, 0, reason="its handler was stopped")
            raise
        finally:
            self._room.release()
