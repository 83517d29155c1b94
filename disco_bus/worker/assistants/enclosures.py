"""Text files in a final message: the way to return one for an assistant that can write nowhere."""

import re
import secrets
from pathlib import Path

from disco_bus.client.files import new_path
from disco_bus.model.text import encoded


class Enclosures:
    def __init__(self) -> None:
        self._mark = f"FILE-{secrets.token_hex(8)}"

    @property
    def advice(self) -> str:
        mark = self._mark
        return f"To send a text file with it, put its text between a line `{mark} NAME` and a line `{mark}`."

    def taken_from(self, answer: str, folder: Path) -> str:
        """The rest of the answer, once its files are in the folder. Raises OSError."""

        def save(found: re.Match[str]) -> str:
            with new_path(folder, found[1]) as path:
                path.write_bytes(encoded(found[2]))
            return ""

        return re.sub(rf"(?ms)^{self._mark} ([^\n]+)\n(.*?)^{self._mark}[ \r]*$\n?", save, answer)
