from itertools import product
from typing import get_args

import pytest

from disco_bus.model.errors import Conflict
from disco_bus.model.lifecycle import MOVING_EVENTS, State, a2a_state
from disco_bus.server.entities.message import Message

STATES = get_args(State)
# Written out again on purpose: a slip in the table must not also be a slip in its test.
LEGAL = {
    ("SENT", "SENT"),
    ("SENT", "DELIVERED"),
    ("SENT", "FAILED"),
    ("SENT", "CANCELLED"),
    ("DELIVERED", "SENT"),
    ("PICKED_UP", "SENT"),
    ("DELIVERED", "PICKED_UP"),
    ("DELIVERED", "FAILED"),
    ("DELIVERED", "CANCELLED"),
    ("PICKED_UP", "REPLIED"),
    ("PICKED_UP", "FAILED"),
    ("PICKED_UP", "CANCELLED"),
    ("FAILED", "SENT"),
    ("FAILED", "CANCELLED"),
}


def message_in(state):
    return Message(1, "a", "b", "s", "request", state, 4, 1024, 1, 4, 1000)


def reachable_from(state):
    for event in MOVING_EVENTS:
        try:
            yield message_in(state).after(event, 2000, {}).state
        except Conflict:
            continue


@pytest.mark.parametrize(("before", "after"), list(product(STATES, STATES)))
def test_a_message_makes_the_legal_moves_and_no_other(before, after):
    assert (after in set(reachable_from(before))) == ((before, after) in LEGAL)


@pytest.mark.parametrize("state", STATES)
def test_a_message_is_sent_only_once(state):
    with pytest.raises(Conflict):
        message_in(state).after("sent", 2000, {})


@pytest.mark.parametrize(
    ("state", "kind", "outcome", "expected"),
    [
        ("SENT", "request", None, "submitted"),
        ("DELIVERED", "request", None, "submitted"),
        ("PICKED_UP", "request", None, "working"),
        ("PICKED_UP", "note", None, "completed"),
        ("REPLIED", "request", "done", "completed"),
        ("REPLIED", "request", "declined", "rejected"),
        ("REPLIED", "request", "error", "failed"),
        ("FAILED", "request", None, "failed"),
        ("CANCELLED", "request", None, "canceled"),
    ],
)
def test_each_state_has_its_a2a_state(state, kind, outcome, expected):
    assert a2a_state(state, kind, outcome) == expected
