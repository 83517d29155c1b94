"""One step in the log."""

from typing import NamedTuple


class Event(NamedTuple):
    """The fields are the columns of `events`, in order. `data` is JSON text, or None when there is none."""

    seq: int
    at: int
    type: str
    message_id: int | None
    actor: str
    data: str | None


EVENT_TYPES = (
    *("sent", "delivered", "picked_up", "replied", "attempt_failed", "failed", "retried", "cancelled"),
    *("progress", "output", "deferred", "lease_expired", "stale", "overdue"),
    *("held", "released", "reassigned", "published"),
    # These have no message.
    *("refused", "paused", "resumed", "muted", "suspended", "reinstated", "restored", "clock_set_back"),
)
