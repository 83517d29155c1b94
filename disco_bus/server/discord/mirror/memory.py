"""What the mirror remembers of its posts. Its leader writes it, and any watcher may read it or mute an incident."""

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail.diagnosis import ERRORS_SHOWN_SECONDS
from disco_bus.server.core.units import Unit, commit
from disco_bus.server.entities.message import Message

ROLE = "discord.mirror"
# The prefixes of keys, each followed by an incident's id or a post's.
INCIDENT, MUTE, GONE, POST, CARD = "incident.", "mute.", "gone.", "post.", "card."
MUTE_SECONDS = 3600

Cause = Literal["failed", "stale", "overdue", "held", "paused", "error", "suspended"]


class About(TypedDict):
    """What a post is about. One with `incident` or `question` is edited as that changes."""

    messages: NotRequired[list[int]]
    incident: NotRequired[int]
    question: NotRequired[int]


class Mute(TypedDict):
    until: int
    by: str


class Incident(NamedTuple):
    """`message_ids` are those still in this trouble, oldest first."""

    id: int
    agent: str
    cause: Cause
    message_ids: list[int]


async def incident(bus: Bus, incident_id: int) -> Incident | None:
    """None if there was no such incident, or it was resolved over a day ago."""
    kept: dict[str, Any] | None = await bus.records.one(ROLE, f"{INCIDENT}{incident_id}")
    if kept is None:
        return None
    agent, cause, now = kept["agent"], kept["cause"], bus.clock.now()
    messages = await bus.messages.many(kept["message_ids"])
    unresolved = sorted(number for number, message in messages.items() if has_trouble(message, agent, cause, now))
    return Incident(incident_id, agent, cause, unresolved)


def has_trouble(message: Message, agent: str, cause: Cause, now: int) -> bool:
    if message.recipient != agent:
        return False
    if cause == "failed":
        return message.state == "FAILED"
    if cause == "error":
        return now - (message.ended_at or now) < ERRORS_SHOWN_SECONDS * 1000
    if cause == "paused":
        return message.state == "SENT" and message.held == "paused"
    if cause == "held":
        return message.state == "SENT" and message.held not in (None, "paused", "suspended")
    return message.late == cause


async def mute(bus: Bus, incident_id: int, actor: str) -> None:
    """For an hour, nothing more from this incident's agent and cause notifies anyone."""

    async def decide(unit: Unit) -> None:
        unit.save_records(ROLE, {f"{MUTE}{incident_id}": Mute(until=unit.now + MUTE_SECONDS * 1000, by=actor)})
        unit.log("muted", actor, {"incident": incident_id, "seconds": MUTE_SECONDS})

    if await bus.records.one(ROLE, f"{INCIDENT}{incident_id}"):
        await commit(bus, decide)


async def messages_in(bus: Bus, post_id: int) -> list[int]:
    """The messages that one of our posts is about: several if that is ambiguous, and none if it is not known."""
    about: About = await bus.records.one(ROLE, f"{POST}{post_id}") or About()
    if "incident" in about:
        found = await incident(bus, about["incident"])
        return found.message_ids if found else []
    return about.get("messages", [])
