"""Attaching files, and the tool that fetches one."""

import base64
import codecs
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from disco_bus.client.asynchronous import AsyncClient
from disco_bus.client.results import File
from disco_bus.mcp import arguments
from disco_bus.mcp.project import Project
from disco_bus.mcp.results import ROOM, FileNote, file_note
from disco_bus.model.errors import Invalid
from disco_bus.model.names import FILE_ID
from disco_bus.model.text import cut, valid

# As base64 this is 5 MB, the most that models take.
MAX_IMAGE_BYTES = 3_750_000
_ID = re.compile(FILE_ID)
# By their first bytes, since one image of the wrong type can have a model refuse the rest of its conversation.
_IMAGES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
_UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_SNIFFED_BYTES = 1024
_NO_PATHS = "Over HTTP the tools read and write no path."


class Image(NamedTuple):
    media_type: str
    content: bytes


class Fetched(FileNote):
    path: str | None = None
    text: str | None = None
    encoding: str | None = None  # If not UTF-8.
    next_offset: int | None = None
    next_step: str | None = None
    image: Image | None = Field(default=None, exclude=True)


class _Written(NamedTuple):
    name: str
    content: bytes


async def attached(bus: AsyncClient, project: Project | None, given: Sequence[str | dict[str, str]]) -> list[File]:
    """All are checked before any is uploaded."""
    files = []
    for source in [_source(project, each) for each in given]:
        if isinstance(source, Path):
            files.append(await bus.upload(source))
        elif isinstance(source, _Written):
            files.append(await bus.upload(source.content, name=source.name))
        else:
            files.append(await bus.file(source))
    return files


def _source(project: Project | None, given: str | dict[str, str]) -> Path | _Written | str:
    match given:
        case str() if _ID.fullmatch(given):
            return given
        case str() if project:
            return project.path_of(given)
        case str():
            raise Invalid(f"files: {_NO_PATHS} Give a file's id, or {{name, text}} or {{name, base64}}.")
        case {"id": id} if _ID.fullmatch(id):
            return id
        case {"name": name, "text": text} if len(given) == 2:
            return _Written(name, valid(text).encode())
        case {"name": name, "base64": text} if len(given) == 2:
            try:
                return _Written(name, base64.b64decode("".join(text.split()), validate=True))
            except ValueError:
                raise Invalid(f"files: the `base64` of {cut(name, 64)!r} is not base64.") from None
    raise Invalid("files: a file that is written out has a `name`, and either `text` or `base64`.")


async def get_file(bus: AsyncClient, given: arguments.GetFile, project: Project | None) -> Fetched:
    """Fetch one of a message's `files`: an image as an image, and text a piece at a time."""
    file = await bus.file(given.id)
    fetched = Fetched(**dict(file_note(file)))
    if given.save:
        fetched.path = str(await _saved(bus, project, file))
        return fetched
    start = await _piece(bus, file, 0, _SNIFFED_BYTES)
    image = next((media_type for media_type, marks in _IMAGES.items() if re.match(marks, start)), None)
    if image and file.size <= MAX_IMAGE_BYTES:
        fetched.image = Image(image, await _piece(bus, file, 0, file.size))
    elif image or (b"\0" in start and start[:2] not in _UTF_16):
        way = "Call again with save=true" if project else f"GET /v1/files/{file.id} gives it, with your token"
        fetched.next_step = f"It is {'too large an image to show' if image else 'neither text nor an image'}. {way}."
    else:
        offset = min(given.offset, file.size) if given.offset >= 0 else max(file.size + given.offset, 0)
        wide = _UTF_16.get(start[:2])
        offset -= offset % 2 if wide else 0
        _fill(fetched, await _piece(bus, file, offset, offset + ROOM), offset, wide)
    return fetched


async def _saved(bus: AsyncClient, project: Project | None, file: File) -> Path | None:
    if project is None:
        raise Invalid(f"save: {_NO_PATHS} GET /v1/files/{file.id} gives the bytes, with your token.")
    try:
        return await bus.download(file, project.folder_for_saving())
    except OSError as error:
        raise Invalid(f"The file could not be saved in this project: {error.strerror}.") from None


def _fill(fetched: Fetched, piece: bytes, offset: int, wide: str | None) -> None:
    """With as much of the piece as fits, in whole characters."""
    while True:
        text, fetched.encoding, used = _text_of(piece, offset, wide, is_last=offset + len(piece) >= fetched.size)
        fetched.text = text if offset else text.removeprefix("\ufeff")
        if fetched.size_as_json() <= ROOM:
            break
        piece = piece[: len(piece) * 3 // 4]
    if offset + used < fetched.size:
        fetched.next_offset = offset + used
        fetched.next_step = f'For more, get_file(id="{fetched.id}", offset={fetched.next_offset}).'


def _text_of(piece: bytes, offset: int, wide: str | None, is_last: bool) -> tuple[str, str | None, int]:
    """The text, its encoding if that is not UTF-8, and how many bytes it took."""
    decoder = codecs.getincrementaldecoder(wide or "utf-8")("replace" if wide else "strict")
    try:  # An offset may fall inside a character.
        text = decoder.decode(re.sub(rb"\A[\x80-\xbf]{1,3}", b"", piece) if offset and not wide else piece, is_last)
    except UnicodeDecodeError:
        return piece.decode("latin-1"), "latin-1", len(piece)
    return text, wide, len(piece) - len(decoder.getstate()[0])


class _Full(Exception):
    """The window has all that it wants."""


class _Window(io.BytesIO):
    """Keeps only a stretch of what is written to it."""

    def __init__(self, start: int, end: int) -> None:
        super().__init__()
        self._start, self._end, self._passed = start, end, 0

    def write(self, data: Any, /) -> int:
        super().write(data[max(self._start - self._passed, 0) : self._end - self._passed])
        self._passed += len(data)
        if self._passed > self._end:
            raise _Full
        return len(data)


async def _piece(bus: AsyncClient, file: File, start: int, end: int) -> bytes:
    window = _Window(start, end)
    with suppress(_Full):
        await bus.download(file, window)
    return window.getvalue()
