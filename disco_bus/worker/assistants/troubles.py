"""What a failed run means. The provider's status counts before wording, and an answer is never judged at all."""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from disco_bus.model.ends import CHARACTERS, Ends
from disco_bus.model.masking import end_of
from disco_bus.worker.assistants.program import Result

Trouble = Literal["lost", "spoiled", "too long", "limit", "outage", "login", "credit", "other"]
LIMIT_SECONDS = 900.0
OUTAGE_SECONDS = 60.0
_SHORTEST, _LONGEST = 5.0, 7 * 24 * 3600.0

# The first that matches wins.
_WORDINGS: dict[Trouble, str] = {
    "lost": r"no conversation found with session id|no rollout found for thread",
    "too long": r"input_too_large",
    # The cause stays in the history, so every later turn would fail too.
    "spoiled": r"prompt.(?:is )?too.long|(?:conversation|input) (?:is )?too long|request.too.large|tool use concurrency"
    r"|unexpected `?tool_use_id|`?tool_use`? ids|thinking.{0,200}cannot be modified|start a new (?:session|thread)"
    r"|context.?(?:window|length).?exceeded|(?:exceeds?|room in) (?:the )?(?:model's )?context (?:window|limit)",
    "credit": r"credit balance|insufficient.quota|exceeded your current quota|quota exceeded\. check|out of credits",
    "limit": r"(?:usage|spend|spending|rate|hour|weekly|session).?limit|hit your [\w -]{0,20}(?:limit|cap)"
    r"|limiting requests|out of extra usage|too many requests",
    "login": r"/login|not logged in|(?:log|sign) in again|invalid api key|authenticat|unauthorized",
    "other": r"certificate",  # It cannot connect, and waiting will not help.
    "outage": r"overloaded|at capacity|high (?:demand|load)|(?:unable to|cannot|could not|failed to) connect"
    r"|connection (?:error|failed|refused|reset)|econn(?:refused|reset)|enotfound|etimedout|eai_again"
    r"|request timed out|stream disconnected|error sending request",
}
_STATUSES: dict[int, Trouble] = {401: "login", 402: "credit", 413: "spoiled", 429: "limit"}
_OUTAGES = (408, 500, 502, 503, 504, 529)
_STATUS = re.compile(r"(?:API Error:|status:?|rejected|Repeated) \(?([45]\d\d)\b")
_EPOCH = re.compile(r"limit reached\|(\d{10})\b")
_AFTER = re.compile(r"(?:try again|resets) in ((?:[\d.]+ ?[a-z]+,? ?)+)", re.I)
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_DATED = re.compile(r"regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) UTC")
_CLOCK = re.compile(
    r"(?:resets?|try again)(?: at| on)? (?:(?P<name>[a-z]{3})[a-z]*,? (?:(?P<day>\d\d?)(?:st|nd|rd|th)?,? )?)??"
    r"(?:\d{4},? )?(?:at )?(?P<hour>\d\d?)(?::(?P<minute>\d\d))? ?(?P<half>[ap])m(?: \((?P<zone>[\w/+-]+)\))?",
    re.I,
)


def trouble_of(result: Result, ends: Ends) -> Trouble:
    if result.own_limit:
        return "other"
    said = _said(result, ends)
    worded: Trouble = next((trouble for trouble, words in _WORDINGS.items() if re.search(words, said, re.I)), "other")
    status = result.status or (int(found[1]) if (found := _STATUS.search(said)) else None)
    if status == 429 and worded == "credit":  # OpenAI gives an empty account this status too.
        return worded
    if status in _OUTAGES:
        return "outage"
    if status:  # A spend limit comes as a 400.
        return _STATUSES.get(status, "other" if worded == "outage" else worded)
    if worded == "other" and re.search(_WORDINGS["lost"], ends.after(""), re.I):
        return "lost"
    return "limit" if result.limited and worded in ("other", "outage") else worded


def seconds_until_reset(result: Result, ends: Ends) -> float:
    now = time.time()
    with suppress(ValueError, KeyError, OSError):  # A date or a zone that does not exist.
        if (left := (result.resets_at or _reset_in(_said(result, ends), now)) - now) > 0:
            return min(max(left, _SHORTEST), _LONGEST)
    return LIMIT_SECONDS


def _said(result: Result, ends: Ends) -> str:
    """Without a reported error, only its last words count: earlier ones may be about anything, such as a tool."""
    last_lines = (ends.of(stream).rpartition("\n")[2] for stream in ("stdout", "stderr"))
    return end_of(result.error, 4 * CHARACTERS) or "\n".join(last_lines)


def _reset_in(said: str, now: float) -> float:
    if found := _EPOCH.search(said):
        return int(found[1])
    if found := _AFTER.search(said):
        parts = re.findall(r"([\d.]+) ?(?!ms)([dhms])", found[1])
        return now + max(1, sum(float(number) * _UNITS[unit] for number, unit in parts))
    if found := _DATED.search(said):
        return datetime.fromisoformat(f"{found[1]}T{found[2]}").replace(tzinfo=UTC).timestamp()
    if found := _CLOCK.search(said):
        hour = int(found["hour"]) % 12 + (12 if found["half"].lower() == "p" else 0)
        today = datetime.fromtimestamp(now, ZoneInfo(found["zone"]) if found["zone"] else None)
        first = today.replace(hour=hour, minute=int(found["minute"] or 0), second=0, microsecond=0)
        name = (found["name"] or "").title()
        for moment in (first + timedelta(days) for days in range(-1, 366)):
            named = (
                (f"{moment:%b}", moment.day) == (name, int(found["day"])) if found["day"] else name in f"{moment:%a}"
            )
            # A time that has only just passed means now, and not tomorrow.
            if named and moment.timestamp() > now - LIMIT_SECONDS:
                return moment.timestamp()
    return now
