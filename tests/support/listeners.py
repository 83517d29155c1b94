"""Helpers for tests of workers."""

import asyncio
import os
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from disco_bus import AsyncClient
from disco_bus.worker.kinds import build
from disco_bus.worker.loop import listen
from disco_bus.worker.terms import Terms
from tests.support.watcher import PATIENCE

# Leaves the id of a grandchild that only a signal to the whole group would end.
HANGS = "sleep 600 & echo $! > pid.new; mv pid.new pid; wait"
UNTIL_GO = "echo $$ > pid.new; mv pid.new pid; until [ -e go ]; do sleep 0.02; done"


def handler_of(kind, agent="b", **values):
    return build(kind, agent, values, os.environ).make_handler()


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


async def hanging_process(file="pid"):
    await eventually(Path(file).exists)
    return psutil.Process(int(Path(file).read_text()))


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@asynccontextmanager
async def listening(handler, **options):
    """Runs the handler as b, and gives a client for a."""
    async with AsyncClient("a") as asker, AsyncClient("b") as client:
        stop = asyncio.Event()
        task = asyncio.create_task(listen(client, handler, Terms(**{"stop_grace": 0} | options), stop))
        try:
            yield asker
        finally:
            stop.set()
            await task


async def answer_to(asker, body=None, to="b"):
    return (await asker.wait(await asker.ping(to, "work", body), timeout=PATIENCE)).reply
