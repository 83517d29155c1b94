"""Where one message stands, in a sentence, and the command that would move it. `why`, `status` and notices share it."""

from typing import NamedTuple

from disco_bus.model.names import OPERATOR
from disco_bus.model.times import span
from disco_bus.server.entities.message import Message


class Standing(NamedTuple):
    sentence: str
    next_step: str | None
    step_by: str = OPERATOR  # Whose step that is.

    def step_for(self, reader: str) -> str | None:
        """The next step, if the reader may take it. The operator holds every token, and may take any."""
        return self.next_step if reader in (self.step_by, OPERATOR) else None


def fallback_of(message: Message) -> str:
    """A sentence on who had it before its fallback, if one has taken it."""
    earlier = [name for name in message.details.former_recipients if name != message.recipient]
    return f"It fell back from {', then '.join(earlier)}." if message.details.fallen_back and earlier else ""


def step_to_run_again(request: Message) -> str:
    """For one that was answered or cancelled. The steps behind it then come back by themselves."""
    return f"disco-bus replay {request.tracking_id} --include-answered --apply"


def standing_of(message: Message, now: int) -> Standing:
    details, to, name = message.details, message.recipient, message.tracking_id

    def ago(at: int | None) -> str:
        return f"{span((now - (at or now)) / 1000)} ago"

    if message.state == "REPLIED":
        how = {"declined": "declined", "error": "answered with an error to"}.get(message.outcome or "", "answered")
        if details.monitored:
            ended = "failed" if message.outcome == "error" else "succeeded"
            return Standing(f"{to} reported a run that {ended}, {name}, {ago(message.ended_at)}.", None)
        again = step_to_run_again(message) if message.outcome == "error" else None
        return Standing(f"{to} {how} {name} {ago(message.ended_at)}.", again)
    if message.state == "CANCELLED":
        return Standing(f"{name} was cancelled {ago(message.ended_at)}{_quoted(details.remark)}.", None)
    elsewhere = (
        f"disco-bus reassign {name} AGENT" if message.kind == "request" else f"disco-bus cancel {name} --as operator"
    )
    if details.error and details.broken_by:
        return Standing(f"{name} to {to} did not run: {details.error.detail}.", f"disco-bus why {name}")
    if details.error:
        step = elsewhere if details.error.reason == "agent_removed" else f"disco-bus retry {name}"
        return Standing(f"{name} to {to} failed {ago(message.ended_at)}: {details.error.detail}.", step)
    if message.held == "delay":
        when = span(((message.available_at or now) - now) / 1000)
        return Standing(f"{name} to {to} is delayed, and is offered in {when}.", f"disco-bus retry {name}")
    if message.held in ("after", "fallback"):
        return Standing(f"{name} to {to} is held: {details.held_because}.", None)
    if message.held:
        steps = {"paused": f"disco-bus agent resume {to}", "suspended": f"disco-bus agent add {to} --restore"}
        steps["budget"] = f"disco-bus agent allow {to}"
        step = steps.get(message.held, f"disco-bus retry {name}")
        return Standing(f"{name} to {to}, sent {ago(message.created_at)}, is held: {details.held_because}.", step)
    if message.has_ended and not message.lease_until:
        return Standing(f"{to} read {name} {ago(message.picked_up_at)}, and it needs no reply.", None)

    if message.is_approval and message.state != "SENT":
        asked = f"{message.sender} waits for the operator to allow or deny a call{_quoted(message.subject)}"
        return Standing(f"{asked}, asked {ago(message.created_at)} in {name}.", f"disco-bus show {name}")
    progress = details.progress
    last = f"; its last progress, {ago(progress.at)}, was{_quoted(progress.text)}" if progress else ""
    if message.available_at:
        when = f"in {span((message.available_at - now) / 1000)}"
        if details.after_error:
            allowed = (message.options.get("retries") or 0) + 1
            tried = f"{to} answered {name} with an error, on try {details.errors} of {allowed}"
            return Standing(f"{tried}. It is offered again {when}.", f"disco-bus retry {name}")
        if details.same_attempt:
            return Standing(
                f"{to} deferred {name}{_quoted(details.remark)}. It is offered again {when}.", f"disco-bus retry {name}"
            )
        lost = f"{to} let its lease on {name} run out at attempt {message.attempt}"
        return Standing(f"{lost}{last}. It is offered again {when}.", elsewhere)
    if message.state == "SENT":
        tries = f"{details.failed_pushes} failed {'try' if details.failed_pushes == 1 else 'tries'}"
        trouble = f", after {tries}: {details.last_push_error}" if details.failed_pushes else ""
        return Standing(f"{name}, sent {ago(message.created_at)}, is waiting to be pushed to {to}{trouble}.", elsewhere)
    if message.state == "DELIVERED":
        return Standing(
            f"{to} has not read {name}, delivered {ago(message.delivered_at)}.", f"disco-bus read {name} --as {to}", to
        )
    attempt = f" (attempt {message.attempt})" if message.attempt > 1 else ""
    picked_up = f"{to} picked up {name} {ago(message.picked_up_at)}{attempt}"
    if message.kind != "request":
        return Standing(f"{picked_up} and is still handling it{last}.", None)
    return Standing(f"{picked_up} and has not answered{last}.", elsewhere)


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f": “{line if len(line) <= 200 else line[:199] + '…'}”" if line else ""
