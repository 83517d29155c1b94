"""Which conversation a request resumes. It is kept in the home, so it outlives the listener."""

import asyncio
import fcntl
import hashlib
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from disco_bus.model.home import read_line, write_private

IDLE_SECONDS = 3600.0
_LOCK_POLL_SECONDS = 0.1


class Earlier(NamedTuple):
    """The last run in a thread for one asker and repo."""

    asker: str
    repo: str
    request: str
    session: str | None


class Conversations:
    """Only whoever holds an asker's conversations in a repo may run or change them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, asker: str, repo: Path) -> AsyncIterator[None]:
        """Wait for them: in order within this listener, and by a file lock among listeners."""
        key = _key(asker, repo)
        async with self._queues.setdefault(key, asyncio.Lock()):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self._folder / f"{key}.lock").open("ab") as lock:
                while not _take(lock.fileno()):  # noqa: ASYNC110 - a blocking flock could not be cancelled.
                    await asyncio.sleep(_LOCK_POLL_SECONDS)
                yield

    def current(self, asker: str, repo: Path) -> str | None:
        """The session that a request outside any earlier thread resumes."""
        file = self._folder / f"{_key(asker, repo)}.json"
        with suppress(FileNotFoundError, ValueError):
            if time.time() - file.stat().st_mtime < IDLE_SECONDS:
                match json.loads(read_line(file) or ""):
                    case [str(session)] | [str(session), None]:
                        return session
        return None

    def make_current(self, asker: str, repo: Path, session: str | None) -> None:
        write_private(self._folder / f"{_key(asker, repo)}.json", json.dumps([session]))

    def in_thread(self, thread: int) -> list[Earlier]:
        """The newest is first."""
        try:
            return [Earlier(*each) for each in json.loads(read_line(self._thread_file(thread)) or "[]")]
        except (ValueError, TypeError):
            return []

    def add_to_thread(self, thread: int, run: Earlier) -> None:
        others = [each for each in self.in_thread(thread) if (each.asker, each.repo) != (run.asker, run.repo)]
        self._thread_file(thread).parent.mkdir(mode=0o700, exist_ok=True)
        write_private(self._thread_file(thread), json.dumps([run, *others]))

    def begin(self, session: str, request: str) -> bool:
        """Whether this request may resume the session.

        A resumed session carries on with a turn that was cut off. That is right for the same request, offered again,
        and wrong for any other: the first may have been cancelled.
        """
        file = self._folder / f"{session}.unfinished"
        if read_line(file) not in (None, request):
            return False
        write_private(file, request)
        return True

    def finish(self, session: str) -> None:
        (self._folder / f"{session}.unfinished").unlink(missing_ok=True)

    def _thread_file(self, thread: int) -> Path:
        return self._folder / "threads" / f"{thread}.json"


def _key(asker: str, repo: Path) -> str:
    return f"{asker.lower()}.{hashlib.sha256(os.fsencode(repo)).hexdigest()[:16]}"


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
