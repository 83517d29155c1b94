"""The one table of legal moves. The writer, `verify` and the docs all take it from here."""

from typing import Literal

State = Literal["SENT", "DELIVERED", "PICKED_UP", "REPLIED", "FAILED", "CANCELLED"]
Kind = Literal["request", "note", "reply"]
Outcome = Literal["done", "declined", "error"]
Hold = Literal["paused", "suspended", "depth", "guardian", "delay", "after", "fallback", "budget"]
# Kinds as a reader tells them apart. A `stop` is the notice that tells a worker to stop work on a request.
Sort = Literal["request", "note", "reply", "notice", "stop"]

# State before -> event -> state after. An event that appears nowhere here changes no state.
_FROM_ANY_OPEN: dict[str, State] = {"falling_back": "SENT", "failed": "FAILED", "cancelled": "CANCELLED"}
MOVES: dict[State, dict[str, State]] = {
    "SENT": {
        "delivered": "DELIVERED",
        "held": "SENT",
        "released": "SENT",
        "retried": "SENT",
        "reassigned": "SENT",
        **_FROM_ANY_OPEN,
    },
    "DELIVERED": {"picked_up": "PICKED_UP", "held": "SENT", "reassigned": "SENT", **_FROM_ANY_OPEN},
    "PICKED_UP": {
        "replied": "REPLIED",
        "lease_expired": "SENT",
        "deferred": "SENT",
        "errored": "SENT",
        "reassigned": "SENT",
        **_FROM_ANY_OPEN,
    },
    "REPLIED": {},
    "FAILED": {"retried": "SENT", "reassigned": "SENT", "cancelled": "CANCELLED"},
    "CANCELLED": {},
}

MOVING_EVENTS = frozenset(event for moves in MOVES.values() for event in moves)
ENDING_EVENTS = ("replied", "failed", "cancelled")
OPEN_STATES: tuple[State, ...] = ("SENT", "DELIVERED", "PICKED_UP")


def state_after(state: State | None, event: str) -> State | None:
    """Where an event leaves a message, or None if it cannot happen in that state. Only `sent` comes first."""
    if state is None or event == "sent":
        return "SENT" if state is None and event == "sent" else None
    return MOVES[state].get(event) if event in MOVING_EVENTS else state


def a2a_state(state: State, kind: Kind, outcome: Outcome | None) -> str:
    """The A2A task state of a message. One that owes no reply is complete once it has been read."""
    if state == "REPLIED":
        return {"declined": "rejected", "error": "failed"}.get(outcome or "done", "completed")
    if state == "PICKED_UP":
        return "working" if kind == "request" else "completed"
    return {"FAILED": "failed", "CANCELLED": "canceled"}.get(state, "submitted")
