"""The client for asyncio programs."""

import asyncio
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from disco_bus.client.asks import Ask, answer, watch
from disco_bus.client.calls import Methods
from disco_bus.client.channels import ChannelMethods
from disco_bus.client.outbox.methods import LOOK_SECONDS, OutboxMethods, T
from disco_bus.client.results import Token
from disco_bus.client.schedules import ScheduleMethods
from disco_bus.client.session import Connected, Session
from disco_bus.client.transports.async_socket import AsyncSocket
from disco_bus.client.trees import TreeMethods
from disco_bus.model.errors import BusError

MAX_AT_ONCE = 16
HAND_BACK_SECONDS = 2


class AnsweringTask:
    """Runs the handler of `AsyncClient.on_ask`, with several asks in hand at once."""

    def __init__(self, client: TreeMethods, handler: Callable[[Ask], Any]) -> None:
        self.handler = handler
        self._client = client
        self._room = asyncio.Semaphore(MAX_AT_ONCE)
        self._handlers = asyncio.TaskGroup()
        self._task = asyncio.get_running_loop().create_task(self._run(), name="disco-bus asks")

    async def stop(self) -> None:
        """Cancels the running handlers, and hands their asks back to the mailbox."""
        if not self.ended_with_its_loop:
            self._task.cancel()
            await asyncio.wait([self._task])

    @property
    def ended_with_its_loop(self) -> bool:
        return self._task.get_loop().is_closed()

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


class AsyncClient(Connected, TreeMethods, ChannelMethods, ScheduleMethods, OutboxMethods):
    """`Client` for asyncio: the same arguments, and the same methods as coroutines. Tasks may share one."""

    _transport = AsyncSocket
    _answering: AnsweringTask | None = None

    def _begin(self, session: Session) -> None:
        Methods.__init__(self, session)
        self._children: set[AsyncChild] = set()

    @classmethod
    def _over(cls, session: Session) -> Self:
        client = cls.__new__(cls)
        client._begin(session)
        return client

    async def _on_disk(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def _keep_draining_outbox(self) -> None:
        while not self._session.endpoint.is_in_process:
            with suppress(BusError):
                await self._look_at_outbox()
            await asyncio.sleep(LOOK_SECONDS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._disconnect()

    async def spawn_child(self, name: str, *, reuse: bool = False) -> "AsyncChild":
        """Make a child named `<this agent>--<name>`, with its own mailbox and token, and return a client for it.

        Raises Conflict if it exists, unless `reuse` is set: that is for a parent that has restarted.
        """
        child = AsyncChild(self, *await self._spawn(name, reuse))
        self._children.add(child)
        return child

    async def drain_asks(self, *, wait: float = 0) -> list[Ask]:
        """Pick up the children's unread asks, waiting up to `wait` seconds for one. Other mail stays unread."""
        return [Ask(self, message) for message in await self._drain("request", wait)]

    def on_ask(self, handler: Callable[[Ask], Any]) -> Callable[[Ask], Any]:
        """Answer the children's asks with what `handler` returns or raises, until this client disconnects.

        It may be a coroutine function, and up to 16 then run at once. A later handler replaces it.
        """
        if self._answering and not self._answering.ended_with_its_loop:
            self._answering.handler = handler
        else:
            self._answering = AnsweringTask(self, handler)
        return handler

    async def close(self) -> None:
        """Stop answering, and close the connections, also the children's. The agents and their mail are untouched."""
        await self._disconnect()

    async def _disconnect(self, *, revoked: bool = False) -> None:
        answering, self._answering = self._answering, None
        if answering:
            await answering.stop()
        for child in list(self._children):
            await child._disconnect(revoked=revoked)
        await (self._revoke() if revoked else self._session.transport.close())


class AsyncChild(AsyncClient):
    """A client for a child, with its full `name` and its `token`. Leaving a `with` block only disconnects it."""

    def __init__(self, parent: AsyncClient, session: Session, spawned: Token) -> None:
        self._begin(session)
        self.name, self.token = spawned.name, spawned.token
        self._spawner = parent

    async def close(self) -> None:
        """End this child and all below it: tokens stop working and pending asks raise. The history stays."""
        await self._end(self.name, self._spawner._session)
        self._spawner._children.discard(self)
        await self._disconnect(revoked=True)
