"""What the mirror remembers of its posts. Its leader writes it, and any watcher may read it, mute or dismiss."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, NotRequired, TypedDict

from disco_bus.server.core.bus import Bus
from disco_bus.server.core.mail.diagnosis import ERRORS_SHOWN_SECONDS
from disco_bus.server.core.units import Unit, commit
from disco_bus.server.entities.message import Message

ROLE = "discord.mirror"
# The prefixes of keys, each followed by an incident's id or a post's.
INCIDENT, MUTE, GONE, POST, CARD = "incident.", "mute.", "gone.", "post.", "card."
DISMISSED = "dismissed."
MUTE_SECONDS = 3600

Cause = Literal["failed", "stale", "overdue", "held", "paused", "error", "suspended", "fault"]
Ending = Literal["resolved", "dismissed", "sent_again", "succeeded", "lapsed", "replaced"]


class About(TypedDict):
    """What a post is about. One with `incident` or `question` is edited as that changes."""

    messages: NotRequired[list[int]]
    incident: NotRequired[int]
    question: NotRequired[int]
    files_left_off: NotRequired[bool]


class Mute(TypedDict):
    until: int
    by: str


class Record(TypedDict):
    """An incident as it is stored. Its id is the `seq` of its first event, and `agent` is the root of a tree."""

    id: int
    agent: str
    cause: Cause
    alert: list[str]  # The top of its post, and the same with no words of others. Neither has an error's text.
    total: int
    message_ids: list[int]
    unlisted: int
    retrying: int
    post_at: int | None
    posted: bool
    notified_at: int | None
    resolved_at: int | None
    signature: NotRequired[str]  # Which of this agent's failures it is.
    with_error: NotRequired[str]  # The top of its post where `payload` is on.
    subject: NotRequired[str]  # The one that the top names.
    jobs: NotRequired[list[tuple[str, int]]]  # The commonest open subjects with their counts, if the top is not enough.
    recipients: NotRequired[int]
    joined: NotRequired[dict[str, int]]  # For each message, what `total` became when it joined.
    unlisted_after: NotRequired[int]  # The place in the log from which the unlisted can be found.
    last_at: NotRequired[int]
    ending: NotRequired[Ending]
    fault: NotRequired[str]
    fault_kind: NotRequired[str]
    job: NotRequired[Literal["monitored", "step"]]  # What cannot itself be sent again: a report, or a broken step.
    has_rung: NotRequired[bool]  # All that it holds so far has notified as the answer to a request from Discord.


class Incident(NamedTuple):
    """`message_ids` are those still in this trouble, oldest first, and `recipients` are theirs."""

    id: int
    agent: str
    cause: Cause
    message_ids: list[int]
    recipients: list[str]
    total: int
    is_open: bool
    fault: str | None


async def incident(bus: Bus, incident_id: int, shown: int | None = None) -> Incident | None:
    """As it was when its count was `shown`. None if there was no such incident, or it was resolved over a day ago."""
    kept: Record | None = await bus.records.one(ROLE, f"{INCIDENT}{incident_id}")
    if kept is None:
        return None
    total = kept["total"] if shown is None else shown
    stuck = await in_trouble(bus, kept, (await bus.messages.many(joined_by(kept, total))).values())
    numbers, recipients = [each.id for each in stuck], sorted({each.recipient for each in stuck})
    is_open = not kept["resolved_at"]
    return Incident(incident_id, kept["agent"], kept["cause"], numbers, recipients, total, is_open, kept.get("fault"))


def joined_by(record: Record, total: int) -> list[int]:
    return [number for number in record["message_ids"] if record.get("joined", {}).get(str(number), 0) <= total]


def is_for(bus: Bus, record: Record, message: Message) -> bool:
    return record["agent"] in (message.recipient, bus.payer(message.recipient))


async def in_trouble(bus: Bus, record: Record, messages: Iterable[Message]) -> list[Message]:
    """Those that still have this incident's trouble, oldest first."""
    cause, since = record["cause"], errors_since(bus)
    found = [each for each in messages if is_for(bus, record, each) and _has_trouble(each, cause, since)]
    if cause == "error" and found:
        left = await bus.messages.with_trouble("error", [each.id for each in found], since)
        found = [each for each in found if each.id in left or each.kind != "request"]
    return sorted(found, key=lambda each: each.id)


def errors_since(bus: Bus) -> int:
    return bus.clock.now() - ERRORS_SHOWN_SECONDS * 1000


def _has_trouble(message: Message, cause: Cause, errors_since: int) -> bool:
    if message.details.dismissed:
        return False
    if cause == "failed":
        return message.state == "FAILED"
    if cause == "error":
        return (message.ended_at or 0) >= errors_since and not message.details.replayed_as
    if cause in ("paused", "suspended"):
        return message.state == "SENT" and message.held == cause
    if cause == "held":
        return message.state == "SENT" and message.held not in (None, "paused", "suspended", "budget")
    return message.late == cause


async def mute(bus: Bus, incident_id: int, actor: str) -> None:
    """For an hour, nothing more that joins this incident notifies anyone."""

    async def decide(unit: Unit) -> None:
        unit.save_records(ROLE, {f"{MUTE}{incident_id}": Mute(until=unit.now + MUTE_SECONDS * 1000, by=actor)})
        unit.log("muted", actor, {"incident": incident_id, "seconds": MUTE_SECONDS})

    if await bus.records.one(ROLE, f"{INCIDENT}{incident_id}"):
        await commit(bus, decide)


async def dismiss(bus: Bus, incident_id: int, shown: int) -> None:
    """For trouble that the core has no way to dismiss: a suspension, or an error in answer to a note."""

    async def decide(unit: Unit) -> None:
        unit.save_records(ROLE, {f"{DISMISSED}{incident_id}": shown})

    await commit(bus, decide)


async def messages_in(bus: Bus, post_id: int) -> list[int]:
    """The messages that one of our posts is about: several if that is ambiguous, and none if it is not known."""
    about: About = await bus.records.one(ROLE, f"{POST}{post_id}") or About()
    if "incident" in about:
        found = await incident(bus, about["incident"])
        return found.message_ids if found else []
    return about.get("messages", [])
