"""The operations that wait for the writer. Each customer's keep their order, and customers take turns."""

import time
from collections import Counter, deque
from typing import Generic, Protocol, TypeVar

MAX_WEIGHT = 50_000
# Past MAX_WEIGHT, a customer with no more than this waiting still gets in, up to twice the limit.
MODEST_SHARE = 1 / 50
BATCH_WEIGHT = 1_000
# What one customer may bring to a batch while others are at work too, so that their waits stay short.
CONTESTED_WEIGHT = 64
CONTESTED_SECONDS = 1.0
LIGHT_WEIGHT = 16


class Weighed(Protocol):
    customer: str
    weight: int


J = TypeVar("J", bound=Weighed)


class Backlog(Generic[J]):
    def __init__(self) -> None:
        self.weight = self.count = 0
        self._lines: dict[str, deque[J]] = {}  # The first is the next to be served.
        self._weights: Counter[str] = Counter()
        self._latest, self._latest_at = "", 0.0
        self._contested_until = 0.0
        self._passed_over = False

    def has_room_for(self, job: J) -> bool:
        total = self.weight + job.weight
        if total <= MAX_WEIGHT or not self.count:
            return True
        return total <= 2 * MAX_WEIGHT and self._weights[job.customer] + job.weight <= MODEST_SHARE * MAX_WEIGHT

    def add(self, job: J, *, first: bool = False) -> None:
        if (line := self._lines.get(customer := job.customer)) is None:
            line = self._lines[customer] = deque()
        line.appendleft(job) if first else line.append(job)
        self._weights[customer] += job.weight
        self.weight += job.weight
        self.count += 1
        if customer:
            if self._latest and customer != self._latest:
                self._contested_until = self._latest_at + CONTESTED_SECONDS
            self._latest, self._latest_at = customer, time.monotonic()

    def take(self) -> list[J]:
        """The next batch. Light work does not wait for heavy work in its own batch: the two go by turns."""
        share = CONTESTED_WEIGHT if time.monotonic() < self._contested_until else BATCH_WEIGHT
        light = [customer for customer, line in self._lines.items() if line[0].weight <= LIGHT_WEIGHT]
        self._passed_over = 0 < len(light) < len(self._lines) and not self._passed_over
        jobs: list[J] = []
        total = 0
        for customer in light if self._passed_over else list(self._lines):
            if total >= BATCH_WEIGHT:
                break
            line, taken = self._lines.pop(customer), 0
            while line and (not taken or taken + line[0].weight <= share):
                jobs.append(line.popleft())
                taken += jobs[-1].weight
            total += taken
            if line:
                self._lines[customer] = line
                self._weights[customer] -= taken
            else:
                del self._weights[customer]
        self.weight -= total
        self.count -= len(jobs)
        return jobs
