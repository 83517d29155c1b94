"""Keeping background work alive, and stopping it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any, NoReturn

from disco_bus.model.backoff import Backoff
from disco_bus.model.errors import Unavailable

log = logging.getLogger(__name__)
MAX_PAUSE_SECONDS = 30
STOP_SECONDS = 10

Work = Callable[[], Awaitable[None]]


async def keep_running(name: str, work: Work) -> NoReturn:
    """Run `work` until cancelled, starting it again whenever it ends."""
    faults = Backoff(0.5, MAX_PAUSE_SECONDS)
    while True:
        started, pause = time.monotonic(), 0.25
        try:
            await work()
        except Unavailable as error:
            pause = 1
            log.debug("%s is waiting for the database: %s", name, error)
        except Exception:
            if time.monotonic() - started > MAX_PAUSE_SECONDS:
                faults.reset()
            log.exception("%s failed, and starts again in %.1fs.", name, pause := faults.next())
        await asyncio.sleep(pause)


@asynccontextmanager
async def running(services: dict[str, Work]) -> AsyncIterator[None]:
    """Keep these running for the length of the block."""
    tasks = [asyncio.create_task(keep_running(name, work), name=name) for name, work in services.items()]
    try:
        yield
    finally:
        await stop(tasks)


async def stop(tasks: Iterable[asyncio.Task[Any]]) -> None:
    pending = list(tasks)
    finished = asyncio.gather(*pending, return_exceptions=True)
    # Python 3.11's `wait_for`, which libraries use, can swallow a cancellation; so it is repeated.
    while not finished.done():
        for task in pending:
            task.cancel()
        await asyncio.wait([finished], timeout=STOP_SECONDS)
