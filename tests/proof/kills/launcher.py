"""Starts the real watcher for the kill test, with its feed's timings shortened. The product has no such switches."""

import asyncio
import sys

from disco_bus import watcher
from disco_bus.server.core import followers
from disco_bus.server.discord.api import channels
from disco_bus.server.discord.mirror import entries
from disco_bus.server.store.writer import Writer

# Long enough that the kill lands before the commit, even on a busy machine.
COMMIT_DELAY_SECONDS = 0.25


def _replace(module, **values):
    for name, value in values.items():
        assert hasattr(module, name), f"{module.__name__} no longer has {name}"
        setattr(module, name, value)


def hurry_the_feed():
    """At the true timings, a watcher that lives for a second or two would seldom get to post."""
    _replace(channels, _WINDOW_SECONDS=0.5)
    _replace(entries, DIGEST_OVER=150)
    _replace(followers, LEASE_SECONDS=1.5, BEAT_SECONDS=0.25, SAFE_SECONDS=1.0)


def acknowledge_early():
    """The fault that the kill test exists to catch: callers are answered, and only then is their batch committed."""
    decide_all = Writer._decide_all

    async def answer_first(writer, batch, *rest):
        last_id = batch.message_id
        decided = await decide_all(writer, batch, *rest)
        if batch.message_id > last_id:
            for job in decided:
                if job.error is None and not job.answer.done():
                    job.answer.set_result(job.result)
            await asyncio.sleep(COMMIT_DELAY_SECONDS)
        return decided

    _replace(Writer, _decide_all=answer_first)


if __name__ == "__main__":
    hurry_the_feed()
    if "--acknowledge-early" in sys.argv:
        sys.argv.remove("--acknowledge-early")
        acknowledge_early()
    watcher.main()
