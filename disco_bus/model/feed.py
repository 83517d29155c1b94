"""Events as people read them: the entries of the Discord feed, the watcher's log and `disco-bus log`.

An entry keeps our words apart from other people's, so that each medium can make theirs safe in its own way.
Theirs are masked before anything cuts or escapes them.
"""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from disco_bus.model.masking import masked
from disco_bus.model.names import BUS
from disco_bus.model.text import cut, harmless
from disco_bus.model.times import span

if TYPE_CHECKING:
    from disco_bus.schema.wire import Event, Summary


_FIELD_CHARACTERS = 300
_STATUS_BY_OUTCOME = {"done": "LOOP CLOSED ✅", "declined": "DECLINED", "error": "ERROR"}
# A `sent` is left out, since its `delivered` is the entry; a `replied` is counted by its reply.
_DIGEST_WORDS = {
    "delivered": "delivered",
    "published": "published",
    "picked_up": "picked up",
    "reply": "replied",
    "cancelled": "cancelled",
    "lease_expired": "lease expired",
    "deferred": "deferred",
    "reassigned": "reassigned",
    "refused": "refused",
    "paused": "paused",
    "resumed": "resumed",
    "failed": "failed",
    "held": "held",
    "overdue": "overdue",
    "stale": "stale",
    "suspended": "suspended",
    "reinstated": "reinstated",
    "restored": "restored",
    "clock_set_back": "clock set back",
}
_TROUBLE_WORDS = {"suspended": "waiting for a suspended agent", "deferred": "deferred for long"}


class Theirs(NamedTuple):
    """Text that someone else chose, such as a name, a subject or a webhook's error."""

    text: str


Line = tuple[str | Theirs, ...]


class Entry(NamedTuple):
    """Every line starts with our own words. `preview` is the start of a body, and is not safe as it stands."""

    lines: tuple[Line, ...]
    preview: str = ""
    alert: bool = False

    def text(self, quote: Callable[[str], str] = str, most: int = _FIELD_CHARACTERS) -> str:
        """The lines, with each piece of others' text made one harmless line of `most` characters, then quoted."""
        return "\n".join(
            "".join(quote(_field(piece.text, most)) if isinstance(piece, Theirs) else piece for piece in line)
            for line in self.lines
        )


def entry_for(event: "Event") -> Entry | None:
    """The entry for an expanded event, or None if it has none."""
    step, message = event["type"], event.get("message")
    if build := _BUS_STEPS.get(step) or _BUS_ALERTS.get(step):
        return build(event)
    if message is None:
        return None
    if event["data"].get("quiet"):
        return None
    if step in _ALERTS:
        return _ALERTS[step](event, message)
    if message["kind"] == "reply" and step in ("sent", "delivered", "picked_up", "cancelled"):
        return _replied(event, message) if step == "sent" else None
    if message["from"] == BUS and step in ("delivered", "picked_up", "cancelled", "published"):
        return None  # A notice repeats what an alert or an entry has said, and presence would drown the rest.
    if "publication" in message and step in ("delivered", "picked_up", "cancelled"):
        return None  # Its `published` stands for every copy.
    return _STEPS[step](event, message) if step in _STEPS else None


def plain(entry: Entry, payload: bool) -> str:
    """An entry for a terminal or a log file. A body sits behind a bar, so it cannot pass for a line of ours."""
    body = harmless(masked(entry.preview)).splitlines() if payload else []
    return "\n".join([entry.text(), *(f"│ {line}" for line in body)])


def digest(counts: Mapping[str, int], first_seq: int, last_seq: int) -> str:
    """What stands for the events `first_seq` to `last_seq`, both included, when they are too many to show."""
    totals = ", ".join(f"{counts[kind]:,} {word}" for kind, word in _DIGEST_WORDS.items() if counts.get(kind))
    return (
        f"📚 [Bus] Too many to show: events {first_seq} to {last_seq}\n"
        f"Counts: {totals or 'nothing delivered yet'}\n"
        f"List them: disco-bus log --after {first_seq - 1}"
    )


def entries_among(counts: Mapping[str, int]) -> int:
    """How many entries there are among events counted by type."""
    return sum(counts.get(kind, 0) for kind in _DIGEST_WORDS)


def troubles(counts: Mapping[str, int]) -> str:
    """The counts of `status` in words, or nothing if no mail is stuck."""
    return ", ".join(f"{count:,} {_TROUBLE_WORDS.get(name, name)}" for name, count in counts.items() if count)


def damage_alert(damage: str) -> Entry:
    """No event can stand for this, since the log is in the database."""
    lines: tuple[Line, ...] = (
        ("🛑 [Bus] THE DATABASE IS DAMAGED OR GONE",),
        ("Cause: ", Theirs(damage)),
        ("Mail, deadlines and this feed cannot be relied on until it is restored. The watcher's log has more.",),
    )
    return Entry(lines, alert=True)


def _field(text: str, most: int) -> str:
    return re.sub("[\n\t]", " ", harmless(cut(masked(text), most)))


def _flags(message: "Summary") -> tuple[Line, ...]:
    flags = message.get("flags")
    return (("Flagged: ", Theirs(", ".join(flags))),) if flags else ()


def _because(reason: str | None) -> Line:
    return (" — ", Theirs(reason)) if reason else ()


def _step(headline: Line, message: "Summary", status: Line) -> Entry:
    return Entry((headline, ("Tracking: ", message["tracking_id"]), ("Status: ", *status)))


def _delivered(event: "Event", message: "Summary") -> Entry:
    lines = (
        ("📬 [Bus] ", Theirs(message["from"]), " → ", Theirs(event["data"].get("to", message["to"]))),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        ("Status: DELIVERED — awaiting pickup",),
        *_flags(message),
    )
    return Entry(lines, message["preview"])


def _published(event: "Event", message: "Summary") -> Entry:
    data = event["data"]
    where: Line = ("on ", Theirs(data["channel"])) if data.get("channel") else ("to everyone",)
    total, names = data["recipients"], data["to"]
    more = f" and {total - len(names):,} more" if total > len(names) else ""
    lines = (
        ("📣 [Bus] ", Theirs(message["from"]), " published ", *where),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        (f"Status: PUBLISHED — {total:,} recipient{'s' * (total != 1)}: ", Theirs(", ".join(names)), more),
        *_flags(message),
    )
    return Entry(lines, message["preview"])


def _picked_up(event: "Event", message: "Summary") -> Entry:
    headline = ("✅ [Bus] ", Theirs(event["actor"]), " picked up message from ", Theirs(message["from"]))
    attempt = event["data"].get("attempt", 1)
    return _step(headline, message, ("PICKED UP" + (f" — attempt {attempt}" if attempt > 1 else ""),))


def _replied(event: "Event", reply: "Summary") -> Entry:
    data = event["data"]
    lines = (
        ("🔄 [Bus] ", Theirs(reply["from"]), " replied to ", Theirs(data["to"])),
        ("Tracking: ", reply["tracking_id"]),
        ("Original: ", data["closes"]),
        ("Status: ", _STATUS_BY_OUTCOME[data["outcome"]]),
        *_flags(reply),
    )
    return Entry(lines, reply["preview"])


def _cancelled(event: "Event", message: "Summary") -> Entry:
    headline = ("🚫 [Bus] ", Theirs(event["actor"]), " cancelled message to ", Theirs(message["to"]))
    return _step(headline, message, ("CANCELLED", *_because(event["data"].get("reason"))))


def _lease_expired(event: "Event", message: "Summary") -> Entry:
    data = event["data"]
    again = "" if data.get("retry_in") is None else f" — offered again in {span(data['retry_in'])}"
    headline = (f"⌛ [Bus] Attempt {data['attempt']} went silent on message from ", Theirs(message["from"]))
    return _step(headline, message, (f"LEASE EXPIRED{again}",))


def _deferred(event: "Event", message: "Summary") -> Entry:
    data = event["data"]
    headline = ("💤 [Bus] ", Theirs(event["actor"]), " deferred message from ", Theirs(message["from"]))
    return _step(headline, message, ("DEFERRED until ", Theirs(data["until"]), *_because(data.get("reason"))))


def _reassigned(event: "Event", message: "Summary") -> Entry:
    data = event["data"]
    headline = ("↪️ [Bus] ", Theirs(event["actor"]), " reassigned message from ", Theirs(message["from"]))
    return _step(headline, message, ("REASSIGNED — ", Theirs(data["from"]), " → ", Theirs(data["to"])))


def _refused(event: "Event") -> Entry:
    data = event["data"]
    more = f" (and {data['skipped']:,} more that were not logged)" if data.get("skipped") else ""
    headline = ("🛡️ [Bus] The Guardian refused ", Theirs(event["actor"]), " → ", Theirs(data["to"]))
    return Entry((headline, ("Status: REFUSED", *_because(data.get("reason")), more)))


def _paused_or_resumed(event: "Event") -> Entry:
    mark, mail = ("⏸️", "held") if event["type"] == "paused" else ("▶️", "released")
    headline = (f"{mark} [Bus] ", Theirs(event["actor"]), f" {event['type']} ", Theirs(event["data"]["agent"]))
    return Entry((headline, (f"Status: {event['type'].upper()} — its mail is {mail}",)))


def _suspended(event: "Event") -> Entry:
    agent = Theirs(event["data"]["agent"])
    lines: tuple[Line, ...] = (
        ("🔒 [Bus] SUSPENDED: ", agent),
        ("Cause: it is missing from the config or the cards, so its tokens are refused and its mail waits",),
        ("To bring it back: declare it again",),
        ("To fail its mail and forget it: disco-bus agent remove ", agent),
    )
    return Entry(lines, alert=True)


def _reinstated(event: "Event") -> Entry:
    headline = ("🔓 [Bus] ", Theirs(event["data"]["agent"]), " is back")
    return Entry((headline, ("Status: REINSTATED — it is no longer suspended",)))


def _restored(event: "Event") -> Entry:
    first, last = event["data"]["lost_from"], event["data"]["lost_to"]
    lost = f"message {first}" if first == last else f"any messages numbered {first} to {last}"
    lines: tuple[Line, ...] = (
        ("⏪ [Bus] RESTORED FROM AN OLDER COPY",),
        ("Cause: the database is older than what this bus had acknowledged",),
        (f"Missing: {lost}, and the latest events" if first <= last else "Missing: the latest events, but no message",),
        ("To see what is open now: disco-bus status",),
    )
    return Entry(lines, alert=True)


def _clock_set_back(event: "Event") -> Entry:
    headline = (f"🕰️ [Bus] The clock was set back by {span(event['data']['seconds'])}",)
    return Entry((headline, ("Status: CLOCK SET BACK — timers were moved with it",)))


def _alert(title: str, message: "Summary", cause: str | Theirs, *next_steps: str) -> Entry:
    """Each of `next_steps` ends in a command that takes the tracking id."""
    lines: tuple[Line, ...] = (
        (f"{title}: ", message["tracking_id"]),
        ("From: ", Theirs(message["from"])),
        ("To: ", Theirs(message["to"])),
        ("Subject: ", Theirs(message["subject"])),
        ("Cause: ", cause),
        *((f"{step} ", message["tracking_id"]) for step in next_steps),
    )
    return Entry(lines, alert=True)


def _cause(event: "Event") -> Theirs:
    return Theirs(event["data"].get("detail") or event["data"]["reason"])


def _failed(event: "Event", message: "Summary") -> Entry:
    removed = event["data"]["reason"] == "agent_removed"
    step = "To see what would move it: disco-bus why" if removed else "To clear it: disco-bus retry"
    return _alert("⚠️ [Bus] DELIVERY FAILED", message, _cause(event), step)


def _stale(event: "Event", message: "Summary") -> Entry:
    cause = f"not picked up in {span(event['data']['seconds'])}"
    return _alert("⏳ [Bus] STALE", message, cause, "To see what would move it: disco-bus why")


def _overdue(event: "Event", message: "Summary") -> Entry:
    cause = f"picked up, then silent for {span(event['data']['seconds'])}"
    return _alert("⏰ [Bus] OVERDUE", message, cause, "To see what would move it: disco-bus why")


def _held(event: "Event", message: "Summary") -> Entry:
    paused = event["data"]["reason"] == "paused"
    step = "To see what would move it: disco-bus why" if paused else "To release it: disco-bus retry"
    return _alert("✋ [Bus] HELD", message, _cause(event), "To read it: disco-bus show", step)


def _answered_with_error(event: "Event", message: "Summary") -> Entry | None:
    if event["data"].get("outcome", message.get("outcome")) != "error":
        return None
    cause = "its recipient answered with the outcome 'error'"
    return _alert("❗ [Bus] ANSWERED WITH AN ERROR", message, cause, "To see the error: disco-bus why")


_Builders = Mapping[str, Callable[["Event", "Summary"], Entry | None]]
_ALERTS: _Builders = {
    "failed": _failed,
    "stale": _stale,
    "overdue": _overdue,
    "held": _held,
    "replied": _answered_with_error,
}
# `progress` has no entry, or a chatty worker would drown the feed; `released` has none, since its delivery follows.
_STEPS: _Builders = {
    "delivered": _delivered,
    "published": _published,
    "picked_up": _picked_up,
    "cancelled": _cancelled,
    "lease_expired": _lease_expired,
    "deferred": _deferred,
    "reassigned": _reassigned,
}
# These have no message.
_BUS_ALERTS = {"suspended": _suspended, "restored": _restored}
_BUS_STEPS = {
    "refused": _refused,
    "paused": _paused_or_resumed,
    "resumed": _paused_or_resumed,
    "reinstated": _reinstated,
    "clock_set_back": _clock_set_back,
}

# The types that can give an alert. A quiet event does not, and nor does a `replied` that is no error.
MAIL_ALERT_TYPES, BUS_ALERT_TYPES = frozenset(_ALERTS), frozenset(_BUS_ALERTS)
ALERT_TYPES = MAIL_ALERT_TYPES | BUS_ALERT_TYPES
# Every type that can give an entry, alerts included.
FEED_TYPES = frozenset({"sent", *_STEPS, *_BUS_STEPS, *ALERT_TYPES})
