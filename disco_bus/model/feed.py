"""Events as people read them: the entries of the Discord feed, the watcher's log and `disco-bus log`.

An entry keeps our words apart from other people's, so that each medium can make theirs safe in its own way.
Theirs are masked before anything cuts or escapes them.
"""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from disco_bus.model.events import EVENTS, USUAL, Data
from disco_bus.model.masking import masked
from disco_bus.model.names import BUS
from disco_bus.model.text import cut, harmless
from disco_bus.model.times import span

if TYPE_CHECKING:
    from disco_bus.schema.wire import Event


_FIELD_CHARACTERS = 300
_AGENTS_NAMED = 3
_FIELD = re.compile(r"\{(\w+)(:span)?\}")
_OPTIONAL_PART = re.compile(r"\[(.*?)\]")
# A monitored run is reported when it is over, so this stands for all three of its entries.
_RUN = '⏱️ {sender} {ended} "{subject}"\nTracking: {closes}'
TROUBLE_WORDS = {"suspended": "waiting for a suspended agent", "deferred": "deferred for long"}

# Every type that can give an entry, alerts included.
FEED_TYPES = frozenset(name for name, row in EVENTS.items() if row.severity != "routine")
# The types that can give an alert. A quiet event does not, and nor does a `replied` that is no error.
ALERT_TYPES = frozenset(name for name, row in EVENTS.items() if row.severity == "alert")
MAIL_ALERT_TYPES = frozenset(name for name in ALERT_TYPES if EVENTS[name].has_message)
BUS_ALERT_TYPES = ALERT_TYPES - MAIL_ALERT_TYPES
# A `sent` is left out, since its `delivered` is the entry; a `replied` is counted by its reply.
_DIGEST_WORDS = {
    "reply" if name == "replied" else name: name.replace("_", " ") for name in EVENTS if name in FEED_TYPES - {"sent"}
}


class Theirs(NamedTuple):
    """Text that someone else chose, such as a name, a subject or a webhook's error."""

    text: str


class Moment(Theirs):
    """An ISO time, which a medium may show in its reader's own way."""


Line = tuple[str | Theirs, ...]


class Entry(NamedTuple):
    """Every line starts with our own words. `preview` is the start of a body, and is not safe as it stands."""

    lines: tuple[Line, ...]
    preview: str = ""
    alert: bool = False

    def text(
        self,
        quote: Callable[[str], str] = str,
        most: int = _FIELD_CHARACTERS,
        moment: Callable[[str], str] | None = None,
    ) -> str:
        """The lines, with each piece of others' text made one harmless line of `most` characters, then quoted."""

        def shown(piece: Theirs) -> str:
            return (moment if moment and isinstance(piece, Moment) else quote)(_field(piece.text, most))

        return "\n".join(
            "".join(shown(piece) if isinstance(piece, Theirs) else piece for piece in line) for line in self.lines
        )


def entry_for(event: "Event") -> Entry | None:
    """The entry for an expanded event, or None if it has none."""
    step, data, message = event["type"], event["data"], event.get("message")
    if step not in FEED_TYPES or ((row := EVENTS[step]).has_message and not _is_news(event)):
        return None
    usual = f"🔔 {{actor}}: {row.saying}" + "\nTracking: {id}" * row.has_message
    if (wording := row.entry(data) if callable(row.entry) else row.entry or usual) is None:
        return None
    is_a_run = step == "sent" and message and message.get("monitored")
    if message and is_a_run:
        wording = _RUN.replace("{ended}", "ran" if data.get("outcome") == "done" else "failed")
        message = {**message, "subject": message["subject"].removeprefix("re: ")}
    values: Data = {**data, "actor": event["actor"]}
    if message:
        about = {"id": message["tracking_id"], "sender": message["from"], "subject": message["subject"]}
        values = {"to": message["to"], **values, **about}
    mark, _, wording = wording.partition(" ")
    headline, *lines = (worded(line, values) for line in wording.split("\n"))
    preview = ""
    if message and row.previews and not is_a_run:
        preview, flags = message["preview"], message.get("flags")
        lines += [("Flagged: ", Theirs(", ".join(flags)))] if flags else []
    return Entry(((f"{mark} [Bus] ", *headline), *lines), preview, alert=step in ALERT_TYPES)


def _is_news(event: "Event") -> bool:
    step, message = event["type"], event.get("message")
    if message is None or event["data"].get("quiet"):
        return False
    if step == "sent":
        return message["kind"] == "reply"
    if step in ("delivered", "picked_up") and message.get("monitored"):
        return False
    if step in ("delivered", "picked_up", "cancelled") and (message["kind"] == "reply" or "publication" in message):
        return False  # A reply's `sent` has told of it, and a `published` stands for every copy.
    # A notice repeats what an alert or an entry has said, and presence would drown the rest.
    return not (message["from"] == BUS and step in ("delivered", "picked_up", "cancelled", "published"))


def worded(wording: str, values: Data) -> Line:
    """One line of the table's wording, filled in. The page's `saying` does the same."""

    def if_remarkable(part: re.Match[str]) -> str:
        names = (name for name, _ in _FIELD.findall(part[1]))
        return "" if any(values.get(name) in (None, "", USUAL.get(name)) for name in names) else part[1]

    start, *rest = _FIELD.split(_OPTIONAL_PART.sub(if_remarkable, wording))
    line: Line = (start,)
    for name, is_span, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        value = values.get(name)
        if isinstance(value, int | float):
            line += (span(value) if is_span else f"{value:,}", words)
        else:
            text = ", ".join(value) if isinstance(value, list) else value or ""
            line += (text if name in ("id", "closes") else Moment(text) if name == "until" else Theirs(text), words)
    return tuple(filter(None, line))


def plain(entry: Entry, payload: bool) -> str:
    """An entry for a terminal or a log file. A body sits behind a bar, so it cannot pass for a line of ours."""
    body = harmless(masked(entry.preview)).splitlines() if payload else []
    return "\n".join([entry.text(), *(f"│ {line}" for line in body)])


def digest(counts: Mapping[str, int], first_seq: int, last_seq: int) -> str:
    """A digest for the watcher's log."""
    return (
        f"{digest_entry(counts, first_seq, last_seq, {}, {}).text()}\nList them: disco-bus log --after {first_seq - 1}"
    )


def digest_entry(
    counts: Mapping[str, int], first_seq: int, last_seq: int, mail: Mapping[str, int], errors: Mapping[str, int]
) -> Entry:
    """What stands for the events `first_seq` to `last_seq`, both included, when they are too many to show.

    `counts` is by type of event; `mail` and `errors` are by agent.
    """
    totals = ", ".join(f"{counts[kind]:,} {word}" for kind, word in _DIGEST_WORDS.items() if counts.get(kind))
    lines: list[Line] = [
        (f"📚 [Bus] Too many to show: events {first_seq} to {last_seq}",),
        (f"Counts: {totals or 'nothing delivered yet'}",),
    ]
    if mail:
        lines.append(("Busiest: ", *_foremost(mail)))
    if errors:
        others = sum(sorted(errors.values(), reverse=True)[_AGENTS_NAMED:])
        lines.append(("Errors: ", *_foremost(errors), f", and {others:,} more" if others else ""))
    return Entry(tuple(lines))


def _foremost(by_agent: Mapping[str, int]) -> Line:
    names = sorted(by_agent, key=lambda name: (-by_agent[name], name))[:_AGENTS_NAMED]
    return tuple(piece for name in names for piece in (", ", Theirs(name), f" ({by_agent[name]:,})"))[1:]


def entries_among(counts: Mapping[str, int]) -> int:
    """How many entries there are among events counted by type."""
    return sum(counts.get(kind, 0) for kind in _DIGEST_WORDS)


def troubles(counts: Mapping[str, int]) -> str:
    """The counts of `status` in words, or nothing if no mail is stuck."""
    return ", ".join(f"{count:,} {TROUBLE_WORDS.get(name, name)}" for name, count in counts.items() if count)


def needs(attention: Data) -> str:
    """A report's `attention` in one line, or nothing if all is well."""
    faults, asking, stopped = len(attention["faults"]), attention["asking"], len(attention["stopped"])
    parts = (
        faults and f"{faults:,} fault{'s' * (faults > 1)}",
        asking and f"{asking:,} question{'s' * (asking > 1)}",
        troubles(attention["counts"]),
        stopped and f"{stopped:,} agent{'s' * (stopped > 1)} stopped",
    )
    return ", ".join(str(part) for part in parts if part)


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
