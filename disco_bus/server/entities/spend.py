"""What work has cost, and what is left of a budget. Money is in billionths of a dollar, so that sums are exact."""

from typing import NamedTuple

from msgspec import Struct

from disco_bus.model.times import millis
from disco_bus.schema.settings import Budget

NANO = 10**9
MOST_ENTRIES = 128


class Usage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    input_tokens: int = 0
    output_tokens: int = 0
    nano_usd: int | None = None  # Not every program says what it cost.

    def plus(self, other: "Usage") -> "Usage":
        costs = [cost for cost in (self.nano_usd, other.nano_usd) if cost is not None]
        tokens = self.input_tokens + other.input_tokens, self.output_tokens + other.output_tokens
        return Usage(*tokens, sum(costs) if costs else None)


class Entry(NamedTuple):
    at: int
    nano_usd: int = 0
    tokens: int = 0
    runs: int = 0
    allowances: int = 0  # Each is one more whole budget, from the operator.


Ledger = tuple[Entry, ...]


class Left(NamedTuple):
    """None for what has no cap."""

    nano_usd: int | None
    tokens: int | None
    runs: int | None

    @property
    def is_spent(self) -> bool:
        return any(amount is not None and amount <= 0 for amount in self)


def current(ledger: Ledger, budget: Budget, now: int) -> Ledger:
    return tuple(entry for entry in ledger if entry.at + millis(budget.per) > now)


def left(ledger: Ledger, budget: Budget, now: int) -> Left:
    _, *spent, allowances = map(sum, zip(Entry(0), *current(ledger, budget, now), strict=True))
    caps = None if budget.usd is None else round(budget.usd * NANO), budget.tokens, budget.runs
    return Left(
        *(None if cap is None else cap * (1 + allowances) - used for cap, used in zip(caps, spent, strict=True))
    )


def with_entry(ledger: Ledger, budget: Budget, entry: Entry) -> Ledger:
    """When it is full, the two that cover the least time become one, at the later time."""
    entries = [*current(ledger, budget, entry.at), entry]
    if len(entries) > MOST_ENTRIES:
        _, first = min((entries[n + 1].at - entries[n - 1].at, n) for n in range(1, len(entries) - 1))
        _, *amounts = map(sum, zip(*entries[first : first + 2], strict=True))
        entries[first : first + 2] = [Entry(entries[first + 1].at, *amounts)]
    return tuple(entries)


def without_run(ledger: Ledger, budget: Budget, began_at: int, now: int) -> Ledger:
    """A full ledger may have moved that run to a later entry. One that has left the window frees nothing more."""
    if began_at + millis(budget.per) > now:
        for n, entry in enumerate(ledger):
            if entry.runs and (entry.at == began_at or (entry.at > began_at and len(ledger) == MOST_ENTRIES)):
                return (*ledger[:n], entry._replace(runs=entry.runs - 1), *ledger[n + 1 :])
    return ledger
