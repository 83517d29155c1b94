"""Files for answers and output that the bus could not take."""

import tempfile
from contextlib import suppress
from pathlib import Path

from disco_bus.model.home import Home

MAX_KEPT_BYTES = 2**28


def kept_folder() -> Path:
    home = Home()
    home.create()
    (folder := home.path / "output").mkdir(mode=0o700, exist_ok=True)
    return folder


def keep(content: bytes, label: str) -> Path:
    """Write a new private file in `<home>/output`."""
    with tempfile.NamedTemporaryFile(dir=kept_folder(), prefix=f"{label}-", suffix=".txt", delete=False) as file:
        file.write(content)
    return Path(file.name)


class Overflow:
    """Output on its way to such a file. What does not fit is dropped, so that no amount of it stops a command."""

    def __init__(self, label: str) -> None:
        self.path: Path | None = None
        self.loss: str | None = None  # Why some was dropped.
        self.error: OSError | None = None
        self._label = label
        self._size = 0

    def add(self, content: bytes) -> None:
        if self.loss is None:
            room = MAX_KEPT_BYTES - self._size
            self.append(content[:room])
            if len(content) > room:
                self.loss = self.loss or f"it passed {MAX_KEPT_BYTES // 2**20} MiB"

    def append(self, content: bytes) -> None:
        """Write even past the limit."""
        try:
            self.path = self.path or keep(b"", self._label)
            with self.path.open("ab") as file:
                self._size += file.write(content)
        except OSError as error:
            self.error = error
            self.loss = self.loss or f"writing failed ({error.strerror})"

    def discard(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()

    def whereabouts(self, what: str) -> str:
        if self.loss is None:
            return f"{what} is kept in {self.path}, on the listener's machine."
        if self._size:
            return f"{what} is kept in {self.path}, on the listener's machine, up to where {self.loss}."
        return f"{what} could not be kept in a file: {self.loss}."
