"""`AsyncClient` over plain HTTP, for what does not go by its socket."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
from yarl import URL

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import NoAnswer
from disco_bus.client.transports.base import CHUNK_BYTES, CONNECT_SECONDS, untrusted
from disco_bus.client.transports.codec import Request, answer_from, request_for
from disco_bus.model.errors import Invalid


class AsyncHttp:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._loop: asyncio.AbstractEventLoop | None = None
        self._http: aiohttp.ClientSession | None = None
        self._keeper: AsyncGenerator[aiohttp.ClientSession, None] | None = None

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        request = request_for(operation, arguments)
        url, token = self._endpoint.locate()
        with _as_no_answer(url, timeout):
            async with await self._send(url, token, request, timeout, total=timeout) as response:
                return await _answer(url, response)

    async def stream(self, operation: str, arguments: dict[str, Any], timeout: float) -> AsyncGenerator[bytes, None]:
        request = request_for(operation, arguments)
        url, token = self._endpoint.locate()
        with _as_no_answer(url, timeout):
            async with await self._send(url, token, request, timeout, total=None) as response:
                if response.status != 200:
                    await _answer(url, response)
                async for chunk in response.content.iter_chunked(CHUNK_BYTES):
                    yield chunk

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def close(self) -> None:
        self._join_loop()
        keeper, self._keeper, self._http, self._loop = self._keeper, None, None, None
        if keeper:
            await keeper.aclose()

    def _join_loop(self) -> None:
        """Connections belong to one event loop. Once that has closed, the next starts afresh."""
        if (loop := asyncio.get_running_loop()) is not self._loop:
            if self._loop and not self._loop.is_closed():
                raise Invalid(
                    "This AsyncClient belongs to another event loop, which is still open. "
                    "Make one for each loop, or use Client, which threads can share."
                )
            self._loop = loop
            self._forget_connections()

    def _forget_connections(self) -> None:
        self._http = self._keeper = None

    async def _session(self) -> aiohttp.ClientSession:
        self._join_loop()
        if self._http is None:
            self._keeper = _kept_open()
            self._http = await anext(self._keeper)
        return self._http

    async def _send(
        self, url: str, token: str, request: Request, timeout: float, *, total: float | None
    ) -> aiohttp.ClientResponse:
        body = request.body
        return await (await self._session()).request(
            request.method,
            URL(url + request.target, encoded=True),
            data=body if body is None or isinstance(body, bytes) else off_the_loop(body),
            headers=request.headers(token),
            allow_redirects=False,
            ssl=self._endpoint.tls(url) or True,
            timeout=aiohttp.ClientTimeout(
                total=total, sock_connect=CONNECT_SECONDS, sock_read=None if total else timeout
            ),
            middlewares=(_only_once,) if request.method == "DELETE" else (),
        )


async def _kept_open() -> AsyncGenerator[aiohttp.ClientSession, None]:
    """A generator, since `asyncio.run` closes those as it ends, while their connections can still be closed."""
    # No cap on connections: calls parked in a wait must not hold up the call that would end it.
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar(), middlewares=(_no_redirect,)
    ) as http:
        yield http


async def _no_redirect(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """An upgrade has no `allow_redirects`, and mail must go to the address given or nowhere."""
    response = await send(request)
    if 300 <= response.status < 400:
        response.close()
        raise aiohttp.ClientError("redirected")
    return response


async def _only_once(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """aiohttp repeats a DELETE whose connection is lost, which would turn a removal into "not found"."""
    with _as_no_answer(str(request.url.origin()), CONNECT_SECONDS):
        return await send(request)


async def off_the_loop(chunks: Iterable[bytes]) -> AsyncIterator[bytes]:
    remaining = iter(chunks)
    while chunk := await asyncio.to_thread(next, remaining, b""):
        yield chunk


async def _answer(url: str, response: aiohttp.ClientResponse) -> dict[str, Any]:
    return answer_from(url, response.status, response.headers.get("Retry-After"), await response.read())


@contextmanager
def _as_no_answer(url: str, timeout: float) -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientConnectorCertificateError as error:
        raise untrusted(url, error.certificate_error) from None
    except aiohttp.ClientConnectorError as error:
        cause = "Connection refused" if isinstance(error.os_error, ConnectionRefusedError) else error.os_error
        raise NoAnswer(f"{url}: {cause}", sent=False) from None
    except aiohttp.ConnectionTimeoutError:
        raise NoAnswer(f"{url}: silent for {CONNECT_SECONDS}s", sent=False, silence=CONNECT_SECONDS) from None
    except TimeoutError:
        raise NoAnswer(f"{url}: silent for {timeout:.0f}s", sent=True, silence=timeout) from None
    except (aiohttp.ClientError, OSError):
        raise NoAnswer(f"{url}: the connection was lost", sent=True) from None
