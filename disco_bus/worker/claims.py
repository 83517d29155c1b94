"""A request in hand: holding its lease, then getting its result to the bus through any outage, or else into a file."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from disco_bus.client.calls import new_key
from disco_bus.client.errors import Unreachable
from disco_bus.model.errors import BusError, Invalid, RateLimited, TooLarge, Unavailable
from disco_bus.model.numbers import json_text
from disco_bus.model.text import encoded
from disco_bus.worker.job import Answer, Defer, Job
from disco_bus.worker.kept import keep

log = logging.getLogger(__name__)
T = TypeVar("T")
OUTAGE = (Unreachable, Unavailable, RateLimited)
PAUSE_SECONDS = 0.5
PATIENCE_SECONDS = 86400
REASON_CHARACTERS = 500
_ANYTHING = json.JSONEncoder(ensure_ascii=False, default=repr)


async def hold(job: Job, lease: float) -> str | None:
    """Renew the lease until the request is no longer this worker's. Returns why, or None if it answered it itself.

    An outage ends nothing: a watcher that comes back gives each lease one more period.
    """
    while True:
        try:
            with suppress(*OUTAGE):
                # Waiting on the request, rather than sleeping, is what makes a cancel prompt.
                ending = await job.client.wait(job.message, timeout=lease / 3)
                if ending.ended:
                    now = ending.message
                    own_answer = now.state == "REPLIED" and (now.to, now.attempt) == (
                        job.message.to,
                        job.message.attempt,
                    )
                    return None if own_answer else f"it is {now.state}"
            claim = job.message
            try:
                await job.client.progress(claim)
            except OUTAGE:
                await asyncio.sleep(PAUSE_SECONDS)
            except BusError:
                if claim is job.message:  # Otherwise this worker has claimed it again meanwhile.
                    raise
        except BusError as error:
            return error.message.rstrip(".")


async def settle(job: Job, result: Answer | Defer) -> bool:
    """Reply or defer. Returns False if the bus did not take it as that."""
    try:
        return await (_defer(job, result) if isinstance(result, Defer) else _answer(job, result))
    except (BusError, asyncio.CancelledError) as error:
        kept = f" {_kept(job, result)}" if isinstance(result, Answer) else ""
        log.warning("%s is not settled. %s%s", job.message.tracking_id, str(error) or "The listener stopped.", kept)
        if not isinstance(error, BusError):
            raise
        return False


async def _defer(job: Job, defer: Defer) -> bool:
    printable = "".join(each if each.isprintable() else " " for each in (defer.reason or "")[:REASON_CHARACTERS])
    reason = printable.strip() or None
    try:
        await patiently(lambda key: job.client.defer(job.message, defer.seconds, reason=reason, key=key))
    except Invalid as error:
        return await _reply(job, Answer(f"The handler could not defer. {error}", "error"))
    log.info("%s is handed back for %gs.", job.message.tracking_id, defer.seconds)
    return True


async def _answer(job: Job, answer: Answer) -> bool:
    try:
        return await _reply(job, answer)
    except (TooLarge, Invalid) as error:
        return await _reply(job, Answer(f"The answer could not be sent. {error} {_kept(job, answer)}", "error"))


async def _reply(job: Job, answer: Answer) -> bool:
    receipt = await patiently(lambda key: job.client.reply(job.message, answer.body, outcome=answer.outcome, key=key))
    log.info("%s", " ".join([f"{job.message.tracking_id} is answered: {answer.outcome}.", *receipt.warnings]))
    return receipt.kind == "reply"


async def patiently(call: Callable[[str], Awaitable[T]]) -> T:
    key, give_up = new_key(), time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await call(key)
        except OUTAGE as error:
            if time.monotonic() > give_up:
                raise
            await asyncio.sleep(error.retry_after or PAUSE_SECONDS)


def _kept(job: Job, answer: Answer) -> str:
    try:
        text = answer.body if isinstance(answer.body, str) else json_text(answer.body, _ANYTHING)
        path = keep(encoded(text), job.message.tracking_id)
    except (OSError, TypeError, ValueError, RecursionError) as error:
        return f"Nor could it be kept in a file: {error}."
    return f"All of it is kept in {path}, on the worker's machine."
