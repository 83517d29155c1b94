"""The watcher sends what waits for it in its own home's outbox."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from disco_bus.client.outbox.flush import flush
from disco_bus.client.outbox.folder import Label, Outbox
from disco_bus.client.outbox.senders import Destination
from disco_bus.model.errors import Unauthorized
from disco_bus.model.home import Home
from disco_bus.model.names import OPERATOR
from disco_bus.server.core import services
from disco_bus.server.core.bus import Bus

if TYPE_CHECKING:
    from disco_bus.client.session import Session

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 10


class Drain:
    """It uses each sender's token file, so it can do no more than a client in that home."""

    name = OPERATOR

    def __init__(self, bus: Bus, home: Home, session_with: Callable[[str], "Session"]) -> None:
        self._bus, self._outbox, self._session_with = bus, Outbox(home), session_with
        self._task: asyncio.Task[None] | None = None
        self._complaints: set[str] = set()

    async def run(self, patience: float = PATIENCE_SECONDS) -> None:
        """A long one goes on in the background, so that neither a start nor a poll waits for it."""
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="The outbox")
        await asyncio.wait([self._task], timeout=patience)

    async def close(self) -> None:
        await services.stop(filter(None, [self._task]))

    async def _drain(self) -> None:
        try:
            if not self._outbox.waiting():
                return
            flushed = await flush(self._outbox, Destination.at(self._outbox.home, []), self)
        except OSError as error:
            self._complain({f"Cannot use the outbox: {error}."})
            return
        if flushed.sent:
            log.info("Sent %d from the outbox.", len(flushed.sent))
        for id, why in flushed.refused.items():
            log.warning("The outbox's entry %s was refused, and is kept aside. %s", id, why)
        self._complain({f"Spooled mail from {name or 'a token'} waits. {why}" for name, why in flushed.stopped.items()})

    def _complain(self, complaints: set[str]) -> None:
        for complaint in complaints - self._complaints:
            log.warning("%s", complaint)
        self._complaints = complaints

    def of(self, label: Label) -> str:
        return label.agent.lower()

    @asynccontextmanager
    async def session(self, name: str) -> AsyncIterator["Session"]:
        await asyncio.sleep(0)  # A long run of entries must not hold the event loop.
        yield self._session_of(name)

    def reporter(self, name: str) -> "Session | None":
        return self._session_of(OPERATOR) if name and not self._bus.directory.find(name) else None

    def _session_of(self, name: str) -> "Session":
        if not (token := name and self._outbox.home.token(name)):
            raise Unauthorized("The home has no token of theirs, so it goes with their next send.")
        return self._session_with(token)
