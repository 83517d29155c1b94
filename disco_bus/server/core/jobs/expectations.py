"""Missed runs: an agent with `expect` has a timer, which each run that it finishes sets again."""

from typing import NotRequired, TypedDict

from disco_bus.model.names import BUS
from disco_bus.model.times import span
from disco_bus.schema.cadence import Expect
from disco_bus.server.core import faults
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.history.bounds import Time
from disco_bus.server.entities.agent import Agent
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction

SPACE = rows.EXPECT


class Record(TypedDict):
    """With no `since`, the setting has just changed. With no `due_at`, the run has been missed."""

    due_at: Time | None
    since: NotRequired[Time]
    ran: NotRequired[bool]  # `since` is when a run finished, and not only when the watch began.


def _watch(tx: Transaction, name: str, expect: Expect, *, ran: bool) -> None:
    due_at = expect.next_after(tx.now) + expect.grace_ms
    tx.save_records(SPACE, {name: Record(due_at=due_at, since=tx.now, ran=ran)})


async def note_run(tx: Transaction, agent: Agent) -> None:
    assert agent.settings.expect
    if (record := await tx.record(SPACE, agent.name)) and record["due_at"] is None:
        tx.log("returned", BUS, {"agent": agent.name})
        await faults.mend(tx, f"missed:{agent.name}")
    _watch(tx, agent.name, agent.settings.expect, ran=True)


async def when_due(bus: Bus, tx: Transaction, name: str, record: Record, awake_since: int) -> None:
    agent = tx.directory.find(name)
    expect = agent and agent.settings.expect
    if "since" not in record or not expect:
        await faults.mend(tx, f"missed:{name}")
    if not agent or not expect:
        tx.delete_records(SPACE, [name])
    elif "since" not in record or agent.is_away or record["since"] > tx.now:
        _watch(tx, name, expect, ran=False)
    elif (due_at := max(record["due_at"] or 0, awake_since + expect.grace_ms)) > tx.now:
        tx.save_records(SPACE, {name: record | {"due_at": due_at}})  # The bus was away, and a report may be on its way.
    else:
        silence = span((tx.now - record["since"]) / 1000)
        # The text is kept for as long as the fault lasts, so it must not speak of the present.
        last = f"missed a run, {silence} after {'its last' if record.get('ran') else 'the watch began'}"
        tx.save_records(SPACE, {name: record | {"due_at": None}})
        tx.log("missed", BUS, {"agent": name})
        expected = expect.meaning[0].lower() + expect.meaning[1:]
        await faults.report(tx, f"missed:{name}", "missed", f"{name} {last}. It is expected {expected}.", name)
