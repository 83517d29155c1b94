"""A file: bytes that a message points to."""

from typing import NamedTuple

from msgspec import Struct

CHUNK_BYTES = 2**19
KEPT_UNUSED_MS = 86_400_000


class File(Struct, frozen=True, forbid_unknown_fields=True):
    """As a message carries it."""

    id: str
    name: str
    media_type: str
    size: int
    sha256: str


class Upload(NamedTuple):
    """The fields are columns of `files`."""

    id: str
    name: str
    media_type: str
    size: int
    sha256: str
    owner: str
    owner_since: int
    uploaded_at: int

    @property
    def file(self) -> File:
        return File(*self[:5])
