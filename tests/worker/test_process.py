"""A command's whole group ends with its owner, even in the instant after the command starts."""

import asyncio
import sys

import pytest

from disco_bus.worker import process
from tests.support.listeners import HANGS, eventually, hanging_process, has_ended

STOPS_AS_IT_STARTS_THE_COMMAND = """
import asyncio, os, signal, sys
from disco_bus.worker import process

async def start_and_stop(*argv, start=asyncio.create_subprocess_exec, **options):
    started = await start(*argv, **options)
    if sys.argv[1] in argv:
        os.kill(os.getpid(), signal.SIGSTOP)
    return started

asyncio.create_subprocess_exec = start_and_stop
asyncio.run(process.capture(["/bin/sh", "-c", sys.argv[1]]))
"""


async def must_end(grandchild):
    try:
        await eventually(lambda: has_ended(grandchild))
    finally:
        if not has_ended(grandchild):
            grandchild.kill()


async def test_a_kill_as_the_command_starts_leaves_nothing_running():
    owner = await asyncio.create_subprocess_exec(sys.executable, "-c", STOPS_AS_IT_STARTS_THE_COMMAND, HANGS)
    grandchild = await hanging_process()
    owner.kill()
    await owner.wait()
    await must_end(grandchild)


async def test_a_cancel_as_the_command_starts_leaves_nothing_running(monkeypatch):
    start, cancelled = asyncio.create_subprocess_exec, asyncio.Event()

    async def start_slowly(*argv, **options):
        started = await start(*argv, **options)
        if HANGS in argv:
            await cancelled.wait()
        return started

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_slowly)
    running = asyncio.create_task(process.capture(["/bin/sh", "-c", HANGS]))
    grandchild = await hanging_process()
    running.cancel()
    cancelled.set()
    with pytest.raises(asyncio.CancelledError):
        await running
    await must_end(grandchild)
