"""`/v1/ws`: the same operations, pipelined over one WebSocket.

A frame is one call, `{"id", "op", "args"}`, or an array of them. Calls start in order and are answered as they finish.
"""

import asyncio
from typing import Any

from aiohttp import WSCloseCode, WSMsgType, web

from disco_bus.model.errors import BusError, Invalid, RateLimited, Unavailable
from disco_bus.model.limits import MAX_IN_FLIGHT
from disco_bus.model.names import suggestion
from disco_bus.schema import requests
from disco_bus.schema.fields import validated
from disco_bus.server.api.exchange import as_bus_error, encode, error_view, max_request_bytes
from disco_bus.server.api.handlers import CALLS
from disco_bus.server.core import revocation, services
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import arrivals

# Past the first, no more calls are read until the client has taken its answers; past the second, it is cut off.
PAUSE_BYTES = 2**20
MAX_UNSENT_BYTES = 2**27
HEARTBEAT_SECONDS = 30
DRAIN_SECONDS = 5
STARTED_AT_ONCE = 128
_FIELDS = {"id", "op", "args"}


async def serve(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> web.StreamResponse:
    """The operations over a WebSocket. Frames are `{id, op, args}`, and `op` is an operationId."""
    socket = web.WebSocketResponse(
        max_msg_size=max_request_bytes(bus), heartbeat=HEARTBEAT_SECONDS, compress=False, timeout=DRAIN_SECONDS
    )
    if not socket.can_prepare(http):
        raise Invalid("This route is a WebSocket. Ask for an upgrade, or use the other routes.")
    with bus.quotas.sockets.holding(bus.payer(caller.name)):
        try:
            await socket.prepare(http)
        except ConnectionError:
            return web.Response()  # The caller left before the handshake, so this goes nowhere.
        await _Conversation(bus, caller, socket).run()
    return socket


class _Conversation:
    def __init__(self, bus: Bus, caller: Caller, socket: web.WebSocketResponse) -> None:
        self._bus = bus
        self._caller = caller
        self._socket = socket
        self._calls: dict[int | str, asyncio.Task[None]] = {}
        self._unsent: list[bytes] = []
        self._unsent_bytes = 0
        self._in_arrays = False
        self._call_bytes = 0  # The mean in the latest frame.
        self._has_answers = asyncio.Event()
        self._caught_up = asyncio.Event()
        self._ending: asyncio.Future[WSCloseCode] = asyncio.get_running_loop().create_future()

    async def run(self) -> None:
        tasks = [asyncio.create_task(work()) for work in (self._read, self._write, self._watch)]
        try:
            ends: list[asyncio.Future[Any]] = [self._ending, *tasks]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if self._ending.done():
                await services.stop(tasks)
                async with asyncio.timeout(2 * DRAIN_SECONDS):
                    await self._send_unsent()
                    await self._socket.close(code=self._ending.result())
        except (TimeoutError, ConnectionError):
            pass  # The client is not listening, so there is nobody to tell.
        finally:
            await services.stop([*tasks, *self._calls.values()])

    def _end(self, code: WSCloseCode) -> None:
        if not self._ending.done():
            self._ending.set_result(code)

    async def _watch(self) -> None:
        """End the socket when its token is revoked, or once the watcher is stopping and its calls have finished."""
        if await revocation.loss_of(self._bus, self._caller.agent):
            return self._end(WSCloseCode.POLICY_VIOLATION)
        if self._calls:
            await asyncio.wait(self._calls.values(), timeout=DRAIN_SECONDS)
        return self._end(WSCloseCode.GOING_AWAY)

    async def _read(self) -> None:
        async for frame in self._socket:
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                return
            try:
                calls = await arrivals.request(self._bus, self._caller, frame.data)
                if isinstance(calls, list) and len(calls) > 4 * MAX_IN_FLIGHT:
                    raise Invalid(f"A frame holds far more calls than the {MAX_IN_FLIGHT:,} that may be in flight.")
            except BusError as error:
                self._call_bytes = len(frame.data)
                self._refuse(None, error)
                passes = isinstance(error, RateLimited | Unavailable)
                self._end(WSCloseCode.TRY_AGAIN_LATER if passes else WSCloseCode.INVALID_TEXT)
                return
            self._bus.presence.saw(self._caller.name)
            self._in_arrays |= isinstance(calls, list)
            calls = calls if isinstance(calls, list) else [calls]
            self._call_bytes = len(frame.data) // max(1, len(calls))
            for count, call in enumerate(calls, 1):
                self._start(call)
                if not count % STARTED_AT_ONCE:
                    await asyncio.sleep(0)
            while self._unsent_bytes > PAUSE_BYTES:
                self._caught_up.clear()
                await self._caught_up.wait()

    def _start(self, call: Any) -> None:
        number = call.get("id") if isinstance(call, dict) else None
        if type(number) is not int and not (type(number) is str and len(number) <= 64 and number.isprintable()):
            self._refuse(None, Invalid('A call is {"id": a number or a short string, "op": …, "args": {…}}.'))
        elif call.get("op") == "abort":
            if task := self._calls.pop(number, None):
                task.cancel()
        elif number in self._calls:
            self._refuse(number, Invalid("Another call with this id is in flight. Give each its own."))
        elif len(self._calls) >= MAX_IN_FLIGHT:
            self._refuse(number, Unavailable(f"{MAX_IN_FLIGHT:,} calls are in flight on this socket. Wait for some."))
        elif self._bus.closing:
            self._refuse(number, Unavailable("The watcher is stopping. Try again shortly."))
        else:
            self._calls[number] = asyncio.create_task(self._call(number, call))

    async def _call(self, number: int | str, call: dict[str, Any]) -> None:
        try:
            name = str(call.get("op"))
            if (operation := CALLS.get(name)) is None:
                raise Invalid(f"op: no operation is called {name[:64]!r}.{suggestion(name, CALLS)}")
            if unknown := call.keys() - _FIELDS:
                raise Invalid(f"Unknown field {min(unknown)[:64]!r}. An operation's arguments go in `args`.")
            result = await operation.run(self._bus, self._caller, validated(operation.request, call.get("args", {})))
            self._queue({"id": number, "result": result})
        except Exception as error:
            self._refuse(number, as_bus_error(error))
        del self._calls[number]

    def _refuse(self, number: int | str | None, error: BusError) -> None:
        self._bus.pace.refused(self._bus.payer(self._caller.name), self._call_bytes, error)
        pause = {} if error.retry_after is None else {"retry_after": error.retry_after}
        self._queue({"id": number, "error": {**error_view(error)["error"], **pause}})

    def _queue(self, answer: dict[str, Any]) -> None:
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self._unsent.clear()
            self._end(WSCloseCode.TRY_AGAIN_LATER)
            return
        self._unsent.append(encode(answer))
        self._unsent_bytes += len(self._unsent[-1])
        self._has_answers.set()

    async def _write(self) -> None:
        while True:
            await self._has_answers.wait()
            self._has_answers.clear()
            await self._send_unsent()
            self._caught_up.set()

    async def _send_unsent(self) -> None:
        answers, self._unsent = self._unsent, []
        size = sum(map(len, answers))
        if self._in_arrays and answers:
            # One frame for all saves system calls; past a mebibyte they go apart, to keep frames small.
            groups = [answers] if size <= PAUSE_BYTES else [[answer] for answer in answers]
            answers = [b"[%s]" % b",".join(group) for group in groups]
        for frame in answers:
            await self._socket.send_frame(frame, WSMsgType.TEXT)
        self._unsent_bytes -= size
