"""What a listener does when it cannot start work: pause, tell the operator, and start again slowly."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from disco_bus.model.backoff import Backoff
from disco_bus.model.errors import BusError
from disco_bus.model.limits import MAX_PAGE, SUBJECT_CHARACTERS
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import cut
from disco_bus.worker.claims import patiently

if TYPE_CHECKING:
    from disco_bus.client.asynchronous import AsyncClient

log = logging.getLogger(__name__)
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 60.0
PROOF_SECONDS = 1.0  # Work that lasts this long has started.
RETELL_SECONDS = 3600.0
STATUS = "cannot start work: "


class Shortages:
    def __init__(self, client: "AsyncClient") -> None:
        self.window = MAX_PAGE  # The most mail for one read. It falls to 1, and doubles with each good start.
        self.count = 0
        self._client = client
        self._pauses = Backoff(FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
        self._until = 0.0
        self._cause = ""
        self._changed = asyncio.Event()

    @property
    def pause(self) -> float:
        """Seconds until the next try."""
        return max(0.0, self._until - time.monotonic())

    def met(self, cause: str) -> None:
        self.window = 1
        self.count += 1
        if not self.pause:  # The jobs of one read meet it together.
            self._until = time.monotonic() + self._pauses.next()
            log.warning("Cannot start work, so mail waits: %s", cause)
            self._show(cause)

    def started(self, count: int) -> None:
        """`count` is from before the work was taken: handing it back can outlast the pause that it caused."""
        if count == self.count and not self.pause:
            self.window = min(2 * self.window, MAX_PAGE)
            self._pauses.reset()
            self._show("")

    def _show(self, cause: str) -> None:
        if cause != self._cause:
            self._cause = cause
            self._changed.set()

    async def report(self) -> None:
        """Keep the agent's status line true, and write to the operator at most once an hour."""
        told_at, usual = -math.inf, ""
        while True:
            with suppress(BusError):
                me = await patiently(lambda _: self._client.me())
                usual = usual if me.status.startswith(STATUS) else me.status
                line = cut(STATUS + " ".join(self._cause.split()), SUBJECT_CHARACTERS) if self._cause else usual
                if line != me.status:
                    await self._client.heartbeat(line)
                if self._cause and time.monotonic() - told_at > RETELL_SECONDS:
                    await self._tell(me.name, self._cause)
                    told_at = time.monotonic()
            await self._changed.wait()
            self._changed.clear()

    async def _tell(self, name: str, cause: str) -> None:
        subject, body = f"{name} cannot start work", f"{cause}\nIts mail waits, and it tries again by itself."
        await patiently(lambda key: self._client.ping(OPERATOR, subject, body, kind="note", priority=0, key=key))
