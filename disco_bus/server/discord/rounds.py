"""A goal's rounds, found among its lines of progress. No other progress reaches the feed."""

import json

from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.schema import wire
from disco_bus.schema.goals import is_round
from disco_bus.server.core.bus import Bus
from disco_bus.server.entities.message import Message

_LINES_READ = 2000  # An assistant names its tools between them.


def is_a_round(event: wire.Event) -> bool:
    return event["type"] == "progress" and is_round(event["data"]["text"])


def may_have_rounds(bus: Bus, message: Message) -> bool:
    agent = bus.directory.find(message.recipient)
    return bool(message.details.progress and agent and agent.worker.get("goals"))


async def latest(bus: Bus, message: Message, most: int) -> list[str]:
    """Oldest first. They hold no free text, so they are safe to post as they are."""
    events = await bus.log.of_message(message.id, ["progress"], 0, await bus.log.end(), _LINES_READ, newest_first=True)
    texts = (json.loads(event.data or "{}").get("text", "") for event in reversed(events))
    return [text for text in texts if is_round(text)][-most:]


def entry_for(event: wire.Event) -> Entry | None:
    if not is_a_round(event) or (message := event.get("message")) is None:
        return None
    lines: tuple[Line, ...] = (
        ("🎯 [Bus] ", Theirs(event["actor"]), " is working on a goal"),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        (event["data"]["text"],),
    )
    return Entry(lines)
