"""Schedules: each is a record that is a timer. Its message and its next time are saved in one commit."""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import blake2b
from itertools import chain, islice
from typing import Any, Literal, TypedDict

import msgspec
from pydantic import ValidationError

from disco_bus.model.errors import BusError, Conflict, Forbidden, Invalid, NotFound, SetupError, TooLarge, Unavailable
from disco_bus.model.names import BUS, NAME
from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.schema.body import Body, encode_body, parse_json
from disco_bus.schema.cadence import Cadence
from disco_bus.server.core import faults, files, views
from disco_bus.server.core.bus import Bus, Caller, why_suspended
from disco_bus.server.core.history.bounds import Id, Time
from disco_bus.server.core.mail import guardian, sends
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.message import Details, Message
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction
from disco_bus.server.store.writer import NO_NEEDS

SPACE = rows.SCHEDULES
MAX_EACH = 100
MAX_OPERATORS = 10_000
MAX_BODY_BYTES = 2**16
SKIPS_BEFORE_ALERT = 3
LATE_MS = 60_000  # A run that is later than this was missed.


class Plan(TypedDict):
    """What its owner asked for. `body` is JSON text, so that no digit changes."""

    name: str
    owner: str
    owner_since: Time  # When its owner was added, which tells it from another agent of that name.
    cadence: dict[str, Any]
    ping: dict[str, Any]
    body: str
    overlap: Literal["skip", "allow"]
    catch_up: bool


class Record(Plan):
    """It is paused while it has no `due_at`."""

    due_at: Time | None
    last_id: Id
    skips: Id  # In a row.
    has_fault: bool
    declared: bool


def _key(owner: str, name: str) -> str:
    return f"{owner}/{name.lower()}"


def _fault(key: str) -> str:
    return f"schedule:{key.replace('/', ':')}"


def _owns(agent: Agent, plan: Plan) -> bool:
    """An agent that was restored has all that its name had."""
    return agent.name == plan["owner"] and (not agent.first_id or agent.created_at == plan["owner_since"])


def _as_stored(ping: requests.Ping) -> dict[str, Any]:
    return ping.model_dump(exclude_defaults=True, exclude={"body"})


def _cadence(plan: Plan) -> Cadence:
    return Cadence.model_construct(**plan["cadence"])


def is_well_formed(key: str, value: Any) -> bool:
    """For an import. It must be just as `add` leaves it, since nothing tidies it again. Raises ValueError."""
    record = msgspec.convert(value, Record)
    try:
        cadence = Cadence.model_validate(record["cadence"]).model_dump()
        ping = requests.AddSchedule.model_validate({**cadence, "name": record["name"], "ping": record["ping"]}).ping
        encode_body(parse_json(record["body"]), MAX_BODY_BYTES)
    except (ValidationError, BusError):
        return False
    if (cadence, _as_stored(ping)) != (record["cadence"], record["ping"]):
        return False
    return bool(NAME.fullmatch(record["owner"])) and key == _key(record["owner"], record["name"])


async def add(bus: Bus, caller: Caller, request: requests.AddSchedule) -> wire.Schedule:
    """Send a message by a cron line, or every so often. Adding the same schedule again changes nothing."""
    body = await sends.prepared(bus, request.ping.body, caller)

    async def decide(tx: Transaction) -> Record:
        owner = caller.agent(tx.directory)
        plan = await _planned(tx, caller, request, body)
        existing: Record | None = await tx.record(SPACE, _key(owner.name, request.name))
        if existing and _owns(owner, existing):
            if existing | {"owner_since": owner.created_at} != existing | plan:
                raise Conflict(
                    f"{owner.name} has another schedule called {request.name}. Remove it, or choose a new name."
                )
            return existing
        limit = MAX_OPERATORS if caller.is_operator else MAX_EACH
        if await tx.count_records(SPACE, _key(owner.name, "")) >= limit:
            raise Conflict(f"{owner.name} has {limit:,} schedules, which is the limit. Remove some.")
        guardian.admit(
            tx.directory, owner, tx.directory.require(plan["ping"]["to"]), plan["ping"]["subject"], body.json
        )
        return await _start(tx, caller, plan, existing, declared=False)

    return (await _views(bus, [await guardian.commit(bus, caller, decide, NO_NEEDS, sends.weight(body))]))[0]


async def _planned(tx: Transaction, caller: Caller, request: requests.AddSchedule, body: Body) -> Plan:
    owner, ping = caller.agent(tx.directory), request.ping
    if owner.parent:
        raise Forbidden(f"A child cannot own a schedule, which would outlive it. Have {owner.parent} add it.")
    if body.size > MAX_BODY_BYTES:
        raise TooLarge(f"A schedule's body is limited to {MAX_BODY_BYTES // 1024} KiB. Attach a file instead.")
    recipient = tx.directory.require(ping.to or "")
    if recipient.name == BUS:
        raise Invalid("'bus' writes notices and reads no mail. Choose another agent.")
    sends.check_options(tx, ping.options, ping.kind or "request", recipient)
    if ping.files:
        await files.to_attach(tx, caller, ping.files)
    return Plan(
        name=request.name,
        owner=owner.name,
        owner_since=owner.created_at,
        cadence=request.model_dump(include=set(Cadence.model_fields)),
        ping=_as_stored(ping) | {"to": recipient.name},
        body=body.json,
        overlap=request.overlap,
        catch_up=request.catch_up,
    )


async def _start(tx: Transaction, caller: Caller, plan: Plan, former: Record | None, *, declared: bool) -> Record:
    key = _key(plan["owner"], plan["name"])
    if former:
        await _clear(tx, former)
    same_owner = former if former and _owns(caller.agent(tx.directory), former) else None
    due_at = _cadence(plan).next_after(tx.now)
    if same_owner and (same_owner["cadence"] == plan["cadence"] or not same_owner["due_at"]):
        due_at = same_owner["due_at"] or 0
    last_id = same_owner["last_id"] if same_owner else 0
    record = Record(**plan, due_at=due_at or None, last_id=last_id, skips=0, has_fault=False, declared=declared)
    tx.files.pin(plan["ping"].get("files", ()), key)
    _save(tx, record, caller.actor, "added")
    return record


async def _clear(tx: Transaction, record: Record) -> None:
    key = _key(record["owner"], record["name"])
    await faults.mend(tx, _fault(key))
    if ids := record["ping"].get("files"):
        tx.files.unpin(ids, key)
        tx.wake_timers_at(tx.now)


async def _delete(tx: Transaction, record: Record, actor: str) -> None:
    await _clear(tx, record)
    tx.delete_records(SPACE, [_key(record["owner"], record["name"])])
    tx.log("scheduled", actor, {"schedule": record["name"], "owner": record["owner"], "change": "removed"})


def _save(tx: Transaction, record: Record, actor: str = BUS, change: str | None = None) -> None:
    tx.save_records(SPACE, {_key(record["owner"], record["name"]): record})
    if change:
        tx.log("scheduled", actor, {"schedule": record["name"], "owner": record["owner"], "change": change})


async def declare(bus: Bus, source: str, declared: Sequence[requests.DeclaredSchedule]) -> None:
    """Make the schedules of one config what it now says, all of them or none. Raises SetupError."""
    listed = f"schedules@{source}" if bus.database.shared else "schedules"

    async def decide(tx: Transaction) -> None:
        keys: list[str] = []
        for each in declared:
            try:
                owner = Caller(tx.directory.require(each.sender).name, BUS)
                plan = await _planned(tx, owner, each, encode_body(each.ping.body))
            except Unavailable:
                raise
            except BusError as error:
                raise SetupError(f"schedules: {each.name}: {error.message}") from None
            if (key := _key(owner.name, each.name)) in keys:
                raise SetupError(f"schedules: {each.name} is declared twice for {owner.name}; keep one.")
            keys.append(key)
            existing: Record | None = await tx.record(SPACE, key)
            if not existing or existing != existing | plan or not existing["declared"]:
                await _start(tx, owner, plan, existing, declared=True)
            await tx.breathe()
        before = await tx.record("bus", listed) or []
        for key in set(before) - set(keys):
            if record := await tx.record(SPACE, key):
                await _delete(tx, record, BUS)
        if keys != before:
            tx.save_records("bus", {listed: keys})

    await bus._store.writer.submit(decide)


async def listing(bus: Bus, caller: Caller, request: requests.Paged) -> wire.Schedules:
    """The caller's schedules, by name; for the operator, everyone's."""
    prefix = "" if caller.is_operator else _key(caller.name, "")
    found = await bus._store.reader.records_after(SPACE, prefix, request.cursor or "", request.limit + 1)
    keys = list(found)[: request.limit]
    shown = [found[key] for key in keys if _is_callers(bus, caller, found[key])]
    return {"schedules": await _views(bus, shown), "next": keys[-1] if len(found) > len(keys) else None}


def _is_callers(bus: Bus, caller: Caller, record: Record) -> bool:
    return _owns(caller.agent(bus.directory), record) or caller.is_operator


async def _views(bus: Bus, records: Sequence[Record]) -> list[wire.Schedule]:
    last = await bus.messages.many(record["last_id"] for record in records)
    return [_view(record, last.get(record["last_id"])) for record in records]


def _view(record: Record, last: Message | None) -> wire.Schedule:
    cadence, due_at = _cadence(record), record["due_at"]
    upcoming = list(map(iso, islice(chain([due_at], cadence.times_after(due_at)), 3))) if due_at else []
    return {
        "name": record["name"],
        "owner": record["owner"],
        "cron": cadence.cron,
        "every": cadence.every,
        "timezone": cadence.timezone,
        "meaning": cadence.meaning,
        "ping": record["ping"] | {"body": msgspec.Raw(record["body"])},
        "overlap": record["overlap"],
        "catch_up": record["catch_up"],
        "paused": not due_at,
        "declared": record["declared"],
        "next_at": upcoming[0] if upcoming else None,
        "upcoming": upcoming,
        "last": views.envelope(last) if last else None,
    }


async def _changed(
    bus: Bus, caller: Caller, request: requests.AboutSchedule, change: Callable[[Transaction, Record], Awaitable[None]]
) -> wire.Schedule:
    named = request.owner and bus.directory.on_file(request.owner)
    key = _key(named.name if named else request.owner or caller.name, request.name)
    if caller.is_operator and not request.owner and not await bus.records.one(SPACE, key):
        key, *others = await bus._store.reader.records_ending(SPACE, _key("", request.name)) or [key]
        if others:
            raise Invalid(f"Several agents have a schedule called {request.name}. Say whose, with `owner`.")

    async def decide(tx: Transaction) -> Record:
        record: Record | None = await tx.record(SPACE, key)
        if record is None or not _is_callers(bus, caller, record):
            raise NotFound(f"There is no schedule {request.name!r} that {caller.name} can see.")
        await change(tx, record)
        return record

    return (await _views(bus, [await guardian.commit(bus, caller, decide, NO_NEEDS)]))[0]


async def remove(bus: Bus, caller: Caller, request: requests.AboutSchedule) -> wire.Schedule:
    """End a schedule. What it has sent stays."""

    async def change(tx: Transaction, record: Record) -> None:
        if record["declared"] and tx.directory.find(record["owner"]):
            raise Conflict(
                f"{record['name']} is declared in the config, under `schedules`. Delete it there, or pause it."
            )
        await _delete(tx, record, caller.actor)
        record["due_at"] = None

    return await _changed(bus, caller, request, change)


async def pause(bus: Bus, caller: Caller, request: requests.AboutSchedule) -> wire.Schedule:
    """Send nothing until it is resumed. The runs between are not made up."""

    async def change(tx: Transaction, record: Record) -> None:
        if record["due_at"]:
            await _mend(tx, record)
            record["due_at"] = None
            _save(tx, record, caller.actor, "paused")

    return await _changed(bus, caller, request, change)


async def resume(bus: Bus, caller: Caller, request: requests.AboutSchedule) -> wire.Schedule:
    """Carry on from its next time."""

    async def change(tx: Transaction, record: Record) -> None:
        if not record["due_at"]:
            record["due_at"] = _cadence(record).next_after(tx.now)
            _save(tx, record, caller.actor, "resumed")

    return await _changed(bus, caller, request, change)


async def run(bus: Bus, caller: Caller, request: requests.RunSchedule) -> wire.Schedule:
    """Send its message now, whatever is still open. It is the answer's `last`. The schedule's times stay."""

    async def change(tx: Transaction, record: Record) -> None:
        await _send(bus, tx, record, tx.now, caller.actor, request.key and _send_key(record, f"run:{request.key}"))
        _save(tx, record)

    return await _changed(bus, caller, request, change)


async def when_due(bus: Bus, tx: Transaction, key: str, record: Record, awake_since: int) -> None:
    cadence, first = _cadence(record), record["due_at"] or tx.now
    if first > tx.now:  # The clock has been set back.
        record["due_at"] = min(first, cadence.next_after(tx.now))
        _save(tx, record)
        return
    latest, missed = cadence.latest(first, tx.now)
    record["due_at"] = cadence.next_after(latest)
    too_late = not record["catch_up"] and tx.now - latest > LATE_MS
    if missed or too_late:
        _log_skip(tx, record, missed + too_late, "the bus was not running")
    if not too_late:
        await _run_or_skip(bus, tx, record, latest)
    _save(tx, record)


def _send_key(record: Record, occasion: str) -> str:
    named = f"{record['name'].lower()} {record['owner_since']} {occasion}"
    return f"schedule:{blake2b(named.encode(), digest_size=12).hexdigest()}"


async def _run_or_skip(bus: Bus, tx: Transaction, record: Record, due: int) -> None:
    if any(agent and agent.stopped for agent in map(tx.directory.find, (record["owner"], record["ping"]["to"]))):
        return
    # A time comes round again when the clock is set back.
    if await tx.sent_under(record["owner"], key := _send_key(record, str(due))):
        return
    last = await tx.message(record["last_id"]) if record["overlap"] == "skip" and record["last_id"] else None
    if last and (not last.has_ended or last.lease_until):
        if not record["skips"]:
            _log_skip(tx, record, 1, f"its last run, {last.tracking_id}, is still open")
        record["skips"] += 1
        if record["skips"] >= SKIPS_BEFORE_ALERT:
            await _report(tx, record, f"keeps being skipped, as its last run, {last.tracking_id}, is still open.")
        return
    try:
        await _send(bus, tx, record, due, BUS, key)
    except Unavailable:
        raise
    except (BusError, guardian.Refusal) as refusal:
        error = refusal if isinstance(refusal, BusError) else refusal.error
        said = "Its owner is past its rate limit." if error.retry_after else error.message
        await _report(tx, record, f"could not send. {said}")


async def _send(bus: Bus, tx: Transaction, record: Record, due: int, actor: str, key: str | None) -> None:
    owner = _owner(tx, record)
    ping, body = requests.Ping.model_construct(**record["ping"], key=key), record["body"]
    details = Details(schedule=record["name"], scheduled_for=due)
    receipt = await sends.send(bus, tx, Caller(owner.name, actor), ping, Body(body, len(body.encode())), details)
    if record["skips"] > 1:
        _log_skip(tx, record, record["skips"] - 1, "its last run was still open")
    record["last_id"], record["skips"] = receipt["id"], 0
    await _mend(tx, record)


def _owner(tx: Transaction, record: Record) -> Agent:
    owner = tx.directory.find(record["owner"])
    if owner is None or not _owns(owner, record):
        raise Conflict(f"Its owner, {record['owner']}, was removed.")
    if owner.suspended:
        raise Conflict(f"{why_suspended(owner.name)}.")
    return owner


def _log_skip(tx: Transaction, record: Record, runs: int, reason: str) -> None:
    tx.log("skipped", BUS, {"schedule": record["name"], "owner": record["owner"], "runs": runs, "reason": reason})


async def _report(tx: Transaction, record: Record, what: str) -> None:
    record["has_fault"], name = True, _fault(_key(record["owner"], record["name"]))
    await faults.report(
        tx, name, "schedule", f"The schedule {record['name']} of {record['owner']} {what}", record["owner"]
    )


async def _mend(tx: Transaction, record: Record) -> None:
    if record["has_fault"]:
        record["has_fault"] = False
        await faults.mend(tx, _fault(_key(record["owner"], record["name"])))
