"""Events as people read them: the entries of the Discord feed, the watcher's log and `disco-bus log`.

An entry keeps our words apart from other people's, so that each medium can make theirs safe in its own way.
"""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from disco_bus.model.wire import Event, Summary

ALERT_TYPES = frozenset({"failed"})
# Every type that can give an entry, alerts included.
FEED_TYPES = frozenset({"sent", "delivered", "picked_up", "cancelled"}) | ALERT_TYPES

_FIELD_CHARACTERS = 300
# Controls but for tab and newline, bidi controls, Unicode's own line breaks, and halves of surrogate pairs.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
_STATUS_BY_OUTCOME = {"done": "LOOP CLOSED ✅", "declined": "DECLINED", "error": "ERROR"}
# A `sent` is left out, since its `delivered` is the entry; a `replied` is counted by its reply.
_DIGEST_WORDS = {
    "delivered": "delivered",
    "picked_up": "picked up",
    "reply": "replied",
    "cancelled": "cancelled",
    "failed": "failed",
}


class Theirs(NamedTuple):
    """Text that someone else chose, such as a name, a subject or a webhook's error."""

    text: str


Line = tuple[str | Theirs, ...]


class Entry(NamedTuple):
    """Every line starts with our own words. `preview` is the start of a body, and is not safe as it stands."""

    lines: tuple[Line, ...]
    preview: str = ""
    alert: bool = False

    def text(self, quote: Callable[[str], str] = str) -> str:
        """The lines, with each piece of others' text made one harmless line and then passed through `quote`."""
        return "\n".join(
            "".join(quote(_field(piece.text)) if isinstance(piece, Theirs) else piece for piece in line)
            for line in self.lines
        )


def entry_for(event: "Event") -> Entry | None:
    """The entry for an expanded event, or None if it has none."""
    message = event.get("message")
    if message is None:
        return None
    if event["type"] == "failed":
        return _failed(event, message)
    if message["kind"] == "reply":
        return _replied(event, message) if event["type"] == "sent" else None
    build = {"delivered": _delivered, "picked_up": _picked_up, "cancelled": _cancelled}.get(event["type"])
    return build(event, message) if build else None


def plain(entry: Entry, payload: bool) -> str:
    """An entry for a terminal or a log file. A body sits behind a bar, so it cannot pass for a line of ours."""
    body = harmless(entry.preview).splitlines() if payload else []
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


def harmless(text: str) -> str:
    """Text with a visible mark for each character that could drive a terminal or reorder a line."""
    return _UNSAFE.sub(_mark, text.replace("\r\n", "\n"))


def cut(text: str, most: int) -> str:
    """At most `most` characters, ending in '…' if any were left out."""
    return text if len(text) <= most else text[: most - 1] + "…"


def _mark(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def _field(text: str) -> str:
    return re.sub("[\n\t]", " ", harmless(cut(text, _FIELD_CHARACTERS)))


def _delivered(event: "Event", message: "Summary") -> Entry:
    lines = (
        ("📬 [Bus] ", Theirs(message["from"]), " → ", Theirs(event["data"].get("to", message["to"]))),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        ("Status: DELIVERED — awaiting pickup",),
    )
    return Entry(lines, message["preview"])


def _picked_up(event: "Event", message: "Summary") -> Entry:
    lines = (
        ("✅ [Bus] ", Theirs(event["actor"]), " picked up message from ", Theirs(message["from"])),
        ("Tracking: ", message["tracking_id"]),
        ("Status: PICKED UP",),
    )
    return Entry(lines)


def _replied(event: "Event", reply: "Summary") -> Entry:
    data = event["data"]
    lines = (
        ("🔄 [Bus] ", Theirs(reply["from"]), " replied to ", Theirs(data["to"])),
        ("Tracking: ", reply["tracking_id"]),
        ("Original: ", data["closes"]),
        ("Status: ", _STATUS_BY_OUTCOME[data["outcome"]]),
    )
    return Entry(lines, reply["preview"])


def _cancelled(event: "Event", message: "Summary") -> Entry:
    reason = event["data"].get("reason")
    lines = (
        ("🚫 [Bus] ", Theirs(event["actor"]), " cancelled message to ", Theirs(message["to"])),
        ("Tracking: ", message["tracking_id"]),
        ("Status: CANCELLED", *((" — ", Theirs(reason)) if reason else ())),
    )
    return Entry(lines)


def _failed(event: "Event", message: "Summary") -> Entry:
    data = event["data"]
    lines = (
        ("⚠️ [Bus] DELIVERY FAILED: ", message["tracking_id"]),
        ("From: ", Theirs(message["from"])),
        ("To: ", Theirs(message["to"])),
        ("Subject: ", Theirs(message["subject"])),
        ("Cause: ", Theirs(data.get("detail") or data["reason"])),
        ("To clear it: disco-bus retry ", message["tracking_id"]),
    )
    return Entry(lines, alert=True)
