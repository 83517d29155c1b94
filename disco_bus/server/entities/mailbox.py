"""Running totals for each agent, kept with every commit so that a true count never costs a scan."""

from collections import defaultdict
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


class Tally:
    """What some messages add to, or take from, the totals of their parties."""

    def __init__(self) -> None:
        self._sums: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(Mailbox._fields))

    def count(self, message: Message, times: int = 1) -> None:
        for for_sender, column in _columns(message.kind, message.state, message.held, message.is_unread):
            self._sums[message.sender if for_sender else message.recipient][column] += times

    def added_to(self, agent: str, mailbox: Mailbox) -> Mailbox:
        return Mailbox._make(map(add, mailbox, self._sums[agent])) if agent in self._sums else mailbox

    def totals(self) -> dict[str, Mailbox]:
        return {agent: Mailbox._make(row) for agent, row in self._sums.items() if any(row)}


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
