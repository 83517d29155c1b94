"""Work that must wait, for its turn or for a file, is neither failed nor lost."""

import asyncio
import os
import resource
from contextlib import contextmanager

import pytest

from disco_bus import AsyncClient
from disco_bus.model.errors import Unavailable
from disco_bus.worker.claims import passes
from tests.support.assistant_runs import claude_handler, job, release, runs, started
from tests.support.listeners import listening


@contextmanager
def no_files():
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    os.close(lowest_free := os.open(os.devnull, os.O_RDONLY))
    resource.setrlimit(resource.RLIMIT_NOFILE, (lowest_free, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, usual)


@pytest.mark.parametrize("url_given", [False, True])
async def test_a_home_that_cannot_be_read_for_lack_of_files_is_an_outage(start_watcher, url_given):
    watcher = start_watcher({"agents": {"a": {}}})
    async with AsyncClient("a", url=watcher.url if url_given else None, retry_for=0) as client:
        with no_files(), pytest.raises(Unavailable, match="Too many open files") as caught:
            await client.me()
        assert passes(caught.value)
        assert (await client.me()).name == "a"


async def test_a_request_whose_conversation_stays_busy_is_handed_back_and_not_timed_out(bus, stand_ins):
    holding = asyncio.create_task(claude_handler()(job("hold", sender="a")))
    try:
        await started(1)
        async with listening(claude_handler(), timeout=0.2) as asker:
            sent = {"id": (await asker.ping("b", "next")).id}
            await bus.until(sent, "deferred")
        assert "replied" not in await bus.history(sent)
        assert len(runs()) == 1
    finally:
        release()
        await holding
