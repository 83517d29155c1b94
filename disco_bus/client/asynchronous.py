"""The client for asyncio programs."""

from typing import Self

from disco_bus.client.async_socket import AsyncSocket
from disco_bus.client.endpoint import Endpoint
from disco_bus.client.operations import Operations
from disco_bus.client.session import DEFAULT_TIMEOUT, Session


class AsyncClient(Operations):
    """`Client` for asyncio: the same arguments, and the same methods as coroutines. Tasks may share one."""

    def __init__(
        self,
        name: str | None = None,
        *,
        url: str | None = None,
        token: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        retry_for: float | None = None,
    ) -> None:
        endpoint = Endpoint(name, url, token)
        super().__init__(Session(AsyncSocket(endpoint, timeout), endpoint, timeout, retry_for))

    @classmethod
    def _over(cls, session: Session) -> Self:
        client = cls.__new__(cls)
        Operations.__init__(client, session)
        return client

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()
