"""One WebSocket to one watcher, with many calls in flight. A link is never reopened: its owner makes another.

A call costs a future and two dictionary entries. One task writes, one reads, and one timer serves every deadline.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import aiohttp
import msgspec
from aiohttp import WSCloseCode, WSMsgType

from disco_bus.client.errors import NoAnswer
from disco_bus.client.transports.codec import error_from, to_json
from disco_bus.model.numbers import float_from, json_value

# Every watcher accepts a frame of this size, whatever its limits.
MAX_FRAME_BYTES = 2**16
MAX_CALL_BYTES = MAX_FRAME_BYTES - len("[]")

# msgspec would also take sets, bytes and NaN, which `Client` refuses, so it gets only what cannot hold one.
_is_flat = frozenset((str, int, bool)).issuperset
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(float_hook=float_from).decode

CLOSE_SECONDS = 1
# These say that the watcher is there but objects to something. Over HTTP, each call gets its own result or error.
_OBJECTIONS = (WSCloseCode.INVALID_TEXT, WSCloseCode.POLICY_VIOLATION, WSCloseCode.MESSAGE_TOO_BIG)

Connect = Callable[[], Awaitable[aiohttp.ClientWebSocketResponse]]
# None stands for "make this call by HTTP instead".
Answer = asyncio.Future[dict[str, Any] | None]


class Link:
    """Takes calls at once, and sends them when the socket has opened."""

    def __init__(self, url: str, connect: Connect) -> None:
        self.waiting: dict[int, tuple[Answer, float, float]] = {}  # By id: the answer, its start and its timeout.
        self.ended_at: float | None = None
        self.heard_at: float | None = None
        self._url = url
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[int, bytes] = {}
        self._to_send = asyncio.Event()
        self._opened = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = math.inf
        self.task = self._loop.create_task(self._run(connect), name="disco-bus socket")
        self.task.add_done_callback(lambda _: self.end())

    def send(self, id: int, call: bytes, now: float, timeout: float) -> Answer:
        answer: Answer = self._loop.create_future()
        self.waiting[id] = answer, now, timeout
        if not self._unsent:
            self._to_send.set()
        self._unsent[id] = call
        if now + timeout < self._timer_due:
            self._set_timer(now + timeout)
        return answer

    def abandon(self, id: int) -> None:
        """Take a call back, so that a reader who has left is not handed mail."""
        if self.waiting.pop(id, None) and self._unsent.pop(id, None) is None:
            self._unsent[id] = b'{"id":%d,"op":"abort"}' % id
            self._to_send.set()

    def end(self, *, silence: float = 0, objected: bool = False) -> None:
        """Settle every call, and start closing the socket."""
        if self.ended_at is not None:
            return
        self.ended_at = time.monotonic()
        if self._timer:
            self._timer.cancel()
        waiting, self.waiting = self.waiting, {}
        for answer, _, _ in waiting.values():
            if self._opened and not objected:
                self._fail(answer, silence)
            elif not answer.done():
                answer.set_result(None)
        if self.task is not asyncio.current_task(self._loop):
            self.task.cancel()

    async def _run(self, connect: Connect) -> None:
        try:
            socket = await connect()
        except (aiohttp.ClientError, OSError):
            self.end()
            return
        self._opened = True
        writer = self._loop.create_task(self._write(socket), name="disco-bus socket writer")
        try:
            await self._read(socket)
        finally:
            self.end()
            writer.cancel()
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_SECONDS):
                    await socket.close()

    async def _write(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        # The reader reports a broken socket, since only it can learn the reason.
        with suppress(aiohttp.ClientError, OSError):
            while True:
                await self._to_send.wait()  # Wakes on the loop's next turn, with all the calls of this one.
                self._to_send.clear()
                if self._unsent:
                    calls, self._unsent = self._unsent, {}
                    for frame in frames_of(calls.values()):
                        await socket.send_frame(frame, WSMsgType.TEXT)

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while (message := await socket.receive()).type is WSMsgType.TEXT:
            try:
                self._settle(answers_in(message.data))
            except (ValueError, LookupError, TypeError, RecursionError):
                self.end(objected=True)  # Whatever is answering, it is not as a bus would.
                return
            self.heard_at = time.monotonic()
        self.end(objected=message.type is WSMsgType.CLOSE and message.data in _OBJECTIONS)

    def _settle(self, answers: list[dict[str, Any]]) -> None:
        waiting = self.waiting
        for each in answers:
            id = each["id"]
            if call := waiting.get(id):
                answer = call[0]
                if answer.done():
                    pass  # Cancelled, and its task has yet to run.
                elif "result" in each:
                    answer.set_result(each["result"])
                else:
                    error = each["error"]
                    answer.set_exception(error_from(error["code"], error["message"], error.get("retry_after")))
                del waiting[id]

    def _set_timer(self, due: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_due = due
        self._timer = None if due == math.inf else self._loop.call_later(due - time.monotonic(), self._expire)

    def _expire(self) -> None:
        now = time.monotonic()
        for id, (answer, started, timeout) in list(self.waiting.items()):
            if started + timeout <= now:
                if self.heard_at is None or self.heard_at < started:
                    self.end(silence=timeout)  # Nothing at all has come since, so the socket is of no more use.
                    return
                self.abandon(id)
                self._fail(answer, timeout)
        self._set_timer(min((started + timeout for _, started, timeout in self.waiting.values()), default=math.inf))

    def _fail(self, answer: Answer, silence: float) -> None:
        if not answer.done():
            cause = f"silent for {silence:.0f}s" if silence else "the connection was lost"
            answer.set_exception(NoAnswer(f"{self._url}: {cause}", sent=True, silence=silence))


def call_bytes(id: int, operation: str, arguments: dict[str, Any]) -> bytes:
    """Raises Invalid."""
    call = {"id": id, "op": operation, "args": arguments}
    if _is_flat(map(type, arguments.values())):
        try:
            return _encode(call)
        except ValueError:
            pass  # Half a surrogate pair.
    return to_json(call)


def frames_of(calls: Iterable[bytes]) -> Iterator[bytes]:
    """The calls in order, in as few arrays as will hold them. There must be at least one."""
    batch: list[bytes] = []
    size = 1
    for call in calls:
        size += len(call) + 1
        if size > MAX_FRAME_BYTES:
            yield b"[%b]" % b",".join(batch)
            batch, size = [], len(call) + 2
        batch.append(call)
    yield b"[%b]" % b",".join(batch)


def answers_in(frame: str | bytes) -> list[dict[str, Any]]:
    """Raises ValueError."""
    try:
        document = _decode(frame)
    except ValueError:
        document = json_value(frame)  # A body may hold half a surrogate pair, which msgspec refuses.
    return document if isinstance(document, list) else [document]
