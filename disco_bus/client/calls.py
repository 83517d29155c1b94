"""What all client methods are built on: the session, and arguments as the wire spells them.

Each method is written once, as a coroutine. `AsyncClient` inherits it, and `Client` has it through `blocking`, with
no event loop. So a method may await the session and nothing else.
"""

import os
import time
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime, timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from disco_bus.client.attempts import Attempts
from disco_bus.client.result_base import Json
from disco_bus.client.results import Envelope
from disco_bus.client.session import Session
from disco_bus.model.errors import Invalid
from disco_bus.model.limits import MAX_PAGE
from disco_bus.model.options import OPTIONS, Options

P = ParamSpec("P")
R = TypeVar("R")
MessageRef = int | str | Envelope
Moment = str | datetime | timedelta

DEFAULT_WAIT = 300.0
# For the operations that go through the whole history.
SLOW_SECONDS = 3600.0


def new_key() -> str:
    """Keys start with the time, so that the bus appends to its index of them instead of writing all over it."""
    return f"{time.time_ns() // 1_000_000:012x}{os.urandom(10).hex()}"


class Methods:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._attempts = Attempts()
        self._next_look = 0.0

    async def _look_at_outbox(self) -> None:
        """Before a send, once the monotonic clock is past `_next_look`. `OutboxMethods` gives it work to do."""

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


class Blocking:
    _methods: Methods


def blocking(method: Callable[Concatenate[Any, P], Awaitable[R]]) -> Callable[Concatenate[Blocking, P], R]:
    @wraps(method)
    def run(self: Blocking, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return to_completion(method(self._methods, *args, **kwargs))

    return run


def to_completion(work: Awaitable[R]) -> R:
    steps = work.__await__()
    try:
        next(steps)  # The transport blocks instead of suspending, so one step is the whole run.
    except StopIteration as finished:
        return cast(R, finished.value)
    steps.close()
    raise RuntimeError(f"{work} awaited something other than its session")


def key_or_new(given: str | None) -> str:
    return new_key() if given is None else given


def ref(message: MessageRef | None) -> int | str | None:
    return message.tracking_id if isinstance(message, Envelope) else message


def deadline_in(seconds: float) -> float:
    if not seconds >= 0:
        raise Invalid(f"A wait is 0 or more seconds, not {seconds}.")
    return time.monotonic() + seconds


def sendable(method: str, options: Mapping[str, Any], taken: type = Options) -> Json:
    """The sender's options that say something. Raises TypeError, as Python would, for one that is not `taken`."""
    if unknown := options.keys() - taken.__annotations__.keys():
        raise TypeError(f"{method}() got an unexpected keyword argument {min(unknown)!r}")
    given = ((name, value) for name, value in options.items() if value not in (None, (), []))
    return {
        name: spelt(value) if isinstance(value, datetime) else value
        for name, value in given
        if value is not OPTIONS[name].default
    }


def spelt(moment: Moment | None) -> str | None:
    if isinstance(moment, timedelta):
        return f"{moment.total_seconds():.3f}s"
    # As everywhere in Python, a naive datetime is local time.
    return moment.astimezone().isoformat() if isinstance(moment, datetime) else moment
