"""Removing old threads that have wholly ended. Nothing is ever pruned unless the operator asks."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from disco_bus.model.times import iso, parse_moment
from disco_bus.schema import requests, wire
from disco_bus.server.core import cursors
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.message import Message
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.transaction import Transaction

# One step looks at the threads that start among this many ids, so that other mail is held up only briefly.
STEP = 500

Listing = Callable[..., Awaitable[list[Message]]]


class Found(NamedTuple):
    messages: list[Message]
    threads: int


def cutoff(bus: Bus, before: str) -> int:
    """Never in the future, so that what qualifies can only shrink between an export and the prune after it."""
    now = bus.clock.now()
    return min(now, parse_moment(before, now))


async def steps(reader: Reader, before: int) -> AsyncIterator[int]:
    """The `after` of each step of a prune."""
    after, (_, last) = 0, await reader.ids_sent_before(before)
    while (after := await reader.skip_ids(after)) < last:
        yield after
        after += STEP


async def prunable(listing: Listing, after: int, before: int) -> Found:
    """The threads that start just past an id, in which everything had ended, and been read, before the cutoff."""
    threads: defaultdict[int, list[Message]] = defaultdict(list)
    for part in ("thread_starts", "thread_replies"):
        for message in await listing(part, after=after, upto=after + STEP):
            threads[message.thread_id].append(message)
    ended = [thread for thread in threads.values() if all(_is_over(message, before) for message in thread)]
    if inputs := [message.id for thread in ended for message in thread if message.details.has_steps]:
        needed = {message.thread_id for message in await listing("needed_inputs", ids=inputs)}
        ended = [thread for thread in ended if thread[0].thread_id not in needed]
    return Found([message for thread in ended for message in thread], len(ended))


def _is_over(message: Message, before: int) -> bool:
    # Failed mail awaits a retry or a cancel. Only a note that expired has done what its sender asked of it.
    if (cause := message.details.error) and (message.kind, cause.reason) != ("note", "expired"):
        return False
    return (
        message.has_ended and not message.lease_until and (message.ended_at or message.picked_up_at or before) < before
    )


async def prune(bus: Bus, caller: Caller, request: requests.Prune) -> wire.Pruned:
    """Count one step's worth of old, ended threads; with `apply`, remove them. Repeat with `next` for the rest."""
    caller.must_be_operator("prune the record")
    reader, before = bus._store.reader, cutoff(bus, request.before)
    _, last = await reader.ids_sent_before(before)
    after = min(await reader.skip_ids(cursors.last_id(request.cursor) or 0), last)

    async def decide(tx: Transaction) -> Found:
        found = await prunable(tx.select, after, before)
        await tx.forget(found.messages)
        return found

    if after >= last:
        found = Found([], 0)
    elif request.apply:
        found = await bus._store.writer.submit(decide, weight=STEP)
    else:
        found = await prunable(reader.listing, after, before)
    return {
        "before": iso(before),
        "applied": request.apply,
        "threads": found.threads,
        "messages": len(found.messages),
        "next": str(after + STEP) if after + STEP < last else None,
        "ids_left": max(0, last - after - STEP),
    }
