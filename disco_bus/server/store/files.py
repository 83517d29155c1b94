"""Files in the database: their bytes in chunks, stored once for each hash, and which messages carry them."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Any
from zlib import crc32

from disco_bus.server.entities.file import CHUNK_BYTES, KEPT_UNUSED_MS, Upload
from disco_bus.server.entities.message import Message
from disco_bus.server.store.engine import Insert, Query, Row, Statement, query

Fetch = Callable[[Query], Awaitable[list[Row]]]
UNWANTED = 1  # As a content's `due_at`.
CHUNKS_REMOVED_AT_ONCE = 8


class Files:
    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch

    async def many(self, ids: Iterable[str]) -> dict[str, Upload]:
        return {row[0]: Upload(*row) for row in await self._fetch(query("files", ids=list(ids)))}

    async def page(self, after: str, limit: int) -> list[Upload]:
        return [Upload(*row) for row in await self._fetch(query("every_file", after=after, limit=limit))]

    async def is_carried(self, id: str, conditions: list[str], params: dict[str, Any]) -> bool:
        """Whether a message that meets these conditions carries it."""
        where = " AND ".join(["a.file_id = :file_id AND m.id = a.message_id", *conditions])
        sql = f"SELECT 1 FROM attachments a CROSS JOIN messages m WHERE {where} LIMIT 1"
        return bool(await self._fetch(Query(sql, params | {"file_id": id})))

    async def is_attached(self, id: str, message: int) -> bool:
        return bool(await self._fetch(query("carriers", id=id, ids=[message])))

    async def content_with(self, sha256: str) -> str | None:
        return next((row[0] for row in await self._fetch(query("content_with", sha256=sha256))), None)

    async def chunks(self, sha256: str, first: int = 0) -> AsyncIterator[bytes]:
        """They end early if the content is removed meanwhile."""
        content = await self.content_with(sha256)
        while content and (found := await self._fetch(query("chunk", id=content, n=first))):
            yield found[0][0]
            if len(found[0][0]) < CHUNK_BYTES:
                return
            first += 1

    async def stored_bytes(self, *, recounted: bool = False) -> int:
        return int((await self._fetch(query("counted_bytes" if recounted else "stored_bytes")))[0][0])

    async def next_due(self) -> int | None:
        return min(filter(None, (await self._fetch(query("next_file_due")))[0]), default=None)


class FileChanges(Files):
    """Inside a transaction. Its reads do not see its own changes."""

    def __init__(self, fetch: Fetch, fetch_after_mail: Fetch, stage: Callable[..., None]) -> None:
        super().__init__(fetch)
        self._fetch_after_mail, self._stage = fetch_after_mail, stage

    async def is_arriving(self, content: str) -> bool:
        found = await self._fetch(query("content", id=content))
        return bool(found) and found[0][1] != UNWANTED

    def append(self, content: str, n: int, data: bytes, due_at: int) -> None:
        self._stage("save_content", id=content, size=n * CHUNK_BYTES + len(data), due_at=due_at)
        self._stage("save_chunk", id=content, n=n, data=data)
        self._stage("add_to_storage", bytes=len(data))

    def seal(self, content: str, sha256: str) -> None:
        self._stage("seal_content", id=content, sha256=sha256)

    def give_up(self, content: str) -> None:
        self._stage("give_up_content", id=content, unwanted=UNWANTED)

    def pin(self, ids: Sequence[str], holder: str) -> None:
        """Keep files for what is not a message. Its number is below every message's."""
        for id in ids:
            self._stage("pin", id=id, holder=-1 - crc32(holder.encode()))
            self._stage("keep_files", ids=[id])

    def unpin(self, ids: Sequence[str], holder: str) -> None:
        self._stage("detach", files=list(ids), ids=[-1 - crc32(holder.encode())])
        self._stage("let_files_go", files=list(ids), kept=KEPT_UNUSED_MS)

    def save(self, upload: Upload) -> None:
        self._stage("save_file", **upload._asdict(), due_at=upload.uploaded_at + KEPT_UNUSED_MS)

    async def remove_some(self, now: int, limit: int) -> None:
        """Files that no message carries, and a few chunks that no file needs."""
        if due := await self._fetch_after_mail(query("files_due", now=now, limit=limit)):
            self._stage("delete_files", ids=[row[0] for row in due])
            self._stage("let_contents_go", hashes=[row[1] for row in due], unwanted=UNWANTED)
        left = CHUNKS_REMOVED_AT_ONCE
        for content, size in await self._fetch(query("contents_due", now=now, limit=left)):
            chunks = -(-size // CHUNK_BYTES)
            kept = max(0, chunks - left)
            self._stage("delete_chunks", id=content, first=kept)
            self._stage("add_to_storage", bytes=kept * CHUNK_BYTES - size)
            if kept:
                self._stage("save_content", id=content, size=kept * CHUNK_BYTES, due_at=UNWANTED)
            else:
                self._stage("delete_content", id=content)
            if (left := left - chunks) <= 0:
                break


def attaching(messages: Sequence[Message]) -> list[Statement]:
    pairs = [(id, message.id) for message in messages for id in message.file_ids]
    if not pairs:
        return []
    ids, numbers = zip(*pairs, strict=True)
    links = Insert("attachments", {"file_id": ids, "message_id": numbers}, "ON CONFLICT DO NOTHING")
    return [links, query("keep_files", ids=list(set(ids)))]


def detaching(messages: Sequence[Message]) -> list[Statement]:
    carriers = [message for message in messages if message.file_ids]
    ids = list({id for message in carriers for id in message.file_ids})
    detach = query("detach", files=ids, ids=[message.id for message in carriers])
    return [detach, query("let_files_go", files=ids, kept=KEPT_UNUSED_MS)] if ids else []
