"""The steps of a message's life that more than one operation takes."""

from disco_bus.bus.core import Bus
from disco_bus.model.message import READY, Cause, Message
from disco_bus.model.names import BUS
from disco_bus.store.transaction import Transaction


def dispatch(bus: Bus, tx: Transaction, message: Message) -> Message:
    """Start a SENT message on its way: into a mailbox at once, or into the line for a push."""
    recipient = tx.directory.find(message.recipient)
    if recipient is None:
        return fail_for_removal(bus, tx, message)
    if recipient.settings.pushed:
        return tx.amend(message, push_at=READY, claimed_until=None)
    return deliver(bus, tx, message)


def deliver(bus: Bus, tx: Transaction, message: Message) -> Message:
    return tx.step(message, "delivered", BUS, {"to": message.recipient})


def pick_up(bus: Bus, tx: Transaction, message: Message, actor: str, read_key: str | None = None) -> Message:
    """A pickup implies delivery, which is logged first if it has not been."""
    if message.state == "SENT":
        message = deliver(bus, tx, message)
    attempt = message.attempt + 1
    return tx.step(message, "picked_up", actor, {"attempt": attempt}, attempt=attempt, read_key=read_key)


def fail(bus: Bus, tx: Transaction, message: Message, reason: str, detail: str) -> Message:
    data = {"reason": reason, "detail": detail}
    return tx.step(message, "failed", BUS, data, details=message.noting(error=Cause(reason, detail)))


def fail_for_removal(bus: Bus, tx: Transaction, message: Message) -> Message:
    return fail(bus, tx, message, "agent_removed", f"{message.recipient} was removed from the bus")
