"""A listener as a process, which SIGTERM or Ctrl-C stops."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from disco_bus.model.host import on_signals, raise_file_limit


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
