"""Calls to remote servers through the SDK's client, each bounded in time, size and where it may go."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import httpx
from a2a.client import Client, ClientConfig, ClientFactory
from a2a.client.card_resolver import parse_agent_card
from a2a.types import AgentCard, CancelTaskRequest, GetTaskRequest, Message, SendMessageRequest, StreamResponse, Task
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from a2a.utils.errors import (
    A2AError,
    ContentTypeNotSupportedError,
    InvalidParamsError,
    TaskNotCancelableError,
    TaskNotFoundError,
)
from google.protobuf.json_format import Error as ProtobufError

from disco_bus.model.addresses import is_loopback
from disco_bus.model.backoff import retry_after
from disco_bus.server.a2a.outbound.tokens import Tokens
from disco_bus.server.a2a.outbound.translation import whole_numbers
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent
from disco_bus.version import __version__

CARD_SECONDS = 300
# A task holds its answer, its status and one message of history, with JSON's escapes.
BODIES_IN_A_RESPONSE = 6
ENVELOPE_BYTES = 2**18


class Refused(PushFailed):
    """The server understood the call, and said no."""


class _Bounded(httpx.AsyncHTTPTransport):
    """The SDK reads a response whole, and quotes its URL in errors. So size and status are judged before it looks."""

    def __init__(self, max_bytes: int) -> None:
        super().__init__(limits=httpx.Limits(max_connections=None, keepalive_expiry=2))
        self._max_bytes = max_bytes

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        try:
            response = await super().handle_async_request(_with_whole_numbers(request))
            try:
                _check(request, response)
                content = bytearray()
                async for chunk in response.aiter_raw():
                    content += chunk
                    if len(content) > self._max_bytes:
                        raise PushFailed(f"the A2A server sent more than {self._max_bytes:,} bytes", permanent=True)
            finally:
                await response.aclose()
        except httpx.HTTPError as error:
            why = "no connection could be made" if isinstance(error, httpx.ConnectError) else "the connection broke"
            raise PushFailed(f"the A2A server could not be reached: {why}") from None
        return httpx.Response(response.status_code, content=bytes(content))


def _with_whole_numbers(request: httpx.Request) -> httpx.Request:
    if not request.content:
        return request
    del request.headers["Content-Length"]
    call = whole_numbers(json.loads(request.content))
    return httpx.Request(request.method, request.url, headers=request.headers, json=call)


def _check(request: httpx.Request, response: httpx.Response) -> None:
    if not response.is_success:
        status, pause = response.status_code, retry_after(response.headers.get("Retry-After"))
        note = ", and redirects are not followed" if 300 <= status < 400 else ""
        note = "; check the agent's token_file" if status in (401, 403) else note
        asked = " for its card" if request.method == "GET" else ""
        raise PushFailed(f"the A2A server answered {status}{asked}{note}", pause)
    if response.headers.get("Content-Encoding", "identity") != "identity":
        raise PushFailed("the A2A server compressed its answer, though asked not to")


class Peers:
    """Every method raises PushFailed, and nothing else that a server can cause."""

    def __init__(self, tokens: Tokens, body_bytes: int) -> None:
        self._tokens = tokens
        self._transport = _Bounded(BODIES_IN_A_RESPONSE * body_bytes + ENVELOPE_BYTES)
        self._cards: dict[str, tuple[str | None, float, AgentCard]] = {}

    async def close(self) -> None:
        await self._transport.aclose()

    async def card(self, agent: Agent, seconds: float) -> AgentCard:
        async with self._calling(agent, seconds) as http:
            return await self._fetch_card(agent, http)

    async def send(self, agent: Agent, message: Message) -> StreamResponse:
        request = SendMessageRequest(message=message, configuration={"history_length": 1})
        async with self._client(agent) as client:
            (answer,) = [each async for each in client.send_message(request)]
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
            url, read_at, card = self._cards.get(agent.name, (None, 0, None))
            if card is None or url != agent.settings.url or time.monotonic() - read_at > CARD_SECONDS:
                card = await self._fetch_card(agent, http)
            yield ClientFactory(ClientConfig(streaming=False, polling=True, httpx_client=http)).create(card)

    async def _fetch_card(self, agent: Agent, http: httpx.AsyncClient) -> AgentCard:
        url = httpx.URL(agent.settings.url or "")
        if not url.path.endswith(".json"):
            url = url.copy_with(path=url.path.rstrip("/") + AGENT_CARD_WELL_KNOWN_PATH)
        card = parse_agent_card((await http.get(url)).json())
        _keep_safe_interfaces(card, url, has_secret=bool(agent.settings.token_file or url.userinfo))
        self._cards[agent.name] = (agent.settings.url, time.monotonic(), card)
        return card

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
            self._cards.pop(agent.name, None)  # The server may have moved.
            raise _as_failure(error, seconds, token) from None


def _as_failure(error: Exception, seconds: float, token: str | None) -> Exception:
    if isinstance(error, TimeoutError):
        return PushFailed(f"the A2A server did not answer within {seconds:g}s")
    if isinstance(error, TaskNotFoundError):
        return Refused("the A2A server no longer knows the task", permanent=True)
    if isinstance(error, A2AError):
        said = str(error).replace(token, "…") if token else str(error)
        if isinstance(error, InvalidParamsError | ContentTypeNotSupportedError):
            return Refused(f"the A2A server refused it: {said}", permanent=True)
        return PushFailed(f"the call to the A2A server failed: {said}" if said else "the A2A call failed")
    if isinstance(error, ValueError | TypeError | LookupError | RecursionError | ProtobufError | httpx.InvalidURL):
        return PushFailed("the server's card or answer is not valid A2A")
    return error


def _keep_safe_interfaces(card: AgentCard, configured: httpx.URL, has_secret: bool) -> None:
    """The card says where calls go, so it could lead a token away, or lead the watcher into its own network."""
    offered = [each for each in card.supported_interfaces if each.protocol_binding == "JSONRPC"]
    if not offered:
        raise PushFailed("the A2A server's card offers no JSON-RPC interface")
    safe = [each for each in offered if _origin(httpx.URL(each.url)) == _origin(configured)]
    if not safe and not has_secret:
        safe = [each for each in offered if _may_follow(configured, httpx.URL(each.url))]
    if not safe:
        raise PushFailed(
            f"the A2A server's card leads to another origin, {_origin(httpx.URL(offered[0].url))[:100]}; "
            "if you trust that one, make it the agent's url"
        )
    del card.supported_interfaces[:]
    card.supported_interfaces.extend(safe)


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _may_follow(configured: httpx.URL, offered: httpx.URL) -> bool:
    return offered.scheme == "https" or (is_loopback(configured.host) and is_loopback(offered.host))
