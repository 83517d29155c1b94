"""One JSON-RPC call, as a method sees it."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any, NamedTuple

from disco_bus.server.a2a.inbound.parts import Json
from disco_bus.server.core.bus import Bus, Caller


class Call(NamedTuple):
    """`params` is as it arrived, in the caller's dialect. A method raises the SDK's errors, or the bus's."""

    bus: Bus
    caller: Caller
    agent: str  # The exposed agent, in its registered spelling.
    legacy: bool  # The caller speaks 0.3.
    params: Json


class Stream(NamedTuple):
    """An answer that takes time. `results` gives None at least every two seconds, to keep the caller waiting."""

    results: AsyncGenerator[Json | None, None]
    as_events: bool  # Otherwise its one result is the answer.


# It gives the JSON-RPC `result`, in the caller's dialect, or a Stream.
Method = Callable[[Call], Awaitable[Any]]
