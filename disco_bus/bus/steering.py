"""Changing the course of mail that has been sent."""

from collections.abc import Callable, Iterable

from disco_bus.bus import access, moves, views
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.errors import Conflict
from disco_bus.model.lifecycle import State
from disco_bus.model.message import Message, number_in
from disco_bus.store.batch import Needs
from disco_bus.store.transaction import Transaction

CHUNK = 500


async def retry(bus: Bus, caller: Caller, request: requests.Step) -> wire.Message:
    """Clear a failure and start delivery again."""
    caller.must_be_operator("retry mail")

    def clear(tx: Transaction, message: Message) -> Message:
        if message.state != "FAILED":
            raise Conflict(f"{message.tracking_id} is {message.state}, not FAILED. `replay` sends a copy of it.")
        return _start_again(bus, tx, caller, message)

    return await steer(bus, caller, request, clear)


async def retry_all(bus: Bus, caller: Caller, request: requests.RetryAll) -> wire.Retried:
    """Retry all the failed mail to one agent."""
    caller.must_be_operator("retry mail")
    agent = bus.directory.require(request.to).name
    return {"retried": await for_each(bus, agent, ["FAILED"], lambda tx, m: _start_again(bus, tx, caller, m))}


def _start_again(bus: Bus, tx: Transaction, caller: Caller, message: Message) -> Message:
    tx.directory.require(message.recipient)
    details = message.noting(error=None, failed_pushes=0, last_push_error="")
    message = tx.step(message, "retried", caller.actor, attempt=0, read_key=None, details=details)
    return moves.dispatch(bus, tx, message)


async def steer(
    bus: Bus, caller: Caller, request: requests.Step, change: Callable[[Transaction, Message], Message]
) -> wire.Message:
    """Apply a change to one message, once for each key."""

    async def decide(tx: Transaction) -> wire.Message:
        message = await access.load(tx, caller, request.id)
        if request.key is None:
            message = change(tx, message)
        elif message.details.step_key != request.key:
            message = change(tx, message)
            message = tx.amend(message, details=message.noting(step_key=request.key))
        return views.whole(message, *await tx.bodies([message]))

    return await bus.store.writer.submit(decide, Needs(ids=[number_in(request.id)]))


async def for_each(
    bus: Bus, agent: str, states: Iterable[State], change: Callable[[Transaction, Message], Message | None]
) -> int:
    """Apply a change to an agent's mail in these states, oldest first, and count those that it did not pass over.

    It commits a chunk at a time, so that a long backlog does not hold up other mail.
    """
    changed = 0
    for state in states:
        after: int | None = 0
        while after is not None:

            async def decide(tx: Transaction, state: State = state, after: int = after) -> tuple[int, int | None]:
                found = await tx.select("in_state", state=state, agent=agent, after=after, limit=CHUNK)
                count = sum(change(tx, message) is not None for message in found)
                return count, found[-1].id if len(found) == CHUNK else None

            count, after = await bus.store.writer.submit(decide, weight=CHUNK)
            changed += count
    return changed
