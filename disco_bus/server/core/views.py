"""Messages and events as they appear on the wire."""

import json
from collections.abc import Mapping, Sequence
from typing import cast

from msgspec import Raw, structs

from disco_bus.model.names import DEFAULT_RANK
from disco_bus.model.times import iso
from disco_bus.schema import wire
from disco_bus.schema.body import PREVIEW_CHARACTERS, preview
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.file import File
from disco_bus.server.entities.message import NO_DETAILS, Message
from disco_bus.server.entities.spend import NANO, Left, Usage
from disco_bus.server.store.reader import Reader
from disco_bus.server.store.transaction import Transaction

# One answer carries at most this much body, or one message if that alone is more.
PAGE_BYTES = 8 * 2**20


def envelope(message: Message) -> wire.Envelope:
    state, details = message.state, message.details
    ended_at = None if message.ended_at is None else iso(message.ended_at)
    view: wire.Envelope = {
        "id": message.id,
        "tracking_id": message.tracking_id,
        "from": message.sender,
        "to": message.recipient,
        "subject": message.subject,
        "kind": message.kind,
        "outcome": message.outcome,
        "state": state,
        "priority": message.priority,
        "thread_id": message.thread_id,
        "reply_to": message.reply_to,
        "attempt": message.attempt,
        "held": {"reason": message.held, "detail": details.held_because} if message.held else None,
        "error": {"reason": details.error.reason, "detail": details.error.detail} if details.error else None,
        "created_at": iso(message.created_at),
        "delivered_at": None if message.delivered_at is None else iso(message.delivered_at),
        "picked_up_at": None if message.picked_up_at is None else iso(message.picked_up_at),
        "replied_at": ended_at if state == "REPLIED" else None,
        "delivery_failed_at": ended_at if state == "FAILED" else None,
        "cancelled_at": ended_at if state == "CANCELLED" else None,
        "body_bytes": message.size,
        "flags": list(details.flags),
    }
    if message.rank != DEFAULT_RANK:
        view["rank"] = message.rank
    if message.expires_at:
        view["expires_at"] = iso(message.expires_at)
    if message.lease_until:
        view["lease_until"] = iso(message.lease_until)
    if message.available_at:
        view["available_at"] = iso(message.available_at)
    if message.late:
        view["late"] = message.late
    if details is not NO_DETAILS:
        if details.reply_id:
            view["reply_id"] = details.reply_id
        if details.progress:
            view["progress"] = {"at": iso(details.progress.at), "text": details.progress.text}
        view.update(message.options)  # type: ignore[typeddict-item]
        if details.after:
            view["after"] = list(details.after)
        if details.released_at:
            view["released_at"] = iso(details.released_at)
        if details.schedule:
            view["schedule"], view["scheduled_for"] = details.schedule, iso(details.scheduled_for)
        if details.usage or message.unknown_runs:
            view["usage"] = usage(details.usage or Usage(), message.unknown_runs)
        if details.written_at:
            view["written_at"] = iso(details.written_at)
        if details.monitored:
            view["monitored"] = True
        if details.files:
            view["files"] = list(map(file, details.files))
        if details.dismissed:
            view["dismissed"] = True
        if details.one_shot:
            view["one_shot"] = True
        if details.written_by:
            view["written_by"] = details.written_by
        if details.publication:
            view["publication"], view["channel"] = details.publication, details.channel
        if details.round:
            view["round"] = details.round
        if details.replay_of:
            view["replay_of"] = details.replay_of
    return view


def file(stored: File) -> wire.File:
    return cast(wire.File, structs.asdict(stored))


def whole(message: Message, body_json: str) -> wire.Message:
    view = cast(wire.Message, envelope(message))
    view["body"] = Raw(body_json)
    return view


def usage(used: Usage, unknown_runs: int) -> wire.Usage:
    return {
        "input_tokens": used.input_tokens,
        "output_tokens": used.output_tokens,
        "cost_usd": None if used.nano_usd is None else used.nano_usd / NANO,
        "unknown_runs": unknown_runs,
    }


def budget_left(left: Left) -> wire.BudgetLeft:
    nano_usd, tokens, runs = (amount and max(0, amount) for amount in left)
    return {"usd": None if nano_usd is None else nano_usd / NANO, "tokens": tokens, "runs": runs}


def inputs(step: Message, bodies: Mapping[int, str]) -> list[wire.Input]:
    """`bodies` are their replies', by id."""
    return [
        {
            "id": each.id,
            "from": each.agent,
            "subject": each.subject,
            "outcome": each.outcome,
            "body": Raw(bodies.get(each.reply_id or 0) or "null"),
            "files": list(map(file, each.files)),
        }
        for each in step.details.inputs
    ]


async def as_read(tx: Transaction, messages: Sequence[Message], reader: Agent) -> list[wire.Message]:
    """Whole, each step with its inputs, and with what is left of their reader's budget."""
    read = list(map(whole, messages, await tx.bodies(messages)))
    left = tx.directory.root_of(tx.directory.find(reader.name) or reader).budget_left(tx.now)
    for view, message in zip(read, messages, strict=True):
        if left and message.recipient == reader.name:
            view["budget_left"] = budget_left(left)
        if message.details.inputs:
            replies = await tx.messages([each.reply_id for each in message.details.inputs if each.reply_id])
            view["inputs"] = inputs(message, dict(zip((m.id for m in replies), await tx.bodies(replies), strict=True)))
    return read


def receipt(message: Message, duplicate: bool, warnings: Sequence[str] = ()) -> wire.Receipt:
    view = cast(wire.Receipt, envelope(message))
    view["duplicate"] = duplicate
    view["warnings"] = [*message.details.warnings, *warnings]
    return view


async def wholes(reader: Reader, messages: Sequence[Message]) -> list[wire.Message]:
    bodies = await reader.bodies(messages)
    return [whole(message, bodies.get(message.id, "null")) for message in messages]


async def summaries(reader: Reader, messages: Sequence[Message]) -> list[wire.Summary]:
    starts = await reader.bodies(messages, 2 * PREVIEW_CHARACTERS)  # Room for escapes.
    return [{**envelope(m), "preview": preview(starts.get(m.id, "null"), m.size)} for m in messages]


def event(step: Event, message: Message | None) -> wire.Event:
    return {
        "seq": step.seq,
        "at": iso(step.at),
        "type": step.type,
        "message_id": step.message_id,
        "tracking_id": message.tracking_id if message else None,
        "actor": step.actor,
        "data": json.loads(step.data) if step.data else {},
    }


def within_bytes(messages: list[Message], budget: int = PAGE_BYTES) -> list[Message]:
    total = 0
    for count, message in enumerate(messages):
        total += message.bytes_when_read
        if count and total > budget:
            return messages[:count]
    return messages
