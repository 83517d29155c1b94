"""SIGTERM and Ctrl-C: the first asks for a clean stop, and the second cuts its grace period short."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress

from disco_bus.model.host import raise_file_limit


def on_signals() -> tuple[asyncio.Event, asyncio.Event]:
    """The events of the first and of the second signal. Closing the loop removes the handlers."""
    stop, hurry = asyncio.Event(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, lambda: (hurry if stop.is_set() else stop).set())
    return stop, hurry


def run_until_signalled(serve: Callable[[asyncio.Event, asyncio.Event], Awaitable[None]]) -> None:
    """Run a listener as the whole of this process, in a new event loop."""

    async def main() -> None:
        await serve(*on_signals())

    raise_file_limit()
    with asyncio.Runner() as runner:
        serving = runner.get_loop().create_task(main())
        while not serving.done():
            with suppress(SystemExit):  # From a task that a handler started. Whoever awaits that task gets it next.
                runner.get_loop().run_until_complete(serving)
        serving.result()
