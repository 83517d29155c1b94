"""Exports as files: written whole or not at all."""

import json
import os
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import BinaryIO

from disco_bus.client.errors import Unreachable
from disco_bus.client.transport import CHUNK_BYTES, NoAnswer

File = str | os.PathLike[str] | BinaryIO
_TAIL_BYTES = 4096


async def save_export(chunks: AsyncGenerator[bytes, None], file: File) -> None:
    with _writing(file) as out:
        tail = b""
        cause = "its last line is missing"
        try:
            async with aclosing(chunks):
                async for chunk in chunks:
                    out.write(chunk)
                    tail = (tail + chunk)[-_TAIL_BYTES:]
        except NoAnswer as error:
            cause = str(error)
        if not _ends_whole(tail):
            raise Unreachable(f"The export was cut short ({cause}) and is of no use. Check the watcher; export again.")
        out.flush()


@contextmanager
def chunks_of(file: File) -> Iterator[Iterator[bytes]]:
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as opened, chunks_of(opened) as chunks:
            yield chunks
    else:
        yield iter(lambda: file.read(CHUNK_BYTES), b"")


def _ends_whole(tail: bytes) -> bool:
    try:
        return bool(json.loads(tail.rstrip().rpartition(b"\n")[2])["type"] == "end")
    except (ValueError, LookupError, TypeError):
        return False


@contextmanager
def _writing(file: File) -> Iterator[BinaryIO]:
    """A path is replaced only on success, by a file that its owner alone can read."""
    if not isinstance(file, str | os.PathLike):
        yield file
        return
    path = Path(file)
    if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
        with path.open("wb") as out:
            yield out
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as out:
            yield out
            os.fsync(out.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
