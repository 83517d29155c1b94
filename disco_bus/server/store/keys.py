"""Telling that a key is new without a query.

Our clients' keys start with the time, so the next one is most often above all that are stored.
"""

import time


def present_prefix() -> str:
    """How they start, for about a quarter of an hour."""
    return f"{time.time_ns() // 1_000_000:012x}"[:7]


class HighestKey:
    """Among one column's keys that have a prefix."""

    def __init__(self, prefix: str = "", highest: str | None = None) -> None:
        self.prefix, self._highest = prefix, highest or prefix

    def is_below(self, key: str) -> bool:
        return key > self._highest and bool(self.prefix) and key.startswith(self.prefix)

    def note(self, key: str | None) -> None:
        if key and self.is_below(key):
            self._highest = key
