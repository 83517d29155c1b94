"""How long to wait before trying again."""

import math
import random
import time
from contextlib import suppress


def backoff(failures: int, first: float, most: float) -> float:
    """Seconds until the next try: doubling, with jitter so that tries which failed together spread out."""
    return min(most, first * 2.0 ** min(failures - 1, 64)) * random.uniform(0.75, 1)


class Backoff:
    """`backoff` for a loop, which calls `reset` when it succeeds."""

    def __init__(self, first: float, most: float) -> None:
        self._first, self._most, self.failures = first, most, 0

    def next(self, asked: float | None = None) -> float:
        """Count a failure. The wait is never less than the other side `asked` for."""
        self.failures += 1
        return max(backoff(self.failures, self._first, self._most), asked or 0)

    def reset(self) -> None:
        self.failures = 0


def retry_after(header: str | float | None) -> float | None:
    """The seconds in a `Retry-After`, which is a number or a date; None if it is neither."""
    with suppress(TypeError, ValueError):
        return max(0.0, seconds) if math.isfinite(seconds := float(header)) else None  # type: ignore[arg-type]
    from email.utils import parsedate_to_datetime  # Kept off the command line's start-up path.

    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(str(header)).timestamp() - time.time())
    return None
