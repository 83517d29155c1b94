"""The terms on which a listener takes mail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from disco_bus.model.errors import Invalid
from disco_bus.model.workers import GRACE_SECONDS, LEASE_SECONDS, TRIGGERS, Trigger


@dataclass(frozen=True)
class Terms:
    concurrency: int = 1
    timeout: float | None = None
    lease: float = LEASE_SECONDS
    once: bool = False  # Nothing is run twice: a lost lease fails it, and a stop answers it with an error.
    kinds: Sequence[Trigger] = TRIGGERS
    stop_grace: float = GRACE_SECONDS
    worker: str = "function"  # This and the rest are for the bus to show.
    repos: Sequence[str] = ()
    goals: bool = False

    def __post_init__(self) -> None:
        if self.concurrency < 1 or not (self.timeout is None or self.timeout > 0):
            raise Invalid("concurrency must be at least 1, and timeout above 0.")
        if not self.kinds or not set(self.kinds) <= set(get_args(Trigger)):
            raise Invalid(f"kinds must be a list of some of: {', '.join(get_args(Trigger))}.")
