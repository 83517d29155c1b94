"""A request that is tried again is worked out again."""

import asyncio

import pytest

from disco_bus import Answer
from tests.support.listeners import eventually, listening
from tests.support.watcher import PATIENCE


@pytest.mark.parametrize("replies_itself", [False, True])
async def test_each_retry_runs_the_handler(serve, replies_itself):
    await serve({"agents": {"a": {}, "b": {}}, "retry": {"base_seconds": 0.01}})
    tries = []

    async def handler(job):
        tries.append(job)
        if len(tries) == 3:
            return Answer("third time")
        if replies_itself:
            await job.client.reply(job.message, "no luck", outcome="error")
        return Answer("", "done" if replies_itself else "error")

    async with listening(handler) as asker:
        assert (await asker.ask("b", "work", retries=2, timeout=PATIENCE)).body == "third time"


async def test_the_operators_retry_does_not_get_an_answer_that_came_too_late(bus):
    tries = []

    async def handler(job):
        tries.append(job)
        if len(tries) == 1:
            with pytest.raises(asyncio.CancelledError):
                await asyncio.Future()
        return Answer(len(tries))

    async with listening(handler) as asker:
        sent = await asker.ping("b", "work", expires_in=60)
        await eventually(lambda: tries)
        await bus.advance(61)
        assert [note.body for note in await asker.ping_read(kinds=["reply"], wait=PATIENCE)] == [1]
        await bus.call("operator", "retry", id=sent.id)
        assert (await asker.wait(sent, timeout=PATIENCE)).reply.body == 2
