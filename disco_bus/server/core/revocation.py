"""Ending long work, such as a stream, the moment that its caller loses the right to it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from disco_bus.model.errors import Unauthorized
from disco_bus.server.core.bus import Bus
from disco_bus.server.entities.agent import Directory

# Raises Unauthorized once the right is gone. `Caller.agent` is one.
Right = Callable[[Directory], object]


async def loss_of(bus: Bus, right: Right) -> Unauthorized | None:
    """Wait until the right is lost. None means that the watcher is stopping."""
    refusals: list[Unauthorized] = []

    def is_lost(directory: Directory) -> bool:
        try:
            right(directory)
        except Unauthorized as refusal:
            refusals.append(refusal)
        return bool(refusals)

    return refusals[0] if await bus.until(is_lost) else None


@asynccontextmanager
async def holding(bus: Bus, right: Right) -> AsyncIterator[None]:
    """Interrupt the block with Unauthorized when the right is lost, whatever it is waiting for."""
    right(bus.directory)
    scope = asyncio.timeout(None)

    async def watch() -> Unauthorized | None:
        if refusal := await loss_of(bus, right):
            scope.reschedule(0)
        return refusal

    watching = asyncio.create_task(watch())
    try:
        async with scope:
            yield
    except TimeoutError:
        if scope.expired() and (refusal := watching.result()):
            raise refusal from None
        raise
    finally:
        watching.cancel()
