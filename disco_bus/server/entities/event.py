"""One step in the log."""

from typing import NamedTuple

from disco_bus.model.events import EVENTS


class Event(NamedTuple):
    """The fields are the columns of `events`, in order. `data` is JSON text, or None when there is none."""

    seq: int
    at: int
    type: str
    message_id: int | None
    actor: str
    data: str | None


EVENT_TYPES = tuple(EVENTS)
