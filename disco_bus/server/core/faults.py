"""Trouble that is no message's, such as a broken config. Each is told once, and shown until it ends."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from disco_bus.model.errors import NotFound
from disco_bus.model.masking import masked
from disco_bus.model.names import BUS
from disco_bus.model.text import cut, valid
from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.bounds import Time
from disco_bus.server.store.transaction import Transaction

SPACE = "faults"
TEXT_CHARACTERS = 1000
Kind = Literal["config", "schedule", "missed", "budget"]
TITLES: dict[Kind, str] = {
    "config": "THE CONFIG IS BROKEN",
    "schedule": "A SCHEDULE IS NOT RUNNING",
    "missed": "MISSED RUN",
    "budget": "BUDGET SPENT",
}


class Record(TypedDict):
    kind: Kind
    agent: str | None
    text: Annotated[str, Meta(max_length=TEXT_CHARACTERS)]
    since: Time
    dismissed: bool


async def report(tx: Transaction, name: str, kind: Kind, text: str, agent: str | None = None) -> None:
    """It alerts unless it is known already, in the same words."""
    text = cut(masked(valid(text)), TEXT_CHARACTERS)
    if (known := await tx.record(SPACE, name)) is None or known["text"] != text:
        tx.save_records(SPACE, {name: Record(kind=kind, agent=agent, text=text, since=tx.now, dismissed=False)})
        tx.log("fault", BUS, {"fault": name, "kind": kind, "title": TITLES[kind], "text": text, "agent": agent})


async def mend(tx: Transaction, name: str) -> None:
    if await tx.record(SPACE, name) is not None:
        tx.delete_records(SPACE, [name])
        tx.log("fault_ended", BUS, {"fault": name, "how": "mended"})


async def note_config(bus: Bus, name: str, complaint: str | None) -> None:
    """What this watcher found when it last read its config. It writes only if that is news."""

    async def decide(tx: Transaction) -> None:
        await (report(tx, name, "config", complaint) if complaint else mend(tx, name))

    if complaint or await bus.records.one(SPACE, name):
        await bus._store.writer.submit(decide)


async def shown(bus: Bus) -> list[wire.Fault]:
    """Those that nobody has dismissed, oldest first."""
    records: dict[str, Record] = await bus.records.with_prefix(SPACE, "")
    in_order = sorted(records.items(), key=lambda item: item[1]["since"])
    return [_view(name, record) for name, record in in_order if not record["dismissed"]]


def _view(name: str, record: Record) -> wire.Fault:
    since = iso(record["since"])
    return {"id": name, "kind": record["kind"], "agent": record["agent"], "text": record["text"], "since": since}


async def dismiss(bus: Bus, caller: Caller, request: requests.AboutFault) -> wire.Fault:
    """Take a fault out of `status`, the page and its incident, until it changes or returns."""
    caller.must_be_operator("dismiss a fault")

    async def decide(tx: Transaction) -> wire.Fault:
        if (record := await tx.record(SPACE, request.id)) is None:
            raise NotFound(f"There is no fault {request.id!r}. `status` lists them.")
        if not record["dismissed"]:
            tx.save_records(SPACE, {request.id: record | {"dismissed": True}})
            tx.log("fault_ended", caller.actor, {"fault": request.id, "how": "dismissed"})
        return _view(request.id, record)

    return await bus._store.writer.submit(decide)
