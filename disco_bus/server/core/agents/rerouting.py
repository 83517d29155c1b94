"""When the way to an agent changes, the mail that waits for it goes the new way."""

from collections.abc import Awaitable, Callable
from functools import partial

from disco_bus.model.names import BUS
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail import course, moves
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction

Rest = Callable[[], Awaitable[object]]
_OUT_OF_THE_MAILBOX = {"reason": "method", "detail": "its recipient now takes pushes", "quiet": True}


async def begin(bus: Bus, tx: Transaction, before: Agent, after: Agent) -> Rest:
    """For the transaction that saves `after`. What it returns is to be run once that has committed."""
    name = after.name
    if before.settings.route == after.settings.route:
        return _nothing
    if before.settings.pushed:  # What the old target accepted is not pushed again, as it may be at work on it.
        return partial(course.for_each, bus, name, ["SENT"], partial(_try_afresh, bus))
    if not after.settings.pushed or not (unread := (await tx.mailbox(name)).delivered):
        return _nothing
    # The first chunk shares the commit of the change, so that no crash can come between them.
    first = await tx.select("in_state", state="DELIVERED", agent=name, after=0, limit=min(unread, course.CHUNK))
    for message in first:
        _push_instead(bus, tx, tx.latest(message.id))
    if len(first) < course.CHUNK:
        return _nothing
    left, changed_at = range(first[-1].id + 1, tx.message_id + 1), tx.now

    def if_left(tx: Transaction, message: Message) -> Message | None:
        was_in_mailbox = message.id in left and (message.delivered_at or 0) <= changed_at
        return _push_instead(bus, tx, message) if was_in_mailbox else None

    return partial(course.for_each, bus, name, ["DELIVERED"], if_left)


async def _nothing() -> None:
    pass


def _push_instead(bus: Bus, tx: Transaction, message: Message) -> Message | None:
    agent = tx.directory.recipient_of(message)
    if message.state != "DELIVERED" or agent is None or not agent.settings.pushed:
        return None
    return moves.release(bus, tx, tx.step(message, "held", BUS, _OUT_OF_THE_MAILBOX))


def _try_afresh(bus: Bus, tx: Transaction, message: Message) -> Message | None:
    """The old target's failures do not count against the new one."""
    if message.state != "SENT" or message.push_at is None:
        return None
    return moves.offer(bus, tx, tx.amend(message, details=message.noting(failed_pushes=0)))
