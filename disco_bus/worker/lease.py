"""Holding a request while its handler runs."""

import asyncio
from contextlib import suppress

from disco_bus.client.errors import Unreachable
from disco_bus.model.errors import BusError, RateLimited, Unavailable
from disco_bus.worker.job import Job

OUTAGE = (Unreachable, Unavailable, RateLimited)
PAUSE_SECONDS = 0.5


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
