"""The one table of event types: what each holds, how it reads, and how much it matters. Its moves are in `lifecycle`.

In wording, `{name}` is a field of the data, and `{name:span}` one that is a number of seconds. A part in square
brackets is left out if its field is missing, empty or USUAL. An entry may also name the `{actor}`, and its message's
`{id}`, `{sender}`, `{to}` and `{subject}`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from disco_bus.model.lifecycle import Outcome

Data = Mapping[str, Any]
USUAL = {"attempt": 1, "outcome": "done", "skipped": 0}


class Row(NamedTuple):
    severity: Literal["routine", "notable", "alert"]  # The feed has no entry for it, has one, or raises an alert.
    saying: str  # A few words, for the page and for diagrams.
    data: Data = {}  # Each field's type. An `int` is a count or an id, and a `float` is seconds.
    entry: str | Callable[[Data], str | None] = ""  # The feed's lines, after an emoji. By default, its saying.
    optional: Data = {}  # Besides `quiet`, which keeps any event of a message out of the feed.
    tone: Literal["plain", "good", "warn", "bad"] = "plain"  # Its colour on the page.
    has_message: bool = True
    previews: bool = False  # Its entry ends with the message's flags and the start of its body.
    hidden_in: tuple[Literal["diagram", "list"], ...] = ()


class _Output(TypedDict):
    stream: Literal["stdout", "stderr"]
    text: NotRequired[str]
    base64: NotRequired[bytes]


_of_the_bus = partial(Row, has_message=False)
_WHY = "To see what would move it: disco-bus why"


def _step(headline: str, status: str) -> str:
    return f"{headline}\nTracking: {{id}}\nStatus: {status}"


def _alert(title: str, cause: str, *next_steps: str) -> str:
    """Each of `next_steps` ends in a command that takes the tracking id."""
    about = ": {id}\nFrom: {sender}\nTo: {to}\nSubject: {subject}\nCause: "
    return title + about + cause + "".join(f"\n{step} {{id}}" for step in next_steps)


def _reply(data: Data) -> str:
    status = {"done": "LOOP CLOSED ✅", "declined": "DECLINED", "error": "ERROR"}[data["outcome"]]
    return "🔄 {sender} replied to {to}\nTracking: {id}\nOriginal: {closes}\nStatus: " + status


def _published(data: Data) -> str:
    where = "on {channel}" if data.get("channel") else "to everyone"
    total, more = data["recipients"], data["recipients"] - len(data["to"])
    status = f"PUBLISHED — {total:,} recipient{'s' * (total != 1)}: {{to}}" + f" and {more:,} more" * (more > 0)
    return _step(f"📣 {{sender}} published {where}\nSubject: {{subject}}", status)


def _error(data: Data) -> str | None:
    cause, step = "its recipient answered with the outcome 'error'", "To see the error: disco-bus why"
    return _alert("❗ ANSWERED WITH AN ERROR", cause, step) if data.get("outcome") == "error" else None


def _failed(data: Data) -> str:
    step = _WHY if data["reason"] == "agent_removed" else "To clear it: disco-bus retry"
    if data["reason"] == "handler":
        return _alert(
            "❗ HANDLER FAILED", "{detail}", "To see the error: disco-bus why", "To run it again: disco-bus retry"
        )
    return _alert("⚠️ DELIVERY FAILED", "{detail}" if data.get("detail") else "{reason}", step)


def _held(data: Data) -> str:
    step = _WHY if data["reason"] == "paused" else "To release it: disco-bus retry"
    return _alert("✋ HELD", "{detail}" if data.get("detail") else "{reason}", "To read it: disco-bus show", step)


def _paused(data: Data) -> str:
    if data.get("now"):
        return "⏹️ {actor} stopped {agent}\nStatus: STOPPED — work in hand is ended, and mail is held"
    return "⏸️ {actor} paused {agent}\nStatus: PAUSED — its mail is held"


def _restored(data: Data) -> str:
    first, last = data["lost_from"], data["lost_to"]
    lost = f"message {first}" if first == last else f"any messages numbered {first} to {last}"
    missing = f"{lost}, and the latest events" if first <= last else "the latest events, but no message"
    return (
        "⏪ RESTORED FROM AN OLDER COPY\nCause: the database is older than what this bus had acknowledged\n"
        f"Missing: {missing}\nTo see what is open now: disco-bus status"
    )


# A digest counts them in this order.
EVENTS = {
    # Only a reply's has an entry: for other mail, `delivered` has it.
    "sent": Row(
        "notable",
        "sent a {kind}[ ({outcome})][ (notice: {notice})]",
        {"kind": str, "to": str},
        _reply,
        optional={"closes": str, "outcome": Outcome, "notice": str},
        previews=True,
    ),
    # In the page's list, a send says enough about its own delivery, and a reply about its request's closing.
    "delivered": Row(
        "notable",
        "delivered",
        {"to": str},
        _step("📬 {sender} → {to}\nSubject: {subject}", "DELIVERED — awaiting pickup"),
        previews=True,
        hidden_in=("list",),
    ),
    "published": Row(
        "notable",
        "published to {recipients}[ on {channel}]",
        {"channel": str | None, "recipients": int, "to": list[str]},
        _published,
        previews=True,
        hidden_in=("diagram",),
    ),
    "picked_up": Row(
        "notable",
        "picked up[, attempt {attempt}]",
        {"attempt": int},
        _step("✅ {actor} picked up message from {sender}", "PICKED UP[ — attempt {attempt}]"),
    ),
    "acknowledged": Row("routine", "handled", tone="good", hidden_in=("list",)),
    "replied": Row(
        "alert",
        "answered[: {outcome}]",
        {"reply_id": int, "reply_tracking_id": str, "outcome": Outcome},
        _error,
        tone="good",
        hidden_in=("list",),
    ),
    "cancelled": Row(
        "notable",
        "cancelled[: {reason}]",
        {"reason": str | None},
        _step("🚫 {actor} cancelled message to {to}", "CANCELLED[ — {reason}]"),
    ),
    "lease_expired": Row(
        "notable",
        "lease expired",
        {"attempt": int, "retry_in": float | None},
        _step(
            "⌛ Attempt {attempt} went silent on message from {sender}",
            "LEASE EXPIRED[ — offered again in {retry_in:span}]",
        ),
        tone="warn",
    ),
    "deferred": Row(
        "notable",
        "deferred[: {reason}]",
        {"until": str, "reason": str | None},
        _step("💤 {actor} deferred message from {sender}", "DEFERRED until {until}[ — {reason}]"),
        tone="warn",
    ),
    "reassigned": Row(
        "notable",
        "reassigned from {from} to {to}",
        {"from": str, "to": str},
        _step("↪️ {actor} reassigned message from {sender}", "REASSIGNED — {from} → {to}"),
    ),
    "refused": _of_the_bus(
        "notable",
        "refused by {to} ({reason})",
        {"to": str, "reason": str | None, "skipped": int},
        "🛡️ The Guardian refused {actor} → {to}\n"
        "Status: REFUSED[ — {reason}][ (and {skipped} more that were not logged)]",
        tone="bad",
    ),
    "paused": _of_the_bus(
        "notable",
        "paused: {agent}",
        {"agent": str},
        _paused,
        optional={"now": bool},
        tone="warn",
    ),
    "resumed": _of_the_bus(
        "notable",
        "resumed: {agent}",
        {"agent": str},
        "▶️ {actor} resumed {agent}\nStatus: RESUMED — its mail is released",
    ),
    # It names no value, since an address may hold a secret.
    "changed": _of_the_bus(
        "notable",
        "changed {agent}: {keys}",
        {"agent": str, "keys": list[str]},
        "🔧 {actor} changed {agent}\nStatus: CHANGED — {keys}",
    ),
    "failed": Row("alert", "failed: {detail}", {"reason": str, "detail": str}, _failed, tone="bad"),
    "held": Row("alert", "held: {detail}", {"reason": str, "detail": str}, _held, tone="warn"),
    "overdue": Row(
        "alert",
        "overdue: silent for {seconds:span}",
        {"seconds": float},
        _alert("⏰ OVERDUE", "picked up, then silent for {seconds:span}", _WHY),
        tone="warn",
    ),
    "stale": Row(
        "alert",
        "stale: unread for {seconds:span}",
        {"seconds": float},
        _alert("⏳ STALE", "not picked up in {seconds:span}", _WHY),
        tone="warn",
    ),
    "suspended": _of_the_bus(
        "alert",
        "{agent} is suspended: it is missing from the config or the cards",
        {"agent": str},
        "🔒 SUSPENDED: {agent}\n"
        "Cause: it is missing from the config or the cards, so its tokens are refused and its mail waits\n"
        "To bring it back: declare it again\nTo fail its mail and forget it: disco-bus agent remove {agent}",
        tone="warn",
    ),
    "reinstated": _of_the_bus(
        "notable",
        "reinstated: {agent}",
        {"agent": str},
        "🔓 {agent} is back\nStatus: REINSTATED — it is no longer suspended",
    ),
    "restored": _of_the_bus(
        "alert", "restored from an older copy", {"lost_from": int, "lost_to": int}, _restored, tone="bad"
    ),
    "clock_set_back": _of_the_bus(
        "notable",
        "the clock was set back by {seconds:span}, and timers with it",
        {"seconds": float},
        "🕰️ The clock was set back by {seconds:span}\nStatus: CLOCK SET BACK — timers were moved with it",
    ),
    "fault": _of_the_bus(
        "alert",
        "{title}: {text}",
        {"fault": str, "kind": str, "title": str, "text": str, "agent": str | None},
        "🛑 {title}\nCause: {text}",
        tone="bad",
    ),
    "fault_ended": _of_the_bus(
        "notable", "{how}: {fault}", {"fault": str, "how": str}, "🟢 The fault {fault} is {how}", tone="good"
    ),
    "errored": Row(
        "notable",
        "error on try {try}[, again in {retry_in:span}]",
        {"try": int, "reply_id": int, "retry_in": float | None},
        _step(
            "🔁 {actor} had an error on message from {sender}",
            "ERROR on try {try}[ — offered again in {retry_in:span}]",
        ),
        tone="warn",
    ),
    "falling_back": Row("routine", "falling back: {detail}", {"reason": str, "detail": str}, tone="warn"),
    "scheduled": _of_the_bus("routine", "schedule {schedule} {change}", {"schedule": str, "owner": str, "change": str}),
    "skipped": _of_the_bus(
        "notable",
        "schedule {schedule} skipped {runs}: {reason}",
        {"schedule": str, "owner": str, "runs": int, "reason": str},
        lambda data: (
            "⏭️ The schedule {schedule} of {owner} skipped "
            + ("a run" if data["runs"] == 1 else "{runs} runs")
            + "\nCause: {reason}"
        ),
        tone="warn",
    ),
    # The fault that comes with it raises the alert.
    "missed": _of_the_bus("routine", "{agent} missed a run", {"agent": str}, tone="bad"),
    "returned": _of_the_bus("routine", "{agent} has run again", {"agent": str}, tone="good"),
    "spent": Row(
        "routine",
        "used {input_tokens} + {output_tokens} tokens[, ${cost_usd}]",
        {"input_tokens": int, "output_tokens": int, "cost_usd": float | None},
        hidden_in=("diagram", "list"),
    ),
    "allowed": _of_the_bus(
        "notable",
        "{agent} may use one more budget",
        {"agent": str},
        "💳 {actor} allowed {agent} one more budget in this window",
    ),
    "dismissed": Row("routine", "dismissed"),
    "muted": _of_the_bus("routine", "muted", {"incident": int, "seconds": float}),
    "attempt_failed": Row(
        "routine", "push {try} failed: {detail}", {"try": int, "detail": str, "retry_in": float | None}, tone="bad"
    ),
    "retried": Row("routine", "retried"),
    "released": Row("routine", "released"),  # Its delivery follows.
    "progress": Row("routine", "progress: {text}", {"text": str}),  # A chatty worker would drown the feed.
    "output": Row("routine", "wrote output", {"output": list[_Output]}, hidden_in=("diagram", "list")),
}
DRAWN = tuple(name for name, row in EVENTS.items() if row.has_message and "diagram" not in row.hidden_in)
