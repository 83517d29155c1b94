"""The transport of `Client`: `http.client`, behind coroutines that never suspend."""

import os
import ssl
import threading
import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection, IncompleteRead
from typing import Any
from urllib.parse import urlsplit

from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import NoAnswer
from disco_bus.client.transports.base import CHUNK_BYTES, CONNECT_SECONDS, untrusted
from disco_bus.client.transports.codec import Request, answer_from, request_for
from disco_bus.model.operations import OPERATIONS

MAX_IDLE_CONNECTIONS = 16
# Middleboxes forget a quiet connection without telling either end, and reusing it then costs a whole timeout.
MAX_IDLE_SECONDS = 15


class BlockingHttp:
    """Each call has a connection to itself, so threads can share this."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._lock = threading.Lock()
        self._idle: list[tuple[HTTPConnection, tuple[int, str], float]] = []

    async def call(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        return self.exchange(operation, arguments, timeout)

    async def stream(self, operation: str, arguments: dict[str, Any], timeout: float) -> AsyncGenerator[bytes, None]:
        request = request_for(operation, arguments)
        url, token = self._endpoint.locate()
        with closing(_connect(self._endpoint, url, timeout)) as connection, _as_no_answer(url, timeout, sent=True):
            response = _send(connection, url, token, request, timeout)
            if response.status != 200:
                _answer(url, response)
            while chunk := response.read(CHUNK_BYTES):
                yield chunk

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251 (there is no event loop to hold up)

    async def close(self) -> None:
        self._drop_idle()

    def derived(self, endpoint: Endpoint) -> "BlockingHttp":
        return BlockingHttp(endpoint)

    def __del__(self) -> None:
        self._drop_idle()

    def exchange(self, operation: str, arguments: dict[str, Any], timeout: float) -> dict[str, Any]:
        request = request_for(operation, arguments)
        # The bus may have closed a kept connection, which looks like a lost answer. Only some calls can risk that.
        reuse = OPERATIONS[operation].is_repeatable(arguments)
        url, token = self._endpoint.locate()
        connection = (self._take(url) if reuse else None) or _connect(self._endpoint, url, timeout)
        try:
            with _as_no_answer(url, timeout, sent=True):
                answer = _answer(url, _send(connection, url, token, request, timeout))
        except BaseException as error:
            connection.close()
            if isinstance(error, NoAnswer):
                self._drop_idle()
            raise
        self._keep(connection, url)
        return answer

    def _take(self, url: str) -> HTTPConnection | None:
        with self._lock:
            while self._idle:
                connection, owner, since = self._idle.pop()
                # A forked child must not talk on its parent's sockets.
                if owner == (os.getpid(), url) and time.monotonic() - since < MAX_IDLE_SECONDS:
                    return connection
                connection.close()
        return None

    def _keep(self, connection: HTTPConnection, url: str) -> None:
        with self._lock:
            if connection.sock is not None and len(self._idle) < MAX_IDLE_CONNECTIONS:
                self._idle.append((connection, (os.getpid(), url), time.monotonic()))
            else:
                connection.close()

    def _drop_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[0].close()


def _connect(endpoint: Endpoint, url: str, timeout: float) -> HTTPConnection:
    host, tls = urlsplit(url).netloc, endpoint.tls(url)
    timeout = min(timeout, CONNECT_SECONDS)
    connection = HTTPSConnection(host, timeout=timeout, context=tls) if tls else HTTPConnection(host, timeout=timeout)
    with _as_no_answer(url, timeout, sent=False):
        connection.connect()
    return connection


def _send(connection: HTTPConnection, url: str, token: str, request: Request, timeout: float) -> HTTPResponse:
    connection.sock.settimeout(timeout)
    # The bus may refuse a large body and hang up before it is all sent; its answer can still be read.
    with suppress(BrokenPipeError, ConnectionResetError):
        connection.request(request.method, urlsplit(url).path + request.target, request.body, request.headers(token))
    return connection.getresponse()


def _answer(url: str, response: HTTPResponse) -> dict[str, Any]:
    return answer_from(url, response.status, response.getheader("Retry-After"), response.read())


@contextmanager
def _as_no_answer(url: str, timeout: float, *, sent: bool) -> Iterator[None]:
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise untrusted(url, error) from None
    except TimeoutError:
        raise NoAnswer(f"{url}: silent for {timeout:.0f}s", sent=sent, silence=timeout) from None
    except (IncompleteRead, ConnectionResetError):
        raise NoAnswer(f"{url}: the connection was lost", sent=sent) from None
    except (OSError, HTTPException, UnicodeError) as error:
        raise NoAnswer(f"{url}: {getattr(error, 'strerror', None) or type(error).__name__}", sent=sent) from None
