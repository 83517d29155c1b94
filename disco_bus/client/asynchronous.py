"""The client for asyncio programs."""

from collections.abc import Callable
from functools import cached_property
from os import PathLike
from typing import Any, Self

from disco_bus.client.ask_task import AnsweringTask
from disco_bus.client.asks import Ask
from disco_bus.client.endpoint import Endpoint
from disco_bus.client.methods import Operations
from disco_bus.client.results import Token
from disco_bus.client.session import DEFAULT_TIMEOUT, Session
from disco_bus.client.transports.async_socket import AsyncSocket


class AsyncClient(Operations):
    """`Client` for asyncio: the same arguments, and the same methods as coroutines. Tasks may share one."""

    _answering: AnsweringTask | None = None

    def __init__(
        self,
        name: str | None = None,
        *,
        url: str | None = None,
        token: str | None = None,
        ca_file: str | PathLike[str] | None = None,
        allow_http: bool = False,
        timeout: float = DEFAULT_TIMEOUT,
        retry_for: float | None = None,
    ) -> None:
        endpoint = Endpoint(name, url, token, ca_file, allow_http=allow_http)
        super().__init__(Session(AsyncSocket(endpoint, timeout), endpoint, timeout, retry_for))

    @classmethod
    def _over(cls, session: Session) -> Self:
        client = cls.__new__(cls)
        Operations.__init__(client, session)
        return client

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
        if self._answering:
            self._answering.handler = handler
        else:
            self._answering = AnsweringTask(self, handler)
        return handler

    async def close(self) -> None:
        """Stop answering, and close the connections, also the children's. The agents and their mail are untouched."""
        await self._disconnect()

    @cached_property
    def _children(self) -> set["AsyncChild"]:
        return set()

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
        Operations.__init__(self, session)
        self.name, self.token = spawned.name, spawned.token
        self._spawner = parent

    async def close(self) -> None:
        """End this child and all below it: tokens stop working and pending asks raise. The history stays."""
        await self._end(self.name, self._spawner._session)
        self._spawner._children.discard(self)
        await self._disconnect(revoked=True)
