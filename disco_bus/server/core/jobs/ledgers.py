"""Counting runs and spend: on the request, and against the budget of its worker's tree."""

from dataclasses import replace

from disco_bus.model.errors import Invalid
from disco_bus.schema import requests
from disco_bus.server.core.bus import Caller
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Message
from disco_bus.server.entities.spend import NANO, Entry, Usage, with_entry, without_run
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction

PAID_WORKERS = ("claude", "codex")


def enter(tx: Transaction, agent: Agent, entry: Entry) -> None:
    """Add to the ledger of the agent's root, if that has a budget."""
    root = tx.directory.root_of(tx.directory.require(agent.name))
    if budget := root.settings.budget:
        tx.save_agents([root := replace(root, ledger=with_entry(root.ledger, budget, entry))])
        if root.rationed or ((left := root.budget_left(tx.now)) and left.is_spent):
            look_again(tx, root)


def look_again(tx: Transaction, root: Agent) -> None:
    tx.save_records(rows.BUDGET, {root.name: {"due_at": tx.now}})


def ration(tx: Transaction, name: str) -> None:
    """Some of this agent's mail has been held for its budget."""
    if not (root := tx.directory.root_of(tx.directory.require(name))).rationed:
        tx.save_agents([replace(root, rationed=True)])
        look_again(tx, root)


def count_run(tx: Transaction, request: Message, worker: Agent) -> Message:
    if (budget := tx.directory.root_of(worker).settings.budget) and budget.runs:
        enter(tx, worker, Entry(tx.now, runs=1))
    if worker.worker.get("kind") not in PAID_WORKERS:
        return request
    unknown_runs = request.details.unknown_runs + request.details.usage_due
    return tx.amend(request, details=request.noting(usage_due=True, unknown_runs=unknown_runs))


def refund_run(tx: Transaction, request: Message, worker: Agent) -> None:
    """A stop spends no attempt, so it spends no run. What the run cost stays counted."""
    root = tx.directory.root_of(tx.directory.require(worker.name))
    if request.kind == "request" and (budget := root.settings.budget) and request.picked_up_at:
        tx.save_agents([replace(root, ledger=without_run(root.ledger, budget, request.picked_up_at, tx.now))])
        if root.rationed:
            look_again(tx, root)


def check_usage(caller: Caller, message: Message | None) -> Message:
    if message is None or caller.name not in (message.recipient, *message.details.former_recipients):
        raise Invalid("`usage` is for a reply to mail that was sent to you, or for `progress` on it.")
    return message


def count_usage(
    tx: Transaction, caller: Caller, message: Message, given: requests.Usage, attempt: int | None
) -> Message:
    nano_usd = None if given.cost_usd is None else round(given.cost_usd * NANO)
    used, details = Usage(given.input_tokens, given.output_tokens, nano_usd), message.details
    enter(tx, caller.agent(tx.directory), Entry(tx.now, nano_usd or 0, used.input_tokens + used.output_tokens))
    is_latest_run = caller.name == message.recipient and (attempt or 1) >= message.attempt
    noted = message.noting(
        usage=used.plus(details.usage or Usage()),
        usage_due=details.usage_due and not is_latest_run,
        unknown_runs=max(0, details.unknown_runs - (not is_latest_run)) + given.unknown_runs,
    )
    return tx.step(message, "spent", caller.actor, given.model_dump(exclude={"unknown_runs"}), details=noted)
