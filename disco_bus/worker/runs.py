"""One run of a handler under a lease, and what its ending means."""

import asyncio
import logging
import time
from typing import Any

from disco_bus.worker.claims import hold
from disco_bus.worker.job import Answer, Defer, Handler, HandlerError, Job, Shortage
from disco_bus.worker.terms import Terms

log = logging.getLogger(__name__)
QUICK_SECONDS = 0.1  # Work that is done sooner costs the bus no watch on its lease.
ENDING_SECONDS = 4.0  # For a handler to end once it is cancelled.
HANDED_BACK = Defer(0, "its listener was stopped")


async def run(
    job: Job, handler: Handler, terms: Terms, stopping: asyncio.Future[None]
) -> Answer | Defer | Shortage | None:
    """What to tell the bus, or None when the message is no longer this listener's to settle."""
    handling = asyncio.create_task(_result(job, handler))
    holding: asyncio.Task[str | None] | None = None
    job.offered = job.began = time.monotonic()

    async def until(*others: asyncio.Future[Any], most: float | None = None) -> None:
        awaited: list[asyncio.Future[Any]] = [handling, stopping, *others]
        while True:
            began = job.timed_from
            limits = [terms.timeout and began + terms.timeout - time.monotonic(), most]
            limit = min((each for each in limits if each is not None), default=None)
            if job.waiting_since and limit is not None:  # What little time it has left does not shrink.
                limit = max(limit, QUICK_SECONDS)
            done, _ = await asyncio.wait(awaited, timeout=limit, return_when="FIRST_COMPLETED")
            if (
                done or most or began == job.timed_from
            ):  # Otherwise its files or its turn came, and its time starts there.
                return

    try:
        await asyncio.sleep(0)  # A handler that never waits is done by now, and needs no timer.
        if not handling.done():
            await until(most=min(QUICK_SECONDS, terms.lease / 3))
        if handling.done() and not handling.cancelled():
            return handling.result()
        await until(holding := asyncio.create_task(hold(job)))
        if holding.done() and holding.result() is None:  # The handler has sent the reply itself.
            await until()
            return None
        lost, cut_short = holding.result() if holding.done() else None, not handling.done()
        claim = job.message
    finally:
        if not handling.done():
            await _end(job, handling)
        if holding:
            await end(holding)
    if handling.done() and not handling.cancelled():
        return handling.result()
    if lost:
        log.info("%s is stopped: %s.", job.message.tracking_id, lost)
        return None if job.message is claim else Defer(0, "it came back while its last attempt was being ended")
    if not cut_short:
        return _error(job, "The handler was cancelled from within.")
    if job.began is None:
        return Defer(0, "its turn had not come")
    if not stopping.done():
        return _error(job, f"The handler timed out after {terms.timeout:g}s.")
    if terms.once:
        return _error(job, "The listener was stopped in mid-work. It may be partly done, and is not run again.")
    return HANDED_BACK


async def _result(job: Job, handler: Handler) -> Answer | Defer | Shortage:
    try:
        return await handler(job)
    except (Defer, Shortage) as signal:
        return signal
    except HandlerError as error:
        return _error(job, str(error))
    except (SystemExit, KeyboardInterrupt) as error:  # These would stop the whole event loop.
        return _error(job, f"The handler raised {error!r}.")
    except Exception as error:
        log.exception("The handler failed on %s.", job.message.tracking_id)
        return _error(job, f"{type(error).__name__}: {error}")


def _error(job: Job, headline: str) -> Answer:
    return Answer(job.ends.after(headline), "error")


async def _end(job: Job, handling: asyncio.Task[Any]) -> None:
    handling.cancel()
    await asyncio.wait([handling], timeout=ENDING_SECONDS)
    if not handling.done():
        job.leftover = handling


async def end(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
