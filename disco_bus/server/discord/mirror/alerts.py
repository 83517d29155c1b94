"""How an alert reads on a phone. Its first line says what happened, and what to do is a button, never a command."""

import re

from disco_bus.model import feed
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.masking import masked
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import cut
from disco_bus.model.times import parse_iso
from disco_bus.schema import wire
from disco_bus.server.core.faults import TEXT_CHARACTERS
from disco_bus.server.discord.api.poster import Button
from disco_bus.server.discord.mirror import failures
from disco_bus.server.discord.mirror.controls import Action, Control
from disco_bus.server.discord.mirror.markdown import escape, relative_time, render, render_bare, render_within, size
from disco_bus.server.discord.mirror.memory import Cause, Ending, Mute, Record
from disco_bus.server.discord.mirror.outbox import Setting

# The signature of the incident that takes an agent's failures once it has too many of other kinds.
ASSORTED = "assorted"
_TOP_SIZE, _STATUS_SIZE = 1250, 600
_SUBJECT_CHARACTERS = 60
_REFUSED = "Discord refused the full text."
_COMMAND = "disco-bus "
_SENTENCE_END = re.compile(r"(?<=[.?!]) +")
# The first line, where the log's would give only a tracking id.
_HEADLINES = {
    "stale": '⏳ STALE: {to} has not read "{subject}" in {seconds:span}',
    "overdue": '⏰ OVERDUE: {to} has been silent on "{subject}" for {seconds:span}',
    "held": '✋ HELD: "{subject}" for {to}\nCause: {detail}',
}
_ENDINGS: dict[Ending, str] = {
    "resolved": "RESOLVED ✅",
    "sent_again": "RESOLVED ✅ — sent again",
    "succeeded": "RESOLVED ✅ — it has since worked",
    "dismissed": "DISMISSED",
    "lapsed": "CLOSED — a day has passed",
    "replaced": "CLOSED — a newer post replaces it",
}
_RETRY_LABELS: dict[Cause, str] = {"failed": "Retry", "held": "Release", "paused": "Release"}
# By kind, what a fault offers before Dismiss. Each action needs its row in `console.remedies.REMEDIES`.
FAULT_BUTTONS: dict[str, dict[Action, str]] = {
    "budget": {"allow": "Allow more"},
    "missed": {"runs": "Its last runs"},
    "schedule": {"run": "Run now", "pause": "Pause it", "runs": "Last run"},
}
_BROKEN_CHAIN = '⛓️ CHAIN BROKEN: "{subject}" for {to} did not run\nCause: {detail}'


def top(event: wire.Event, logged: Entry, error: str | None) -> list[str]:
    """What an incident's post begins with, and the same for when Discord refuses that."""
    entry = _entry(event, logged) if error is None else _failure(event["message"], "")
    whole = entry.text(escape, TEXT_CHARACTERS) if event["type"] == "fault" else ""
    return [whole if 0 < size(whole) <= _TOP_SIZE else render_within(entry, _TOP_SIZE), render_bare(entry)]


def top_with_error(message: wire.Summary, error: str) -> str:
    gist, end = failures.gist(error), failures.end(error)
    fence = "" if end.strip() == gist else render(Entry((), end), payload=True)
    headline, _, rest = render_within(_failure(message, gist), _TOP_SIZE - size(fence)).partition("\n")
    return f"{headline}{fence}\n{rest}"


def short(subject: str) -> str:
    return cut(masked(subject), _SUBJECT_CHARACTERS)


def without_commands(text: str, instead: str = "") -> str:
    """One of the core's complaints, less the sentences that need a terminal."""
    sentences = (instead if f"`{_COMMAND}" in sentence else sentence for sentence in _SENTENCE_END.split(text))
    return " ".join(filter(None, sentences))


def breaks_a_chain(event: wire.Event) -> bool:
    return event["type"] == "failed" and event["data"]["reason"] == "dependency"


def _entry(event: wire.Event, logged: Entry) -> Entry:
    data = event["data"]
    if event["type"] == "fault" and data["kind"] in ("missed", "schedule", "budget"):
        # A refusal that it quotes may end in advice for a terminal.
        cause = " ".join(sentence for sentence in _SENTENCE_END.split(data["text"]) if "`" not in sentence)
        title: Line = (*logged.lines[0], ": ", Theirs(data["fault"].rpartition(":")[2]))
        # Its cause has a length of time, which stays as it was while this line counts on.
        dated = [(f"Noticed: {relative_time(parse_iso(event['at']))}",)] if data["kind"] == "missed" else []
        return Entry((title, ("Cause: ", Theirs(cause)), *dated))
    if (wording := _BROKEN_CHAIN if breaks_a_chain(event) else _HEADLINES.get(event["type"])) is None:
        ours = (line for line in logged.lines if not any(isinstance(each, str) and _COMMAND in each for each in line))
        return Entry(tuple(tuple(map(_for_a_phone, line)) if event["type"] == "fault" else line for line in ours))
    message = event["message"]
    values = {**event["data"], "to": message["to"], "subject": short(message["subject"])}
    mark, _, wording = wording.partition(" ")
    headline, *lines = (feed.worded(line, values) for line in wording.split("\n"))
    return Entry(((f"{mark} [Bus] ", *headline), *lines, *_origin(message)))


def _for_a_phone(piece: str | Theirs) -> str | Theirs:
    return Theirs(without_commands(piece.text)) if isinstance(piece, Theirs) else piece


def _failure(message: wire.Summary, gist: str) -> Entry:
    headline: Line = ("❗ ", Theirs(message["to"]), ' failed "', Theirs(short(message["subject"])), '"')
    return Entry(((*headline, ": ", Theirs(gist)) if gist else headline, *_origin(message)))


def _origin(message: wire.Summary) -> tuple[Line, ...]:
    tracking: Line = ("Tracking: ", message["tracking_id"])
    return (tracking,) if message.get("monitored") else (("From: ", Theirs(message["from"])), tracking)


def appearance(record: Record, mute: Mute | None, setting: Setting) -> tuple[list[str], list[list[Button]]]:
    """An incident's text, what to show if Discord refuses that, and its buttons."""
    left = len(record["message_ids"]) + record["unlisted"]
    is_open = not record["resolved_at"]
    lines = _status(record, left) if is_open else [*_count(record), ("Status: ", _ending(record))]
    if mute and is_open:
        lines.append((f"Muted until <t:{mute['until'] // 1000}:t> by ", Theirs(mute["by"])))
    status, (full, bare) = Entry(tuple(lines)), record["alert"]
    # Advice goes once it is needless. In a record with no signature, it is all commands. The recipient's line is "To:".
    if not is_open or "signature" not in record:
        full, bare = full.partition("\nTo ")[0], bare.partition("\nTo ")[0]
    if setting.config.payload:
        full = record.get("with_error", full)
    texts = [f"{full}\n{render_within(status, _STATUS_SIZE)}", f"{bare}\n{render_bare(status)}\n{_REFUSED}"]
    return texts, _buttons(record, left) if is_open and setting.has_buttons else []


def _ending(record: Record) -> str:
    return _ENDINGS[record.get("ending", "resolved")]


def _count(record: Record) -> list[Line]:
    if record["cause"] in ("suspended", "fault"):
        return []
    latest = [(f"Latest: {relative_time(record['last_at'])}",)] if "last_at" in record else []
    return [*latest, (f"Count: {record['total']:,} message{'s' * (record['total'] != 1)}",)]


def _status(record: Record, left: int) -> list[Line]:
    """It names all that a button would act on, where the top of the post does not."""
    lines: list[Line] = []
    if record.get("signature") == ASSORTED:
        lines.append(("Its further new failures join this post.",))
    if (recipients := record.get("recipients", 0)) > 1:
        lines.append((f"Affects: {recipients:,} agents in the tree of ", Theirs(record["agent"])))
    if jobs := record.get("jobs"):
        lines += [('• "', Theirs(subject), f'" ×{count:,}' if count > 1 else '"') for subject, count in jobs]
        if others := left - sum(count for _, count in jobs):
            lines.append((f"• and {others:,} more",))
    retrying = f", {record['retrying']:,} being retried" if record["retrying"] else ""
    state = "waiting" if record["cause"] == "suspended" else "unresolved"
    return [*lines, *_count(record), (f"Status: OPEN — {left:,} {state}{retrying}" if left else "Status: OPEN",)]


def _buttons(record: Record, left: int) -> list[list[Button]]:
    """Two short rows: what changes the mail, and then what changes only the alert."""
    cause = record["cause"]
    acts = dict(FAULT_BUTTONS.get(record.get("fault_kind", ""), {}))
    rest: dict[Action, str] = {"dismiss": "Dismiss"}
    if left:
        if record.get("job") == "step":
            acts["retry"] = "Send its input again" if left == 1 else f"Send their inputs again ({left:,})"
        elif record.get("job") == "monitored":
            pass  # Something else starts it, and the bus cannot.
        elif cause in _RETRY_LABELS:
            acts["retry"] = _RETRY_LABELS[cause] + " all" * (left > 1)
        elif cause != "suspended" and record["agent"] != OPERATOR:  # A question needs its answer, not a copy.
            acts["retry"] = "Send again" + f" ({left:,})" * (left > 1)
        if cause != "error":  # A request that was answered can be neither moved nor withdrawn.
            acts |= {"cancel": "Cancel"} if "job" in record else {"reassign": "Reassign", "cancel": "Cancel"}
        rest["details"] = "Details"
    if cause not in ("suspended", "fault"):
        rest["mute"] = "Mute for an hour"

    def button(action: Action, label: str) -> Button:
        control = Control(action, record["id"], shown=None if action in ("details", "mute") else record["total"])
        return Button(label=label, custom_id=control.custom_id, primary=action == "retry")

    return [[button(*each) for each in row.items()] for row in (acts, rest) if row]
