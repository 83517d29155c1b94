"""The outbox on disk: a folder for each entry, which comes and goes by one rename. So nothing needs a lock."""

import os
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from disco_bus.client.files import PIECE_BYTES, opened
from disco_bus.client.hints import command
from disco_bus.client.transfer import sync_folder, writing
from disco_bus.client.transports.codec import to_json
from disco_bus.model.errors import NotFound, TooLarge
from disco_bus.model.home import Home, read_line, write_private
from disco_bus.model.numbers import json_value
from disco_bus.model.text import valid
from disco_bus.model.times import iso, parse_iso

MAX_ENTRIES = 10_000
MAX_BYTES = 2**30
LITTER_SECONDS = 86400  # A draft this old was left by a process that was killed.
_ID = re.compile(r"[0-9a-f]{12}-[0-9a-f]{8}")
_LABEL, _ARGUMENTS, _REFUSAL = "label.json", "arguments.json", "refusal.txt"


class Label(NamedTuple):
    """All but the mail itself. It holds no token."""

    operation: str
    written_at: str
    key: str
    to: str
    subject: str
    agent: str  # Empty if the sender had only a token.
    token_mark: str  # Then the start of that token's hash.
    urls: list[str]  # Of its bus. Empty for the home's own watcher, whose port may change.
    home_id: str
    files: list[dict[str, str]]  # Each has the `name` of its copy here, the `id` that the bus gave it, or both.

    def is_sound(self) -> bool:
        texts = [value for value in self if value is not self.urls and value is not self.files]
        texts += [*self.urls, *(file["name"] if "name" in file else file["id"] for file in self.files)]
        return all(isinstance(text, str) for text in texts) and iso(parse_iso(self.written_at)) == self.written_at


class Damaged(Exception):
    """An entry that no try will mend."""


class Entry:
    """Another process may send it at any moment, and reading it then raises FileNotFoundError."""

    def __init__(self, path: Path) -> None:
        self.path, self.id = path, path.name

    def label(self) -> Label:
        fields = self._json(_LABEL)
        with suppress(LookupError, TypeError, ValueError):
            if (label := Label(*(fields[name] for name in Label._fields))).is_sound():
                return label
        raise Damaged(f"Its {_LABEL} is damaged.")

    def arguments(self) -> dict[str, Any]:
        return self._json(_ARGUMENTS)

    def file(self, position: int) -> Path:
        return self.path / f"file-{position}"

    def refusal(self) -> str | None:
        return read_line(self.path / _REFUSAL)

    def size(self) -> int:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.path) as parts:
            return sum(part.stat().st_size for part in parts)
        return 0

    def _json(self, name: str) -> dict[str, Any]:
        try:
            document = json_value((self.path / name).read_bytes())
        except (ValueError, RecursionError, NotADirectoryError):
            document = None
        except FileNotFoundError:
            if not self.path.exists():
                raise
            document = None
        if not isinstance(document, dict):
            raise Damaged(f"Its {name} is missing or damaged.")
        return document


class Outbox:
    def __init__(self, home: Home) -> None:
        self.home, self.path = home, home.path / "outbox"
        self._refused = self.path / "refused"

    def waiting(self) -> list[Entry]:
        """Oldest first, and never an entry without those before it."""
        # One listing can miss an entry that is added meanwhile, and yet show the next.
        if not (first := _ids_in(self.path)):
            return []
        return [Entry(self.path / id) for id in _ids_in(self.path) if id <= first[-1]]

    def refused(self) -> list[Entry]:
        return [Entry(self._refused / id) for id in _ids_in(self._refused)]

    def find(self, id: str) -> Entry:
        for entry in (*self.waiting(), *self.refused()):
            if entry.id == id:
                return entry
        raise NotFound(f"The outbox has no entry {id!r}. `{command('outbox', 'list')}` shows them.")

    def add(self, label: Label, arguments: dict[str, Any], sources: Sequence[Path | None]) -> Entry:
        """Returns once it is on disk, with a copy of each source. Raises TooLarge or Invalid, and leaves nothing."""
        parts = {_LABEL: to_json(label._asdict()), _ARGUMENTS: to_json(arguments)}
        self.home.create()
        self.path.mkdir(mode=0o700, exist_ok=True)
        self._clear_litter()
        held = [*self.waiting(), *self.refused()]
        room = MAX_BYTES - sum(entry.size() for entry in held) - sum(map(len, parts.values()))
        if len(held) >= MAX_ENTRIES or room < 0:
            raise self._full()
        draft = Entry(self.path / f".draft-{os.urandom(8).hex()}")
        draft.path.mkdir(mode=0o700)
        try:
            for position, source in enumerate(sources):
                room -= self._copy(source, draft.file(position), room) if source else 0
            for name, content in parts.items():
                with writing(draft.path / name) as out:
                    out.write(content)
            # It goes behind all that waits, even if the clock has been set back.
            turn = max([time.time_ns() // 1_000_000, *(int(id[:12], 16) + 1 for id in _ids_in(self.path)[-1:])])
            entry = Entry(draft.path.rename(self.path / f"{turn:012x}-{os.urandom(4).hex()}"))
        except BaseException:
            _delete(draft.path)
            raise
        sync_folder(self.path)
        sync_folder(self.home.path)
        return entry

    def remove(self, entry: Entry) -> None:
        with suppress(FileNotFoundError):
            _delete(entry.path.rename(self.path / f".gone-{os.urandom(8).hex()}"))

    def set_aside(self, entry: Entry, why: str) -> None:
        self._refused.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileNotFoundError):
            with suppress(NotADirectoryError):
                write_private(entry.path / _REFUSAL, valid(why))
            entry.path.rename(self._refused / entry.id)

    def put_back(self, entry: Entry) -> None:
        entry.path.rename(self.path / entry.id)

    def _copy(self, source: Path, target: Path, room: int) -> int:
        """Up to the size that it has now, since a log may still be growing."""
        with opened(source) as stream, writing(target) as out:
            if (size := os.fstat(stream.fileno()).st_size) > room:
                raise self._full()
            while piece := stream.read(min(PIECE_BYTES, size - out.tell())):
                out.write(piece)
        return size

    def _full(self) -> TooLarge:
        return TooLarge(
            f"The bus is away, and this does not fit in the outbox, which holds {MAX_ENTRIES:,} entries and "
            f"{MAX_BYTES:,} bytes. Nothing was kept. `{command('outbox', 'list')}` shows what is there."
        )

    def _clear_litter(self) -> None:
        for path in self.path.glob(".*"):
            with suppress(FileNotFoundError):
                if path.name.startswith(".gone-") or time.time() - path.stat().st_mtime > LITTER_SECONDS:
                    _delete(path)


def _ids_in(folder: Path) -> list[str]:
    try:
        return sorted(filter(_ID.fullmatch, os.listdir(folder)))  # noqa: PTH208 - names are far cheaper.
    except (FileNotFoundError, NotADirectoryError):
        return []


def _delete(path: Path) -> None:
    import shutil  # Kept off the command line's start-up path.

    shutil.rmtree(path, ignore_errors=True)
