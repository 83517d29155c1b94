"""An assistant's executable: what one run of it is given, and what comes back."""

import json
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from disco_bus.model.errors import Invalid
from disco_bus.worker.process import Captured, capture

_WITHHELD = ("DISCO_BUS_TOKEN", "DISCORD_BOT_TOKEN")
_SESSION_ID = re.compile(r"\w[\w-]{0,127}", re.ASCII)


@dataclass(frozen=True)
class Turn:
    """`session` is the one to resume. With `keep` false, none is saved."""

    prompt: bytes
    folder: Path
    session: str | None = None
    keep: bool = True


@dataclass(frozen=True)
class Result:
    """An `answer`, or else an `error`. `lost`: the session to resume is gone. `spent`: it has no budget left."""

    session: str | None
    answer: str | None = None
    error: str = ""
    lost: bool = False
    spent: bool = False


class Program(ABC):
    title: ClassVar[str]
    command: ClassVar[str]

    def __init__(self, executable: str | Path | None, env: Mapping[str, str] | None) -> None:
        base = os.environ if env is None else env
        self.env = {key: value for key, value in base.items() if key not in _WITHHELD} | {"DISCO_BUS_NO_HOOK": "1"}
        wanted = os.path.expanduser(executable or self.command)  # noqa: PTH111 (a Path would drop a leading "./")
        if not (found := shutil.which(wanted, path=self.env.get("PATH", os.defpath))):
            raise Invalid(f"Cannot find {self.title} as {wanted!r}. Install it, or give its path as the executable.")
        self._executable = str(Path(found).absolute())

    @abstractmethod
    async def run(self, turn: Turn) -> Result: ...

    async def execute(self, flags: list[str], turn: Turn) -> Captured:
        return await capture([self._executable, *flags], stdin=turn.prompt, cwd=turn.folder, env=self.env)


def events(ran: Captured) -> Iterator[dict[str, Any]]:
    """The JSON objects that a run printed, one a line."""
    for line in ran.stdout.splitlines():
        with suppress(ValueError):
            if isinstance(event := json.loads(line), dict):
                yield event


def complaint(ran: Captured) -> str:
    """The cause, for a run that reported none. Its events are left out: they can quote the mail, or a file."""
    prose = b"\n".join(line for line in ran.stdout.splitlines() if not line.startswith((b"{", b"[")))
    return f"it gave no answer (exit code {ran.code}).\n{prose.decode(errors='replace')}\n{ran.stderr}"


def session_id(printed: object) -> str | None:
    """It goes back on a command line, so it must not be able to pass for a flag."""
    return printed if isinstance(printed, str) and _SESSION_ID.fullmatch(printed) else None
