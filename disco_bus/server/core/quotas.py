"""How much one agent may hold open on a watcher. A whole tree counts as its root, or spawning would lift the limit."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from disco_bus.model.errors import RateLimited
from disco_bus.server.store.turns import CUSTOMER

MAX_WAITS = 10_000
# Two for each member of the largest tree.
MAX_STREAMS = 2_000
MAX_SOCKETS = 2_000
MAX_TRANSFERS = 64
MAX_UPLOADING_BYTES = 2**26

# The root that this task works for, as `Bus.working_for` set it.
current_root = CUSTOMER.get


class Quota:
    def __init__(self, things: str, limit: int) -> None:
        self.limit = limit
        self.held: Counter[str] = Counter()
        self._things = things

    @contextmanager
    def holding(self, root: str, amount: int = 1) -> Iterator[None]:
        """Raises RateLimited."""
        self.take(root, amount)
        try:
            yield
        finally:
            self.give_back(root, amount)

    def take(self, root: str, amount: int) -> None:
        if self.held[root] + amount > self.limit:
            raise RateLimited(
                f"{root} and its children may have {self.limit:,} {self._things} at once. End some, or try again.",
                retry_after=1,
            )
        self.held[root] += amount

    def give_back(self, root: str, amount: int) -> None:
        self.held[root] -= amount
        if not self.held[root]:
            del self.held[root]


class Quotas:
    """Searches are limited where they queue, in the store's `turns`."""

    def __init__(self) -> None:
        self.waits = Quota("calls waiting for mail or an answer", MAX_WAITS)
        self.streams = Quota("streams and waits for events", MAX_STREAMS)
        self.transfers = Quota("files going in or out", MAX_TRANSFERS)
        self.sockets = Quota("sockets", MAX_SOCKETS)
