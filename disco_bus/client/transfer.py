"""Exports and backups as files: written whole or not at all."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from disco_bus.client.calls import SLOW_SECONDS
from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.client.result_base import Json
from disco_bus.client.transports.base import CHUNK_BYTES, Transport
from disco_bus.model.errors import Conflict
from disco_bus.model.home import ON_UNIX

File = str | os.PathLike[str] | BinaryIO
# Told how much is done, and the total if that is known.
OnProgress = Callable[[int, int | None], object]
_TAIL_BYTES = 4096
_SQLITE_HEADER_BYTES = 100


class _Seen:
    """Enough of a download to tell whether it is whole."""

    def __init__(self) -> None:
        self.head, self.tail, self.size = b"", b"", 0

    def add(self, chunk: bytes) -> None:
        self.head += chunk[: _SQLITE_HEADER_BYTES - len(self.head)]
        self.tail = (self.tail + chunk)[-_TAIL_BYTES:]
        self.size += len(chunk)

    def database_size(self) -> int | None:
        """An SQLite file's header has its page size, where 1 stands for 65,536, and its number of pages."""
        if len(self.head) < _SQLITE_HEADER_BYTES or not self.head.startswith(b"SQLite format 3\0"):
            return None
        page = int.from_bytes(self.head[16:18])
        return (2**16 if page == 1 else page) * int.from_bytes(self.head[28:32])


async def save(
    what: Literal["export", "backup"], transport: Transport, arguments: Json, file: File, on_progress: OnProgress | None
) -> None:
    with writing(file) as out:
        seen = _Seen()
        cause = "its last line is missing" if what == "export" else "its end is missing"
        try:
            async with aclosing(transport.stream(what, arguments, SLOW_SECONDS)) as chunks:
                async for chunk in chunks:
                    out.write(chunk)
                    seen.add(chunk)
                    if on_progress:
                        on_progress(seen.size, seen.database_size())
        except NoAnswer as error:
            cause = str(error)
        if not (_ends_whole(seen.tail) if what == "export" else seen.size == seen.database_size()):
            raise Unreachable(f"The {what} was cut short ({cause}) and is of no use. Check the watcher; try again.")
        out.flush()


@contextmanager
def chunks_of(file: File, on_progress: OnProgress | None) -> Iterator[Iterator[bytes]]:
    if isinstance(file, str | os.PathLike):
        with Path(file).open("rb") as opened:
            yield _read(opened, os.fstat(opened.fileno()).st_size or None, on_progress)
    else:
        yield _read(file, None, on_progress)


def _read(file: BinaryIO, total: int | None, on_progress: OnProgress | None) -> Iterator[bytes]:
    done = 0
    while chunk := file.read(CHUNK_BYTES):
        yield chunk
        done += len(chunk)
        if on_progress:
            on_progress(done, total)


def _ends_whole(tail: bytes) -> bool:
    try:
        return bool(json.loads(tail.rstrip().rpartition(b"\n")[2])["type"] == "end")
    except (ValueError, LookupError, TypeError):
        return False


@contextmanager
def writing(file: File) -> Iterator[BinaryIO]:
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
    database = re.sub(r"-(wal|shm)$", "", str(path))
    if Path(f"{database}-wal").exists():  # SQLite keeps this file for as long as the database is open.
        raise Conflict(f"{path} belongs to a database that is in use, and was left alone. Choose another path.")
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as out:
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(path)
        sync_folder(path.parent)  # A prune may follow, so the new name must outlast a power cut too.
    finally:
        draft.unlink(missing_ok=True)


def sync_folder(path: Path) -> None:
    if ON_UNIX:  # Windows cannot open a folder.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
