"""A message in hand: holding its lease, then getting its result to the bus through any outage, or else into a file."""

import asyncio
import json
import logging
import os
import reprlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import BinaryIO, TypeVar

from disco_bus.client.calls import new_key
from disco_bus.client.errors import Unreachable
from disco_bus.client.results import File, Message
from disco_bus.model.errors import BusError, Invalid, NotFound, RateLimited, TooLarge, Unavailable
from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.model.limits import ERROR_CHARACTERS, MAX_FILES
from disco_bus.model.masking import end_of
from disco_bus.model.numbers import json_text
from disco_bus.model.text import encoded, valid
from disco_bus.worker.job import Answer, Defer, Job
from disco_bus.worker.kept import keep
from disco_bus.worker.usage import Usage

log = logging.getLogger(__name__)
T = TypeVar("T")
PAUSE_SECONDS = 0.5
PATIENCE_SECONDS = 86400
REASON_CHARACTERS = 500
_ANYTHING = json.JSONEncoder(ensure_ascii=False, default=repr)


def passes(error: BusError) -> bool:
    """Whether waiting may cure it: an outage, a limit on rate, or the agent's suspension."""
    return isinstance(error, Unreachable | Unavailable | RateLimited) or error.retry_after is not None


async def hold(job: Job) -> str | None:
    """Renew the lease until the message is no longer this worker's. Returns why, or None if it answered it itself.

    An outage ends nothing: a watcher that comes back gives each lease one more period.
    """
    lease = job.lease
    while True:
        claim = job.message
        try:
            # Waiting on it, rather than sleeping, is what makes a cancel or a stop prompt.
            now = await job.client._while_in_hand(claim, max(0, job.renewed + lease / 3 - time.monotonic()))
            if now.state not in OPEN_STATES:
                own_answer = now.state == "REPLIED" and (now.to, now.attempt) == (claim.to, job.message.attempt)
                return None if own_answer else f"it is {now.state}"
            taken = now.held or now.to != claim.to  # The renewal will be refused, and say why.
            if not taken and (early := job.renewed + lease / 3 - time.monotonic()) > 0:
                await asyncio.sleep(early if now.state != "PICKED_UP" or not now.lease_until else 0)
                continue
            await job.client.progress(claim)
            job.renewed = time.monotonic()
        except BusError as error:
            if passes(error):
                await asyncio.sleep(PAUSE_SECONDS)
            elif claim is job.message:  # Otherwise this worker has claimed it again meanwhile.
                return error.message.rstrip(".")


def send_usage(job: Job, used: Usage, unknown_runs: int = 0) -> None:
    """In order, through any outage, and in a task of its own, so that ending the handler loses none."""
    claim, before = job.message, job.reporting
    amounts = {name: amount for name, amount in used._asdict().items() if amount is not None}
    amounts |= {"unknown_runs": unknown_runs} if unknown_runs else {}

    async def send() -> None:
        try:
            if before:
                await before
            await patiently(lambda key: job.client.progress(claim, usage=amounts, key=key))
        except (BusError, asyncio.CancelledError) as error:
            why = str(error) or "The listener stopped."
            log.warning("The bus has not counted %s for %s. %s", amounts, claim.tracking_id, why)
            if not isinstance(error, BusError):
                raise

    job.reporting = asyncio.create_task(send())


async def settle(job: Job, result: Answer | Defer) -> bool:
    """Reply, acknowledge or defer. Returns False if the bus did not take it as that."""
    try:
        return await (_defer(job, result) if isinstance(result, Defer) else _answer(job, result))
    except (BusError, asyncio.CancelledError) as error:
        kept = ""
        if isinstance(result, Answer) and job.message.kind == "request":
            kept = f" {kept_whereabouts(job, result)}"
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
        return await _answer(job, Answer(f"The handler could not defer. {error}", "error"))
    log.info("%s is handed back for %gs.", job.message.tracking_id, defer.seconds)
    return True


async def _acknowledge(job: Job, answer: Answer) -> bool:
    """Nobody waits for this answer, so all that counts is whether the work was done."""
    error = None if answer.outcome == "done" else end_of(valid(text_of(answer)), ERROR_CHARACTERS) or answer.outcome
    await patiently(lambda key: job.client.ack(job.message, error=error, key=key))
    if error:
        log.warning("The handler failed on %s: %s", job.message.tracking_id, error)
    return True


async def _answer(job: Job, answer: Answer) -> bool:
    if job.message.kind != "request":
        return await _acknowledge(job, answer)
    try:
        try:
            return await _reply(job, answer)
        except TooLarge:
            if len(answer.files) >= MAX_FILES:
                raise
            return await _reply(job, await _in_a_file(job, answer))
    except (TooLarge, Invalid, NotFound) as error:
        if isinstance(error, NotFound) and not answer.files:
            raise
        told = f"The answer could not be sent. {error} {kept_whereabouts(job, answer)}"
        return await _reply(job, Answer(told, "error"))


async def _in_a_file(job: Job, answer: Answer) -> Answer:
    name = "answer.txt" if isinstance(answer.body, str) else "answer.json"
    file = await upload(job, encoded(text_of(answer)), name)
    return replace(answer, body=too_long(name), files=(file, *answer.files))


def too_long(name: str) -> str:
    return f"The answer is too long for a body, so it is in the file {name}."


async def upload(job: Job, content: str | os.PathLike[str] | bytes | BinaryIO, name: str | None = None) -> File:
    """Under the lease, and through any outage. A stream is sent from its start."""

    async def once(_: str) -> File:
        if not isinstance(content, str | os.PathLike | bytes):
            content.seek(0)
        return await job.client.upload(content, name=name)

    holding = asyncio.create_task(hold(job))
    try:
        return await patiently(once)
    finally:
        holding.cancel()
        await asyncio.wait([holding])


async def _reply(job: Job, answer: Answer) -> bool:
    receipt = await patiently(
        lambda key: job.client.reply(job.message, answer.body, outcome=answer.outcome, files=answer.files, key=key)
    )
    log.info("%s", " ".join([f"{job.message.tracking_id} is answered: {answer.outcome}.", *receipt.warnings]))
    return receipt.kind == "reply"


async def patiently(call: Callable[[str], Awaitable[T]]) -> T:
    key, give_up = new_key(), time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return await call(key)
        except BusError as error:
            if not passes(error) or time.monotonic() > give_up:
                raise
            await asyncio.sleep(error.retry_after or PAUSE_SECONDS)


def text_of(answer: Answer) -> str:
    try:
        return answer.body if isinstance(answer.body, str) else json_text(answer.body, _ANYTHING)
    except (TypeError, ValueError, RecursionError):
        return reprlib.repr(answer.body)


def kept_whereabouts(job: Job, answer: Answer) -> str:
    """Keep an answer and the files left for it, and say where."""
    label, body = job.message.tracking_id, answer.body
    try:
        folder = job.folders.keep(label) if job.folders else None
        if not isinstance(body, bytes):
            body = encoded(body if isinstance(body, str) else json_text(body, _ANYTHING))
        path = keep(body, label)
    except (OSError, TypeError, ValueError, RecursionError) as error:
        return f"Nor could it be kept in a file: {error}."
    return f"All of it is kept in {path}{f' and {folder}' if folder else ''}, on the worker's machine."


async def has_erred_itself(job: Job, first: Message) -> bool:
    """Whether the handler sent an `error` reply of its own, which left the request open for another try."""
    if not (first.retries or first.fallback):
        return False
    try:
        events = (await patiently(lambda _: job.client.show(first))).events or []
    except BusError:
        return False
    erred, attempt = False, None
    for event in events:
        if event.type == "picked_up":
            attempt = event.data["attempt"]
        elif event.type in ("retried", "reassigned"):  # Attempts are counted afresh.
            erred = False
        elif event.type == "errored" and attempt == first.attempt:
            erred = True
    return erred
