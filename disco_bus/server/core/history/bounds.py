"""What an import may hold: nothing that a running bus could not read back, show or act on. Each raises ValueError."""

import base64
import json
import math
import re
from collections import ChainMap
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from pydantic import TypeAdapter

from disco_bus.model.events import EVENTS
from disco_bus.model.lifecycle import State
from disco_bus.model.limits import MAX_INPUTS, MAX_RANK, YEAR
from disco_bus.model.names import NAME
from disco_bus.model.text import valid
from disco_bus.model.times import parse_iso
from disco_bus.schema import requests
from disco_bus.schema.body import encode_body
from disco_bus.schema.card import StoredCard
from disco_bus.schema.fields import Line
from disco_bus.server.entities.agent import MOST_RETIRING_SECRETS, Agent
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store.continuity import TIMERS

# Both leave room to go on: ids stay exact in JavaScript, and a time plus any deadline is still a date.
MAX_ID = 9 * 10**14
MAX_TIME = parse_iso("9000-01-01")
MAX_COUNT = 2**31
MAX_CHARACTERS = 2**17
MAX_KEY_CHARACTERS = 600  # An entry in a PostgreSQL index has a limit of 2,700 bytes.

Id = Annotated[int, Meta(ge=0, le=MAX_ID)]
Time = Annotated[int, Meta(ge=0, le=MAX_TIME)]
_Seconds = Annotated[float, Meta(ge=0, le=MAX_TIME)]
_SUBJECT: TypeAdapter[str] = TypeAdapter(Line)
_IS_TIME = re.compile(r"(.*_)?(at|until)|expiry_once_read")
_TIMERS_BY_STATE: dict[State, tuple[str, ...]] = {
    "SENT": ("push_at", "claimed_until", "available_at", "alarm_at"),
    "DELIVERED": ("alarm_at",),
    "PICKED_UP": ("lease_until", "alarm_at"),
}

_BOUNDED: dict[Any, Any] = {int: Id, float: _Seconds, float | None: _Seconds | None}
# A reader may look for a field in an event whose row lacks it, so it keeps the type that it has in the first row.
_ANY_FIELD = ChainMap({"quiet": bool}, *({**row.data, **row.optional} for row in EVENTS.values()))


def plain(value: Any) -> Any:
    """A parsed value as the store will give it back, once it is known to nest no deeper than a body may."""
    return json.loads(encode_body(value).json)


def check_value(value: Any, name: str, most: float = MAX_CHARACTERS) -> None:
    """Every text, number and time in a JSON value."""
    if isinstance(value, str):
        if len(value) > most or (not value.isascii() and valid(value) != value):
            raise ValueError(f"{name[:64]!a} is too long, or is not valid Unicode text")
    elif isinstance(value, dict):
        for key, item in value.items():
            check_value(key, name, most)
            check_value(item, key, most)
    elif isinstance(value, list | tuple):
        for item in value:
            check_value(item, name, most)
    elif isinstance(value, int):
        _within(name, value, *((0, MAX_TIME) if _IS_TIME.fullmatch(name) else (-(2**63), 2**63 - 1)))
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{name[:64]!a} is out of range")


def check_key(text: str | None, name: str) -> None:
    """Text that has a column of its own."""
    if text:
        check_value(text, name, MAX_KEY_CHARACTERS)
        if "\0" in text:
            raise ValueError(f"{name!r} holds a NUL")


def _within(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise ValueError(f"{name[:64]!a} is out of range: it must be from {least:,} to {most:,}")


def check_agent(agent: Agent, last_id: int) -> None:
    for name in (agent.name, *([] if agent.parent is None else [agent.parent])):
        if not NAME.fullmatch(name):
            raise ValueError(f"{name[:64]!a} is not an agent's name")
    check_value({name: value for name, value in vars(agent).items() if name != "settings"}, "agent")
    _within("first_id", agent.first_id, 0, last_id + 1)
    msgspec.convert([*agent.sessions.values(), *(agent.invite or ())[1:]], list[Time])
    for entry in agent.ledger:
        for amount in entry:
            _within("ledger", amount, 0, 2**62)
    requests.Profile.model_validate(agent.profile)
    if agent.worker:
        requests.Worker.model_validate(agent.worker)
    StoredCard.model_validate({"name": agent.name} | agent.card)
    if stray := agent.card.keys() - StoredCard.model_fields.keys():
        raise ValueError(f"a card has no {min(stray)[:64]!a}")
    msgspec.json.encode(agent.described.given())
    _within("the number of retiring_secrets", len(agent.retiring_secrets), 0, MOST_RETIRING_SECRETS)
    msgspec.convert(agent.retiring_secrets, list[tuple[str, Time]])
    for secret in agent.signing_secrets(now=-1):
        if not base64.b64decode(secret.removeprefix("whsec_"), validate=True):
            raise ValueError("its webhook_secret is empty")


def check_message(message: Message, last_id: int) -> None:
    if not 0 < message.id <= last_id:
        raise ValueError(f"message {message.id} is beyond the header's last_id")
    _SUBJECT.validate_python(message.subject)
    check_key(message.key, "key")
    check_key(message.read_key, "read_key")
    details = message.details
    check_value(msgspec.to_builtins(details), "details")
    for name in ("created_at", "delivered_at", "picked_up_at", "ended_at", *TIMERS):
        _within(name, getattr(message, name), 0, MAX_TIME)
    for name in ("publication", "last_copy", "reply_id", "replay_of", "replayed_as"):
        _within(name, getattr(details, name), 0, last_id)
    for name in ("depth", "round", "failed_pushes", "output_bytes"):
        _within(name, getattr(details, name), 0, MAX_COUNT)
    for number in (details.broken_by, *(n for each in details.inputs for n in (each.id, each.reply_id))):
        _within("inputs", number, 0, last_id)
    for number in details.after:  # So no step can wait for itself.
        _within("after", number, 1, message.id - 1)
    _within("the number of inputs", max(len(details.after), len(details.inputs)), 0, MAX_INPUTS)
    ends_by = {"after": details.after, "delay": message.available_at, "fallback": message.available_at}
    if not ends_by.get(message.held or "", True):
        raise ValueError(f"message {message.id} is held for {message.held!r}, and nothing would release it")
    if len(set(details.after)) < len(details.after) or (message.held == "fallback" and not details.falling_from):
        raise ValueError(f"message {message.id} repeats an input, or falls back for no cause")
    for value in (*details.lifetimes, details.errors, details.fallen_back):
        _within("lifetimes, errors or fallen_back", value, 0, YEAR * 1000)
    if used := details.usage:
        for amount in (used.input_tokens, used.output_tokens, used.nano_usd):
            _within("usage", amount, 0, 2**62)
    _within("written_at", details.written_at, 0, MAX_TIME)
    _within("scheduled_for", details.scheduled_for, 0, MAX_TIME)
    _within("lease_ms", details.lease_ms, 0, YEAR * 1000)
    _within("attempt", message.attempt, 0, MAX_COUNT)
    _within("priority", message.priority, 0, 7)
    _within("rank", message.rank, 0, MAX_RANK)
    _within("fingerprint", message.fingerprint, 0, 2**32)
    _within("thread_id", message.thread_id, 1, message.id)
    _within("reply_to", message.reply_to, 1, message.id - 1)
    # A timer that its state cannot act on would fail each time it came due, and stop every timer behind it.
    for name in TIMERS:
        if getattr(message, name) is not None and name not in ("expires_at", *_TIMERS_BY_STATE.get(message.state, ())):
            raise ValueError(f"a message that is {message.state} has no {name}")


def check_event(event: Event, data: dict[str, Any], last_id: int, last_seq: int) -> None:
    if not 0 < event.seq <= last_seq:
        raise ValueError(f"event {event.seq} is beyond the header's last_seq")
    if (row := EVENTS.get(event.type)) is None:
        raise ValueError(f"no event is called {event.type[:64]!a}")
    _within("at", event.at, 0, MAX_TIME)
    _within("message_id", event.message_id, 1, last_id)
    check_key(event.actor, "actor")
    check_value(data, "data")
    if row.has_message != (event.message_id is not None):
        raise ValueError(f"a {event.type!r} event {'needs a' if row.has_message else 'has no'} message_id")
    for name in {**data, **row.data}:
        kind = row.data.get(name) or row.optional.get(name) or _ANY_FIELD.get(name, Any)
        try:
            msgspec.convert(data[name], _BOUNDED.get(kind, kind))
        except msgspec.ValidationError as error:
            raise ValueError(f"{name!r}: {error}") from None
