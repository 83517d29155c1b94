"""Calls to remote servers through the SDK's client, each bounded in time, size and where it may go."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import httpx
from a2a.client import Client, ClientConfig, ClientFactory
from a2a.types import AgentCard, CancelTaskRequest, GetTaskRequest, Message, SendMessageRequest, StreamResponse, Task
from a2a.utils.errors import TaskNotCancelableError, TaskNotFoundError

from disco_bus.schema.settings import Limits
from disco_bus.server.a2a.inbound.parts import room_for_files
from disco_bus.server.a2a.outbound import proxied
from disco_bus.server.a2a.outbound.cards import CARD_SECONDS, Cards, Known
from disco_bus.server.a2a.outbound.failures import BadStatus, as_failure
from disco_bus.server.a2a.outbound.tokens import Tokens
from disco_bus.server.a2a.outbound.translation import has_bad_base64, whole_numbers
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent
from disco_bus.version import __version__

CACHE_HEADERS = (b"cache-control", b"etag", b"last-modified")
# A task holds its answer, its status and one message of history, with JSON's escapes.
BODIES_IN_A_RESPONSE = 6
SETS_OF_FILES_IN_A_RESPONSE = 2  # Its own, and ours in its history.
ENVELOPE_BYTES = 2**18


class _Bounded(proxied.Transport):
    """The SDK reads a response whole, and quotes its URL in errors. So size and status are judged before it looks."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits=httpx.Limits(max_connections=None, keepalive_expiry=2))
        self._card_bytes = BODIES_IN_A_RESPONSE * limits.body_bytes + ENVELOPE_BYTES
        self._answer_bytes = self._card_bytes + SETS_OF_FILES_IN_A_RESPONSE * room_for_files(limits.file_bytes)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        most = self._card_bytes if request.method == "GET" else self._answer_bytes
        try:
            response = await super().handle_async_request(_with_whole_numbers(request))
            try:
                is_wanted = response.is_success or (response.status_code, request.method) == (304, "GET")
                if is_wanted and response.headers.get("Content-Encoding", "identity") != "identity":
                    raise PushFailed("the A2A server compressed its answer, though asked not to")
                content = bytearray()
                async for chunk in response.aiter_raw():
                    content += chunk
                    if len(content) > ENVELOPE_BYTES and not is_wanted:
                        break
                    if len(content) > most:
                        raise PushFailed(f"the A2A server sent more than {most:,} bytes", permanent=True)
            finally:
                await response.aclose()
        except httpx.ProxyError:
            raise PushFailed("the A2A server could not be reached: the proxy refused") from None
        except httpx.HTTPError as error:
            why = "no connection could be made" if isinstance(error, httpx.ConnectError) else "the connection broke"
            raise PushFailed(f"the A2A server could not be reached: {why}") from None
        if not is_wanted:
            raise BadStatus(request, response, bytes(content))
        if (b'"raw"' in content or b'"bytes"' in content) and has_bad_base64(json.loads(content)):
            raise PushFailed("the A2A server sent a file that is not base64", permanent=True)
        about_caching = [(name, value) for name, value in response.headers.raw if name.lower() in CACHE_HEADERS]
        return httpx.Response(response.status_code, headers=about_caching, content=bytes(content))


def _with_whole_numbers(request: httpx.Request) -> httpx.Request:
    if not request.content:
        return request
    del request.headers["Content-Length"]
    call = whole_numbers(json.loads(request.content))
    return httpx.Request(request.method, request.url, headers=request.headers, json=call, extensions=request.extensions)


class Peers:
    """Every method raises PushFailed, and nothing else that a server can cause."""

    def __init__(self, tokens: Tokens, limits: Limits) -> None:
        self._tokens = tokens
        self._transport = _Bounded(limits)
        self._cards = Cards()

    async def close(self) -> None:
        await self._transport.aclose()

    async def card(self, agent: Agent, seconds: float) -> AgentCard:
        async with self._calling(agent, seconds) as http:
            return (await self._cards.of(agent, http, max_age=0)).card

    async def send(self, agent: Agent, message: Message, seconds: float, written: asyncio.Event) -> StreamResponse:
        """`written` is set once the whole call has left, after which the server may be doing the work."""
        async with self._calling(agent, seconds) as http:
            known = await self._cards.of(agent, http)
            http.event_hooks["request"].append(partial(_trace, written))
            configuration = {"history_length": 1, "accepted_output_modes": known.accepted_modes}
            request = SendMessageRequest(message=message, configuration=configuration)
            (answer,) = [each async for each in _client_for(known, http).send_message(request)]
            if not (answer.HasField("message") or answer.task.id):
                raise ValueError("neither a task nor a message")
            return answer

    async def get(self, agent: Agent, task_id: str) -> Task:
        async with self._client(agent) as client:
            task = await client.get_task(GetTaskRequest(id=task_id, history_length=1))
            if task.id != task_id:
                raise ValueError("another task")
            return task

    async def cancel(self, agent: Agent, task_id: str) -> None:
        async with self._client(agent) as client:
            with suppress(TaskNotCancelableError, TaskNotFoundError):
                await client.cancel_task(CancelTaskRequest(id=task_id))

    @asynccontextmanager
    async def _client(self, agent: Agent) -> AsyncIterator[Client]:
        async with self._calling(agent, agent.settings.timeout_seconds) as http:
            # Polls are frequent, and a card that may not be cached would double them.
            yield _client_for(await self._cards.of(agent, http, max_age=CARD_SECONDS), http)

    @asynccontextmanager
    async def _calling(self, agent: Agent, seconds: float) -> AsyncIterator[httpx.AsyncClient]:
        headers = {"User-Agent": f"disco-bus/{__version__}", "Accept-Encoding": "identity"}
        if token := self._tokens.of(agent):
            headers["Authorization"] = f"Bearer {token}"
        try:
            async with asyncio.timeout(seconds):
                # Not closed, since all that it owns is the shared transport.
                yield httpx.AsyncClient(transport=self._transport, headers=headers, timeout=None, trust_env=False)
        except Exception as error:
            self._cards.doubt(agent)
            known = self._cards.last_of(agent)
            raise as_failure(error, seconds, token, may_be_too_old=bool(known and known.names_no_version)) from None


def _client_for(known: Known, http: httpx.AsyncClient) -> Client:
    return ClientFactory(ClientConfig(streaming=False, polling=True, httpx_client=http)).create(known.card)


async def _trace(written: asyncio.Event, request: httpx.Request) -> None:
    async def note(step: str, about: dict[str, Any]) -> None:
        # A proxy's CONNECT is traced too.
        if step.endswith(".receive_response_headers.started") and about["request"].method == b"POST":
            written.set()

    request.extensions["trace"] = note
