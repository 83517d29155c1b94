"""Sending a command's output to the bus as it is written: in batches, in order, and within bounds."""

import asyncio
from base64 import b64encode
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from disco_bus.client.transports.codec import to_json
from disco_bus.model.ends import Ends, Stream
from disco_bus.model.errors import BusError
from disco_bus.model.text import encoded
from disco_bus.worker.claims import patiently
from disco_bus.worker.job import Job
from disco_bus.worker.kept import Overflow

# Even as base64, a batch fits in a request under the lowest body limit.
BATCH_BYTES = 2**15
BATCH_PIECES = 256
BATCH_SECONDS = 0.1
# For the last words of a command that is being stopped.
PARTING_SECONDS = 1.0

_Batch = list[tuple[Stream, bytearray]]


class Output:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._batches: deque[_Batch] = deque()  # Only the last may have room.
        self._closed = False
        self._rest: Overflow | None = None  # Once the bus has refused to take more.
        self._ends = Ends()  # Not the job's, which would go into a reply and so into the feed.
        self._changed = asyncio.Condition()

    @property
    def warning(self) -> str | None:
        return f"The bus took only part of the output. {self._rest.whereabouts('The rest')}" if self._rest else None

    async def write(self, stream: Stream, content: bytes) -> None:
        """Waits while a full batch is unsent, which slows the command to the bus's pace."""
        self._ends.add(stream, content)
        async with self._changed:
            while content:
                if not self._batches or not _room_in(self._batches[-1]):
                    self._batches.append([])
                batch = self._batches[-1]
                room = _room_in(batch)
                if not batch or batch[-1][0] != stream:
                    batch.append((stream, bytearray()))
                batch[-1][1].extend(content[:room])
                content = content[room:]
            self._changed.notify_all()
            await self._changed.wait_for(lambda: len(self._batches) <= 1)

    async def close(self) -> None:
        async with self._changed:
            self._closed = True
            self._changed.notify_all()

    async def send_all(self) -> None:
        while True:
            async with self._changed:
                await self._changed.wait_for(lambda: self._batches or self._closed)
                if not self._batches:
                    return
                batch = self._batches.popleft()
                self._changed.notify_all()
            await self._send(batch)
            with suppress(TimeoutError):
                async with asyncio.timeout(BATCH_SECONDS), self._changed:
                    await self._changed.wait_for(lambda: self._closed or len(self._batches) > 1)

    async def _send(self, batch: _Batch) -> None:
        job = self._job
        if self._rest is None:
            pieces = [_piece(stream, bytes(content)) for stream, content in batch]
            try:
                await patiently(lambda key: job.client.progress(job.message, output=pieces, key=key))
                return
            except BusError as error:
                if error.code == "conflict":  # It was cancelled or lost, and the loop is about to stop the command.
                    return
                self._rest = Overflow(job.message.tracking_id)
        self._rest.add(b"".join(content for _, content in batch))

    def keep_ends(self) -> None:
        if self._rest and self._rest.loss:
            self._rest.append(encoded(self._ends.after("\n[Output was dropped here. This is how it ended.]")))


@asynccontextmanager
async def streamed(job: Job) -> AsyncIterator[Output]:
    """On leaving, all that was written is with the bus, and so comes before the reply."""
    output = Output(job)
    sending = asyncio.create_task(output.send_all())
    patience: float | None = PARTING_SECONDS
    try:
        yield output
        patience = None
    finally:
        try:
            await output.close()
            await asyncio.wait([sending], timeout=patience)
        finally:
            sending.cancel()
            with suppress(asyncio.CancelledError):
                await sending
            output.keep_ends()


def _room_in(batch: _Batch) -> int:
    return 0 if len(batch) >= BATCH_PIECES else BATCH_BYTES - sum(len(content) for _, content in batch)


def _piece(stream: Stream, content: bytes) -> dict[str, str]:
    with suppress(UnicodeDecodeError):
        # JSON spends six bytes on a control character.
        if len(to_json(text := content.decode())) <= len(content) * 4 // 3 + 16:
            return {"stream": stream, "text": text}
    return {"stream": stream, "base64": b64encode(content).decode()}
