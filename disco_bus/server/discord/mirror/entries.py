"""The default feed, with an entry for each step; and the digest that stands for a backlog in either feed."""

from disco_bus.model import feed
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.times import parse_iso
from disco_bus.schema import wire
from disco_bus.server.core.history.log import Counts, count, count_by_agent, follow
from disco_bus.server.discord import rounds
from disco_bus.server.discord.mirror.follower import Follower, Step
from disco_bus.server.discord.mirror.markdown import (
    POST_SIZE,
    WITHHELD,
    clock_time,
    numbered,
    render,
    render_bare,
    size,
)
from disco_bus.server.discord.mirror.outbox import Draft, Setting

# A channel takes a post a second, so a backlog this long is shown within a minute. A longer one is only counted.
DIGEST_OVER = 50
ENTRY_TYPES = feed.FEED_TYPES - feed.ALERT_TYPES
_WITH_HOLDS = ENTRY_TYPES | {"held"}
_BETWEEN_ENTRIES = "\n\n"


class Entries(Follower):
    async def read(self, cursor: int) -> wire.Events:
        return await follow(self._bus, cursor, types=_WITH_HOLDS | {"progress"})

    async def step(self, cursor: int, page: wire.Events) -> Step:
        entries = [(event, entry) for event in page["events"] if (entry := _entry(event))]
        if page["more"] or len(entries) > DIGEST_OVER:
            types = _WITH_HOLDS if any(is_a_wait(event) for event, _ in entries) else ENTRY_TYPES
            waiting = await count(self._bus, cursor, types)
            if feed.entries_among(waiting.by_type) > DIGEST_OVER:
                return await digest(self._setting, cursor, waiting, [event for event, _ in entries])
        return shared_post(self._setting, entries, page["next"])


def is_a_wait(event: wire.Event) -> bool:
    """A hold that its sender asked for, or a budget's. It raises no alert, so only the feed can show it."""
    return event["type"] == "held" and event["data"]["reason"] in ("delay", "after", "budget")


def _entry(event: wire.Event) -> Entry | None:
    if event["type"] != "held":
        return feed.entry_for(event) or rounds.entry_for(event)
    if not is_a_wait(event) or (message := event.get("message")) is None:
        return None
    mark, status = "🔗", f"WAITING for {numbered(message.get('after', ()))}"
    if event["data"]["reason"] == "delay":
        until = message.get("available_at") if message["held"] else None
        mark, status = "🕒", f"DELAYED until {clock_time(parse_iso(until))}" if until else "DELAYED"
    elif event["data"]["reason"] == "budget":
        mark, status = "💳", "WAITING for the budget"
    lines: tuple[Line, ...] = (
        (f"{mark} [Bus] ", Theirs(message["from"]), " → ", Theirs(message["to"]), ", for later"),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        (f"Status: {status}",),
    )
    return Entry(lines)


def shared_post(setting: Setting, entries: list[tuple[wire.Event, Entry]], cursor: int) -> Step:
    """As many of the entries as fit in a post. `cursor` is where the feed stands if they all do."""
    full: list[str] = []
    bare: list[str] = []
    for event, entry in entries:
        text = render(entry, setting.config.payload)
        if full and size(_BETWEEN_ENTRIES.join([*full, text])) > POST_SIZE:
            cursor = event["seq"] - 1
            break
        full.append(text)
        bare.append(render_bare(entry))
    texts = [_BETWEEN_ENTRIES.join(full), _BETWEEN_ENTRIES.join([*bare, WITHHELD])]
    return Step(cursor, _draft(texts, [event for event, _ in entries[: len(full)]]) if full else None)


async def digest(setting: Setting, cursor: int, waiting: Counts, first_events: list[wire.Event]) -> Step:
    mail, errors = await count_by_agent(setting.bus, cursor, waiting.last_seq)
    entry = feed.digest_entry(waiting.by_type, cursor + 1, waiting.last_seq, mail, errors)
    if setting.has_buttons:
        entry = Entry((*entry.lines, ("To list them: /bus search",)))
    return Step(waiting.last_seq, _draft([render(entry, payload=False), render_bare(entry)], first_events))


def _draft(texts: list[str], events: list[wire.Event]) -> Draft:
    about = sorted({event["message_id"] for event in events if event["message_id"]})
    return Draft(texts=texts, silent=True, extras={}, about={"messages": about})
