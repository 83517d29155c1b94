"""How long a session keeps trying, on a clock that only the transport moves."""

import math
from types import SimpleNamespace

import pytest

from disco_bus import Unreachable
from disco_bus.client.endpoint import Endpoint
from disco_bus.client.errors import NoAnswer
from disco_bus.client.session import Session


class Outages:
    """A bus that is down during the given spans of time, and holds a wait until it goes down or the wait is over."""

    def __init__(self, spans):
        self.now, self.spans = 0.0, spans

    async def call(self, operation, arguments, timeout):
        if any(start <= self.now < end for start, end in self.spans):
            raise NoAnswer("refused", sent=False)
        over = self.now + arguments.get("timeout", 0)
        self.now = min([over, *(start for start, _ in self.spans if start > self.now)])
        if self.now < over:
            raise NoAnswer("lost", sent=True)
        return {}

    async def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def session_with(monkeypatch):
    def make(*spans):
        bus = Outages(spans)
        monkeypatch.setattr("disco_bus.client.session.time", SimpleNamespace(monotonic=lambda: bus.now))
        return Session(bus, Endpoint(None, "http://127.0.0.1:1", "token"), 10, None)

    return make


@pytest.mark.parametrize(
    ("reached", "until", "seconds"),
    [(False, None, 5), (False, 300, 5), (True, None, 15), (True, 300, 300), (True, 2, 2)],
)
async def test_a_bus_that_stays_down_is_given_up_on_when_the_manual_says(session_with, reached, until, seconds):
    session = session_with()
    if reached:
        await session.call("me", {})
    session.transport.spans = [(0, math.inf)]

    with pytest.raises(Unreachable):
        await session.call("wait", {"id": 1}, until=until)

    assert seconds - 0.5 <= session.transport.now <= seconds


async def test_a_wait_begun_during_one_restart_outlasts_the_next(session_with):
    session = session_with((0, 2), (30, 40))
    assert await session.call("wait", {"id": 1}, until=60) == {}
    assert session.transport.now == pytest.approx(60, abs=0.01)
