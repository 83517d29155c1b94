"""Budgets: at its cap a tree's requests are held, and they are released in order as the window moves."""

from dataclasses import replace
from typing import TypedDict

from disco_bus.model.errors import Conflict
from disco_bus.model.times import millis
from disco_bus.schema import requests, wire
from disco_bus.server.core import faults, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.bounds import Time
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import gates, moves
from disco_bus.server.entities import spend
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction

SPACE = rows.BUDGET
AT_ONCE = 200
# Room also comes when released mail is cancelled, which tells the budget nothing.
RECHECK_MS = 30_000


class Record(TypedDict):
    due_at: Time


async def when_due(bus: Bus, tx: Transaction, name: str, record: Record, awake_since: int) -> None:
    root = tx.directory.find(name)
    waiting, more = await _hold_or_release(bus, tx, root) if root else (False, False)
    if (root := tx.directory.find(name)) and root.rationed != waiting:
        tx.save_agents([replace(root, rationed=waiting)])
    if not (root and waiting):
        tx.delete_records(SPACE, [name])
        await faults.mend(tx, f"budget:{name}")
        return
    due_at = tx.now if more else tx.now + RECHECK_MS
    if budget := root.settings.budget:
        due_at = min([due_at, *(each.at + millis(budget.per) for each in spend.current(root.ledger, budget, tx.now))])
        if (left := root.budget_left(tx.now)) and left.is_spent:
            text = f"{name} has used its budget of {budget.meaning}. New work waits until some of that is free again."
            await faults.report(tx, f"budget:{name}", "budget", text, name)
    tx.save_records(SPACE, {name: Record(due_at=due_at)})


async def _hold_or_release(bus: Bus, tx: Transaction, root: Agent) -> tuple[bool, bool]:
    """Whether any of the tree's mail is held now, and whether there is more to do at once."""
    family = await tx.mailboxes([agent.name for agent in (root, *tx.directory.descendants(root))])
    unread: list[Message] = []
    held: list[Message] = []
    for name, mailbox in family.items():
        if mailbox.unread and len(unread) < AT_ONCE:
            unread += await tx.unread(name, AT_ONCE, ["request"])
        if mailbox.sent:
            found = await tx.select("held_for", agent=name, held="budget", after=0, limit=AT_ONCE + 1)
            held = sorted([*held, *found], key=lambda message: message.id)[: AT_ONCE + 1]
    # Another timer in this transaction may have changed some, and a push in flight is left to land.
    unread = [m for each in unread if (m := tx.latest(each.id)).is_unread and m.claimed_until is None]
    held = [m for each in held if (m := tx.latest(each.id)).held == "budget"]
    left = root.budget_left(tx.now)
    if left and left.is_spent:
        for message in unread:
            moves.hold(bus, tx, message, gates.over_budget(root))
            tx.wake_readers(message.recipient)  # Other mail may have been behind it.
        return bool(unread or held), len(unread) >= AT_ONCE
    room = min(AT_ONCE, max(0, left.runs - len(unread))) if left and left.runs else AT_ONCE
    for message in held[:room]:
        moves.release(bus, tx, message, occasion="funded")
    return len(held) > room, room == AT_ONCE


async def allow_more(bus: Bus, caller: Caller, request: requests.AllowMore) -> wire.BudgetLeft:
    """Give an agent its whole budget once more, for the length of one window."""
    caller.must_be_operator("allow more than a budget")

    async def decide(tx: Transaction) -> wire.BudgetLeft:
        root = tx.directory.root_of(tx.directory.require(request.name))
        if root.settings.budget is None:
            raise Conflict(f"{root.name} has no budget.")
        if request.key is None or await tx.record("bus", f"allowed:{root.name}") != request.key:
            tx.save_records("bus", {f"allowed:{root.name}": request.key})
            ledgers.enter(tx, root, spend.Entry(tx.now, allowances=1))
            tx.log("allowed", caller.actor, {"agent": root.name})
        return views.budget_left(spend.left(tx.directory.require(root.name).ledger, root.settings.budget, tx.now))

    return await bus._store.writer.submit(decide)
