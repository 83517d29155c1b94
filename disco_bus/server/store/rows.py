"""Turning the model's values into rows and back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple
from pydantic import TypeAdapter

from disco_bus.server.entities.agent import Agent, Directory
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.mailbox import Mailbox
from disco_bus.server.entities.message import NO_DETAILS, Details, Message
from disco_bus.server.store.engine import Columns, Insert, Row, Update

# A record in one of these spaces is a timer, and has a `due_at`. The last two are named for an agent's setting.
QUESTIONS, SCHEDULES, EXPECT, BUDGET = TIMED_SPACES = ("questions", "schedules", "expect", "budget")
_decode_details = msgspec.json.Decoder(Details).decode
_AGENT = TypeAdapter(Agent)
_ADD_TO_MAILBOX = "ON CONFLICT (agent) DO UPDATE SET " + ", ".join(
    f"{name} = mailboxes.{name} + excluded.{name}" for name in Mailbox._fields
)


class Counters(NamedTuple):
    message_id: int
    seq: int
    commits: int
    directory_version: int
    searchable: int  # The search index has every message up to this id.


def save_counters(counters: Counters) -> Update:
    return Update("counters", {"id": [1], **{name: [value] for name, value in counters._asdict().items()}})


def message_from(row: Row) -> Message:
    *columns, details = row
    columns.append(NO_DETAILS if details is None else _decode_details(details))
    return Message(*columns)


def _message_columns(messages: Sequence[Message]) -> Columns:
    columns: Columns = dict(zip(Message.__struct_fields__, zip(*map(astuple, messages), strict=True), strict=True))
    columns["details"] = [
        None if details is NO_DETAILS else msgspec.json.encode(details).decode() for details in columns["details"]
    ]
    columns["due_at"] = [message.due_at for message in messages]
    return columns


def insert_messages(messages: Sequence[Message]) -> Insert:
    # Most columns are empty in most batches, and binding a NULL is not free.
    columns = _message_columns(messages).items()
    return Insert("messages", {name: values for name, values in columns if values.count(None) < len(values)})


def update_messages(before: Sequence[Message], after: Sequence[Message]) -> Update:
    # Setting only what changed spares the indexes on the rest.
    old, new = _message_columns(before), _message_columns(after)
    return Update("messages", {name: values for name, values in new.items() if name == "id" or values != old[name]})


def insert_events(events: Sequence[Event]) -> Insert:
    return Insert("events", dict(zip(Event._fields, zip(*events, strict=True), strict=True)))


def add_to_mailboxes(changes: dict[str, Mailbox]) -> Insert:
    columns = dict(zip(Mailbox._fields, zip(*changes.values(), strict=True), strict=True))
    return Insert("mailboxes", {"agent": list(changes), **columns}, _ADD_TO_MAILBOX)


def mailboxes_from(rows: Iterable[Row]) -> dict[str, Mailbox]:
    return {agent: Mailbox(*totals) for agent, *totals in rows}


def agent_to_json(agent: Agent) -> dict[str, Any]:
    return {field.name: getattr(agent, field.name) for field in fields(agent)} | {"settings": agent.settings.given()}


def agent_from_json(profile: Any) -> Agent:
    return _AGENT.validate_python(profile)


def save_agents(agents: Sequence[Agent], version: int) -> Insert:
    profiles = {agent.name.lower(): json.dumps(agent_to_json(agent)) for agent in agents}
    columns: Columns = {"id": list(profiles), "profile": list(profiles.values()), "version": [version] * len(profiles)}
    return Insert(
        "agents", columns, "ON CONFLICT (id) DO UPDATE SET profile = excluded.profile, version = excluded.version"
    )


def save_records(space: str, records: Mapping[str, Any]) -> Insert:
    columns: Columns = {
        "space": [space] * len(records),
        "key": list(records),
        "value": list(map(json.dumps, records.values())),
        "due_at": [value["due_at"] if space in TIMED_SPACES else None for value in records.values()],
    }
    return Insert(
        "records", columns, "ON CONFLICT (space, key) DO UPDATE SET value = excluded.value, due_at = excluded.due_at"
    )


def link_steps(steps: Sequence[Message], known: Mapping[int, Message], now: int) -> Insert:
    """New steps, each to be looked at once, unless all its inputs are open and will wake it."""

    def will_wake(input: Message | None) -> bool:
        return input is not None and input.details.has_steps and not input.has_ended

    links = []
    for step in steps:
        can_sleep = step.held == "after" and all(map(will_wake, map(known.get, step.details.after)))
        # An imported one may have inputs that are copies of those that it names.
        inputs = dict.fromkeys((*step.details.after, *(each.id for each in step.details.inputs)))
        links += [(input, step.id, None if n or can_sleep else now) for n, input in enumerate(inputs)]
    return Insert("dependencies", dict(zip(("input_id", "step_id", "due_at"), zip(*links, strict=True), strict=True)))


def directory_from(base: Directory, rows: Iterable[Row], version: int) -> Directory:
    return base.with_agents((agent_from_json(json.loads(profile)) for (profile,) in rows), version)
