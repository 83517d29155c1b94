"""The highest id and `seq` that a home has acknowledged, kept outside the database so that a restore cannot undo it."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Issued(NamedTuple):
    message_id: int = 0
    seq: int = 0


class Watermark:
    """The file is not synced: it outlasts a kill, and after a power cut it can only be too low, which does no harm."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._descriptor: int | None = None

    def read(self) -> Issued:
        with suppress(OSError):
            if found := re.fullmatch(rb" *(\d{1,15}) +(\d{1,15})\n", self._file.read_bytes()):
                return Issued(int(found[1]), int(found[2]))
        return Issued()

    def write(self, issued: Issued) -> None:
        with suppress(OSError):  # The commit is made, so its callers must still be answered.
            if self._descriptor is None:
                self._descriptor = os.open(self._file, os.O_WRONLY | os.O_CREAT, 0o600)
            os.pwrite(self._descriptor, b"%15d %15d\n" % issued, 0)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
