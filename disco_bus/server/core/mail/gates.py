"""Whether a message may be offered to its recipient now. The first rule that objects holds it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from disco_bus.model.lifecycle import Hold
from disco_bus.server.core.bus import Bus, why_suspended
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store.transaction import Transaction

# Why it is being offered. "forced" is the operator's retry of what a pause or a delay holds, and "flagged" is a
# step whose inputs the screen has flagged. "funded" is its turn, after a wait for the budget.
Occasion = Literal["sent", "reassigned", "again", "forced", "flagged", "funded"]


class Objection(NamedTuple):
    reason: Hold
    detail: str
    quiet: bool = False  # It raises no alert.
    until: int | None = None


def _guardian(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    flags = message.details.flags
    if flags and to.settings.screen == "hold" and occasion in ("sent", "reassigned", "flagged"):
        return Objection("guardian", f"the Guardian flagged it ({', '.join(flags)}), and it waits for the operator")
    # Moving a message is not clearing it.
    if occasion == "reassigned" and message.details.held_because:
        return Objection("guardian", message.details.held_because)
    return None


def _depth(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    if occasion != "sent" or not _is_too_deep(bus, message):
        return None
    # An answer always reaches its asker. A loop still stops, at its next request or its next answer to an answer.
    if message.kind == "reply" and tx.latest(message.reply_to or 0).kind == "request":
        return None
    first = tx.loaded(message.thread_id) or message
    tx.amend(first, details=first.noting(thread_too_deep=True))
    detail = f"its thread is more than {bus.settings.limits.thread_depth} replies deep, which may be a loop"
    return Objection("depth", detail, quiet=first.details.thread_too_deep)


def _inputs(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    if not (after := message.details.after) or message.details.inputs:
        return None
    named = ", ".join(map(str, after[:5])) + f" and {len(after) - 5} more" * (len(after) > 5)
    return Objection("after", f"it waits for {'request' if len(after) == 1 else 'requests'} {named}", quiet=True)


def _delay(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    if not message.details.waiting or (until := message.details.not_until) <= tx.now or occasion == "forced":
        return None
    return Objection("delay", "it waits for its time", quiet=True, until=until)


def _suspension(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    # The suspension itself has raised the alert.
    return Objection("suspended", why_suspended(to.name), quiet=True) if to.suspended else None


def _pause(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    # The operator chose the pause, and needs no alert for it unless it keeps an answer from its asker.
    paused = to.paused and occasion != "forced"
    return Objection("paused", _why_paused(to), quiet=message.kind != "reply") if paused else None


def _why_paused(agent: Agent) -> str:
    return f"{agent.name} is {'stopped' if agent.stopped else 'paused'}"


def _budget(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    root = tx.directory.root_of(to)
    if not root.settings.budget or message.kind != "request" or occasion == "funded":
        return None
    return over_budget(root) if root.rationed else at_pickup(tx, message, to, stops=False)


def over_budget(root: Agent) -> Objection:
    # The budget's fault raises the alert.
    return Objection("budget", f"{root.name} has used its budget", quiet=True)


def at_pickup(tx: Transaction, message: Message, to: Agent, *, stops: bool = True) -> Objection | None:
    """What may have changed since it was offered, and must stop even a reader that is quicker than the timers."""
    if stops and to.stopped:
        return Objection("paused", _why_paused(to), quiet=True)
    left = (root := tx.directory.root_of(to)).budget_left(tx.now)
    return over_budget(root) if left and left.is_spent and message.kind == "request" else None


GATES: tuple[Callable[[Bus, Transaction, Message, Agent, Occasion], Objection | None], ...] = (
    _guardian,
    _depth,
    _inputs,
    _delay,
    _suspension,
    _pause,
    _budget,
)


def objection(bus: Bus, tx: Transaction, message: Message, to: Agent, occasion: Occasion) -> Objection | None:
    for gate in () if message.details.monitored else GATES:
        if found := gate(bus, tx, message, to, occasion):
            return found
    return None


async def prepare(bus: Bus, tx: Transaction, message: Message) -> None:
    """Load what the gates will look at for a new message, since they cannot wait for the database."""
    if _is_too_deep(bus, message):
        await tx.message(message.thread_id)


def _is_too_deep(bus: Bus, message: Message) -> bool:
    return 0 < bus.settings.limits.thread_depth < message.details.depth
