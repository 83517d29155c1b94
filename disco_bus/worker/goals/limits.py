"""A goal's clock, and what it has spent."""

import asyncio
import time
from collections.abc import Awaitable
from typing import TypeVar

from disco_bus.client.results import Message
from disco_bus.worker.claims import patiently
from disco_bus.worker.job import Job, Left
from disco_bus.worker.runs import end
from disco_bus.worker.usage import Usage, dollars

T = TypeVar("T")
_LOOK_SECONDS = 1.0


def elapsed(job: Job) -> float:
    """By the job's own clock, which leaves out waits for files and for the operator."""
    return time.monotonic() - job.timed_from


async def within(job: Job, seconds: float, work: Awaitable[T]) -> T:
    """Raises TimeoutError. The work is a task of its own, since a handler may swallow a cancel to save its answer."""
    until, task = elapsed(job) + seconds, asyncio.ensure_future(work)
    try:
        while not task.done() and (left := until - elapsed(job)) > 0:
            await asyncio.wait([task], timeout=min(left, _LOOK_SECONDS))
    finally:
        await end(task)
    if task.cancelled():
        raise TimeoutError
    return task.result()


async def spent_on(job: Job) -> Usage:
    """As the bus has it, so that a script's own reports count, and so do those of earlier attempts."""
    if job.reporting:
        await asyncio.shield(job.reporting)
    return _usage_of((await patiently(lambda _: job.client.wait(job.message, timeout=0))).message)


def _usage_of(message: Message) -> Usage:
    used = message.usage
    return Usage(used.input_tokens, used.output_tokens, used.cost_usd) if used else Usage()


async def budget_left(job: Job, spent: Usage, most_usd: float | None) -> Left:
    """Asked anew, since other work draws on the same budget. A goal is one run, so a cap on runs does not end it."""
    usd = tokens = None
    if now := (await patiently(lambda _: job.client.me())).budget_left:
        usd, tokens = now.usd, now.tokens
    elif given := job.message.budget_left:  # A child is shown its root's budget only on its mail.
        before = _usage_of(job.message)
        usd = given.usd and given.usd - (spent.cost_usd or 0) + (before.cost_usd or 0)
        tokens = given.tokens and max(0, given.tokens - spent.tokens + before.tokens)
    return Left(min((max(0.0, dollars(each)) for each in (usd, most_usd) if each is not None), default=None), tokens)
