"""A question that a run waits on. The bus withdraws it when that run ends, since its asker may be dead by then."""

from typing import TypedDict

from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.lifecycle import Kind
from disco_bus.model.names import BUS, OPERATOR
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.bounds import Time
from disco_bus.server.core.mail import moves, work
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction

SPACE = rows.QUESTIONS


class Record(TypedDict):
    due_at: Time


def check(caller: Caller, parent: Message | None, kind: Kind, attempt: int | None) -> None:
    if parent is None or kind != "request":
        raise Invalid("`for_run` is for a request whose `reply_to` is the mail that you are working on.")
    obstacle = work.obstacle(parent, caller.name, attempt)
    if obstacle or parent.state != "PICKED_UP":
        raise Conflict(f"Nothing was asked: {obstacle or f'{parent.tracking_id} is not in your hands'}.")


async def tie(bus: Bus, tx: Transaction, parent: Message, question: Message) -> None:
    """A run waits on one question at a time."""
    if earlier := parent.details.question:
        await _withdraw(bus, tx, earlier, "its asker has gone on to another question")
    parent = tx.latest(parent.id)
    tx.amend(parent, details=parent.noting(question=question.id))


async def when_due(bus: Bus, tx: Transaction, number: str, record: Record, awake_since: int) -> None:
    await _withdraw(bus, tx, int(number), "the run that asked has ended")
    tx.delete_records(SPACE, [number])


async def _withdraw(bus: Bus, tx: Transaction, number: int, reason: str) -> None:
    if (question := await tx.message(number)) and not question.has_ended:
        # As its sender, who needs no notice of it.
        moves.withdraw(bus, tx, question, Caller(question.sender, BUS), reason, silent=question.recipient == OPERATOR)
