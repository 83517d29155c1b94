"""Loading the files of an export: each one's `chunk` lines, then its `file` line. Faults raise ValueError."""

import hashlib
import secrets
from typing import Any

import msgspec

from disco_bus.model.limits import MAX_FILES
from disco_bus.model.names import NAME
from disco_bus.schema import requests
from disco_bus.server.core.files import MEDIA_TYPE
from disco_bus.server.core.history import bounds
from disco_bus.server.entities.file import CHUNK_BYTES, KEPT_UNUSED_MS, File, Upload
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction


class FileLoader:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._files: dict[str, File] = {}
        self._sizes: dict[str, int] = {}  # By hash.
        self._begin_content()

    def _begin_content(self) -> None:
        self._content, self._digest, self._chunks, self._size = secrets.token_hex(16), hashlib.sha256(), 0, 0

    def take_chunk(self, line: dict[str, Any]) -> None:
        chunk = msgspec.convert(line["base64"], bytes)
        if len(chunk) > CHUNK_BYTES or self._size != self._chunks * CHUNK_BYTES:
            raise ValueError(f"every chunk of a file but its last has {CHUNK_BYTES:,} bytes")
        self._tx.files.append(self._content, self._chunks, chunk, self._tx.now)
        self._digest.update(chunk)
        self._chunks, self._size = self._chunks + 1, self._size + len(chunk)

    def take_file(self, line: dict[str, Any]) -> None:
        upload = msgspec.convert([line[name] for name in Upload._fields], Upload)
        requests.AboutFile(id=upload.id)
        requests.Upload(name=upload.name)
        msgspec.convert((upload.owner_since, upload.uploaded_at), tuple[bounds.Id, bounds.Time])
        if not (MEDIA_TYPE.fullmatch(upload.media_type) and NAME.fullmatch(upload.owner)) or upload.id in self._files:
            raise ValueError(f"{upload.id} is repeated, or has a bad media_type or owner")
        if self._chunks:
            self._tx.files.seal(self._content, self._digest.hexdigest())
            self._sizes[self._digest.hexdigest()] = self._size
            self._begin_content()
        if self._sizes.get(upload.sha256) != upload.size:
            raise ValueError(f"the bytes of {upload.id} are missing or damaged")
        self._tx.files.save(upload)
        self._tx.wake_timers_at(upload.uploaded_at + KEPT_UNUSED_MS)
        self._files[upload.id] = upload.file

    def check(self, message: Message) -> None:
        carried = [*message.details.files, *(file for each in message.details.inputs for file in each.files)]
        if len(message.details.files) > MAX_FILES or any(self._files.get(file.id) != file for file in carried):
            raise ValueError(f"message {message.id} carries a file that the export lacks")
