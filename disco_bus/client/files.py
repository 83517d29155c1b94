"""Client methods for files: uploading one, and saving one under a name that is safe."""

import hashlib
import io
import itertools
import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import aclosing, contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from disco_bus.client.calls import SLOW_SECONDS, Blocking, Methods, blocking
from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.client.results import File
from disco_bus.client.transfer import OnProgress, writing
from disco_bus.model.errors import Invalid, RateLimited, Unavailable
from disco_bus.model.limits import MAX_FILES, SUBJECT_CHARACTERS
from disco_bus.model.operations import BYTES
from disco_bus.model.text import encoded, valid

Attachment = str | os.PathLike[str] | File
PIECE_BYTES = 2**18
STALLED_SECONDS = 60
TRIES_WITHOUT_PROGRESS = 5
NAME_BYTES = 180
_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"|?*\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]')
_DEVICE = re.compile(r"(?:con(?:in\$|out\$)?|prn|aux|nul|(?:com|lpt)[\d¹²³]) *(?:\.|$)", re.IGNORECASE)


class Damaged(Unreachable):
    """A download's bytes do not have the file's hash."""


def safe_name(name: str) -> str:
    """One visible file's name on any system: no folder, device, option or hidden file."""
    name = _fitted(_UNSAFE.sub("_", re.split(r"[/\\]", valid(name).rstrip("/\\"))[-1]).lstrip())
    return _fitted(f"_{name}") if name.startswith((".", "-", "~")) or _DEVICE.match(name) else name or "file"


def _fitted(name: str) -> str:
    """Within NAME_BYTES, keeping its suffix."""
    if len(encoded(name := _without_tail(name))) <= NAME_BYTES:
        return name
    suffix = Path(name).suffix[-12:]
    start = encoded(name)[: NAME_BYTES - len(encoded(suffix))].decode(errors="ignore")
    return (_without_tail(start) + suffix).lstrip()


def _without_tail(name: str) -> str:
    """Windows drops dots and spaces from a name's end."""
    return name[: len(name.replace(".", " ").rstrip())]


@contextmanager
def new_path(folder: Path, name: str) -> Iterator[Path]:
    """An empty file that was not there before, even as a link. It is removed if the block fails."""
    wanted = folder / safe_name(name)
    for number in itertools.count(1):
        path = wanted if number == 1 else wanted.with_name(f"{wanted.stem}-{number}{wanted.suffix}")
        try:
            path.touch(0o600, exist_ok=False)
            break
        except FileExistsError:
            continue
    try:
        yield path
    except BaseException:
        path.unlink(missing_ok=True)
        raise


class _Source:
    """Starts again for each try. It ends at the size that it had at first, since a log may still be growing."""

    def __init__(self, stream: BinaryIO, on_progress: OnProgress | None) -> None:
        self._stream, self._on_progress, self._start = stream, on_progress, stream.tell()
        self.size = stream.seek(0, os.SEEK_END) - self._start
        self.digest = hashlib.sha256()

    def __iter__(self) -> Iterator[bytes]:
        self._stream.seek(self._start)
        self.digest, done = hashlib.sha256(), 0
        while piece := self._stream.read(min(PIECE_BYTES, self.size - done)):
            self.digest.update(piece)
            yield piece
            done += len(piece)
            if self._on_progress:
                self._on_progress(done, self.size)


@contextmanager
def opened(source: str | os.PathLike[str] | bytes | BinaryIO) -> Iterator[BinaryIO]:
    if not isinstance(source, str | os.PathLike):
        stream = io.BytesIO(source) if isinstance(source, bytes) else source
        if not stream.seekable():
            raise Invalid("A stream that cannot be read again cannot be uploaded. Save it to a file first.")
        yield stream
        return
    try:
        if not stat.S_ISREG((path := Path(source)).stat().st_mode):
            raise Invalid(f"{path} is a folder, a pipe or a device, not a file. Save or pack it as a file first.")
        stream = path.open("rb")
    except OSError as error:
        raise Invalid(f"Cannot read {os.fspath(source)}: {error.strerror}.") from None
    with stream:
        yield stream


def _shortened(name: str) -> str:
    """A disk takes longer names than the bus, and control characters."""
    name, suffix = re.sub(r"[\x00-\x1f\x7f-\x9f]", "_", name), Path(name).suffix[-12:]
    return name if len(name) <= SUBJECT_CHARACTERS else name[: SUBJECT_CHARACTERS - len(suffix)] + suffix


def check_list(files: Sequence[Attachment] | None) -> None:
    if isinstance(files, str | os.PathLike) or len(files or ()) > MAX_FILES:
        raise Invalid(f"`files` is a list of up to {MAX_FILES} paths or uploaded files.")


def media_type_of(name: str) -> str:
    import mimetypes  # Kept off the command line's start-up path.

    guess, packing = mimetypes.guess_type(name)
    return BYTES if packing else guess or ("text/plain" if name.endswith((".log", ".diff", ".patch")) else BYTES)


class FileMethods(Methods):
    async def upload(
        self,
        path: str | os.PathLike[str] | bytes | BinaryIO,
        *,
        name: str | None = None,
        media_type: str | None = None,
        on_progress: OnProgress | None = None,
    ) -> File:
        """Store a file, bytes or a binary stream on the bus, to give as `files`. It is removed if unused for a day."""
        name = " ".join(
            valid(name or (Path(path).name if isinstance(path, str | os.PathLike) else "file")).splitlines()
        )
        name = _shortened(name.strip() or "file")
        with opened(path) as stream:
            source = _Source(stream, on_progress)
            upload = {"name": name, "size": source.size, "media_type": media_type or media_type_of(name)}
            file = File.from_wire(
                await self._session.call("upload", upload | {"content": source}, timeout=SLOW_SECONDS)
            )
        if file.sha256 != source.digest.hexdigest():
            raise Unreachable(f"{name} was changed on its way to the bus. Try again.")
        return file

    async def file(self, id: str) -> File:
        """The name, type, size and hash of the file with this id."""
        return File.from_wire(await self._call("file", id=id))

    async def download(
        self, file: File | str, to: str | os.PathLike[str] | BinaryIO = ".", *, on_progress: OnProgress | None = None
    ) -> Path | None:
        """Fetch a file, or the one with this id, and check its hash. Returns its path, unless `to` is a stream.

        In a folder it gets a safe form of its own name, and replaces nothing. It outlasts a restart of the bus.
        """
        file = file if isinstance(file, File) else await self.file(file)
        if not isinstance(to, str | os.PathLike):
            await self._fetch(file, to, on_progress)
            return None
        place = new_path(Path(to), file.name) if os.path.isdir(to) else nullcontext(Path(to))  # noqa: ASYNC240, PTH112
        with place as path, writing(path) as out:
            await self._fetch(file, out, on_progress)
        return path

    async def _fetch(self, file: File, out: BinaryIO, on_progress: OnProgress | None) -> None:
        digest, done, tries = hashlib.sha256(), 0, 0
        while done < file.size:
            if tries >= TRIES_WITHOUT_PROGRESS:
                raise Unreachable(f"The download of {file.name} was cut short. Check the watcher; try again.")
            await self._call("file", id=file.id)  # It waits for a bus that is away.
            tries += 1
            pieces = self._session.transport.stream("download", {"id": file.id, "start": done}, STALLED_SECONDS)
            try:
                async with aclosing(pieces):
                    async for piece in pieces:
                        out.write(piece)
                        digest.update(piece)
                        done, tries = done + len(piece), 0
                        if on_progress:
                            on_progress(done, file.size)
            except (NoAnswer, Unavailable, RateLimited) as error:
                await self._session.transport.sleep(getattr(error, "retry_after", None) or 0.1)
        if digest.hexdigest() != file.sha256:
            raise Damaged(f"{file.name} arrived damaged. Try again, and have the operator run `verify`.")
        out.flush()

    async def _file_ids(self, files: Sequence[Attachment] | None) -> list[str] | None:
        check_list(files)
        return [(each if isinstance(each, File) else await self.upload(each)).id for each in files or ()] or None


class BlockingFileMethods(Blocking):
    upload = blocking(FileMethods.upload)
    file = blocking(FileMethods.file)
    download = blocking(FileMethods.download)
