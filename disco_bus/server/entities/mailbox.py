"""Running totals for each agent, kept with every commit so that a true count never costs a scan."""

from functools import cache
from operator import add
from typing import NamedTuple

from disco_bus.model.lifecycle import OPEN_STATES
from disco_bus.server.entities.message import Message


class Mailbox(NamedTuple):
    """The fields are columns of `mailboxes`. All but `awaiting` count mail to the agent."""

    unread: int = 0
    owed: int = 0
    awaiting: int = 0
    received: int = 0
    sent: int = 0
    delivered: int = 0
    picked_up: int = 0
    replied: int = 0
    failed: int = 0
    cancelled: int = 0

    def plus(self, other: "Mailbox") -> "Mailbox":
        return Mailbox._make(map(add, self, other))


# All that the totals depend on: sender, recipient, kind, state, hold, and whether it is unread.
Standing = tuple[str, str, str, str, str | None, bool]


def standing(message: Message) -> Standing:
    return message.sender, message.recipient, message.kind, message.state, message.held, message.is_unread


def totals(counts: dict[Standing, int]) -> dict[str, Mailbox]:
    """What so many messages of each standing add to each agent's mailbox."""
    sums: dict[str, list[int]] = {}
    for (sender, recipient, kind, state, held, unread), count in counts.items():
        if not count:
            continue
        for for_sender, column in _columns(kind, state, held, unread):
            sums.setdefault(sender if for_sender else recipient, [0] * len(Mailbox._fields))[column] += count
    return {agent: Mailbox._make(row) for agent, row in sums.items()}


@cache
def _columns(kind: str, state: str, held: str | None, unread: bool) -> list[tuple[bool, int]]:
    is_open_request = kind == "request" and state in OPEN_STATES
    counted = {
        "unread": unread,
        "owed": is_open_request and held is None,
        "awaiting": is_open_request,
        "received": held != "guardian",
        state.lower(): True,
    }
    return [(name == "awaiting", Mailbox._fields.index(name)) for name, counts in counted.items() if counts]
