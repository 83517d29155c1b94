"""The shape of the records that each part keeps, for an import to check. It loads discord.py, so load it late."""

import math
import re
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
from msgspec import Meta

from disco_bus.model.names import NAME
from disco_bus.server.a2a.inbound.pushes import configs
from disco_bus.server.a2a.outbound import ledger
from disco_bus.server.core import faults
from disco_bus.server.core.agents import announcements, presence
from disco_bus.server.core.history import bounds
from disco_bus.server.core.history.bounds import Id, Time
from disco_bus.server.core.jobs import budgets, expectations, questions, schedules
from disco_bus.server.discord.mirror import memory, outbox, reports

_NUMBER = r"[0-9]{1,18}"
_Snowflake = Annotated[int, Meta(ge=0)]


class _Said(TypedDict):
    messageId: str
    agent: NotRequired[str]
    id: NotRequired[str]
    contextId: NotRequired[str]
    task: NotRequired[Id]


def _link(key: str, value: Any) -> bool:
    link = msgspec.convert(list(ledger.Link(**value)), ledger.Link)
    return link.key == key


def _incident(key: str, value: Any) -> bool:
    record = msgspec.convert(value, memory.Record)
    return key == f"{memory.INCIDENT}{record['id']}" and len(record["alert"]) == 2


def _card(key: str, value: Any) -> bool:
    return bool(msgspec.convert(value, outbox.Card)["about"].keys() & {"incident", "question"})


def _post(key: str, value: Any) -> bool:
    return bool(msgspec.convert(value, outbox.Post)["texts"])


_RULES = (_link, _incident, _card, _post, configs.are_well_formed, schedules.is_well_formed)
# By space: a pattern for each kind of key, and the type of its value or a rule for it. No other key belongs there.
_SHAPES: dict[str, dict[str, Any]] = {
    presence.SPACE: {NAME.pattern: tuple[Time, Time, str]},
    announcements.SPACE: {NAME.pattern: bool},
    faults.SPACE: {".*": faults.Record},
    schedules.SPACE: {".*": schedules.is_well_formed},
    budgets.SPACE: {NAME.pattern: budgets.Record},
    questions.SPACE: {_NUMBER: questions.Record},
    expectations.SPACE: {NAME.pattern: expectations.Record},
    "nats": {_NUMBER: Annotated[str, Meta(max_length=512, pattern=r"^[^\s.*>]+(\.[^\s.*>]+)*\Z")]},
    "a2a.message": {_NUMBER: _Said},
    "a2a.context": {".*": Id},
    ledger.TASKS: {".*": _link},
    ledger.CONTEXTS: {_NUMBER: dict[str, str]},
    configs.SPACE: {_NUMBER: configs.are_well_formed},
    configs.FOLLOWER: {f"{_NUMBER}/.*": Id},
    "discord.gateway": {".*": _Snowflake},
    memory.ROLE: {
        re.escape(memory.INCIDENT) + _NUMBER: _incident,
        re.escape(memory.MUTE) + _NUMBER: memory.Mute,
        re.escape(memory.GONE) + _NUMBER: bool,
        re.escape(memory.DISMISSED) + _NUMBER: int,
        re.escape(memory.POST) + "[0-9]+": memory.About,
        re.escape(memory.CARD) + "[0-9]+": _card,
        re.escape(reports.UPTO): Time,
        r".*\.outbox": _post,
        r".*\.shown\.[0-9]+": outbox.Shown,
        r".*\.(follows|stale\.[0-9]+)\.[0-9]+": Id,
        r".*\.(last_post|turn|slot\.[0-9]+)": _Snowflake,
    },
}


def check(space: str, key: str, value: Any) -> None:
    """Raises ValueError or TypeError. Nothing reads a space that is not listed, so it may hold any JSON."""
    bounds.check_key(space, "space")
    bounds.check_key(key, "key")
    bounds.check_value(value, "value", math.inf)  # A post that is waiting may have a body attached.
    if shapes := _SHAPES.get(space):
        shape = next((shape for keys, shape in shapes.items() if re.fullmatch(keys, key, re.DOTALL)), None)
        if shape is None or (shape in _RULES and not shape(key, value)):
            raise ValueError(f"{key[:64]!a} is not a record that {space!r} can hold")
        if shape not in _RULES:
            msgspec.convert(value, shape)
