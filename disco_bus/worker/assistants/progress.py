"""Telling the sender which tool is in use, without ever holding the run up."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from disco_bus.model.errors import BusError
from disco_bus.worker.assistants.program import one_line
from disco_bus.worker.job import Job

PAUSE_SECONDS = 5.0


@contextmanager
def reporting(job: Job) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with each tool. Of those named during a pause, only the last is reported."""
    latest, changed = "", asyncio.Event()

    def on_tool(tool: str) -> None:
        nonlocal latest
        if tool != latest:
            latest = tool
            changed.set()

    async def report() -> None:
        while await changed.wait():
            changed.clear()
            with suppress(BusError, OSError):
                await job.progress(f"Using {one_line(latest)}")
            await asyncio.sleep(PAUSE_SECONDS)

    task = asyncio.create_task(report())
    try:
        yield on_tool
    finally:
        task.cancel()
