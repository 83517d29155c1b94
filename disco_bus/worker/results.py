"""Getting a handler's result to the bus: through an outage, or else into a file."""

import asyncio
import json
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from disco_bus.client.calls import new_key
from disco_bus.model.errors import BusError, Invalid, TooLarge
from disco_bus.model.numbers import json_text
from disco_bus.worker.job import Answer, Defer, Job
from disco_bus.worker.kept import keep
from disco_bus.worker.lease import OUTAGE, PAUSE_SECONDS

log = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE_SECONDS = 86400
REASON_CHARACTERS = 500
_ANYTHING = json.JSONEncoder(ensure_ascii=False, default=repr)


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
        path = keep(text.encode(errors="backslashreplace"), job.message.tracking_id)
    except (OSError, TypeError, ValueError, RecursionError) as error:
        return f"Nor could it be kept in a file: {error}."
    return f"All of it is kept in {path}, on the worker's machine."
