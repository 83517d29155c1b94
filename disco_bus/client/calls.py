"""What all client methods are built on: the session, and arguments as the wire spells them."""

import os
import time
from datetime import datetime, timedelta
from typing import Any

from disco_bus.client.attempts import Attempts
from disco_bus.client.results import (
    Envelope,
    Json,
)
from disco_bus.client.session import Session
from disco_bus.model.errors import Invalid
from disco_bus.model.lifecycle import Outcome

MessageRef = int | str | Envelope
Moment = str | datetime | timedelta

DEFAULT_WAIT = 300.0
MAX_PAGE = 500
# For the operations that go through the whole history.
SLOW_SECONDS = 3600.0


def new_key() -> str:
    """Keys start with the time, so that the bus appends to its index of them instead of writing all over it."""
    return f"{time.time_ns() // 1_000_000:012x}{os.urandom(10).hex()}"


class Calling:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._attempts = Attempts()

    async def _call(self, operation: str, /, **arguments: Any) -> Json:
        return await self._session.call(operation, arguments)

    async def _keyed(self, operation: str, key: str | None, /, **arguments: Any) -> Json:
        return await self._session.call(operation, {**arguments, "key": key_or_new(key)})

    async def _all_pages(self, operation: str, listed: str, /, **arguments: Any) -> list[Json]:
        items: list[Json] = []
        cursor = None
        while True:
            page = await self._call(operation, **arguments, limit=MAX_PAGE, cursor=cursor)
            items += page[listed]
            if (cursor := page["next"]) is None:
                return items


def key_or_new(given: str | None) -> str:
    return new_key() if given is None else given


def ref(message: MessageRef | None) -> int | str | None:
    return message.tracking_id if isinstance(message, Envelope) else message


def deadline_in(seconds: float) -> float:
    if not seconds >= 0:
        raise Invalid(f"A wait is 0 or more seconds, not {seconds}.")
    return time.monotonic() + seconds


def filters_of(
    sender: str | None, state: str | None, outcome: Outcome | None, since: Moment | None, until: Moment | None
) -> Json:
    return {"from": sender, "state": state, "outcome": outcome, "since": spelt(since), "until": spelt(until)}


def spelt(moment: Moment | None) -> str | None:
    if isinstance(moment, timedelta):
        return f"{moment.total_seconds():.3f}s"
    # As everywhere in Python, a naive datetime is local time.
    return moment.astimezone().isoformat() if isinstance(moment, datetime) else moment
