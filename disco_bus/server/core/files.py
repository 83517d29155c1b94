"""Taking files in and handing them out, a chunk at a time, and who may have one."""

import asyncio
import hashlib
import re
import secrets
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Sequence
from contextlib import suppress

from disco_bus.model.errors import Conflict, Invalid, NotFound, TooLarge, Unavailable
from disco_bus.model.operations import BYTES
from disco_bus.schema import requests, wire
from disco_bus.schema.fields import validated
from disco_bus.server.core import access, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.agent import Directory
from disco_bus.server.entities.file import CHUNK_BYTES, KEPT_UNUSED_MS, File, Upload
from disco_bus.server.store.files import Files
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.transaction import Transaction

# The chunks of an upload that has been silent for this long were left by a watcher that died.
ABANDONED_MS = 120_000
CHUNK_WEIGHT = 32
MEDIA_TYPE = re.compile(r"[a-z0-9][a-z0-9!#$&^_.+-]{0,62}/[a-z0-9][a-z0-9!#$&^_.+-]{0,126}")


async def store(
    bus: Bus, caller: Caller, request: requests.Upload, media_type: str, pieces: AsyncIterable[bytes]
) -> wire.File:
    """Keep a file, durably. The same agent gets the same id for the same file, so an upload is safe to repeat.

    Bytes that the bus has already are written all the same, and dropped afterwards: no timing or limit tells of them.
    """
    _check_size(bus, request.size or 0)
    media_type = media_type.partition(";")[0].strip().lower()
    arrival = _Arrival(bus, caller, request, media_type if MEDIA_TYPE.fullmatch(media_type) else BYTES)
    with bus.quotas.transfers.holding(bus.payer(caller.name)):
        try:
            return views.file(await arrival.take(pieces))
        except BaseException:
            arrival.give_up()
            raise


def _check_size(bus: Bus, size: int) -> None:
    if size > (limit := bus.settings.limits.file_bytes):
        raise TooLarge(f"A file is limited to {limit:,} bytes (limits.file_bytes). Split it, or send a link.")


class _Arrival:
    def __init__(self, bus: Bus, caller: Caller, request: requests.Upload, media_type: str) -> None:
        self._bus, self._caller, self._request, self._media_type = bus, caller, request, media_type
        self._content = secrets.token_hex(16)
        self._saving: asyncio.Future[None] | None = None

    async def take(self, pieces: AsyncIterable[bytes]) -> File:
        """The next chunk arrives while the last is being saved."""
        writer, digest, size, n, last = self._bus._store.writer, hashlib.sha256(), 0, 0, b""
        async for chunk in _in_chunks(pieces):
            if size:
                await self._save(n, last)
                n += 1
            digest.update(last := chunk)
            _check_size(self._bus, size := size + len(chunk))
        if self._request.size not in (None, size):
            raise Invalid(f"The file was to have {self._request.size:,} bytes, and {size:,} came. Send it again.")
        if (self._request.sha256 or digest.hexdigest()).lower() != digest.hexdigest():
            raise Invalid("The file's bytes do not have the `sha256` that was given. Send it again.")
        if self._saving:
            await self._saving
        return await writer.submit(lambda tx: self._finish(tx, n, last, digest.hexdigest()), weight=CHUNK_WEIGHT)

    async def _save(self, n: int, chunk: bytes) -> None:
        if self._saving:
            await self._saving
        saving = self._bus._store.writer.submit(lambda tx: self._append(tx, n, chunk), weight=CHUNK_WEIGHT)
        self._saving = asyncio.ensure_future(saving)

    async def _append(self, tx: Transaction, n: int, chunk: bytes) -> None:
        self._caller.agent(tx.directory)
        if n and not await tx.files.is_arriving(self._content):
            raise Unavailable("The upload was silent for too long, and was dropped. Send it again.")
        to_come = max(len(chunk), (self._request.size or 0) - n * CHUNK_BYTES)
        if await tx.files.stored_bytes() + to_come > (limit := self._bus.settings.limits.storage_bytes):
            full = f"The bus has no room for this file in its {limit:,} bytes (limits.storage_bytes)."
            raise TooLarge(f"{full} The operator can `prune`, or raise the limit.")
        tx.files.append(self._content, n, chunk, tx.now + ABANDONED_MS)
        tx.wake_timers_at(tx.now + ABANDONED_MS)

    async def _finish(self, tx: Transaction, n: int, chunk: bytes, sha256: str) -> File:
        owner, name = self._caller.agent(tx.directory), self._request.name
        is_known = await tx.files.content_with(sha256)
        await self._append(tx, n, chunk)
        if is_known:
            tx.files.give_up(self._content)
        else:
            tx.files.seal(self._content, sha256)
        identity = f"{owner.name}\n{owner.first_id}\n{name}\n{self._media_type}\n{sha256}"
        id, size = f"file-{hashlib.sha256(identity.encode()).hexdigest()[:32]}", n * CHUNK_BYTES + len(chunk)
        tx.files.save(upload := Upload(id, name, self._media_type, size, sha256, owner.name, owner.first_id, tx.now))
        tx.wake_timers_at(tx.now if is_known else tx.now + KEPT_UNUSED_MS)
        return upload.file

    def give_up(self) -> None:
        """It waits for nothing, as its caller may be cancelled. If it fails, the chunks go when they lapse."""

        async def decide(tx: Transaction) -> None:
            tx.files.give_up(self._content)
            tx.wake_timers_at(tx.now)

        if self._saving:
            with suppress(Unavailable):
                for step in (self._saving, asyncio.ensure_future(self._bus._store.writer.submit(decide))):
                    step.add_done_callback(lambda done: done.cancelled() or done.exception())


async def _in_chunks(pieces: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
    held = bytearray()
    async for piece in pieces:
        held += piece
        while len(held) >= CHUNK_BYTES:
            yield bytes(held[:CHUNK_BYTES])
            del held[:CHUNK_BYTES]
    if held:
        yield bytes(held)


async def store_bytes(bus: Bus, caller: Caller, name: str, media_type: str, content: bytes) -> wire.File:
    """For a way in that has the whole of a file already. Raises Invalid for a bad name."""

    async def pieces() -> AsyncIterator[bytes]:
        yield content

    return await store(
        bus, caller, validated(requests.Upload, {"name": name, "size": len(content)}), media_type, pieces()
    )


async def _permitted(files: Files, directory: Directory, caller: Caller, ids: Sequence[str]) -> tuple[File, ...]:
    """What a caller may not have is 'not found', just as if it did not exist."""
    agent, found = caller.agent(directory), await files.many(ids)
    seen = access.seen_by(directory, caller).where("m.created_at")
    for id in ids:
        upload = found.get(id)
        is_own = upload and (caller.is_operator or (upload.owner, upload.owner_since) == (agent.name, agent.first_id))
        if not is_own and not await files.is_carried(id, *seen):
            raise NotFound(f"There is no file {id} that {caller.name} can see. One that no message took lasts a day.")
    return tuple(found[id].file for id in dict.fromkeys(ids))


async def to_attach(tx: Transaction, caller: Caller, ids: Sequence[str]) -> tuple[File, ...]:
    return await _permitted(tx.files, tx.directory, caller, ids)


async def about(bus: Bus, caller: Caller, request: requests.AboutFile) -> wire.File:
    """A file's name, type, size and hash."""
    return views.file(*await _permitted(bus._store.reader.files, bus.directory, caller, [request.id]))


async def content(bus: Bus, caller: Caller, file: wire.File, start: int, end: int) -> AsyncGenerator[bytes, None]:
    """The bytes from `start` up to `end` of a file that `about`, or a message that the caller may see, has given."""
    first, skipped = divmod(start, CHUNK_BYTES)
    with bus.quotas.transfers.holding(bus.payer(caller.name)):
        async for chunk in bus._store.reader.files.chunks(file["sha256"], first):
            piece, skipped = chunk[skipped : skipped + end - start], 0
            start += len(piece)
            if piece:
                yield piece
            if start >= end:
                break
    if start < end:
        raise Conflict(f"The bytes of {file['id']} are gone: it was pruned, or the database is damaged.")


async def next_due(reader: Reader) -> int | None:
    return await reader.files.next_due()


async def run_out(bus: Bus, tx: Transaction, limit: int, awake_since: int) -> None:
    await tx.files.remove_some(tx.now, limit)
