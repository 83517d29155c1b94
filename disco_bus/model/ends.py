"""The ends of a program's two streams, kept so that a failure can say what happened."""

from typing import Literal

from disco_bus.model.masking import end_of
from disco_bus.model.text import decoded

Stream = Literal["stdout", "stderr"]
CHARACTERS = 2000  # Of each stream.
_BYTES = 8 * CHARACTERS  # More than is shown, so that masking sees the whole of a secret at the cut.


class Ends:
    def __init__(self) -> None:
        self._bytes: dict[Stream, bytes] = {"stdout": b"", "stderr": b""}

    def add(self, stream: Stream, piece: bytes) -> None:
        self._bytes[stream] = (self._bytes[stream] + piece[-_BYTES:])[-_BYTES:]

    def of(self, stream: Stream) -> str:
        return end_of(decoded(self._bytes[stream]).strip(), CHARACTERS)

    def after(self, headline: str) -> str:
        """The text of an error: what happened, then what each stream last said."""
        return "\n".join([headline, *(f"[{stream}]\n{text}" for stream in self._bytes if (text := self.of(stream)))])
