"""Which conversation a sender's next request resumes. It is kept in the home, so it outlives the listener."""

import asyncio
import fcntl
import hashlib
import json
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from disco_bus.model.home import read_line, write_private

IDLE_SECONDS = 3600.0
_LOCK_POLL_SECONDS = 0.1


class Conversation:
    """One that its holder alone may run."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def begin(self, request: str) -> str | None:
        """The session for this request to resume, if any.

        A resumed session carries on with a turn that was cut off. That is right for the same request, offered again,
        and wrong for any other: the first may have been cancelled.
        """
        session, unfinished = self._recall()
        if unfinished not in (None, request):
            session = None
        self.remember(session, unfinished=request)
        return session

    def remember(self, session: str | None, *, unfinished: str | None = None) -> None:
        write_private(self._file, json.dumps([session, unfinished]))

    def _recall(self) -> tuple[str | None, str | None]:
        try:
            if time.time() - self._file.stat().st_mtime < IDLE_SECONDS:
                match json.loads(read_line(self._file) or ""):
                    case [str(session), None | str() as unfinished]:
                        return session, unfinished
        except (FileNotFoundError, ValueError):
            pass
        return None, None


class Conversations:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, sender: str, repo: Path) -> AsyncIterator[Conversation]:
        """Wait for the conversation: in order within this listener, and by a file lock among listeners."""
        key = f"{sender.lower()}.{hashlib.sha256(os.fsencode(repo)).hexdigest()[:16]}"
        async with self._queues.setdefault(key, asyncio.Lock()):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with (self._folder / f"{key}.lock").open("ab") as lock:
                while not _take(lock.fileno()):  # noqa: ASYNC110 - a blocking flock could not be cancelled.
                    await asyncio.sleep(_LOCK_POLL_SECONDS)
                yield Conversation(self._folder / f"{key}.json")


def _take(lock: int) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
